package git

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"mcp-memory/internal/base/fspath"
)

// maxIncludes bounds the files that one config is read from, since they may include each other.
const maxIncludes = 100

// A config has the values of each setting, in the order in which git reads them.
type config struct {
	worktree Worktree
	values   map[string][]string
	includes int
}

// config reads the user's settings and then the repository's, with the files that they include.
func (w Worktree) config() map[string][]string {
	c := config{worktree: w, values: map[string][]string{}}
	if !w.IsRepository() {
		return nil
	}
	for _, file := range usersConfigs() {
		c.read(file)
	}
	c.read(filepath.Join(w.CommonDir, "config"))
	if c.values["extensions.worktreeconfig"] != nil && w.gitDir != "" {
		c.read(filepath.Join(w.gitDir, "config.worktree"))
	}
	return c.values
}

func usersConfigs() []string {
	if file := os.Getenv("GIT_CONFIG_GLOBAL"); file != "" {
		return []string{file}
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return nil
	}
	configs := cmp.Or(os.Getenv("XDG_CONFIG_HOME"), filepath.Join(home, ".config"))
	return []string{filepath.Join(configs, "git", "config"), filepath.Join(home, ".gitconfig")}
}

func (c *config) read(file string) {
	for name, value := range settingsIn(readFile(file)) {
		c.values[name] = append(c.values[name], value)
		if c.isInclude(name, file) && c.includes < maxIncludes {
			c.includes++
			c.read(resolve(withHome(value), filepath.Dir(file)))
		}
	}
}

// isInclude reports whether a setting names a file to include: include.path, or
// includeIf.CONDITION.path where the condition holds. The third kind of condition, hasconfig, is
// left out, since git forbids a remote in such a file.
func (c *config) isInclude(name, from string) bool {
	condition, isConditional := strings.CutPrefix(name, "includeif.")
	condition, isPath := strings.CutSuffix(condition, ".path")
	if !isConditional || !isPath {
		return name == "include.path"
	}
	gitDir := filepath.ToSlash(cmp.Or(c.worktree.gitDir, c.worktree.CommonDir))
	switch kind, pattern, _ := strings.Cut(condition, ":"); kind {
	case "onbranch":
		return matches(pattern, c.worktree.Branch())
	case "gitdir":
		return matches(folderPattern(pattern, from), gitDir)
	case "gitdir/i":
		return matches(strings.ToLower(folderPattern(pattern, from)), strings.ToLower(gitDir))
	}
	return false
}

// folderPattern completes the start of a gitdir condition, as git does.
func folderPattern(pattern, from string) string {
	if rest, ok := strings.CutPrefix(pattern, "./"); ok {
		return filepath.ToSlash(fspath.Real(filepath.Dir(from))) + "/" + rest
	}
	if pattern = withHome(pattern); !filepath.IsAbs(pattern) {
		return "**/" + pattern
	}
	return pattern
}

func matches(pattern, name string) bool {
	if strings.HasSuffix(pattern, "/") {
		pattern += "**"
	}
	matched, _ := doublestar.Match(pattern, name) // A malformed pattern matches nothing.
	return matched
}

func withHome(path string) string {
	rest, ok := strings.CutPrefix(path, "~/")
	home, err := os.UserHomeDir()
	if !ok || err != nil {
		return path
	}
	return filepath.ToSlash(fspath.Real(home)) + "/" + rest
}

// mainWorktreeIn returns the folder in a repository's core.worktree, or "". Git takes that from these two files
// alone, and follows no include for it.
func mainWorktreeIn(commonDir string) (named string) {
	for _, file := range []string{"config", "config.worktree"} {
		for name, value := range settingsIn(readFile(filepath.Join(commonDir, file))) {
			if name == "core.worktree" {
				named = resolve(value, commonDir)
			}
		}
	}
	return named
}
