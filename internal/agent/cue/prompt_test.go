package cue

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestOnlyTheUsersOwnWordsAreLeftOfAPrompt(t *testing.T) {
	for _, prompt := range []string{
		"<ide_opened_file>a.go</ide_opened_file>mine<system-reminder>\nx</system-reminder>",
		"<hook_context>x</hook_context>\n\nmine",
		"# Context from my IDE setup:\nx\n## My request for Codex:\nmine",
		"<command-name>/x</command-name><command-args>mine</command-args>",
		"mine\n--- Content from referenced files ---\nx\n--- End of content ---",
	} {
		assert.Equal(t, "mine", strings.TrimSpace(UsersWords(prompt)))
	}
	assert.Empty(t, UsersWords("<task-notification>x</task-notification>\nRead the output file."))
	assert.Equal(t, "what is <system-reminder>? </b>", UsersWords("what is <system-reminder>? </b>"))
}

func FuzzAPromptOnlyLosesText(f *testing.F) {
	f.Add("<system-reminder>x</system-reminder> look at @src/a.go")
	f.Fuzz(func(t *testing.T, prompt string) {
		assert.LessOrEqual(t, len(UsersWords(prompt)), len(prompt))
		assert.NotContains(t, AttachedFiles(prompt), "")
	})
}
