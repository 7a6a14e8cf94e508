package service

import (
	"cmp"
	"context"
	"errors"
	"time"
)

// abandoned is the age at which a temporary file surely has no writer.
const abandoned = time.Hour

// Tidy removes what crashes left behind, and sessions and history that have expired.
func (s *Service) Tidy(ctx context.Context) error {
	var errs []error
	for _, l := range cmp.Or(s.stores.LeftBehind, &s.stores).Litter(ctx) {
		if l.Kind == Temporary && s.now().Sub(l.Modified) > abandoned {
			errs = append(errs, l.Remove())
		}
	}
	if err := s.scope.Sessions.Prune(ctx); err != nil {
		return errors.Join(append(errs, err)...)
	}
	return errors.Join(append(errs, s.history.Prune(ctx))...)
}
