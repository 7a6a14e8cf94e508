package transfer

import (
	"slices"

	"mcp-memory/internal/base/text"
	"mcp-memory/vault"
)

// A matcher finds, for each section, the note that an earlier import has left of it. It tries the surest
// signs first.
type matcher struct {
	sections []section
	// found has each section's note, or the zero Import.
	found []vault.Import
	// free has the vault's notes that no section has claimed.
	free []vault.Import
	// byID has the vault's entries.
	byID map[string]vault.Entry
}

func newMatcher(sections []section, v *vault.Vault) *matcher {
	m := &matcher{sections, make([]vault.Import, len(sections)), slices.Clone(v.Imports()), map[string]vault.Entry{}}
	for e := range v.All() {
		m.byID[e.ID] = e
	}
	return m
}

// matchNotes pairs sections with notes. A section is taken to have moved from another file only if mayHaveMoved holds
// for its note: that file was read too, or no longer exists.
func (m *matcher) matchNotes(mayHaveMoved func(vault.Import) bool) {
	always := func(vault.Import) bool { return true }
	m.pair(always, false, func(i vault.Import) [3]string { return [3]string{i.File, i.Section, i.Text} })
	m.pair(always, false, func(i vault.Import) [3]string { return [3]string{i.File, i.Text} })
	m.pair(mayHaveMoved, false, func(i vault.Import) [3]string { return [3]string{i.Text} })
	m.pair(always, true, func(i vault.Import) [3]string { return [3]string{i.File, i.Section} })
	m.pairByWords(mayHaveMoved)
}

// pair matches each new section with a free note that has the same sign, which is the fields that signOf picks. With
// unique set, it passes over a sign that several sections or several notes have.
func (m *matcher) pair(eligible func(vault.Import) bool, unique bool, signOf func(vault.Import) [3]string) {
	notes, sections := map[[3]string][]int{}, map[[3]string][]int{}
	for at, note := range m.free {
		if eligible(note) {
			notes[signOf(note)] = append(notes[signOf(note)], at)
		}
	}
	for i, s := range m.sections {
		if m.isNew(i) && len(notes) > 0 {
			mark := signOf(s.note(""))
			sections[mark] = append(sections[mark], i)
		}
	}
	for mark, waiting := range sections {
		if unique && (len(waiting) > 1 || len(notes[mark]) > 1) {
			continue
		}
		for n := range min(len(waiting), len(notes[mark])) {
			m.claim(waiting[n], notes[mark][n])
		}
	}
	m.dropClaimed()
}

// pairByWords finds a section that was both edited and renamed or moved, by the words of its entry.
func (m *matcher) pairByWords(eligible func(vault.Import) bool) {
	const least = 0.7
	words := map[int]text.Words{}
	for at, note := range m.free {
		e, exists := m.byID[note.EntryID]
		if !exists || !eligible(note) {
			continue
		}
		stored, best, closest := text.WordsOf(e.Content), -1, least
		for i, s := range m.sections {
			if !m.isNew(i) || s.hasIdentity {
				continue
			}
			if words[i] == nil {
				words[i] = text.WordsOf(s.Content)
			}
			if likeness := stored.Likeness(words[i]); likeness > closest {
				best, closest = i, likeness
			}
		}
		if best >= 0 {
			m.claim(best, at)
		}
	}
	m.dropClaimed()
}

func (m *matcher) isNew(i int) bool { return m.found[i] == vault.Import{} }

func (m *matcher) claim(section, note int) {
	m.found[section], m.free[note] = m.free[note], vault.Import{}
}

func (m *matcher) dropClaimed() {
	m.free = slices.DeleteFunc(m.free, func(i vault.Import) bool { return i == vault.Import{} })
}

// matchCopies gives a section that another file has too, under the same heading, the entry of that one.
func (m *matcher) matchCopies(notes []vault.Import) {
	known := map[[2]string]vault.Import{}
	for _, note := range notes {
		known[[2]string{note.Section, note.Text}] = note
	}
	for i, s := range m.sections {
		if note := s.note(""); m.isNew(i) {
			m.found[i] = known[[2]string{note.Section, note.Text}]
		}
	}
}

// matchUnnoted finds the entries that no note tells of, by their key and one more trait. An empty one matches none.
func (m *matcher) matchUnnoted(v *vault.Vault, traitOf func(vault.Entry) any) {
	type mark struct {
		family string
		trait  any
	}
	noted, unnoted := m.notedIDs(), map[mark][]vault.Entry{}
	for e := range v.All() {
		if at := (mark{family(e.Key), traitOf(e)}); !noted[e.ID] && at.trait != "" {
			unnoted[at] = append(unnoted[at], e)
		}
	}
	for i, s := range m.sections {
		if at := (mark{family(s.Key), traitOf(s.Entry)}); m.isNew(i) && len(unnoted[at]) > 0 {
			s.Entry, unnoted[at] = unnoted[at][0], unnoted[at][1:]
			m.found[i] = s.note(s.ID)
		}
	}
}

// matchArrived deals with the entries that another machine has imported, whose notes stay there. An entry names its
// file until someone changes its text, so such an entry says what the file said at the last import anywhere.
func (m *matcher) matchArrived(v *vault.Vault) {
	before := slices.Clone(m.found)
	m.matchUnnoted(v, func(e vault.Entry) any { return e.ImportedFrom })
	for i, s := range m.sections {
		e := m.byID[m.found[i].EntryID]
		asSection := e
		asSection.Content, asSection.Summary = s.Content, s.Summary
		switch hasAdditions := e.Rule && !s.Rule || len(e.Avoid) > 0 && !slices.Equal(e.Avoid, s.Avoid); {
		case m.found[i] != before[i] && hasAdditions:
			m.found[i].Text = "" // An update must not take away what someone has added.
		case e.ImportedFrom == s.file && e.Content != s.Content && textHash(asSection) == textHash(s.Entry) &&
			m.found[i].Text != textHash(s.Entry):
			m.found[i].Text = textHash(e) // The note is from before another machine's update.
		}
	}
}

// notedIDs returns the IDs of the entries that belong to some section, of this import or another.
func (m *matcher) notedIDs() map[string]bool {
	ids := map[string]bool{}
	for _, note := range slices.Concat(m.found, m.free) {
		ids[note.EntryID] = true
	}
	return ids
}

// matchByTime finds the unnoted entries of a tool that dates its records. Its times are real, so they tell
// whether the entry has been written here since.
func (m *matcher) matchByTime(v *vault.Vault) {
	if slices.ContainsFunc(m.sections, func(s section) bool { return s.hasIdentity }) {
		m.matchUnnoted(v, func(e vault.Entry) any { return e.CreatedAt })
	}
	for i, s := range m.sections {
		e := m.byID[m.found[i].EntryID]
		if s.hasIdentity && m.found[i].Text == textHash(e) && e.UpdatedAt >= s.UpdatedAt {
			m.found[i].Text = textHash(s.Entry)
		}
	}
}
