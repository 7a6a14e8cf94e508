package vault

import (
	"cmp"
	"math"
	"slices"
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

	// own marks the content of a vault, which comes back as it was, with its unknown fields.
	own     bool
	unknown string
}

// Source returns the vault's content. Merged into an empty vault it comes back whole,
// however it was edited by hand, but for what holds a credential.
func (v *Vault) Source() Source {
	src := Source{UpdatedAt: v.UpdatedAt(), Entries: slices.Collect(v.All()), own: true, unknown: v.header.Unknown}
	if v.Exists() && (v.Len() > 0 || v.UpdatedAt() > 0 || v.header.Title != "" || src.unknown != "") {
		src.Title = v.Title()
	}
	return src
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

func (m *Merged) skip(key, reason string) {
	m.Skipped = append(m.Skipped, Skipped{guard.Excerpt(key, guard.MaxKey), reason})
}

// Merge adds entries whole, with their IDs and times. It neither evicts nor
// overwrites, and a default limit does not hold it back.
func (v *Vault) Merge(src Source, now time.Time, limit Limit) Merged {
	type fact struct{ key, content string }
	merged := Merged{Skipped: []Skipped{}}
	facts, keys, ids := map[fact]bool{}, map[string]bool{}, map[string]bool{"": true}
	for _, r := range v.records {
		facts[fact{r.canonicalKey, r.Content}], keys[r.canonicalKey], ids[r.ID] = true, true, true
	}
	for _, e := range src.Entries {
		refusal := src.check(e)
		e.Key, e.Tags = strings.TrimSpace(e.Key), cleanTags(e.Tags)
		key := canonical(e.Key)
		switch {
		case facts[fact{key, e.Content}]:
			merged.Present++
		case refusal != nil:
			merged.skip(e.Key, refusal.Error())
		case key == "":
			merged.skip(e.Key, "it has no key")
		case keys[key]:
			merged.skip(e.Key, "the vault has other content under this key")
		case !limit.Default && limit.Max > 0 && v.Len() >= limit.Max:
			merged.skip(e.Key, "the vault is full; raise maxEntries")
		default:
			if ids[e.ID] {
				e.ID = newEntryID()
			}
			// A key that a vault's file has twice comes back twice.
			facts[fact{key, e.Content}], keys[key], ids[e.ID] = true, !src.own, true
			v.insert(v.Len(), e)
			merged.Added++
		}
	}
	v.mergeHeader(src, now, &merged)
	return merged
}

func (src Source) check(e Entry) error {
	if src.own {
		return guard.NoSecret("it", e.allText())
	}
	return e.Check()
}

// allText starts with the content under its key, which may be a credential's label.
func (e Entry) allText() string {
	labelled := guard.Under(e.Key, e.Content)
	e.Key, e.Content = "", ""
	return labelled + "\n.\n" + strings.Join(e.texts(), "\n.\n")
}

// Check returns why an entry from a file could not have been stored, its length apart:
// it holds a credential or invisible text.
func (e Entry) Check() error { return guard.Check("it", e.allText(), math.MaxInt) }

func (v *Vault) mergeHeader(src Source, now time.Time, merged *Merged) {
	switch {
	case !v.Exists() && (merged.Added > 0 || src.Title != ""):
		header := Header{Exists: true, UpdatedAt: cmp.Or(src.UpdatedAt, now.UnixMilli())}
		if src.Title != v.id {
			header.Title = src.Title
		}
		if !src.own || guard.NoSecret("it", header.Title) != nil {
			header.Title = guard.Redact(text.OneLine(header.Title))
		}
		v.setHeader(header)
	case merged.Added > 0:
		v.tick(now)
	}
	if src.unknown != "" && v.Exists() {
		header := v.header
		header.Unknown = mergeFields(header.Unknown, src.unknown, merged)
		v.setHeader(header)
	}
}

// mergeFields adds to a JSON object the members of another that it lacks.
func mergeFields(into, from string, merged *Merged) string {
	all := membersOf(into)
	taken := map[string]bool{}
	for _, m := range all {
		taken[m.name] = true
	}
	for _, m := range membersOf(from) {
		if err := guard.NoSecret("it", guard.Under(m.name, string(m.value))); err != nil {
			merged.skip("(the field "+m.name+")", err.Error())
		} else if !taken[m.name] {
			all = append(all, m)
		}
	}
	return objectOf(all)
}

// PlanMerge says what [Vault.Merge] would do.
func (v *Vault) PlanMerge(src Source, limit Limit) Merged {
	return v.editable().Merge(src, time.Time{}, limit)
}
