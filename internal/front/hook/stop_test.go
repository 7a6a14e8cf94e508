package hook_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEachHostIsSentBackInItsOwnForm(t *testing.T) {
	g := avoiding(t, "edit src/** without run make lint")
	for i, c := range []struct {
		host, event string
		more        args
		want        string
	}{
		{"codex", "Stop", args{"stop_hook_active": true}, `^{"decision":"block","reason":"[^"]*","systemMessage"`},
		{"gemini", "AfterAgent", nil, `^{"decision":"deny","reason":"This is`},
		{"cursor", "stop", args{"status": "completed"}, `^{"followup_message":"This is`},
		{"vscode", "Stop", nil, `"hookSpecificOutput":{"decision":"block","hookEventName":"Stop","reason":"This is`},
		{"cursor", "stop", args{"status": "aborted"}, `^$`},
		{"claude-code", "Stop", args{"permission_mode": "plan"}, `^$`},
		{"copilot", "Stop", args{"agent_id": "helper"}, `^$`},
	} {
		session := args{"session_id": fmt.Sprint(i)}
		require.Contains(t, replyOf(g.Memory, "claude-code", "PostToolUse", edit("src/a.go"), session), "make lint")
		assert.Regexp(t, c.want, replyOf(g.Memory, c.host, c.event, session, c.more), "%v", c)
	}
}

func TestNoTurnIsSentBackForAFailedEditOrWhenThatIsOff(t *testing.T) {
	g := avoiding(t, "edit src/** without run make lint")
	failure := args{"llmContent": "no match", "error": args{"type": "edit_no_occurrence_found"}}
	replyOf(g.Memory, "gemini", "AfterTool", used("replace", args{"file_path": "src/a.go"}, failure))
	assert.Empty(t, replyOf(g.Memory, "gemini", "AfterAgent"))

	off := g.Open("task=shop", "send-back=false")
	assert.Contains(t, replyOf(off, "claude-code", "PostToolUse", edit("src/a.go")), "make lint")
	assert.Empty(t, replyOf(off, "claude-code", "Stop"))
}

func TestEachFormOfAnEditShowsWhatItAdds(t *testing.T) {
	g := avoiding(t, `edit *.ts with "debugger"`)
	g.Write("shop/has.ts", "debugger")
	const patch = "*** Update File: a.ts\n%s\n*** Add File: b.md\n+debugger"
	for i, c := range []struct {
		input args
		held  bool
	}{
		{args{"file_path": "a.ts", "old_string": "x", "new_string": "debugger"}, true},
		{args{"path": "a.ts", "old_str": "debugger", "new_str": "x"}, false},
		{args{"file_path": "a.ts", "content": "debugger"}, true},
		{args{"file_path": "has.ts", "content": "x\ndebugger"}, false},
		{args{"replacements": []args{{"filePath": "a.ts", "newString": "debugger"}}}, true},
		{args{"command": fmt.Sprintf(patch, "+debugger")}, true},
		{args{"command": fmt.Sprintf(patch, " debugger\n+x")}, false},
	} {
		assert.Equal(t, c.held, g.holds(used("Edit", c.input, nil), args{"session_id": fmt.Sprint(i)}), c.input)
	}
}
