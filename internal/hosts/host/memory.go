package host

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/unicode/norm"

	"mcp-memory/internal/base/fspath"
	"mcp-memory/internal/base/textfile"
	"mcp-memory/internal/project/git"
)

// An OwnMemory is one that a host keeps by itself, beside ours.
type OwnMemory struct {
	// IsOn is nil for a host that has none.
	IsOn func(Folders, git.Worktree) bool
	// Cost completes "it", and TurnOff is a step for the user.
	Cost, TurnOff string
}

// claudeSettings are those of Claude Code's that bear on its memory.
type claudeSettings struct {
	Folder  string            `json:"autoMemoryDirectory"`
	Enabled *bool             `json:"autoMemoryEnabled"`
	Env     map[string]string `json:"env"`
}

// readClaudeSettings returns what holds for a session that starts in a folder.
func readClaudeSettings(f Folders, w git.Worktree) (all claudeSettings) {
	// A later file overrules an earlier one.
	for _, path := range []string{
		claude.in("settings.json")(f), filepath.Join(w.Folder, ".claude", "settings.json"),
		filepath.Join(w.Folder, ".claude", "settings.local.json"),
		filepath.Join(claudeCodesRoot(w), ".claude", "settings.local.json"),
	} {
		var one claudeSettings
		readJSON(path, &one)
		all.Folder, all.Enabled = cmp.Or(one.Folder, all.Folder), cmp.Or(one.Enabled, all.Enabled)
		if one.Env[claudeSwitch] != "" {
			all.Env = one.Env
		}
	}
	return all
}

// readJSON leaves a value as it is if its file cannot be read.
func readJSON(path string, value any) {
	data, _ := os.ReadFile(path)
	if file, err := textfile.ParseJSON(data); err == nil {
		_ = file.Unmarshal(value)
	}
}

const claudeSwitch = "CLAUDE_CODE_DISABLE_AUTO_MEMORY"

func claudeRemembers(f Folders, w git.Worktree) bool {
	settings := readClaudeSettings(f, w)
	if off, err := strconv.ParseBool(cmp.Or(settings.Env[claudeSwitch], os.Getenv(claudeSwitch))); err == nil {
		return !off
	}
	return settings.Enabled == nil || *settings.Enabled
}

func codexRemembers(f Folders, _ git.Worktree) bool {
	var config struct{ Features struct{ Memories bool } }
	data, _ := os.ReadFile(codex.in("config.toml")(f)) // What cannot be read turns nothing on.
	return toml.Unmarshal(data, &config) == nil && config.Features.Memories
}

func geminiRemembers(f Folders, _ git.Worktree) bool {
	var settings struct {
		Experimental struct {
			AutoMemory bool `json:"autoMemory"`
		} `json:"experimental"`
	}
	readJSON(gemini.in("settings.json")(f), &settings)
	return settings.Experimental.AutoMemory
}

func copilotRemembers(f Folders, _ git.Worktree) bool {
	settings := struct {
		Memory bool `json:"memory"`
	}{true}
	readJSON(copilot.in("settings.json")(f), &settings)
	return settings.Memory
}

// ClaudeCodesMemory returns the folder in which Claude Code keeps its own memory of a project.
func ClaudeCodesMemory(f Folders, w git.Worktree) string {
	folder := readClaudeSettings(f, w).Folder
	if inHome, ok := strings.CutPrefix(filepath.ToSlash(folder), "~/"); ok {
		return filepath.Join(f.Home, inHome)
	}
	if filepath.IsAbs(folder) {
		return filepath.Clean(folder)
	}
	name := os.Getenv("CLAUDE_CODE_PROJECT_DIR_NAME")
	if os.Getenv("CLAUDE_CONFIG_DIR") == "" || !regexp.MustCompile(`^[\w-]+$`).MatchString(name) {
		name = claudeCodesName(claudeCodesRoot(w))
	}
	return claude.in("projects", name, "memory")(f)
}

// claudeCodesRoot returns the folder that Claude Code takes for the project. Unlike us, it counts a repository
// at the home folder, and the main worktree of one whose git folder is kept apart.
func claudeCodesRoot(w git.Worktree) string {
	home, _ := os.UserHomeDir() // Without one, no folder is within it.
	switch home = fspath.Real(home); {
	case w.IsMain():
		return w.Top
	case !w.IsRepository() && fspath.Within(home, w.Folder) && exists(filepath.Join(home, ".git")):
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
