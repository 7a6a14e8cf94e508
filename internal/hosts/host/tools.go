package host

import (
	"runtime"
	"slices"
	"strings"

	"mcp-memory/internal/match/shell"
)

// These are the tools of all hosts that run a command or write a file, in lower case.
var (
	shells  = strings.Fields("bash powershell pwsh shell run_shell_command run_in_terminal")
	editors = strings.Fields(`write edit multiedit notebookedit delete apply_patch patch create write_file replace
		create_file replace_string_in_file multi_replace_string_in_file insert_edit_into_file edit_notebook_file`)
)

// IsEditor reports whether a tool writes files.
func IsEditor(tool string) bool { return slices.Contains(editors, strings.ToLower(tool)) }

// DialectOf returns the syntax of a tool's commands, and reports whether it runs any. On Windows only Claude Code
// has a real Bash: other hosts keep the name and run PowerShell.
func (h Host) DialectOf(tool string) (_ shell.Dialect, isShell bool) {
	tool = strings.ToLower(tool)
	if tool == "powershell" || tool == "pwsh" || runtime.GOOS == "windows" && h.Name != "claude-code" {
		return shell.Windows, slices.Contains(shells, tool)
	}
	return shell.Bash, slices.Contains(shells, tool)
}

// ourWrites are the tools of ours that can change a rule.
var ourWrites = []string{"memory_remember", "memory_forget", "memory_clear_task"}

// ours returns the names that a host gives to ourWrites.
func ours(prefix string) (names []string) {
	for _, tool := range ourWrites {
		names = append(names, prefix+tool)
	}
	return names
}

// WithPluginsTools returns the host with hooks that know our tools by the names that they have in its plugin.
func (h Host) WithPluginsTools() Host {
	h.Hooks.Events = slices.Clone(h.Hooks.Events)
	for i, event := range h.Hooks.Events {
		if event.Moment == Write {
			h.Hooks.Events[i].Tools = ours(h.Plugin.ToolPrefix)
		}
	}
	return h
}

func isOurWrite(tool string) bool {
	return slices.ContainsFunc(ourWrites, func(name string) bool { return strings.HasSuffix(tool, name) })
}
