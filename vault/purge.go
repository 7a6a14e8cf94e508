package vault

import (
	"slices"
	"strings"
	"time"

	"mcp-memory/internal/base/text"
)

// A seeker looks for a text in every field, known or not.
type seeker struct{ anywhere, inTags text.Needle }

func newSeeker(s string) seeker { return seeker{text.NewNeedle(s), text.NewNeedle(strings.ToLower(s))} }

func (s seeker) in(e *Entry) bool {
	return e != nil && (s.anywhere.In(e.texts()...) || s.inTags.In(e.Tags...))
}

func (s seeker) inImport(i Import) bool { return s.anywhere.In(i.File) }

func (s seeker) scrub(h *Header) (found bool) {
	if s.anywhere.In(h.Title) {
		h.Title, found = "", true
	}
	if s.anywhere.In(h.Unknown) {
		rest := slices.DeleteFunc(membersOf(h.Unknown), func(m member) bool {
			return s.anywhere.In(m.name, string(m.value))
		})
		h.Unknown, found = objectOf(rest), true
	}
	// The text may also reach from one field into the next.
	if s.anywhere.In(h.Unknown) {
		h.Unknown = ""
	}
	return found
}

// Find returns the keys of the entries that hold a text, and reports whether the
// rest of the vault does.
func (v *Vault) Find(s string) (keys []string, inHeader bool) {
	seeker := newSeeker(s)
	for _, r := range v.records {
		if seeker.in(&r.Entry) {
			keys = append(keys, r.Key)
		}
	}
	return keys, seeker.scrub(new(v.header)) || slices.ContainsFunc(v.imports, seeker.inImport)
}

// Purge removes all that [Vault.Find] finds.
func (v *Vault) Purge(s string, now time.Time) {
	seeker := newSeeker(s)
	v.RemoveIf(func(e Entry) bool { return seeker.in(&e) }, now)
	header := v.header
	seeker.scrub(&header)
	v.setHeader(header)
	v.setImports(slices.DeleteFunc(slices.Clone(v.imports), seeker.inImport))
}

// Purge removes the parts of a change that hold a text, and reports whether there
// were any.
func (c *Change) Purge(s string) bool {
	parts := func() int { return len(c.Edits) + len(c.ImportsAdded) + len(c.ImportsDropped) }
	seeker, n := newSeeker(s), parts()
	c.ImportsAdded = slices.DeleteFunc(c.ImportsAdded, seeker.inImport)
	c.ImportsDropped = slices.DeleteFunc(c.ImportsDropped, seeker.inImport)
	c.Edits = slices.DeleteFunc(c.Edits, func(e Edit) bool { return seeker.in(e.Before) || seeker.in(e.After) })
	before, after := seeker.scrub(&c.Before), seeker.scrub(&c.After)
	return before || after || parts() < n
}
