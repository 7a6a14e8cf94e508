package checkout

import (
	"io/fs"
	"iter"
	"path"
	"slices"
	"strings"

	"mcp-memory/internal/text"
	"mcp-memory/vault"
)

// How strongly a text names a file.
const (
	byFolder = iota + 1
	byClass
	byName
	byPath
)

// A Target is a file that texts may name.
type Target struct {
	// parts are those of its path in the project.
	parts []string
	// class is what its name would be in code, such as OrderService, or empty if that is one word.
	class string
	// checkout is nil where the project is not at hand.
	checkout *Checkout
	small    map[string]bool
}

// NewTarget returns the target for a path with forward slashes. The checkout may be nil.
func NewTarget(name string, c *Checkout) *Target {
	t := &Target{parts: strings.Split(path.Clean(name), "/"), checkout: c, small: map[string]bool{}}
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
	content, last := strings.ReplaceAll(e.Content, `\`, "/"), len(t.parts)-1
	switch written := longestEnd(content, t.parts); {
	case slices.ContainsFunc(e.Files, func(f vault.File) bool {
		return f.Path == strings.Join(t.parts, "/")
	}) && written > 0:
		return byPath
	case written > 1 || written == 1 && last == 0:
		return byPath
	case written == 1 && t.meansThisOne(e):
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

// meansThisOne decides for an entry that has only a file's name, with no folder.
func (t *Target) meansThisOne(e vault.Entry) bool {
	base := t.parts[len(t.parts)-1]
	if !strings.Contains(base, ".") && strings.ToLower(base) == base {
		return false // It is a plain word.
	}
	notedElsewhere := slices.ContainsFunc(e.Files, func(f vault.File) bool { return path.Base(f.Path) == base })
	return !notedElsewhere && !slices.Contains(commonNames, strings.TrimSuffix(base, path.Ext(base)))
}

// longestEnd counts the parts of the longest path in a text that is an end of the given one.
func longestEnd(s string, parts []string) (longest int) {
	for mention := range mentions(s, parts[len(parts)-1]) {
		if !mention.goesOn {
			longest = max(longest, mention.endOf(parts))
		}
	}
	return longest
}

// namesFolder wants a slash, or the folder's name would be just a word.
func namesFolder(s string, parts []string) bool {
	for mention := range mentions(s, parts[len(parts)-1]) {
		if n := mention.endOf(parts); !mention.goesOn && (n > 1 || n == 1 && mention.slashFollows) {
			return true
		}
	}
	return false
}

// A mention is a path in a text, up to the end of some name.
type mention struct {
	path string
	// goesOn means that the path has further parts.
	goesOn, slashFollows bool
}

func mentions(s, name string) iter.Seq[mention] {
	return func(yield func(mention) bool) {
		for end := 0; name != ""; {
			at := strings.Index(s[end:], name)
			if at < 0 {
				return
			}
			start := end + at
			end = start + len(name)
			for start > 0 && (inName(s, start-1) || s[start-1] == '/' || s[start-1] == '.') {
				start--
			}
			m := mention{path: s[start:end], slashFollows: strings.HasPrefix(s[end:], "/")}
			m.goesOn = inName(s, end) || (m.slashFollows || strings.HasPrefix(s[end:], ".")) && inName(s, end+1)
			if !yield(m) {
				return
			}
		}
	}
}

func inName(s string, i int) bool { return inWord(s, i) || i < len(s) && s[i] == '-' }

// endOf counts the mention's parts if they end a path, or the path's if it ends an absolute mention.
func (m mention) endOf(parts []string) int {
	written := strings.Split(strings.TrimPrefix(m.path, "./"), "/")
	n := min(len(written), len(parts))
	isAbsolute := written[0] == "" && len(parts) > 1
	if len(written) > len(parts) && !isAbsolute || !slices.Equal(written[len(written)-n:], parts[len(parts)-n:]) {
		return 0
	}
	return n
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
		case err != nil: // What cannot be listed has no files.
		case !entry.IsDir():
			n++
		case name != folder && (entry.Name()[0] == '.' || entry.Name() == "node_modules"):
			return fs.SkipDir
		}
		return nil
	})
	return n
}
