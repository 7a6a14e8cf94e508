package host

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/go-json-experiment/json"
	"github.com/pelletier/go-toml/v2"
	"github.com/tidwall/gjson"
	"golang.org/x/text/unicode/norm"

	"mcp-memory/internal/base/fspath"
	"mcp-memory/internal/base/textfile"
	"mcp-memory/internal/project/git"
)

// An OwnMemory is one that a host keeps by itself, beside ours.
type OwnMemory struct {
	// IsOn is nil for a host that has none.
	IsOn func(git.Worktree) bool
	// Cost says what it costs, as a sentence that follows the word "it". TurnOff tells the user how to turn it off.
	Cost, TurnOff string
}

// claudeSetting returns a setting of Claude Code for a session that starts in a folder. The first file that gives it
// a value wins.
func claudeSetting(w git.Worktree, name string) gjson.Result {
	for _, path := range []string{
		filepath.Join(claudeCodesRoot(w), ".claude", "settings.local.json"),
		filepath.Join(w.Folder, ".claude", "settings.local.json"),
		filepath.Join(w.Folder, ".claude", "settings.json"),
		claude.in("settings.json")(),
	} {
		if value := readSettings(path).Get(name); value.String() != "" {
			return value
		}
	}
	return gjson.Result{}
}

// readSettings reads TOML, or JSON that may have comments. A file that cannot be read or parsed is empty.
func readSettings(path string) gjson.Result {
	data, _ := os.ReadFile(path)
	if filepath.Ext(path) == ".toml" {
		var settings map[string]any
		data, _ = textfile.Decode(data)
		_ = toml.Unmarshal(data, &settings)
		data, _ = json.Marshal(settings)
	}
	file, _ := textfile.ParseJSON(data)
	return gjson.ParseBytes(file.Data)
}

func claudeRemembers(w git.Worktree) bool {
	const variable = "CLAUDE_CODE_DISABLE_AUTO_MEMORY"
	value := cmp.Or(claudeSetting(w, "env."+variable).Str, os.Getenv(variable))
	if off, err := strconv.ParseBool(value); err == nil {
		return !off
	}
	return claudeSetting(w, "autoMemoryEnabled").Type != gjson.False
}

// setting returns an IsOn that looks at one setting, which is true or false unless it has its default.
func setting(file Path, name string, byDefault bool) func(git.Worktree) bool {
	return func(git.Worktree) bool {
		value := readSettings(file()).Get(name)
		return value.Type == gjson.True || value.Type != gjson.False && byDefault
	}
}

// ClaudeCodesMemory returns the folder in which Claude Code keeps its own memory of a project.
func ClaudeCodesMemory(w git.Worktree) string {
	if folder := fspath.WithHome(claudeSetting(w, "autoMemoryDirectory").Str); filepath.IsAbs(folder) {
		return filepath.Clean(folder)
	}
	name := os.Getenv("CLAUDE_CODE_PROJECT_DIR_NAME")
	if os.Getenv("CLAUDE_CONFIG_DIR") == "" || !regexp.MustCompile(`^[\w-]+$`).MatchString(name) {
		name = claudeCodesName(claudeCodesRoot(w))
	}
	return claude.in("projects", name, "memory")()
}

// claudeCodesRoot returns the folder that Claude Code takes for the project. Unlike us, it counts a repository
// at the home folder, and the main worktree of one whose git folder is kept apart.
func claudeCodesRoot(w git.Worktree) string {
	switch home := fspath.Real(home()); {
	case w.IsMain():
		return w.Top
	case !w.IsRepository() && fspath.Within(home, w.Folder) && fspath.Exists(filepath.Join(home, ".git")):
		return home
	}
	return w.Root
}

func claudeCodesName(root string) string {
	const longest = 200
	var name strings.Builder
	var hash int32
	for _, unit := range utf16.Encode([]rune(norm.NFC.String(root))) {
		hash = 31*hash + int32(unit)
		if letter := unit | 0x20; 'a' <= letter && letter <= 'z' || '0' <= unit && unit <= '9' {
			name.WriteByte(byte(unit))
		} else {
			name.WriteByte('-')
		}
	}
	if name.Len() <= longest {
		return name.String()
	}
	return name.String()[:longest] + "-" + strconv.FormatInt(max(int64(hash), -int64(hash)), 36)
}
