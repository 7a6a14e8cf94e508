package transfer

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"mcp-memory/internal/base/fspath"
	"mcp-memory/internal/base/lazy"
	"mcp-memory/internal/base/markdown"
	"mcp-memory/internal/project/git"
)

// instructionFiles apply to their own folder and all below it.
var instructionFiles = []string{"AGENTS.MD", "CLAUDE.MD", "CLAUDE.LOCAL.MD", "GEMINI.MD", ".CURSORRULES"}

func (p *page) isReadByHosts() bool {
	name := "/" + p.place()
	return slices.Contains(instructionFiles, strings.ToUpper(path.Base(name))) || strings.Contains(name, "/.github/") ||
		strings.Contains(name, "/.cursor/rules/") || strings.Contains(name, "/.claude/rules/")
}

// scope returns the subfolder of the project to which a page applies, or "" for the whole.
func (p *page) scope() string {
	name := p.place()
	if filepath.IsAbs(name) {
		name = filepath.ToSlash(p.Name)
		if p.folder == "" {
			return ""
		}
	}
	for hidden := range hostFolders {
		if folder, _, found := strings.Cut("/"+name, "/"+hidden+"/"); found {
			return strings.TrimPrefix(folder, "/")
		}
	}
	if folder, base := path.Split(name); slices.Contains(instructionFiles, strings.ToUpper(base)) {
		return strings.TrimSuffix(folder, "/")
	}
	return ""
}

var (
	appliesTo = lazy.Regexp(`(?m)^\s*applies_to:.*?\bcwd\s*=\s*([^;\n]+)`)
	// between matches what stands between several folders.
	between  = lazy.Regexp(`\s*(?:[,|]| and | or )\s*`)
	absolute = lazy.Regexp(`^(?:/|\\\\|~/|[A-Za-z]:)`)
)

// ofThisProject drops the sections that are about other projects. Codex keeps all projects in one file, where a
// line "applies_to: cwd=…" speaks for its section and those below.
func (p *page) ofThisProject(sections []markdown.Section) (kept []markdown.Section) {
	// depth is that of the section which is being dropped, if any is.
	dropping, depth := false, 0
	for _, s := range sections {
		if dropping = dropping && len(s.Above) > depth; !dropping && p.isForAnother(s.Body) {
			dropping, depth = true, len(s.Above)
			p.book.leaveOut("about another project", s.Heading)
		}
		if !dropping {
			kept = append(kept, s)
		}
	}
	return kept
}

func (p *page) isForAnother(body string) (named bool) {
	match := appliesTo().FindStringSubmatch(body)
	if match == nil || p.Project.Root == "" {
		return false
	}
	for _, folder := range append(between().Split(match[1], -1), match[1]) {
		if folder = strings.Trim(folder, " `\"'"); !absolute().MatchString(folder) {
			continue
		}
		folder, err := fspath.Absolute(strings.TrimPrefix(folder, `\\?\`), "")
		if err == nil && (git.Locate(folder).Root == p.Project.Root ||
			fspath.Within(p.Project.Top, fspath.Real(folder))) {
			return false
		}
		named = true
	}
	return named
}
