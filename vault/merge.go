package vault

import (
	"cmp"
	"math"
	"strings"
	"time"

	"mcp-memory/internal/guard"
	"mcp-memory/internal/text"
)

// A Source is a task's content from somewhere else.
type Source struct {
	// Title and UpdatedAt, if set, go to a vault that does not exist yet.
	Title     string
	UpdatedAt int64
	Entries   []Entry
}

// Merged says what [Vault.Merge] did with each entry.
type Merged struct {
	Added int `json:"added"`
	// Present counts the entries that the vault had already.
	Present int       `json:"present"`
	Skipped []Skipped `json:"skipped"`
}

// Skipped names an entry that was left out, and says why.
type Skipped struct {
	Key    string `json:"key"`
	Reason string `json:"reason"`
}

// Merge adds entries whole, with their IDs and times. It neither evicts nor
// overwrites, and a default limit does not hold it back.
func (v *Vault) Merge(src Source, now time.Time, limit Limit) Merged {
	merged := Merged{Skipped: []Skipped{}}
	present, ids := map[string]Entry{}, map[string]bool{"": true}
	for _, r := range v.records {
		present[r.canonicalKey], ids[r.ID] = r.Entry, true
	}
	for _, e := range src.Entries {
		err := guard.Check("it", strings.Join(append([]string{e.ID, e.Key, e.Content, e.unknown}, e.Tags...), "\n"), math.MaxInt)
		e.Key, e.Tags = strings.TrimSpace(e.Key), cleanTags(e.Tags)
		skip := func(reason string) { merged.Skipped = append(merged.Skipped, Skipped{guard.Redact(e.Key), reason}) }
		switch other, taken := present[canonical(e.Key)]; {
		case taken && other.Content == e.Content:
			merged.Present++
		case err != nil:
			skip(err.Error())
		case e.Key == "":
			skip("it has no key")
		case taken:
			skip("the vault has other content under this key")
		case !limit.Default && v.Len() >= limit.Max:
			skip("the vault is full; raise maxEntries")
		default:
			if ids[e.ID] {
				e.ID = newEntryID()
			}
			present[canonical(e.Key)], ids[e.ID] = e, true
			v.insert(v.Len(), e)
			merged.Added++
		}
	}
	switch {
	case !v.Exists() && (merged.Added > 0 || src.Title != ""):
		v.header = Header{Exists: true, UpdatedAt: cmp.Or(src.UpdatedAt, now.UnixMilli())}
		if src.Title != v.id {
			v.header.Title = guard.Redact(text.OneLine(src.Title))
		}
	case merged.Added > 0:
		v.tick(now)
	}
	return merged
}

// PlanMerge says what [Vault.Merge] would do.
func (v *Vault) PlanMerge(src Source, limit Limit) Merged {
	return v.editable().Merge(src, time.Time{}, limit)
}
