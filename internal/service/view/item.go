package view

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"mcp-memory/internal/base/guard"
	"mcp-memory/internal/base/quote"
	"mcp-memory/internal/base/text"
)

// State returns the words that go in brackets after the key.
func (e Entry) State() (words []string) {
	words = e.Whereabouts()
	if e.Pinned {
		words = append(words, "pinned")
	}
	if e.Rule {
		words = append(words, "rule")
	}
	if e.IsExpired {
		words = append(words, "expired")
	}
	if e.Shared {
		words = append(words, "shared")
	}
	if e.ConflictsWith != "" {
		words = append(words, "conflicts with "+quote.Key(e.ConflictsWith))
	}
	// A rule is obeyed, so the model and the user must be able to see whose it is.
	if file := cmp.Or(e.File, path.Base(e.ImportedFrom)); e.Rule && file != "." {
		words = append(words, "from "+quote.Key(file))
	}
	return words
}

// Whereabouts returns the words for an entry that is from another task, branch or folder than its reader.
func (e Entry) Whereabouts() (words []string) {
	for _, word := range [][2]string{{"from ", e.From}, {"on ", e.On}, {"in ", e.In}} {
		if word[1] != "" {
			words = append(words, word[0]+quote.Key(word[1]))
		}
	}
	return words
}

// Label returns the start of an entry's item, up to its content: "- key (2026-10-14, pinned): ".
func (e Entry) Label() string {
	label, state := "- "+quote.Key(e.Key), e.State()
	if e.UpdatedAt > 0 {
		state = slices.Insert(state, 0, text.Day(e.UpdatedAt))
	}
	if len(state) > 0 {
		label += " (" + strings.Join(state, ", ") + ")"
	}
	if len(e.Tags) > 0 {
		label += " [" + quote.Inline(strings.Join(e.Tags, ", "), guard.MaxContent) + "]"
	}
	return label + ": "
}

// Warnings returns what follows the content, with a space before each: " [newer: other-key]".
func (e Entry) Warnings() string {
	warnings := warning("newer", e.Newer) + warning("gone", e.GoneTo())
	if e.Changed {
		warnings += warning("changed", []string{e.ImportedFrom})
	}
	return warnings
}

// GoneTo is Gone, with the new path after each file that has moved: "a.go (now b.go)".
func (e Entry) GoneTo() []string {
	gone := slices.Clone(e.Gone)
	for i, path := range gone {
		if to := e.Moved[path]; to != "" {
			gone[i] += " (now " + to + ")"
		}
	}
	return gone
}

func warning(name string, about []string) string {
	const shown = 4
	if len(about) == 0 {
		return ""
	}
	list := strings.Join(quote.Keys(about[:min(len(about), shown)]), ", ")
	if len(about) > shown {
		list += ", " + text.Ellipsis
	}
	return " [" + name + ": " + list + "]"
}

// Untagged leaves out the tags, where every character counts.
func (e Entry) Untagged() Entry {
	e.Tags = nil
	return e
}

// Text returns the content, after the summary if that says something else.
func (e Entry) Text() string {
	if e.Summary == "" || strings.Contains(text.OneLine(e.Content), e.Summary) {
		return e.Content
	}
	return e.Summary + "\n" + e.Content
}

// Shortened returns the entry with only its summary or first sentence, and a mark that there is more. It reports
// whether the entry has either.
func (e Entry) Shortened() (Entry, bool) {
	short := e.InShort()
	if short != text.OneLine(e.Text()) {
		e.Content, e.Summary, e.Truncated = strings.TrimSuffix(short, text.Ellipsis)+" "+text.Ellipsis, "", true
	}
	return e, short != ""
}

// Body is an Item without its warnings.
func (e Entry) Body() string {
	return strings.ReplaceAll(quote.Lines(e.Label()+e.Text()), "\n", "\n  ")
}

// Item returns an entry as an item of a list. Its later lines are indented, so that
// they cannot pass for other items.
func (e Entry) Item() string { return e.Body() + e.Warnings() }

// Legend tells a model what to do about the warnings that some entries have. It is empty if
// they have none.
func Legend(entries ...Entry) string {
	var sentences []string
	for _, kind := range []struct {
		has      func(Entry) bool
		sentence string
	}{
		{func(e Entry) bool { return len(e.Newer) > 0 },
			"\"newer\" names later entries that may have outdated this one: " +
				"open them with memory_recall before relying on it."},
		{func(e Entry) bool { return len(e.Gone) > 0 },
			"\"gone\" names what is no longer in this checkout: check the code, then correct or forget the entry."},
		{func(e Entry) bool { return e.Changed },
			"\"changed\" names the file that the entry was copied from, which no longer says this: go by the file."},
		{func(e Entry) bool { return e.On != "" },
			"An entry marked \"on\" a branch was written there, and may not hold in this checkout: check it before " +
				"relying on it. If it differs here, leave it as it is, since it may be right there."},
		{func(e Entry) bool { return e.IsExpired }, "An expired entry may no longer hold."},
	} {
		if slices.ContainsFunc(entries, kind.has) {
			sentences = append(sentences, kind.sentence)
		}
	}
	return strings.Join(sentences, " ")
}
