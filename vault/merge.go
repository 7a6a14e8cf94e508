package vault

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"mcp-memory/internal/base/guard"
	"mcp-memory/internal/base/text"
)

// A Source is a task's content from somewhere else.
type Source struct {
	// Title and UpdatedAt, if set, go to a vault that does not exist yet.
	Title     string
	UpdatedAt int64
	Entries   []Entry
	// Update lets an entry take the place of an older one that has its key, or that it replaces.
	Update bool
	// Imports, unless nil, take the place of the vault's.
	Imports []Import

	// own marks the content of a vault, which comes back as it was, with its unknown fields.
	own     bool
	unknown string
}

// Source returns the vault's content. Merged into an empty vault it comes back whole,
// however it was edited by hand, but for what holds a credential.
func (v *Vault) Source() Source {
	src := Source{UpdatedAt: v.UpdatedAt(), Entries: slices.Collect(v.All()), own: true, unknown: v.header.Unknown}
	src.Imports = v.imports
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
	// Keys are those of the added entries. Updated and Removed are empty without [Source.Update].
	Keys    []string `json:"keys"`
	Updated []string `json:"updated"`
	Removed []string `json:"removed"`
	// Rules are the keys of the added and updated entries that are rules.
	Rules []string `json:"rules"`
}

// Skipped names an entry that was left out, and says why.
type Skipped struct {
	Key    string `json:"key"`
	Reason string `json:"reason"`
}

func (m *Merged) skip(key, reason string) {
	m.Skipped = append(m.Skipped, Skipped{guard.Excerpt(key, guard.MaxKey), reason})
}

// Merge adds entries whole, with their IDs and times. It never evicts, overwrites only for
// [Source.Update], and is not held back by a default limit. An entry that the vault has
// replaced since does not come back.
func (v *Vault) Merge(src Source, now time.Time, limit Limit) Merged {
	m := merger{
		Merged: Merged{Skipped: []Skipped{}}, v: v, src: src, limit: limit,
		facts: map[keyedText]bool{}, keys: map[string]bool{}, ids: map[string]bool{"": true},
		successors: map[string]*record{},
	}
	for _, r := range v.records {
		m.facts[keyedText{r.canonicalKey, r.Content}], m.keys[r.canonicalKey], m.ids[r.ID] = true, true, true
		for _, old := range r.Replaces {
			if known := m.successors[canonical(old)]; known == nil || known.UpdatedAt < r.UpdatedAt {
				m.successors[canonical(old)] = r
			}
		}
	}
	leftOut := map[string]bool{}
	for _, e := range src.Entries {
		if reason := m.take(e); reason != "" {
			m.skip(strings.TrimSpace(e.Key), reason)
			leftOut[e.ID] = true
		} else if src.Update {
			m.removeReplacedBy(e)
		}
	}
	v.mergeHeader(src, now, &m.Merged)
	if src.Imports != nil && v.Exists() {
		m.mergeImports(leftOut)
	}
	return m.Merged
}

// mergeImports notes nothing new for the entries that were left out. Another vault's notes only add to ours.
func (m *merger) mergeImports(leftOut map[string]bool) {
	ours, theirs := slices.Clone(m.v.imports), slices.Clone(m.src.Imports)
	theirs = slices.DeleteFunc(theirs, func(i Import) bool { return leftOut[i.EntryID] })
	if m.src.own {
		known := map[[2]string]bool{}
		for _, i := range ours {
			known[[2]string{i.File, i.Section}] = true
		}
		theirs = slices.DeleteFunc(theirs, func(i Import) bool { return known[[2]string{i.File, i.Section}] })
	} else {
		ours = slices.DeleteFunc(ours, func(i Import) bool { return !leftOut[i.EntryID] })
	}
	m.v.setImports(slices.Concat(ours, theirs))
}

// wrote counts a rule among those that the merge has made or changed.
func (m *merger) wrote(e Entry) {
	if e.Rule && !slices.Contains(m.Rules, e.Key) {
		m.Rules = append(m.Rules, e.Key)
	}
}

type keyedText struct{ key, content string }

