package transfer

import (
	"cmp"
	"fmt"
	"math"
	"net/url"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"sort"
	"strings"
	"time"

	"mcp-memory/budget"
	"mcp-memory/internal/advice"
	"mcp-memory/internal/guard"
	"mcp-memory/internal/markdown"
	"mcp-memory/internal/text"
	"mcp-memory/vault"
)

const markdownFormat = "Markdown"

var (
	// structure matches what a plain paragraph lacks: a heading, a list, a link, code or an empty line.
	structure = regexp.MustCompile(`(?m)^[ \t]*(#{1,6}\s|[-*+>]\s|\d+[.)]\s|---|===|` + "```" + `|$)|\]\(|\[\[`)
	noteMark  = regexp.MustCompile(`(?m)^[^\S\n]*§[^\S\n]*$`)
	link      = regexp.MustCompile(`\]\(<?([^)#>]+)[^)]*\)|\[\[([^\]|#]+)`)

	errIndex = advice.New("it is only an index of the files beside it", "import their folder")
)

// readMarkdown wants a sign that a text is notes, which show in every task: a project's
// own Markdown must not end up there.
func readMarkdown(f File, data []byte) (Content, error) {
	doc, err := markdown.Parse(data)
	if err != nil {
		return Content{}, err
	}
	target, isNotes := notesForm(f, doc)
	page := page{File: f, modified: f.Now}
	if !f.Modified.IsZero() && f.Modified.Before(f.Now) {
		page.modified = f.Modified
	}
	switch {
	case strings.HasPrefix(doc.Body, "# Task `"):
		return Content{}, advice.New("this is a Markdown export, which is for reading", "import the JSON one")
	case isNotes && !f.ForTask:
		return readNotes(target, data)
	case doc.Front != nil:
		page.addWhole(doc)
	case isNotes:
		page.addNotes(doc)
	case f.isIndex(doc):
		return Content{}, errIndex
	default:
		page.addSections(doc)
	}
	return Content{Format: markdownFormat, Tasks: []Task{page.task}, Remarks: page.remarks}, nil
}

func notesForm(f File, doc markdown.Document) (_ budget.Target, isNotes bool) {
	name, target := strings.ToUpper(filepath.Base(f.Name)), budget.Memory
	if strings.HasPrefix(name, "USER") {
		target = budget.User
	}
	lone := !f.inFolder && name == strings.ToUpper(target.FileName())
	oneNote := lone && !structure.MatchString(strings.TrimSpace(doc.Body))
	return target, doc.Front == nil && (oneNote || noteMark.MatchString(doc.Body))
}

// isIndex reports whether each line of a file is a heading, or links to a file beside it.
func (f File) isIndex(doc markdown.Document) bool {
	links := 0
	for _, section := range doc.Sections() {
		for line := range strings.Lines(section.Body) {
			match := link.FindStringSubmatch(line)
			switch {
			case strings.TrimSpace(line) == "":
			case match == nil || !f.hasBeside(match[1]+match[2]):
				return false
			default:
				links++
			}
		}
	}
	return links > 0
}

func (f File) hasBeside(target string) bool {
	unescaped, _ := url.PathUnescape(target) // What is not escaped is tried as it is.
	return f.Beside != nil && slices.ContainsFunc([]string{target, unescaped, target + ".md"}, func(name string) bool {
		return isMarkdown(name) && f.Beside(strings.TrimSpace(name))
	})
}

// A page gathers the entries of one file.
type page struct {
	File
	modified time.Time
	task     Task
	remarks  []string
}

// stem is the file's name, for a key.
func (p *page) stem() string {
	name := strings.TrimLeft(path.Base(filepath.ToSlash(p.Name)), ".-")
	return cmp.Or(strings.TrimSuffix(name, path.Ext(name)), "imported")
}

