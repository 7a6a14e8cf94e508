package markdown

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	source "github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"mcp-memory/internal/base/text"
)

// A Section is the text from one heading to the next, of any level.
type Section struct {
	// Heading is plain text, and empty for what comes before the first.
	Heading string
	// Above has the headings that it is under, the outermost first.
	Above []string
	Body  string
	// Line is that of the file on which Body starts.
	Line int
}

type heading struct {
	text  string
	level int
	// start and end are offsets of whole lines.
	start, end int
}

// Sections leaves out a heading that has nothing but other sections under it.
func (d Document) Sections() (sections []Section) {
	all := append([]heading{{}}, headings([]byte(d.Body))...)
	var open []heading
	line := d.Line
	for i, h := range all {
		next := heading{start: len(d.Body)}
		if i+1 < len(all) {
			next = all[i+1]
		}
		open = slices.DeleteFunc(open, func(outer heading) bool { return outer.level >= h.level })
		line += strings.Count(d.Body[h.start:h.end], "\n")
		s := Section{Heading: h.text, Body: d.Body[h.end:next.start], Line: line}
		line += strings.Count(s.Body, "\n")
		for _, outer := range open {
			s.Above = append(s.Above, outer.text)
		}
		if strings.TrimSpace(s.Body) != "" || h.text != "" && next.level <= h.level {
			sections = append(sections, s)
		}
		if h.text != "" {
			open = append(open, h)
		}
	}
	return sections
}

// headings returns those of the document itself, and none in a fence, a list or a quotation.
func headings(body []byte) (found []heading) {
	root := goldmark.DefaultParser().Parse(source.NewReader(body))
	for node := root.FirstChild(); node != nil; node = node.NextSibling() {
		h, ok := node.(*ast.Heading)
		if !ok || h.Lines().Len() == 0 {
			continue
		}
		first, last := h.Lines().At(0), h.Lines().At(h.Lines().Len()-1)
		start, end := lineStart(body, first.Start), lineEnd(body, max(last.Stop-1, last.Start))
		if underlined := strings.TrimSpace(string(body[start:first.Start])) == ""; underlined {
			// Several lines above a rule are a paragraph that lacks its empty line.
			if h.Lines().Len() > 1 {
				continue
			}
			end = lineEnd(body, end)
		}
		found = append(found, heading{text.OneLine(plain(h, body)), h.Level, start, end})
	}
	return found
}

func lineStart(body []byte, at int) int { return bytes.LastIndexByte(body[:at], '\n') + 1 }

func lineEnd(body []byte, at int) int {
	if n := slices.Index(body[at:], '\n'); n >= 0 {
		return at + n + 1
	}
	return len(body)
}

// plain returns a node's words without their markup. Underscores and tags stay, as in
// __init__.py and List<T>.
func plain(node ast.Node, body []byte) string {
	switch n := node.(type) {
	case *ast.Text:
		if n.IsRaw() {
			return string(n.Value(body))
		}
		return string(util.UnescapePunctuations(n.Value(body)))
	case *ast.AutoLink:
		return string(n.Label(body))
	case *ast.RawHTML:
		return string(n.Segments.Value(body))
	}
	var words strings.Builder
	for child := node.FirstChild(); child != nil; child = child.NextSibling() {
		words.WriteString(plain(child, body))
	}
	if emphasis, ok := node.(*ast.Emphasis); ok {
		if inner, ok := node.FirstChild().(*ast.Text); ok && body[inner.Segment.Start-1] == '_' {
			marks := strings.Repeat("_", emphasis.Level)
			return marks + words.String() + marks
		}
	}
	return words.String()
}

// Split cuts a text into parts of at most limit characters: between paragraphs, else between
// lines, else anywhere. The parts, joined, are the text.
func Split(s string, limit int) (parts []string) {
	for head := text.Head(s, limit); len(head) < len(s); head = text.Head(s, limit) {
		cut := lastBreak(head)
		parts, s = append(parts, s[:cut]), s[cut:]
	}
	return append(parts, s)
}

// lastBreak returns the end of the last empty line outside a fence, else of the last line.
func lastBreak(s string) int {
	var at, line, paragraph int
	var fenced bool
	for l := range strings.Lines(s) {
		at += len(l)
		trimmed := strings.TrimSpace(l)
		fenced = fenced != (strings.HasPrefix(trimmed, "```") || strings.HasPrefix(trimmed, "~~~"))
		if !strings.HasSuffix(l, "\n") || strings.TrimSpace(s[:at]) == "" {
			continue
		}
		line = at
		if trimmed == "" && !fenced {
			paragraph = at
		}
	}
	return cmp.Or(paragraph, line, len(s))
}
