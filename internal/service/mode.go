package service

import (
	"cmp"
	"context"
	"errors"

	"mcp-memory/internal/advice"
	"mcp-memory/internal/config"
)

var (
	// ErrOff refuses a model's call where the user has turned memory off.
	ErrOff = advice.New("the user has turned memory off here",
		"go on without it; only they may run `mcp-memory mode on`")

	errReadOnlyMode = advice.New("the user has made memory read-only here",
		"go on without saving; only they may run `mcp-memory mode on`")
)

// Admit fails with [ErrOff] if memory is off for a caller. It is for the calls that need no task, and so would not
// find that out.
func (s *Service) Admit(ctx context.Context, c Caller) error {
	if _, err := s.Resolve(ctx, c); errors.Is(err, ErrOff) {
		return err
	}
	return nil
}

// mayWrite fails unless both the caller's token and the project's mode allow it. A person's own commands always work.
func (a Address) mayWrite() error {
	switch {
	case a.Caller.ByHand:
	case a.Mode == config.Off:
		return ErrOff
	case a.Mode == config.ReadOnly:
		return errReadOnlyMode
	}
	return a.Caller.mayWrite()
}

// IsReadOnly reports whether a model at an address cannot save anything.
func (a Address) IsReadOnly() bool { return a.Mode == config.ReadOnly || a.Caller.mayWrite() != nil }

// SetMode sets that of an address's project. It is for the owner alone.
func (s *Service) SetMode(ctx context.Context, a Address, mode config.Mode) error {
	if err := cmp.Or(a.Caller.mustOwn(), a.mayWrite()); err != nil {
		return err
	}
	return s.scope.SetMode(ctx, a.Position, mode)
}