type merger struct {
	Merged
	v     *Vault
	src   Source
	limit Limit

	facts     map[keyedText]bool
	keys, ids map[string]bool
	// successors are the vault's own entries, by the keys that they have replaced.
	successors map[string]*record
}

// take returns why an entry is left out, if it is.
func (m *merger) take(e Entry) (reason string) {
	refusal := m.src.check(e)
	e.Key, e.Tags = strings.TrimSpace(e.Key), cleanTags(e.Tags)
	key := canonical(e.Key)
	e.unchecked = e.unchecked || !m.src.own
	switch successor := m.successors[key]; {
	case m.facts[keyedText{key, e.Content}] && !m.changesMore(e):
		m.keep(e)
	case refusal != nil:
		return refusal.Error()
	case key == "":
		return "it has no key"
	case m.keys[key]:
		return m.update(e)
	case successor != nil && successor.UpdatedAt >= e.UpdatedAt:
		return fmt.Sprintf("%q has replaced it since", guard.Excerpt(successor.Key, guard.MaxKey))
	case !m.limit.Default && m.limit.Max > 0 && m.v.Len() >= m.limit.Max:
		return "the vault is full; raise maxEntries"
	default:
		if m.ids[e.ID] {
			e.ID = newEntryID()
		}
		// A key that a vault's file has twice comes back twice.
		m.facts[keyedText{key, e.Content}], m.keys[key], m.ids[e.ID] = true, !m.src.own, true
		m.v.insert(m.v.Len(), e)
		m.Added, m.Keys = m.Added+1, append(m.Keys, e.Key)
		m.wrote(e)
	}
	return ""
}

// changesMore reports whether an entry whose text is there already is a newer state of that one, with another
// summary, say.
func (m *merger) changesMore(e Entry) bool {
	old, _ := m.v.Get(e.Key)
	hasMoved := old.ImportedFrom != "" && old.ImportedFrom != e.ImportedFrom
	return m.src.Update && old.Content == e.Content && e.UpdatedAt > old.UpdatedAt && (!e.Says(old) || hasMoved)
}

// keep deals with an entry whose text is there already. An update still brings its pin.
func (m *merger) keep(e Entry) {
	if m.src.Update && e.Pinned {
		if at := m.v.find(e.Key); at >= 0 && !m.v.records[at].Pinned && m.v.records[at].UpdatedAt <= e.UpdatedAt {
			pinned := m.v.records[at].Entry
			pinned.Pinned = true
			m.v.replace(at, pinned)
			m.Updated = append(m.Updated, e.Key)
			return
		}
	}
	m.Present++
}

func (m *merger) update(e Entry) (reason string) {
	if !m.src.Update {
		return "the vault has other content under this key; with --update the newer wins"
	}
	at := m.v.find(e.Key)
	old := m.v.records[at].Entry
	if e.UpdatedAt <= old.UpdatedAt {
		return "the vault has other content under this key, which is no older"
	}
	// Another tool's entry knows nothing of what was done to it here.
	if !m.src.own {
		e.Pinned, e.Tags = e.Pinned || old.Pinned, cleanTags(slices.Concat(old.Tags, e.Tags))
		e.unknown = old.unknown
	}
	e.ID, e.CreatedAt = old.ID, min(old.CreatedAt, e.CreatedAt)
	e.succeed(Entry{Key: old.Key, Replaces: old.Replaces})
	m.v.replace(at, e)
	m.Updated = append(m.Updated, e.Key)
	m.wrote(e)
	return ""
}

func (m *merger) removeReplacedBy(e Entry) {
	for _, key := range e.Replaces {
		at := m.v.find(key)
		if at < 0 || canonical(key) == canonical(e.Key) || m.v.records[at].UpdatedAt > e.UpdatedAt {
			continue
		}
		old := m.v.records[at]
		delete(m.keys, old.canonicalKey)
		m.v.remove(at)
		m.Removed = append(m.Removed, old.Key)
		if at = m.v.find(e.Key); at >= 0 {
			successor := m.v.records[at].Entry
			successor.succeed(old.Entry)
			m.v.replace(at, successor)
			m.wrote(successor)
		}
	}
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
	case merged.Added+len(merged.Updated)+len(merged.Removed) > 0:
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
