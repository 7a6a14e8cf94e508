package host

import (
	"runtime"
	"slices"
	"strings"

	"mcp-memory/internal/base/text"
	"mcp-memory/internal/match/shell"
)

// Dialect returns the syntax of the host's shell. On Windows only Claude Code has a real Bash: other hosts keep the
// name and run PowerShell.
func (h Host) Dialect() shell.Dialect {
	if runtime.GOOS == "windows" && h.Name != "claude-code" {
		return shell.Windows
	}
	return shell.Bash
}

// ourWrites are the tools of ours that can change a rule.
var ourWrites = []string{"memory_remember", "memory_forget", "memory_clear_task"}

// ours returns the names that a host gives to ourWrites.
func ours(prefix string) []string {
	return text.Each(ourWrites, func(tool string) string { return prefix + tool })
}

// WithPluginsTools returns the host with hooks that know our tools by the names that they have in its plugin.
func (h Host) WithPluginsTools() Host {
	h.Hooks.Events = slices.Clone(h.Hooks.Events)
	for i, event := range h.Hooks.Events {
		if event.Moment == AfterWrite {
			h.Hooks.Events[i].Tools = ours(h.Plugin.ToolPrefix)
		}
	}
	return h
}

// IsOurWrite reports whether a host's name for a tool is that of one of ours which can change a rule.
func IsOurWrite(tool string) bool {
	return slices.ContainsFunc(ourWrites, func(name string) bool { return strings.HasSuffix(tool, name) })
}
