package checkout

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"mcp-memory/internal/base/text"
	"mcp-memory/internal/match/glob"
	"mcp-memory/vault"
)

// How strongly a text names a file.
const (
	byAnyFile = iota + 1
	byFolder
	byClass
	byName
	byGlob
	byPath
)

// A Target is a file that texts may name.
type Target struct {
	// path starts at the project's top, and parts are its names.
	path  string
	parts []string
	// class is what its name would be in code, such as OrderService, or empty if that is one word.
	class string
	// checkout is nil where the project is not at hand.
	checkout *Checkout
	small    map[string]bool
}

// NewTarget returns the target for a path with forward slashes. The checkout may be nil.
func NewTarget(name string, c *Checkout) *Target {
	name = path.Clean(name)
	t := &Target{path: name, parts: strings.Split(name, "/"), checkout: c, small: map[string]bool{}}
	base := path.Base(name)
	for word := range strings.FieldsFuncSeq(strings.TrimSuffix(base, path.Ext(base)), isSeparator) {
		first := text.Head(word, 1)
		t.class += strings.ToUpper(first) + word[len(first):]
	}
	if len(t.class) < 2 || strings.ToLower(t.class[1:]) == t.class[1:] || strings.ToUpper(t.class) == t.class {
		t.class = ""
	}
	return t
}

func isSeparator(r rune) bool { return r == '.' || r == '_' || r == '-' }

// NamedBy says how strongly an entry names the target, or a small folder that holds it. 0 is not at all.
func (t *Target) NamedBy(e vault.Entry) int {
	switch {
	case len(e.Paths) == 0:
		return t.namedInText(e)
	case !glob.MatchAny(e.Paths, t.path):
		return 0 // Its writer has said to which files it applies, and those in its text are often examples.
	case glob.MatchAny(e.Paths, "any/other.file"):
		return byAnyFile
	}
	return byGlob
}

// everyonesFiles come up in facts about anything, as in "see README.md".
var everyonesFiles = []string{"CLAUDE.md", "AGENTS.md", "GEMINI.md", "README.md", "MEMORY.md", "CONTRIBUTING.md"}

// isInPassing reports whether an entry only mentions a file at the project's top, and is about something else.
func (t *Target) isInPassing(e vault.Entry) bool {
	const long = 400
	base := t.parts[len(t.parts)-1]
	stem := strings.ToLower(strings.TrimSuffix(base, path.Ext(base)))
	switch {
	case len(t.parts) > 1 || strings.Contains(strings.ToLower(e.Key), stem):
		return false
	case slices.Contains(everyonesFiles, base):
		return !strings.HasPrefix(strings.TrimLeft(e.InShort(), "`*"), base)
	}
	return text.Len(e.Content) > long && !strings.Contains(e.InShort(), base)
}

func (t *Target) namedInText(e vault.Entry) int {
	content, last := strings.ReplaceAll(e.Content, `\`, "/"), len(t.parts)-1
	isTarget := func(f vault.File) bool { return f.Path == t.path }
	movedToTarget := func(f vault.File) bool {
		return f.MovedTo != "" && (f.MovedTo == t.path || f.MovedTo == path.Dir(t.path))
	}
	switch written := longestEnd(content, t.parts); {
	case slices.ContainsFunc(e.Files, movedToTarget):
		return byPath
	case written > 0 && t.isInPassing(e):
		return 0
	case slices.ContainsFunc(e.Files, isTarget) && strings.Contains(content, t.parts[last]):
		return byPath
	case written > 0 && slices.ContainsFunc(e.Files, endsWith(t.parts[last+1-written:])):
		return 0 // When it was written, it meant another file.
	case written > 1 || written == 1 && last == 0:
		return byPath
	case written == 1 && t.hasTellingName():
		return byName
	case t.class != "" && holds(content, t.class):
		return byClass
	}
	for depth := last; depth > 0; depth-- {
		if namesFolder(content, t.parts[:depth]) && t.isSmall(t.parts[:depth]) {
			return byFolder
		}
	}
	return 0
}

// commonNames are those of many files in one project.
var commonNames = []string{"index", "main", "mod", "lib", "__init__", "README", "page", "route", "types", "utils"}

func endsWith(parts []string) func(vault.File) bool {
	return func(f vault.File) bool { return strings.HasSuffix("/"+f.Path, "/"+strings.Join(parts, "/")) }
}

// hasTellingName decides for an entry that has only the file's name, with no folder.
func (t *Target) hasTellingName() bool {
	base := t.parts[len(t.parts)-1]
	if !strings.Contains(base, ".") && strings.ToLower(base) == base {
		return false // It is a plain word.
	}
	return !slices.Contains(commonNames, strings.TrimSuffix(base, path.Ext(base)))
}

// isSmall reports whether what is said of a folder is likely to bear on each file in it: it
// has only a few, or under a tenth of the project's.
func (t *Target) isSmall(parts []string) bool {
	const few, most, share = 8, 100, 10
	folder := strings.Join(parts, "/")
	small, known := t.small[folder]
	switch {
	case known:
		return small
	case t.checkout == nil:
		small = len(parts) > 1 && len(parts) == len(t.parts)-1
	default:
		n := t.checkout.countFiles(folder, most)
		small = n <= few && len(parts) > 1 || n < most && t.checkout.countFiles(".", share*n) >= share*n
	}
	t.small[folder] = small
	return small
}

// countFiles stops at a limit, and passes over what is hidden or installed.
func (c *Checkout) countFiles(folder string, limit int) (n int) {
	_ = fs.WalkDir(c.root.FS(), folder, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case n >= limit:
			return fs.SkipAll
		case err != nil:
			return fs.SkipDir // What cannot be listed has no files.
		case !entry.IsDir():
			n++
		case name != folder && (entry.Name()[0] == '.' || entry.Name() == "node_modules"):
			return fs.SkipDir
		}
		return nil
	})
	return n
}