func (p *page) addWhole(doc markdown.Document) {
	front := doc.Front
	e := vault.Entry{Key: cmp.Or(front.Text("key", "name", "title"), p.stem()), Replaces: front.List("replaces")}
	e.Tags = append(front.List("tags"), front.Text("type"))
	written, dateErr := front.Time("date", "updated", "updatedat", "modified", "created", "createdat")
	expires, expiryErr := front.Time("expires")
	pinned, pinErr := front.Flag("pinned")
	for _, err := range []error{dateErr, expiryErr, pinErr} {
		if err != nil {
			p.remarks = append(p.remarks, fmt.Sprintf("%s: %v, so that field is left out.", p.Name, err))
		}
	}
	e.Pinned = pinned
	if !written.IsZero() {
		p.modified = written
	}
	if !expires.IsZero() {
		e.ExpiresAt = text.EndOfDay(expires)
	}
	var lead []string
	if description := front.Text("description"); !strings.Contains(doc.Body, description) {
		lead = append(lead, description, "")
	}
	if globs := append(front.List("globs"), front.List("paths")...); len(globs) > 0 {
		lead = append(lead, "Applies to: "+strings.Join(globs, ", "), "")
	}
	before := strings.Join(append(lead, ""), "\n")
	if strings.TrimSpace(before+doc.Body) != "" {
		p.add(e, p.stem(), before+doc.Body, doc.Line-strings.Count(before, "\n"))
	}
}

// addNotes keys each by its first words.
func (p *page) addNotes(doc markdown.Document) {
	const keyLength = 40
	line := doc.Line
	for _, note := range noteMark.Split(doc.Body, -1) {
		if words := text.OneLine(note); words != "" {
			p.add(vault.Entry{Key: text.Head(words, keyLength)}, "", note, line)
		}
		line += strings.Count(note, "\n")
	}
}

func (p *page) addSections(doc markdown.Document) {
	sections := doc.Sections()
	for _, s := range sections {
		// A title over all the file says nothing about one section.
		if len(s.Above) > 0 && isOverAll(s.Above[0], sections) {
			s.Above = s.Above[1:]
		}
		e, within := vault.Entry{Key: cmp.Or(s.Heading, p.stem())}, p.stem()
		for _, heading := range s.Above {
			e.Tags, within = append(e.Tags, text.Cut(heading, guard.MaxKey-1)), heading
		}
		p.add(e, within, cmp.Or(strings.TrimRight(s.Body, " \t\n"), s.Heading), s.Line)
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

// add makes an entry of each part of a body that starts on some line. Within tells it from
// another of the same title.
func (p *page) add(e vault.Entry, within, body string, line int) {
	if e.Key = text.OneLine(e.Key); text.Len(e.Key) > guard.MaxKey && !strings.Contains(body, e.Key) {
		body, line = e.Key+"\n"+body, line-1
	}
	// The files of one checkout differ by moments, which must not make one newer than another.
	e.CreatedAt, e.UpdatedAt = text.EndOfDay(p.modified.AddDate(0, 0, -1))+1, p.modified.UnixMilli()
	title := e.Key
	for i, part := range markdown.Split(body, guard.MaxContent) {
		e.Content = strings.TrimRight(trimBlankLines(part), " \t\n")
		if i > 0 {
			e.Key = withSuffix(title, fmt.Sprint("part ", i+1))
		}
		if err := e.Check(); err != nil {
			reason := fmt.Sprintf("%s: line %d: %v", p.Name, max(line+firstRefused(part), 1), err)
			p.task.Refused = append(p.task.Refused, vault.Skipped{
				Key: guard.Excerpt(e.Key, guard.MaxKey), Reason: reason,
			})
		} else if e.Content != "" {
			p.task.titled = append(p.task.titled, titled{Entry: e, within: within})
		}
		line += strings.Count(part, "\n")
	}
}

// trimBlankLines keeps the first line's indent.
func trimBlankLines(s string) string {
	start := len(s) - len(strings.TrimLeft(s, " \t\n"))
	return s[strings.LastIndexByte(s[:start], '\n')+1:]
}

// firstRefused returns the index of the line at which a text becomes one that the guard refuses.
func firstRefused(s string) int {
	lines := strings.SplitAfter(s, "\n")
	at := sort.Search(len(lines), func(i int) bool {
		return guard.Check("it", strings.Join(lines[:i+1], ""), math.MaxInt) != nil
	})
	return at % len(lines) // Else it is the heading, or the text under it.
}
