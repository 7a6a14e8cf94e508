package transfer

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"mcp-memory/internal/base/text"
	"mcp-memory/internal/match/avoid"
	"mcp-memory/internal/match/glob"
)

// addWhole makes one entry of a page that has front matter, and keeps what each field meant.
func (p *page) addWhole(s section) {
	front := p.doc.Front
	s.Key, s.Replaces = p.title(), front.List("replaces")
	s.at, s.Tags = p.stem(), append(front.List("tags"), front.Text("type"))

	written, dateErr := front.Time("date", "updated", "updatedat", "modified", "created", "createdat")
	expires, expiryErr := front.Time("expires")
	pinned, pinErr := front.Flag("pinned")
	rule, ruleErr := front.Flag("rule")
	always, alwaysErr := front.Flag("alwaysapply")
	var avoidErr error
	s.Avoid, avoidErr = avoid.Clean(front.Lines("avoid"))
	for _, err := range []error{dateErr, expiryErr, pinErr, ruleErr, alwaysErr, avoidErr, front.Misspelt()} {
		if err != nil {
			p.book.remarks = append(p.book.remarks, fmt.Sprintf("%s: %v, so that field is left out.", p.Name, err))
		}
	}
	s.Pinned, s.Rule = pinned, rule || always || strings.EqualFold(front.Text("type"), "feedback")
	if !written.IsZero() {
		p.date(&s.Entry, written)
	}
	if !expires.IsZero() {
		s.ExpiresAt = text.EndOfDay(expires)
	}
	if globs := front.Globs(); globs != nil {
		s.Paths = globs
		if folder := p.scope(); folder != "" {
			for i, pattern := range globs {
				s.Paths[i] = glob.Under(folder, pattern)
			}
		}
	}

	p.names = slices.Compact(slices.Sorted(slices.Values(append(p.names, front.List("names")...))))
	lead := slices.Concat([]string{p.describe(&s, front.Text("summary", "description"))}, p.unknownProse())
	before := strings.TrimLeft(strings.Join(append(lead, "", ""), "\n"), "\n")
	body := before + p.doc.Body
	if strings.TrimSpace(body) == "" {
		body = s.Summary
	}
	p.add(s, body, p.doc.Line-strings.Count(before, "\n"))
}

// unknownProse returns the fields that we do not know and that hold a sentence, as lines of text. It names
// the others, which are mostly another tool's bookkeeping.
func (p *page) unknownProse() (lines []string) {
	const leastWords = 3
	unknown := p.doc.Front.Unknown()
	for _, name := range slices.Sorted(maps.Keys(unknown)) {
		value := unknown[name]
		isOneWord := !strings.Contains(value, " ") && len(value) == text.Len(value)
		if isOneWord || len(text.WordsOf(value)) < leastWords {
			p.book.leaveOut("front matter that has no use here", name)
		} else {
			lines = append(lines, name+": "+value)
		}
	}
	return lines
}
