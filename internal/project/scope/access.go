package scope

import (
	"cmp"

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

// MustOwn fails unless the owner calls.
func (c Caller) MustOwn() error {
	if c.Grant != nil {
		return advice.New("only the owner may do this", "run the command on the server's machine")
	}
	return nil
}

// Admit refuses a model where memory is off, or may be. A person's own commands always work.
func (here Scope) Admit() error {
	switch {
	case here.Caller.ByHand:
		return nil
	case here.Unreadable != nil:
		cause, _ := advice.Split(here.Unreadable)
		return advice.New(cause, "go on without memory, and tell the user to run `mcp-memory doctor`")
	case here.Mode == config.Off:
		return ErrOff
	}
	return nil
}

// MayWrite fails unless both the project's mode and the caller's token allow it.
func (here Scope) MayWrite() error {
	switch c := here.Caller; {
	case here.Mode == config.ReadOnly && !c.ByHand:
		return errReadOnlyMode
	case c.Grant != nil && c.Grant.ReadOnly:
		return cmp.Or[error](here.Admit(), advice.New("this token is read-only", "ask for one that may write"))
	}
	return here.Admit()
}

// IsReadOnly reports whether a model here could not save anything, even if a person is calling now.
func (here Scope) IsReadOnly() bool { return here.Mode == config.ReadOnly || here.MayWrite() != nil }

// MayRead reports whether the caller could read another task by naming it. A link never opens more.
func (here Scope) MayRead(task string) bool {
	return here.Caller.Grant.AllowsTask(task) && (here.Caller.ByHand || !here.Project.Records.IsOff(task))
}
