package transcript

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/tidwall/gjson"

	"mcp-memory/internal/agent/toolcall"
	"mcp-memory/internal/base/text"
)

// Codex reads the rollout files in sessions and archived_sessions.
type Codex struct{}

// List implements [Reader].
func (Codex) List(ctx context.Context, dir, _ string) []Session {
	var paths []string
	for _, folder := range []string{"sessions", "archived_sessions"} {
		paths = append(paths, filesIn(filepath.Join(dir, folder), "rollout-*.jsonl", "rollout-*.jsonl.zst")...)
	}
	return describeAll(ctx, paths, func(s *Session, r record) verdict {
		meta := r.Get("payload")
		if s.Folder = meta.Get("cwd").Str; s.Folder == "" {
			return unknown
		}
		s.Branch, s.Remote = meta.Get("git.branch").Str, meta.Get("git.repository_url").Str
		subagent := meta.Get("source.subagent")
		s.ID = cmp.Or(subagent.Get("thread_spawn.parent_thread_id").Str, meta.Get("id").Str, filepath.Base(s.Path))
		s.Subagent, s.Started = subagent.Exists(), timeOf(r.Get("timestamp"))
		s.Headless = meta.Get("source").Str == "exec"
		return enough
	})
}

// Read implements [Reader]. Codex records some turns in two forms, which get the same ID.
func (Codex) Read(ctx context.Context, s Session, visit func(Turn)) (int, error) {
	c := codexReading{calls: pending{}, visit: visit, folder: s.Folder}
	return eachRecord(ctx, s.Path, func(r record) verdict {
		recordType := r.Get("type").Str
		if recordType == "compacted" {
			return known
		}
		payload := r.Get("payload")
		switch c.at = timeOf(r.Get("timestamp")); recordType {
		case "session_meta":
			c.turn = strings.Clone(payload.Get("id").Str)
		case "turn_context":
			c.noteTurn(payload)
		case "event_msg":
			c.event(payload)
		case "response_item":
			c.item(payload)
		default:
			others := []string{"world_state", "token_usage_record"}
			return verdictOn(slices.Contains(others, recordType) || strings.HasPrefix(recordType, "inter_agent_"))
		}
		return known
	})
}

type codexReading struct {
	calls  pending
	folder string
	visit  func(Turn)
	at     time.Time
	// turn is the ID of the present one, which a fork keeps when it replays its parent.
	turn string
}

func (c *codexReading) noteTurn(payload record) {
	c.turn = strings.Clone(cmp.Or(payload.Get("turn_id").Str, c.turn))
}

func (c *codexReading) words(kind Kind, text string) {
	c.visit(Turn{Kind: kind, ID: c.turn + text, At: c.at, Text: text})
}

func (c *codexReading) event(payload record) {
	c.noteTurn(payload)
	switch item := payload.Get("item"); cmp.Or(item.Get("type").Str, payload.Get("type").Str) {
	case "user_message":
		c.words(Said, payload.Get("message").Str)
	case "UserMessage":
		c.words(Said, textOf(item.Get("content")))
	case "agent_message":
		c.words(Answered, payload.Get("message").Str)
	case "turn_aborted":
		c.words(Refused, "")
	case "HookPrompt":
		c.visit(Turn{Kind: SentBack, At: c.at})
	case "FileChange":
		c.change(item.Get("id").Str, item.Get("changes"), item.Get("status").Str == "completed")
	case "patch_apply_end":
		c.change(payload.Get("call_id").Str, payload.Get("changes"), payload.Get("success").Bool())
	case "CommandExecution":
		c.execution(item.Get("id").Str, item)
	case "exec_command_end":
		c.execution(payload.Get("call_id").Str, payload)
	}
}

// execution also covers the commands that a model runs from inside a script of its own, which have no call.
func (c *codexReading) execution(id string, e record) {
	c.command(id, lineOf(e.Get("command")), "")
	if turn, ok := c.calls.end(id, c.at); ok {
		turn.Output, turn.Outcome = e.Get("aggregated_output").Str, outcomeOf(e.Get("exit_code"))
		c.visit(turn)
	}
}

// command starts one, unless its call has.
func (c *codexReading) command(id, line, workdir string) {
	if _, isPending := c.calls[id]; !isPending {
		arguments, _ := json.Marshal(map[string]string{"command": line, "workdir": workdir}, toolcall.Lenient)
		c.calls.start(id, "shell", gjson.ParseBytes(arguments), c.folder)
	}
}

// change ends an edit. One that a script has made has no call, so its patch is put together again.
func (c *codexReading) change(id string, changes record, worked bool) {
	patch := "apply_patch\n"
	changes.ForEach(func(path, change record) bool {
		added := "+" + strings.ReplaceAll(change.Get("content").Str, "\n", "\n+")
		patch += "*** Update File: " + path.Str + "\n" + cmp.Or(change.Get("unified_diff").Str, added) + "\n"
		return true
	})
	c.command(id, patch, "")
	if turn, ok := c.calls.end(id, c.at); ok {
		turn.Outcome, turn.Call.Line = workedIf(worked), ""
		c.visit(turn)
	}
}

func (c *codexReading) item(payload record) {
	switch id := payload.Get("call_id").Str; payload.Get("type").Str {
	case "message":
		if payload.Get("role").Str == "assistant" {
			c.words(Answered, textOf(payload.Get("content")))
		}
	case "function_call":
		if name := payload.Get("name").Str; name == "exec_command" || strings.HasPrefix(name, "shell") {
			arguments := objectOf(payload.Get("arguments"))
			c.command(id, cmp.Or(arguments.Get("cmd").Str, lineOf(arguments.Get("command"))),
				arguments.Get("workdir").Str)
		}
	case "custom_tool_call":
		c.calls.start(id, payload.Get("name").Str, payload.Get("input"), c.folder)
	case "function_call_output", "custom_tool_call_output":
		if turn, ok := c.calls.end(id, c.at); ok {
			turn.Output, turn.Outcome = codexResult(textOf(payload.Get("output")))
			c.visit(turn)
		}
	}
}

// lineOf returns a command that is a string, or a list such as ["bash", "-lc", "make"].
func lineOf(command record) string {
	words := text.Each(command.Array(), record.String)
	if n := len(words); n >= 3 && slices.Contains([]string{"-c", "-lc", "-Command"}, words[n-2]) {
		return words[n-1]
	}
	return strings.Join(words, " ")
}

// codexResult takes a command's output out of the JSON or the header around it.
func codexResult(result string) (string, Outcome) {
	if strings.HasPrefix(result, `{"`) {
		wrapped := gjson.Parse(result)
		return wrapped.Get("output").Str, outcomeOf(wrapped.Get("metadata.exit_code"))
	}
	if strings.HasPrefix(result, "Success. Updated") {
		return result, Worked
	}
	header, output, _ := strings.Cut(result, "Output:\n")
	return cmp.Or(output, header), cmp.Or(exitAfter(header, "exited with code"), exitAfter(header, "Exit code"))
}
