package cue

import (
	"strings"

	"mcp-memory/internal/base/lazy"
)

// wrappers are the tags in which hosts put text of their own into a prompt.
var wrappers = []string{
	"task-notification", "system-reminder", "teammate-message", "cross-session-message",
	"ide_opened_file", "ide_selection", "ide_diagnostics", "command-name", "command-message",
	"local-command-stdout", "local-command-stderr", "local-command-caveat", "bash-input", "bash-stdout", "bash-stderr",
	"subagent_notification", "turn_aborted", "environment_context", "hook_context", "session_context",
	"system_reminder", "state_snapshot", "user_shell_command",
}

// SentBack starts our message at the end of a turn. Some hosts pass that off as the user's next prompt.
const SentBack = "This is mcp-memory, not the user. Before you finish, its long-term memory has a step that is undone:"

// UsersWords returns a prompt without what any host adds to it.
func UsersWords(prompt string) string {
	// The sentence after this notice is the host's too.
	if strings.HasPrefix(strings.TrimSpace(prompt), "<task-notification") {
		return ""
	}
	if strings.Contains(prompt, SentBack) {
		return ""
	}
	// Copilot puts our block before a subagent's job, with nothing to tell where it ends.
	if strings.HasPrefix(prompt, "## Long-term memory") {
		return ""
	}
	for _, heading := range []string{"## My request for Codex:", "## My request:"} {
		if _, request, ok := strings.Cut(prompt, heading); ok {
			prompt = request
		}
	}
	prompt = withoutSpans(prompt, "--- Content from referenced files ---", "--- End of content ---")
	if !strings.Contains(prompt, "</") {
		return prompt
	}
	for _, tag := range wrappers {
		prompt = withoutSpans(prompt, "<"+tag, "</"+tag+">")
	}
	return strings.NewReplacer("<command-args>", " ", "</command-args>", " ").Replace(prompt)
}

// withoutSpans leaves an opening that is never closed: the user may be asking about it.
func withoutSpans(s, opening, closing string) string {
	var kept strings.Builder
	for {
		before, inside, opened := strings.Cut(s, opening)
		_, after, closed := strings.Cut(inside, closing)
		if !opened || !closed {
			return kept.String() + s
		}
		kept.WriteString(before + "\n")
		s = after
	}
}

var attachment = lazy.Regexp(`(?:^|[^\w/])@([\pL\pN_./\\()\[\]-]+\.[A-Za-z]\w*)`)

// AttachedFiles returns the paths that a prompt gives as @path, which hosts send along.
func AttachedFiles(prompt string) (paths []string) {
	if !strings.Contains(prompt, "@") {
		return nil
	}
	for _, match := range attachment().FindAllStringSubmatch(prompt, -1) {
		paths = append(paths, match[1])
	}
	return paths
}
