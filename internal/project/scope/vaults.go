package scope

import (
	"errors"
	"fmt"

	"mcp-memory/internal/base/advice"
	"mcp-memory/internal/base/guard"
	"mcp-memory/internal/base/quote"
	"mcp-memory/internal/project/team"
	"mcp-memory/vault"
)

// Vaults are those that a call sees, as they were at its start.
type Vaults struct {
	// Own is the task's vault, to which writes go. Visible has the entries of all layers.
	Own, Visible *vault.Vault
	Shared       Shared
	// Read are the layers of other tasks, the task * last. Unread says why any is missing.
	Read   []vault.Layer
	Unread []error
}

// Shared is what the caller's checkout adds to a task.
type Shared struct {
	team.Facts
	// Listing has the files, also those that are not loaded.
	Listing team.Listing
	// Waiting counts the files of a project that the user has not trusted. None of them has been opened.
	Waiting int
}

// With returns the scope with a state of its own vault.
func (here Scope) With(own *vault.Vault) Scope {
	layers := append([]vault.Layer{{Vault: here.Shared.Vault()}, {Vault: own}}, here.Read...)
	here.Own, here.Visible = own, vault.Stack(own, layers...)
	return here
}

// TasksRead names the other tasks that are in view. It leaves out * while that is empty.
func (v Vaults) TasksRead() (tasks []string) {
	for _, layer := range v.Read {
		if layer.From != vault.Everywhere || layer.Vault.Len() > 0 {
			tasks = append(tasks, layer.From)
		}
	}
	return tasks
}

// IsHome reports whether a visible entry is the task's own or shared, as opposed to another task's.
func (v Vaults) IsHome(e vault.Entry) bool { return v.Visible.From(e.Key) == "" }

// ForeignNotice explains why a write has missed a key that is in view, or returns "".
func (v Vaults) ForeignNotice(key string) string {
	from := v.Visible.From(key)
	if from == "" {
		return ""
	}
	return fmt.Sprintf("%q is from task %s, which this one only reads. To change it, name that task.", quote.Key(key),
		from)
}

// ErrShared refuses a write to a shared key.
var ErrShared = errors.New("is shared with the team through git")

// RefuseShared fails if one of some keys belongs to a file in the project. The model then changes that file
// with its own tools, so that the user approves the edit and the team sees a diff.
//
// Under the vault's lock it also catches a key that has been shared since the call began.
func (here Scope) RefuseShared(keys ...string) error {
	for _, key := range keys {
		e, _ := here.Shared.Vault().Shown(key)
		file := e.SharedIn
		if broken := here.Shared.Broken(key); file == "" && broken != nil {
			return advice.Errorf("%q %w, but its file is not loaded (%s)", quote.Key(key), ErrShared,
				quote.Inline(broken.Error(), guard.MaxQuery)).Fix("mend or delete that file")
		}
		if file == "" && here.Shared.Listing.HasGained(key) {
			file = team.PathOf(key)
		}
		if here.Shared.IsElsewhere(file) {
			return advice.Errorf("%q %w, and its file %s has not reached this checkout yet", quote.Key(key), ErrShared,
				quote.Inline(file, guard.MaxTitle)).Fix("change or delete it on the branch that has it")
		}
		if file != "" {
			return advice.Errorf("%q %w", quote.Key(key), ErrShared).
				Fix("to change or remove it, edit or delete the project's file %s", quote.Inline(file, guard.MaxTitle))
		}
	}
	return nil
}
