package service

import (
	"context"
	"time"

	"mcp-memory/internal/base/advice"
	"mcp-memory/internal/service/history"
	"mcp-memory/vault"
)

// Settle says that an entry holds in spite of one of review's findings, and leaves its other findings open. The
// finding is named by its kind. Other is the second entry of one that is about a pair.
func (s *Service) Settle(ctx context.Context, p Place, kind string, seen, other vault.Entry) error {
	var answer vault.Settlement
	switch kind {
	case "similar", "conflict":
		answer.Beside = &other
	case "gone":
		if answer.Files, _ = p.noteFiles(ctx, seen, seen.Content); answer.Files == nil {
			return advice.New("its files can be checked only in its project", "run this there")
		}
		for i, file := range answer.Files.Files {
			if file.MovedTo != "" {
				answer.Files.Files[i] = vault.File{Path: file.MovedTo}
			}
		}
	case "expired":
		answer.Lasts = true
	case "branch":
		answer.AnyBranch = true
	case "unused":
		answer.Needed = true
	default:
		return advice.Errorf("%q is no finding that an entry can hold in spite of", kind).
			Fix("give gone, expired, branch or unused")
	}
	if err := p.refuseShared(seen.Key); err != nil {
		return err
	}
	_, err := s.updateVault(ctx, p.Address, history.Record{Action: "confirm"},
		func(v *vault.Vault, now time.Time) error { return v.Settle(seen, answer, now) })
	return err
}

// Supersede settles a finding about a pair by removing one of the two.
func (s *Service) Supersede(ctx context.Context, p Place, kept, other vault.Entry) error {
	_, err := s.updateVault(ctx, p.Address, history.Record{Action: "replace"},
		func(v *vault.Vault, now time.Time) error { return v.Supersede(kept, other, now) })
	return err
}
