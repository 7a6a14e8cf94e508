package transfer

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"mcp-memory/internal/base/fspath"
	"mcp-memory/internal/base/guard"
	"mcp-memory/vault"
)

// plan compares each section with the note that the last import has left of it, and its entry with the
// same note. That tells which side has changed, so file times decide nothing. Top is that of the checkout, or empty.
func (t Task) plan(v *vault.Vault, top string) planner {
	p := planner{Source: t.Source, Skipped: slices.Clone(t.Refused), vault: v, top: top, taken: takenKeys{}}
	if len(t.sections)+len(t.covers) == 0 {
		return p
	}
	p.Entries = slices.Clone(p.Entries)
	p.matcher = t.match(v, top)
	p.Imports = append([]vault.Import{}, p.free...)
	for id := range p.notedIDs() {
		if e, ok := p.byID[id]; ok {
			p.taken[e.Key] = 1
		}
	}
	replaces := p.supersededKeys()
	for i, s := range t.sections {
		s.Replaces = slices.Concat(s.Replaces, replaces[s.id])
		switch {
		case s.supersededBy != "":
		case p.isNew(i):
			p.add(s)
		default:
			p.revisit(s, p.found[i])
		}
	}
	p.nameGone(t)
	return p
}

func (t Task) match(v *vault.Vault, top string) *matcher {
	m := newMatcher(t.sections, v)
	m.matchNotes(func(note vault.Import) bool { return t.hasRead(note.File) || isGone(note.File, top) })
	m.matchCopies(v.Imports())

	m.matchUnnoted(v, func(e vault.Entry) any { return e.Content })
	m.matchArrived(v)
	m.matchByTime(v)
	return m
}

// hasRead reports whether the import would have all sections of a file.
func (t Task) hasRead(file string) bool {
	return file != stdinName && slices.ContainsFunc(t.covers, func(cover string) bool {
		return file == cover || strings.HasPrefix(file, cover+"/") || cover == "." && !filepath.IsAbs(file)
	})
}

func isGone(file, top string) bool {
	if !filepath.IsAbs(file) {
		file = filepath.Join(top, file)
	}
	return !fspath.Exists(file) && isMarkdown(file)
}

// A planner works out what an import does to a vault.
type planner struct {
	// Source is for [vault.Vault.Merge].
	vault.Source
	// Skipped names the sections that stay out, and the entries whose section is gone.
	Skipped []vault.Skipped

	*matcher
	vault *vault.Vault
	top   string
	taken takenKeys
}

func (p *planner) skip(key, format string, args ...any) {
	p.Skipped = append(p.Skipped, vault.Skipped{
		Key: guard.Excerpt(key, guard.MaxKey), Reason: guard.Redact(fmt.Sprintf(format, args...)),
	})
}

// add deals with a section that no import has seen.
func (p *planner) add(s section) {
	isStored := func(key string) bool {
		_, stored := p.vault.Get(key)
		return stored
	}
	s.Key = p.taken.next(s, isStored)
	switch successor, replaced := p.vault.Successor(s.Key); {
	case isStored(s.Key):
		p.skip(s.Key, "the vault has other content under this key, which no import is known to have written; "+
			"forget or rename that entry to let this one in")
	case replaced && !s.hasIdentity:
		p.skip(s.Key, "%q has replaced it since", successor.Key)
	default:
		s.ID = "m_" + hash(fmt.Sprint(s.note(""), s.Key))
		p.Entries, p.Imports = append(p.Entries, s.Entry), append(p.Imports, s.note(s.ID))
	}
}

// revisit deals with a section of which an earlier import has left a note.
func (p *planner) revisit(s section, last vault.Import) {
	now := s.note(last.EntryID)
	e, exists := p.byID[last.EntryID]
	changedThere, changedHere := now.Text != last.Text, textHash(e) != last.Text
	hasMoved := e.ImportedFrom != s.ImportedFrom && isGone(e.ImportedFrom, p.top)
	switch agree := exists && textHash(e) == now.Text; {
	case agree && (!p.Update || !s.addsTo(e, last) && !hasMoved):
		// The merge counts it as present, and removes what it has come to replace.
		e.Replaces, now.Pinned = s.Replaces, last.Pinned || e.Pinned && now.Pinned
		p.Entries, p.Imports = append(p.Entries, e), append(p.Imports, now)
		return
	case agree || exists && !changedHere && p.Update:
		p.Entries, p.Imports = append(p.Entries, s.updating(e, last)), append(p.Imports, now)
		return
	case !exists && changedThere:
		p.skip(s.Key, "its entry was removed here, and %s has changed it since", s.file)
	case !exists:
		p.skip(s.Key, "its entry was removed or replaced here, and so stays out")
	case !changedHere:
		p.skip(e.Key, "%s has changed it; --update takes that", s.file)
	case changedThere:
		p.skip(e.Key, "it has changed both here and in %s, and stays as it is here", s.file)
	default:
		p.skip(e.Key, "it has been changed here, and stays so")
	}
	// The note follows its section to a new place, but keeps the text that both sides last agreed on.
	now.Text, now.Pinned = last.Text, last.Pinned
	p.Imports = append(p.Imports, now)
}

// addsTo reports whether a section has a new pin or a new name for an entry that has its text.
func (s section) addsTo(e vault.Entry, last vault.Import) bool {
	return s.Pinned && !last.Pinned && !e.Pinned || len(s.namesFor(e, last)) > len(e.Names)
}

// namesFor returns an entry's names with the section's. The entry keeps its key, so a new heading is a name too.
func (s section) namesFor(e vault.Entry, last vault.Import) []string {
	names, offered := slices.Clone(e.Names), s.Names
	if hash(s.at) != last.Section && family(s.Key) != family(e.Key) {
		offered = append(slices.Clip(offered), baseOf(s.Key))
	}
	for _, name := range offered {
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// updating returns the section as the next state of its entry.
func (s section) updating(e vault.Entry, last vault.Import) vault.Entry {
	next := s.Entry
	next.ID, next.Key, next.Names = e.ID, e.Key, s.namesFor(e, last)
	next.Pinned = s.Pinned && !last.Pinned // The user may have taken the first one away.
	next.UpdatedAt = max(s.UpdatedAt, e.UpdatedAt+1)
	return next
}

// supersededKeys returns the keys of the sections that their tool has superseded, by their successors' IDs.
func (p *planner) supersededKeys() map[string][]string {
	keys := map[string][]string{}
	for i, s := range p.sections {
		if s.supersededBy == "" {
			continue
		}
		e, exists := p.byID[p.found[i].EntryID]
		_, isAnothers := p.vault.Get(baseOf(s.Key))
		isLive := func(other section) bool { return other.supersededBy == "" && other.Key == s.Key }
		if exists {
			keys[s.supersededBy], p.Imports = append(keys[s.supersededBy], e.Key), append(p.Imports, p.found[i])
		} else if !isAnothers && !slices.ContainsFunc(p.sections, isLive) {
			keys[s.supersededBy] = append(keys[s.supersededBy], baseOf(s.Key))
		}
	}
	return keys
}

// nameGone names the entries whose sections are no longer in the files that were read.
func (p *planner) nameGone(t Task) {
	for _, note := range p.free {
		e, exists := p.byID[note.EntryID]
		isElsewhere := slices.ContainsFunc(p.found, func(i vault.Import) bool { return i.EntryID == e.ID })
		if exists && t.hasRead(note.File) && !isElsewhere {
			p.skip(e.Key, "%s no longer has it; the entry stays until you forget it", note.File)
		}
	}
}
