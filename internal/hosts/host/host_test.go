package host

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEachRowIsComplete(t *testing.T) {
	for _, h := range All {
		require.NotNil(t, h.Dir, h.Name)
		require.NotNil(t, h.Server.File, h.Name)
		assert.NotEmpty(t, h.Next, h.Name)
		assert.Equal(t, h.HasHooks(), h.Hooks.File != nil, h.Name)
	}
}

func TestACapCountsAsItsHostDoes(t *testing.T) {
	assert.Equal(t, []bool{true, false}, []bool{characters(2)("汉字"), characters(2)("😀x")})
	assert.Equal(t, []bool{true, false}, []bool{tokens(2)("abcd汉"), tokens(2)("汉字文")})
}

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

func TestClaudeCodesNameForAProject(t *testing.T) {
	assert.Equal(t, "-a-my-app-----", claudeCodesName("/a/my_app.商店😀"))
	assert.Equal(t, "-"+strings.Repeat("a", 199)+"-feo44x", claudeCodesName("/"+strings.Repeat("a", 250)))
}

func FuzzAPromptOnlyLosesText(f *testing.F) {
	f.Add("<system-reminder>x</system-reminder> look at @src/a.go")
	f.Fuzz(func(t *testing.T, prompt string) {
		assert.LessOrEqual(t, len(UsersWords(prompt)), len(prompt))
		assert.NotContains(t, AttachedFiles(prompt), "")
	})
}
