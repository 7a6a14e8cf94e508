package transfer

import (
	"cmp"
	"fmt"
	"math"
	"path"
	"path/filepath"
	"slices"
	"sort"
	"strings"
	"time"

	"mcp-memory/internal/base/guard"
	"mcp-memory/internal/base/markdown"
	"mcp-memory/internal/base/text"
	"mcp-memory/vault"
)

// A page is one Markdown file of a book.
type page struct {
	File
	book *book
	doc  markdown.Document
	// isNotes means that it has the form of a notes file, and isIndex that it has listed other pages.
	isNotes, isIndex bool
	// hasCut means that some of its lines have been taken out.
	hasCut bool
	// listed is its line in an index, and names are those by which other pages link to it.
	listed indexLine
	names  []string
}

// stem is the file's name, for a key.
func (p *page) stem() string {
	name := strings.TrimLeft(path.Base(filepath.ToSlash(p.Name)), ".-")
	return cmp.Or(strings.TrimSuffix(name, path.Ext(name)), "imported")
}

func (p *page) title() string { return cmp.Or(p.doc.Front.Text("key", "name", "title"), p.stem()) }

// cutLines empties the lines outside code that pass a test, so that all others keep their numbers.
func (p *page) cutLines(test func(line string) bool) {
	lines, fenced := strings.Split(p.doc.Body, "\n"), false
	for i, line := range lines {
		if fenced = fenced != strings.HasPrefix(strings.TrimSpace(line), "```"); !fenced && test(line) {
			lines[i], p.hasCut = "", true
		}
	}
	p.doc.Body = strings.Join(lines, "\n")
}

func (p *page) addEntries() {
	base := section{file: p.place(), within: p.stem()}
	p.date(&base.Entry, p.Modified)
	if p.path != "" {
		base.ImportedFrom = p.place()
	}
	if folder := p.scope(); folder != "" {
		base.Paths = []string{folder + "/**"}
	}
	switch {
	case p.doc.Front != nil:
		p.addWhole(base)
	case p.isNotes:
		p.addNotes(base)
	default:
		p.addSections(base)
	}
}

// date gives an entry a time, unless that is unknown or in the future. It counts as created at the start of that
// day: the files of one checkout differ by moments, which must not make one newer than another.
func (p *page) date(e *vault.Entry, written time.Time) {
	if written.IsZero() || written.After(p.Now) {
		written = p.Now
	}
	e.CreatedAt, e.UpdatedAt = text.StartOfDay(written), written.UnixMilli()
}

// describe gives a page's first entry its names, and a summary that says all that its description and its line
// in an index do. It returns what has had no room there.
func (p *page) describe(s *section, description string) (rest string) {
	const said = 0.8
	adds := func(more, known string) bool { return text.WordsOf(more).ShareIn(text.WordsOf(s.Key+" "+known)) < said }
	line := p.listed.hint
	if title := p.listed.title; !isMarkdown(title) && adds(title, line+" "+description) {
		line = strings.TrimSuffix(title+": "+line, ": ")
	}
	switch description = text.OneLine(description); {
	case description == "":
		s.Summary = line
	case !adds(line, description):
		s.Summary = description
	case !adds(description, line):
		s.Summary, rest = line, description
	default:
		s.Summary = strings.TrimRight(description, ".。") + "; " + line
	}
	if text.Len(s.Summary) > guard.MaxSummary {
		s.Summary, rest = text.Cut(s.Summary, guard.MaxSummary-1), s.Summary
	}
	s.Names = slices.DeleteFunc(slices.Clone(p.names), func(name string) bool { return name == s.Key })
	return rest
}

// addNotes keys each by its first words.
func (p *page) addNotes(base section) {
	const keyLength = 40
	line := p.doc.Line
	for _, note := range noteMark().Split(p.doc.Body, -1) {
		if s, words := base, text.OneLine(note); words != "" {
			s.Key, s.at, s.within = text.Head(words, keyLength), text.Head(words, keyLength), ""
			p.add(s, note, line)
		}
		line += strings.Count(note, "\n")
	}
}

func (p *page) addSections(base section) {
	sections, isFirst := p.ofThisProject(p.doc.Sections()), true
	for _, found := range sections {
		// A title over all the file says nothing about one section.
		if len(found.Above) > 0 && isOverAll(found.Above[0], sections) {
			found.Above = found.Above[1:]
		}
		s, body := base, strings.TrimRight(found.Body, " \t\n")
		if strings.Trim(body, "-\n") == "" && (p.isIndex || found.Heading == "" || len(sections) == 1 && p.hasCut) {
			continue
		}
		s.Key = cmp.Or(found.Heading, p.stem())
		s.at = strings.Join(append(slices.Clone(found.Above), s.Key), "\n")
		for _, heading := range found.Above {
			s.Tags, s.within = append(s.Tags, text.Cut(heading, guard.MaxKey-1)), heading
		}
		if isFirst {
			body, isFirst = strings.TrimRight(body+"\n\n"+p.describe(&s, ""), "\n"), false
		}
		p.add(s, cmp.Or(body, found.Heading), found.Line)
	}
}

// isOverAll passes over the first section, which may be the title's own.
func isOverAll(heading string, sections []markdown.Section) bool {
	last := len(sections) - 1
	return isUnder(sections[min(1, last)], heading) && isUnder(sections[last], heading)
}

func isUnder(s markdown.Section, heading string) bool {
	return len(s.Above) > 0 && s.Above[0] == heading
}

// add makes a section of each part of a body that starts on some line.
func (p *page) add(s section, body string, line int) {
	if s.Key = text.OneLine(s.Key); text.Len(s.Key) > guard.MaxKey && !strings.Contains(body, s.Key) {
		body, line = s.Key+"\n"+body, line-1
	}
	whole := s
	for i, part := range markdown.Split(body, guard.MaxContent) {
		s.Content = trimmed(part)
		if suffix := fmt.Sprint("part ", i+1); i > 0 {
			s.Key, s.at, s.Names = withSuffix(whole.Key, suffix), whole.at+"\n"+suffix, nil
			s.Summary = "" // Its own first sentence tells it from the other parts.
		}
		if err := s.Check(); err != nil {
			reason := fmt.Sprintf("%s: line %d: %v", p.Name, max(line+firstRefused(part), 1), err)
			p.book.task.Refused = append(p.book.task.Refused, vault.Skipped{
				Key: guard.Excerpt(s.Key, guard.MaxKey), Reason: reason,
			})
		} else if s.Content != "" {
			p.book.task.sections = append(p.book.task.sections, s)
		}
		line += strings.Count(part, "\n")
	}
}

// trimmed drops the blank lines around a text, and keeps its first line's indent.
func trimmed(s string) string {
	start := len(s) - len(strings.TrimLeft(s, " \t\n"))
	return strings.TrimRight(s[strings.LastIndexByte(s[:start], '\n')+1:], " \t\n")
}

// firstRefused returns the index of the line at which a text becomes one that the guard refuses.
func firstRefused(s string) int {
	lines := strings.SplitAfter(s, "\n")
	at := sort.Search(len(lines), func(i int) bool {
		return guard.Check("it", strings.Join(lines[:i+1], ""), math.MaxInt) != nil
	})
	return at % len(lines) // Else it is the heading, or the text under it.
}
