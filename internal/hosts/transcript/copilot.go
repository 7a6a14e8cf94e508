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
	commands := pending{}
	return eachRecord(ctx, s.Path, func(r record) verdict {
		recordType, data, at := r.Get("type").Str, r.Get("data"), timeOf(r.Get("timestamp"))
		words := func(kind Kind) { visit(Turn{Kind: kind, ID: r.Get("id").Str, At: at, Text: data.Get("content").Str}) }
		switch recordType {
		case "user.message":
			// A subagent's job, and what a skill or a hook sends, is in the same file.
			if source := data.Get("source").Str; !r.Get("agentId").Exists() && (source == "" || source == "user") {
				words(Said)
			}
		case "assistant.message":
			words(Answered)
		case "abort":
			words(Refused)
			return known
		case "tool.execution_start":
			commands.start(data.Get("toolCallId").Str, data.Get("toolName").Str, data.Get("arguments.command").Str)
		case "tool.execution_complete":
			if turn, ok := commands.end(data.Get("toolCallId").Str, at); ok {
				turn.Output = cmp.Or(data.Get("result.detailedContent").Str, data.Get("result.content").Str)
				turn.Outcome = cmp.Or(outcomeOf(data.Get("shellExecution.exitCode")),
					exitAfter(turn.Output, "with exit code"))
				visit(turn)
			}
		}
		return verdictOn(strings.Contains(recordType, "."))
	})
}
