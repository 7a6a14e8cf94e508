package vault

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"mcp-memory/internal/guard"
	"mcp-memory/internal/text"
)

// Portable returns an entry without what only orders it within one file.
func (e Entry) Portable() Entry {
	e.sortsAt = 0
	return e
}

// Receive stores an entry from another machine as it is, in the place of the one that has its key. It evicts nothing.
func (v *Vault) Receive(e Entry, now time.Time) error {
	if err := cmp.Or(v.checkDraft(), e.Check()); err != nil {
		return err
	}
	if at := v.find(e.Key); at >= 0 {
		v.replace(at, e)
	} else {
		v.insert(v.Len(), e)
	}
	v.tick(now)
	return nil
}

// SetAside returns an entry under a key that names the machine which wrote it, for when another has taken its own.
// A mark tells it from other such copies.
func (e Entry) SetAside(machine, mark string) Entry {
	end := fmt.Sprintf(" (%s %s)", text.Head(machine, guard.MaxKey/2), mark)
	e.ConflictsWith, e.Key = e.Key, strings.TrimSpace(text.Head(e.Key, guard.MaxKey-text.Len(end)))+end
	e.ID, e.Replaces = "m_"+hash(e.Key)+mark, nil
	return e
}

// CombinedWith returns an entry with what another machine has meanwhile added to the same text. Nobody knows which
// of the two has changed a field, so a pin, a rule or a pattern that either has stays.
func (e Entry) CombinedWith(other Entry) Entry {
	both := func(ours, theirs []string) []string {
		for _, item := range theirs {
			if !slices.Contains(ours, item) {
				ours = append(slices.Clip(ours), item)
			}
		}
		return ours
	}
	e.Pinned, e.Rule, e.Summary = e.Pinned || other.Pinned, e.Rule || other.Rule, cmp.Or(e.Summary, other.Summary)
	e.Tags, e.Paths, e.Avoid = both(e.Tags, other.Tags), both(e.Paths, other.Paths), both(e.Avoid, other.Avoid)
	e.Replaces, e.keptWith = both(e.Replaces, other.Replaces), both(e.keptWith, other.keptWith)
	e.UpdatedAt, e.ExpiresAt = max(e.UpdatedAt, other.UpdatedAt), max(e.ExpiresAt, other.ExpiresAt)
	return e
}
