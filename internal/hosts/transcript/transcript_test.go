package transcript

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"
	"github.com/ncruces/go-sqlite3"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// readAll returns a line for each turn of the one session in some files, and the count of skipped records.
func readAll(t testing.TB, reader Reader, files map[string]string) (turns []string, skipped int) {
	dir := t.TempDir()
	for name, content := range files {
		if strings.Contains(name, ".zst") {
			encoder, err := zstd.NewWriter(nil)
			require.NoError(t, err)
			content = string(encoder.EncodeAll([]byte(content), nil))
		}
		require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o700))
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600))
	}
	sessions := reader.List(t.Context(), dir, "/shop")
	require.Len(t, sessions, 1)
	assert.Equal(t, "/shop", sessions[0].Folder)
	skipped, err := reader.Read(t.Context(), sessions[0], func(turn Turn) {
		outcome := []string{" ? ", " ok ", " failed "}[turn.Outcome]
		switch who := map[Kind]string{Said: "user", Refused: "refused", Answered: "agent", Meanwhile: "meanwhile"}; {
		case turn.Kind == Ran:
			turns = append(turns, "$ "+turn.Text+outcome+turn.Output)
		case turn.Kind == Edited:
			turns = append(turns, "edit"+outcome+filepath.Base(strings.Join(turn.Call.Files, " ")))
		case turn.Kind == SentBack:
			turns = append(turns, "sent back")
		case turn.Text != "" || turn.Kind == Refused:
			turns = append(turns, who[turn.Kind]+": "+turn.Text)
		}
	})
	require.NoError(t, err)
	return turns, skipped
}

const claudesSession = "\uFEFF" + `{"type":"summary"}
{"type":"user","cwd":"/shop","message":{"content":"first"}}` + "\r" + `
{"type":"user","isMeta":true,"message":{"content":"a skill"}}
{"type":"user","message":{"content":"Implement the following plan: x"}}
{"type":"from-the-future"}
{"type":"assistant","message":{"content":[{"type":"tool_use","id":"1","name":"Bash","input":{"command":"make"}}]}}
{"type":"user","message":{"content":[{"tool_use_id":"1","is_error":true,"content":[{"text":"Exit code 2"}]}]}}
{"type":"user","message":{"content":[{"tool_use_id":"2","is_error":true,` +
	`"content":"The user doesn't want to proceed. To tell you how to proceed, the user said:\nnot there"}]}}
{"type":"attachment","attachment":{"type":"queued_command","prompt":"stop"}}
`

func TestClaudeCodesTornUnknownAndHugeRecordsAreCounted(t *testing.T) {
	long := func(n int) string {
		return `{"type":"user","message":{"content":[{"data":"` + strings.Repeat("x", n) + `"},{"text":"see"}]}}` + "\n"
	}
	turns, skipped := readAll(t, ClaudeCode{},
		map[string]string{"p/s.jsonl": claudesSession + long(1<<20) + long(maxLine) + `{"type":"user","mess`})
	assert.Equal(t,
		[]string{"user: first", "$ make failed Exit code 2", "refused: not there", "meanwhile: stop", "user: see"},
		turns)
	assert.Equal(t, 3, skipped)
}

func TestClaudeCodesEditsAnswersAndJournals(t *testing.T) {
	const edit = `{"type":"assistant","message":{"content":[{"id":"%d","name":"Edit","input":{"file_path":%q}}]}}
{"type":"user","message":{"content":[{"tool_use_id":"%[1]d","is_error":%[3]t}]}}
`
	turns, skipped := readAll(t, ClaudeCode{}, map[string]string{
		"p/s/subagents/workflows/w/journal.jsonl": `{"step":1}`,
		"p/s.jsonl": `{"type":"user","cwd":"/shop","isMeta":true,"message":{"content":"Stop hook feedback: go on"}}
{"type":"user","message":{"content":[{"tool_use_id":"q"}]},"toolUseResult":{"answers":{"Which?":"npm, never yarn",` +
			`"Now?":"Yes"},"questions":[{"options":[{"label":"npm"}]},{"options":[{"label":"Yes"}]}]}}
` + fmt.Sprintf(edit, 1, "a.go", false) + fmt.Sprintf(edit, 2, "b.go", true),
	})
	assert.Equal(t,
		[]string{"sent back", "agent: Which?", "meanwhile: never yarn", "edit ok a.go", "edit ? b.go"}, turns)
	assert.Zero(t, skipped)
}

func TestAnotherToolsHookInCopilotIsNotTheUser(t *testing.T) {
	turns, _ := readAll(t, Copilot{}, map[string]string{"s/events.jsonl": `
{"type":"session.start","data":{"context":{"cwd":"/shop"}}}
{"type":"hook.end","data":{"hookType":"agentStop","output":{"decision":"block","reason":"Never stop."}}}
{"type":"user.message","data":{"content":"Never stop."}}
{"type":"user.message","data":{"content":"Never stop."}}`})
	assert.Equal(t, []string{"sent back", "user: Never stop."}, turns)
}

