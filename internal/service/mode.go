package service

import (
	"cmp"
	"context"

	"mcp-memory/internal/base/advice"
	"mcp-memory/internal/base/config"
)

var (
	// ErrOff refuses a model's call where the user has turned memory off.
	ErrOff = advice.New("the user has turned memory off here",
		"go on without it; only they may run `mcp-memory mode on`")

	errReadOnlyMode = advice.New("the user has made memory read-only here",
		"go on without saving; only they may run `mcp-memory mode on`")
)

// Admit fails if memory is closed to a caller. It is for the calls that need no task, and so would not find that out.
func (s *Service) Admit(ctx context.Context, c Caller) error {
	a, _ := s.Resolve(ctx, c) // Any other failure concerns only the task.
	return a.admit()
}

// admit refuses a model where memory is off, or may be. A person's own commands always work.
func (a Address) admit() error {
	switch {
	case a.Caller.ByHand:
		return nil
	case a.Unreadable != nil:
		cause, _ := advice.Split(a.Unreadable)
		return advice.New(cause, "go on without memory, and tell the user to run `mcp-memory doctor`")
	case a.Mode == config.Off:
		return ErrOff
	}
	return nil
}

// mayWrite fails unless both the caller's token and the project's mode allow it.
func (a Address) mayWrite() error {
	if a.Mode == config.ReadOnly && !a.Caller.ByHand {
		return errReadOnlyMode
	}
	return cmp.Or(a.admit(), a.Caller.mayWrite())
}

// IsReadOnly reports whether a model at an address cannot save anything.
func (a Address) IsReadOnly() bool { return a.Mode == config.ReadOnly || a.Caller.mayWrite() != nil }

// SetMode sets that of an address's project. It is for the owner alone.
func (s *Service) SetMode(ctx context.Context, a Address, mode config.Mode) error {
	if err := cmp.Or(a.Caller.mustOwn(), a.mayWrite()); err != nil {
		return err
	}
	ids, _ := s.vaults.IDs(ctx) // A vault that is not listed is placed at the first sight of its folder.
	return s.projects.SetMode(ctx, a.Target(), mode, ids)
}

// Exclude keeps an address's project or task out of sync, or ends that. It is for the owner alone.
func (s *Service) Exclude(ctx context.Context, a Address, exclude bool) error {
	ids, err := s.vaults.IDs(ctx)
	if err := cmp.Or(a.Caller.mustOwn(), err); err != nil {
		return err
	}
	return s.projects.Exclude(ctx, a.Target(), exclude, ids)
}
