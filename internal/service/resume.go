package service

import (
	"cmp"
	"context"
	"slices"

	"mcp-memory/internal/service/history"
	"mcp-memory/vault"
)

// An Earlier is what a session's model knows from a block that it still has.
type Earlier struct {
	// Notes has the marks that were given in [Showing].
	Notes []string
	known []string
}

// Earlier reports whether the model at an address has had a block of the same task.
func (s *Service) Earlier(ctx context.Context, a Address) (Earlier, bool) {
	state, _ := s.shownTo(ctx, a) // Without it, the model gets the whole block.
	return Earlier{state.Notes, state.Known}, state.BlockTask == cmp.Or(a.Task.ID, noTask)
}

// Knows reports whether the model was told of an entry as it is now.
func (e Earlier) Knows(entry vault.Entry) bool { return slices.Contains(e.known, knownAs(entry)) }

// Gone returns the keys of the entries that the model was told of and that no longer hold. Only hashes of the keys
// are kept, so history gives them back. The count is of those that it cannot.
func (s *Service) Gone(ctx context.Context, a Address, e Earlier, v *vault.Vault) (keys []string, unnamed int) {
	missing := map[string]bool{}
	for _, known := range e.known {
		missing[known[:len(known)/2]] = true
	}
	name := func(key string) {
		if missing[shortHash(key)] {
			keys = append(keys, key)
		}
		delete(missing, shortHash(key))
	}
	for entry := range v.All() {
		if entry.Expired(s.now()) {
			name(entry.Key)
		}
		delete(missing, shortHash(entry.Key))
	}
	if len(missing) == 0 {
		return keys, 0
	}
	lists := []history.List{a.history()}
	for _, task := range s.tasksRead(a) {
		lists = append(lists, a.in(task).history())
	}
	records, _ := s.history.Read(ctx, lists...) // Without it, they are only counted.
	for _, r := range records {
		for _, edit := range r.Vault.Edits {
			if entry := cmp.Or(edit.Before, edit.After); entry != nil {
				name(entry.Key)
			}
		}
	}
	return keys, len(missing)
}
