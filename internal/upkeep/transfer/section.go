package transfer

import (
	"fmt"

	"mcp-memory/internal/base/text"
	"mcp-memory/internal/project/checkout"
	"mcp-memory/vault"
)

// A section is a part of another tool's file, on its way to becoming an entry. Its Key is only a title, which
// others may have too.
type section struct {
	vault.Entry
	// file and at are its place: the file, and the headings or the name that it has there.
	file, at string
	// within, unless empty, tells it from others of that title better than a number does.
	within string
	// A tool that dates each record has identity in that time. An entry with the same title and
	// another time is then another fact, and no conflict.
	hasIdentity bool
	// id and supersededBy are the tool's own.
	id, supersededBy string
}

// note returns what the vault keeps about a section that is in the entry with an ID.
func (s section) note(entryID string) vault.Import {
	return vault.Import{File: s.file, Section: hash(s.at), Text: textHash(s.Entry), Pinned: s.Pinned, EntryID: entryID}
}

// textHash stands for all of an entry that an update overwrites. It leaves out the key, the tags and the pin,
// which an update keeps, and the times.
func textHash(e vault.Entry) string {
	return hash(fmt.Sprintf("%q %q %q %q %t %d", e.Content, e.Summary, e.Paths, e.Avoid, e.Rule, e.ExpiresAt))
}

func hash(s string) string { return text.Digest(s, 6) }

// Add appends another task's content, whose title and fields win.
func (t Task) Add(other Task) Task {
	other.Entries, other.Imports = append(t.Entries, other.Entries...), append(t.Imports, other.Imports...)
	other.sections, other.Refused = append(t.sections, other.sections...), append(t.Refused, other.Refused...)
	other.covers = append(t.covers, other.covers...)
	return other
}

// noteFiles notes the files that another tool's entries name. One that names a missing file gets none,
// so that a review still guesses at it.
func (t Task) noteFiles(files *checkout.Checkout) {
	for i, s := range t.sections {
		if len(files.MayBeGone(s.Content)) == 0 {
			t.sections[i].Files = files.Note(s.Content).Files
		}
	}
}
