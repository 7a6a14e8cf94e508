// Package quote shows stored text to a model so that it cannot pass for the
// structure around it.
package quote

import (
	"slices"
	"strings"
	"unicode"

	"mcp-memory/internal/guard"
	"mcp-memory/internal/text"
)

// lookalikes start the lines that could be taken for a header, a rule, or the end of a
// host's wrapping.
var lookalikes = []string{"═", "# ", "## ", "</", "MEMORY (", "USER PROFILE", "TASK MEMORY"}

var lineBreaks = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\v", "\n", "\f", "\n", "\u0085", "\n", "\u2028", "\n", "\u2029", "\n")

// Lines puts a backslash before each line that looks like structure.
func Lines(s string) string {
	lines := strings.Split(lineBreaks.Replace(s), "\n")
	for i, line := range lines {
		visible := strings.TrimLeftFunc(line, func(r rune) bool { return unicode.IsSpace(r) || !unicode.IsGraphic(r) })
		if slices.ContainsFunc(lookalikes, func(start string) bool { return strings.HasPrefix(visible, start) }) {
			lines[i] = `\` + line
		}
	}
	return strings.Join(lines, "\n")
}

// Item returns an entry as an item of a list. Its later lines are indented, so that
// they cannot pass for other items.
func Item(key string, pinned bool, tags []string, content string) string {
	label := "- " + text.Cut(text.OneLine(key), guard.MaxKey)
	if pinned {
		label += " (pinned)"
	}
	if len(tags) > 0 {
		label += " [" + text.OneLine(strings.Join(tags, ", ")) + "]"
	}
	return strings.ReplaceAll(Lines(label+": "+content), "\n", "\n  ")
}
