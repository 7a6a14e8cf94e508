package transfer

import (
	"maps"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"mcp-memory/internal/base/lazy"
)

var (
	link     = lazy.Regexp(`\[([^\[\]]*)\]\(<?([^)#>]+)[^)]*\)|\[\[([^\]|#]+)[^\]]*\]\]`)
	wikiLink = lazy.Regexp(`\[\[([^\]|#]+)`)
)

// An indexLine is what an index says about one file, as in "- [Title](file.md) — hint".
type indexLine struct {
	path, title, hint string
	// gone is the file's name, if there is no such file.
	gone string
}

// indexLine reads a line that links to a file beside the page.
func (p *page) indexLine(line string) (indexLine, bool) {
	match := link().FindStringSubmatch(line)
	if match == nil || p.path == "" {
		return indexLine{}, false
	}
	target := strings.TrimSpace(match[2] + match[3])
	unescaped, _ := url.PathUnescape(target) // What is not escaped is tried as it is.
	before, after, _ := strings.Cut(line, match[0])
	hint := strings.Trim(strings.TrimLeft(before, " \t-*+0123456789.")+" "+after, " \t\n*|:：—–-")
	for _, name := range []string{target, unescaped, target + ".md"} {
		path := filepath.Join(filepath.Dir(p.path), name)
		if _, err := os.Stat(path); err == nil && isMarkdown(name) {
			return indexLine{path: path, title: match[1], hint: hint}, true
		}
	}
	startsLine := strings.Trim(before, " \t-*+0123456789.") == ""
	return indexLine{gone: target}, startsLine && isMarkdown(target) && !strings.Contains(target, "://")
}

// isOnlyIndex reports whether each line of a page is a heading, or links to a file beside it.
func (p *page) isOnlyIndex() bool {
	links := 0
	for _, section := range p.doc.Sections() {
		for line := range strings.Lines(section.Body) {
			if _, isLink := p.indexLine(line); isLink {
				links++
			} else if strings.TrimSpace(line) != "" {
				return false
			}
		}
	}
	return links > 0 && p.doc.Front == nil
}

// readIndexes gives each page its line in an index, and takes that line out of the index. A MEMORY.md may
// have facts between such lines, and those stay.
func (b *book) readIndexes() {
	byPath := map[string]*page{}
	for _, p := range b.pages {
		byPath[p.path] = p
	}
	for _, index := range b.pages {
		isOnlyIndex := index.isOnlyIndex()
		if !isOnlyIndex && !strings.EqualFold(filepath.Base(index.Name), "MEMORY.md") {
			continue
		}
		index.cutLines(func(line string) bool {
			found, isLink := index.indexLine(line)
			target := byPath[found.path]
			if isLink && found.gone != "" {
				b.leaveOut("listed in an index but missing", found.gone)
				index.isIndex = true
				return true
			}
			if !isLink || target == nil || target.listed != (indexLine{}) {
				return isOnlyIndex && found.hint == ""
			}
			target.listed, index.isIndex = found, true
			return true
		})
		if isOnlyIndex {
			index.isIndex = true
			b.leaveOut("only an index", index.Name)
		}
	}
}

// readLinks gives each page the names by which others link to it, as in [[name]].
func (b *book) readLinks() {
	linked := map[string]bool{}
	for _, p := range b.pages {
		for _, match := range wikiLink().FindAllStringSubmatch(p.doc.Body, -1) {
			linked[strings.TrimSuffix(strings.TrimSpace(match[1]), ".md")] = true
		}
	}
	byName := map[string][]*page{}
	for _, p := range b.pages {
		for _, name := range []string{p.stem(), p.title(), p.listed.title} {
			byName[plainName(name)] = append(byName[plainName(name)], p)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(linked)) {
		if pages := byName[plainName(path.Base(name))]; pages != nil && name != "" {
			pages[0].names = append(pages[0].names, name)
		}
	}
}

// plainName lets "feedback_testing", "Feedback testing" and "feedback-testing" meet.
func plainName(name string) string {
	return strings.NewReplacer("_", "-", " ", "-").Replace(strings.ToLower(name))
}
