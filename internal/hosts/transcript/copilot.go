package transcript

import (
	"cmp"
	"context"
	"strings"
)

// Copilot reads session-state/ID/events.jsonl.
type Copilot struct{}

// List implements [Reader].
func (Copilot) List(ctx context.Context, dir, _ string) []Session {
	return describeAll(ctx, filesIn(dir, "events.jsonl"), func(s *Session, r record) verdict {
		if s.Folder = r.Get("data.context.cwd").Str; s.Folder == "" {
			return unknown
		}
		s.Branch = r.Get("data.context.branch").Str
		s.ID, s.Started = cmp.Or(r.Get("data.sessionId").Str, s.Path), timeOf(r.Get("timestamp"))
		return enough
	})
}

// Read implements [Reader].
func (Copilot) Read(ctx context.Context, s Session, visit func(Turn)) (int, error) {
	calls, hookSaid := pending{}, ""
	return eachRecord(ctx, s.Path, func(r record) verdict {
		recordType, data, at := r.Get("type").Str, r.Get("data"), timeOf(r.Get("timestamp"))
		words := func(kind Kind) { visit(Turn{Kind: kind, ID: r.Get("id").Str, At: at, Text: data.Get("content").Str}) }
		switch recordType {
		case "user.message":
			// A subagent's job, and what a skill or a hook sends, is in the same file.
			switch source := data.Get("source").Str; {
			case r.Get("agentId").Exists() || source != "" && source != "user":
			case hookSaid != "" && strings.Contains(data.Get("content").Str, hookSaid):
				words(SentBack)
			default:
				words(Said)
			}
			hookSaid = ""
		case "hook.end":
			if data.Get("hookType").Str == "agentStop" && data.Get("output.decision").Str == "block" {
				hookSaid = strings.Clone(strings.TrimSpace(data.Get("output.reason").Str))
			}
		case "assistant.message":
			words(Answered)
		case "abort":
			words(Refused)
			return known
		case "tool.execution_start":
			calls.start(data.Get("toolCallId").Str, data.Get("toolName").Str, data.Get("arguments"), s.Folder)
		case "tool.execution_complete":
			if turn, ok := calls.end(data.Get("toolCallId").Str, at); ok {
				turn.Output = cmp.Or(data.Get("result.detailedContent").Str, data.Get("result.content").Str,
					data.Get("error.message").Str)
				turn.Outcome = cmp.Or(outcomeOf(data.Get("shellExecution.exitCode")),
					exitAfter(turn.Output, "with exit code"))
				if turn.Kind == Edited {
					turn.Outcome = workedIf(data.Get("success").Bool())
				}
				visit(turn)
			}
		}
		return verdictOn(strings.Contains(recordType, "."))
	})
}
