package service

import (
	"context"
	"errors"
	"os"
	"time"
)

// abandoned is the age at which a temporary file surely has no writer.
const abandoned = time.Hour

// Tidy removes what crashes left behind, and sessions and history that have expired.
func (s *Service) Tidy(ctx context.Context) error {
	var errs []error
	for _, folder := range s.stores.folders(ctx) {
		for _, path := range folder.Leftovers() {
			if info, err := os.Lstat(path); err == nil && s.now().Sub(info.ModTime()) > abandoned {
				errs = append(errs, os.Remove(path))
			}
		}
	}
	if err := s.scope.Sessions.Prune(ctx); err != nil {
		return errors.Join(append(errs, err)...)
	}
	return errors.Join(append(errs, s.history.Prune(ctx))...)
}