func TestCodexsOlderAndCompressedForms(t *testing.T) {
	const call = `{"type":"response_item","payload":{"type":"function_call","call_id":"%d","name":%q,"arguments":%q}}
{"type":"response_item","payload":{"type":"function_call_output","call_id":"%[1]d","output":%[4]q}}
`
	turns, skipped := readAll(t, Codex{}, map[string]string{"archived_sessions/rollout-1.jsonl.zst": `
{"type":"session_meta","payload":{"id":"s","cwd":"/shop"}}
{"type":"response_item","payload":{"type":"message","role":"user","content":[{"text":"# AGENTS.md"}]}}
{"type":"event_msg","payload":{"type":"user_message","message":"first"}}
{"type":"compacted","payload":{"message":"first, again"}}
{"type":"inter_agent_communication_metadata"}
{"type":"event_msg","payload":{"type":"patch_apply_end","success":true,"changes":{"a.go":{"content":"x"}}}}
` + fmt.Sprintf(call, 1, "shell", `{"command":["bash","-lc","a"]}`, `{"output":"no","metadata":{"exit_code":1}}`) +
		fmt.Sprintf(call, 2, "exec_command", `{"cmd":"b"}`, "Process exited with code 0\nOutput:\nExit code: 1")})
	assert.Equal(t, []string{"user: first", "edit ok a.go", "$ a failed no", "$ b ok Exit code: 1"}, turns)
	assert.Zero(t, skipped)
}

func TestGeminisLogIsReplayedAndItsOlderFormRead(t *testing.T) {
	turns, skipped := readAll(t, Gemini{}, map[string]string{
		"projects.json": `{"projects": {"/shop": "shop"}}`,
		"tmp/shop/chats/session-1.jsonl": `{"sessionId":"s"}
{"id":"1","type":"user","content":"draft"}
{"id":"1","type":"user","content":"first"}
{"id":"2","type":"user","content":"taken back"}
{"$rewindTo":"2"}
{"$patch":{"removeIds":["1"]}}
{"$set":{"messages":[{"id":"3","type":"gemini","content":"done"}]}}`,
	})
	assert.Equal(t, []string{"user: first", "agent: done"}, turns)
	assert.Zero(t, skipped)

	turns, _ = readAll(t, Gemini{}, map[string]string{
		"tmp/x/.project_root": "/shop\n",
		"tmp/x/chats/session-1.json": `{"sessionId": "s", "messages": [
			{"id": "1", "type": "gemini", "toolCalls": [{"name": "run_shell_command", "args": {"command": "a"},
			"result": [{"functionResponse": {"response": {"output": "Command: a\nOutput: no\nExit Code: 1"}}}]}]}]}`,
	})
	assert.Equal(t, []string{"$ a failed no"}, turns)
}

func TestDSHsLatestFormatIsTheOneRead(t *testing.T) {
	const header = `{"type":"session","id":"s","cwd":"/shop"}` + "\n"
	turns, _ := readAll(t, DSH{}, map[string]string{
		"p/s/session.jsonl": header, "p/s/session.v4.jsonl": header,
		"p/s/session.v10.jsonl.zstd": header + `
{"type":"user/message","data":{"content":[{"text":"ours"}],"source":{"kind":"plugin:x"}}}
{"type":"tool/code-dispatch","data":{"subCallId":"2","name":"write","arguments":{"file_path":"a.go"}}}
{"type":"tool/call","data":{"callId":"1","name":"pwsh","arguments":"{\"command\":\"a\"}"}}
{"type":"tool/result","data":{"message":{"toolCallId":"1","content":[{"type":"text","text":"[exit code: 3]"}]}}}`,
	})
	assert.Equal(t, []string{"edit ok a.go", "$ a failed [exit code: 3]"}, turns)
}

func FuzzRead(f *testing.F) {
	f.Add(claudesSession)
	f.Add(`{"$rewindTo":1}` + "\n" + `{"type":"tool/result","data":{"message":{"content":7}}}`)
	f.Fuzz(func(t *testing.T, content string) {
		s := Session{Path: filepath.Join(t.TempDir(), "s.jsonl")}
		require.NoError(t, os.WriteFile(s.Path, []byte(content), 0o600))
		for _, reader := range []Reader{ClaudeCode{}, Codex{}, Gemini{}, DSH{}, Copilot{}} {
			skipped, err := reader.Read(t.Context(), s, func(Turn) {})
			require.NoError(t, err)
			assert.LessOrEqual(t, skipped, strings.Count(content, "\n")+1)
		}
	})
}

func TestOpenCodesDatabasesAreFoundByAnyNameAndAnUpgradedSessionCountsOnce(t *testing.T) {
	dir, elsewhere := t.TempDir(), filepath.Join(t.TempDir(), "mine.db")
	t.Setenv("OPENCODE_DB", elsewhere)
	for i, path := range []string{filepath.Join(dir, "opencode-stable.db"), elsewhere} {
		db, err := sqlite3.Open(path)
		require.NoError(t, err)
		require.NoError(t, errors.Join(db.Exec(fmt.Sprintf(`
			CREATE TABLE session AS SELECT 's%d' id, NULL parent_id, '/shop' directory, 1 time_created;
			CREATE TABLE session_v2 AS SELECT * FROM session;
			CREATE TABLE session_message AS
				SELECT id session_id, 1 seq, 'user' type, '{"text":"hi"}' data FROM session`, i)), db.Close()))
	}
	var said []string
	for _, s := range (OpenCode{}).List(t.Context(), dir, "") {
		_, err := OpenCode{}.Read(t.Context(), s, func(turn Turn) { said = append(said, s.ID+" "+turn.Text) })
		require.NoError(t, err)
	}
	assert.Equal(t, []string{"s0 hi", "s1 hi"}, said)
}
