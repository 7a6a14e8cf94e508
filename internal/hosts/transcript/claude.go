package transcript

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"mcp-memory/internal/agent/toolcall"
)

// ClaudeCode reads projects/NAME/ID.jsonl, and the subagents' files below.
type ClaudeCode struct{}

// List implements [Reader].
func (ClaudeCode) List(ctx context.Context, dir, _ string) []Session {
	isJournal := func(path string) bool { return filepath.Base(path) == "journal.jsonl" } // It is a workflow's.
	return describeAll(ctx, slices.DeleteFunc(filesIn(dir, "*.jsonl"), isJournal), func(s *Session, r record) verdict {
		if s.Folder = r.Get("cwd").Str; s.Folder == "" {
			return verdictOn(isClaudes(r.Get("type").Str))
		}
		s.Branch, s.Headless = r.Get("gitBranch").Str, r.Get("entrypoint").Str == "sdk-cli"
		// A fork's first records have the ID of the session that they were copied from.
		s.ID, s.Started = strings.TrimSuffix(filepath.Base(s.Path), ".jsonl"), timeOf(r.Get("timestamp"))
		if s.Subagent = strings.HasPrefix(s.ID, "agent-"); s.Subagent {
			s.ID = cmp.Or(r.Get("sessionId").Str, s.ID)
		}
		return enough
	})
}

var claudesTypes = strings.Fields(`user assistant attachment system progress summary file-history-snapshot
	queue-operation pr-link last-prompt custom-title ai-title agent-name mode permission-mode tools-used cost-state
	call-started atis-latch api-request api-request-route api-request-blob api-request-shape`)

func isClaudes(recordType string) bool { return slices.Contains(claudesTypes, recordType) }

// Read implements [Reader].
func (ClaudeCode) Read(ctx context.Context, s Session, visit func(Turn)) (int, error) {
	c := claudeReading{pending{}, visit}
	return eachRecord(ctx, s.Path, func(r record) verdict {
		recordType := r.Get("type").Str
		switch recordType {
		case "assistant":
			c.assistant(r)
		case "user":
			c.user(r)
		case "attachment":
			if a := r.Get("attachment"); a.Get("type").Str == "queued_command" {
				c.typed(r, Meanwhile, textOf(a.Get("prompt")))
			}
		}
		return verdictOn(isClaudes(recordType))
	})
}

type claudeReading struct {
	calls pending
	visit func(Turn)
}

func claudesTurn(r record, kind Kind, text string) Turn {
	return Turn{Kind: kind, ID: r.Get("uuid").Str, At: timeOf(r.Get("timestamp")), Text: text}
}

func (c claudeReading) assistant(r record) {
	// Most bytes are thoughts, and a search for a word is far quicker than parsing them.
	if !strings.Contains(r.Raw, `text"`) && !strings.Contains(r.Raw, `"input"`) {
		return
	}
	content := r.Get("message.content")
	for _, block := range content.Array() {
		if tool := block.Get("name").Str; toolcall.Acts(tool) {
			c.calls.start(block.Get("id").Str, tool, block.Get("input"), r.Get("cwd").Str)
		}
	}
	if text := textOf(content); text != "" {
		c.visit(claudesTurn(r, Answered, text))
	}
}

func (c claudeReading) user(r record) {
	// Most bytes are the results of other tools, such as the files that were read.
	id := r.Get("message.content.0.tool_use_id").Str
	if id != "" && strings.Contains(r.Raw, `"answers":`) {
		c.answers(r)
	}
	if id != "" && len(c.calls) == 0 && !strings.Contains(r.Raw, "want to proceed") {
		return
	}
	content := r.Get("message.content")
	for _, block := range content.Array() {
		if id := block.Get("tool_use_id").Str; id != "" {
			c.result(r, id, block)
		}
	}
	if id == "" {
		c.typed(r, Said, textOf(content))
	}
}

// answers finds what the user has typed in reply to AskUserQuestion, and not picked from its options.
func (c claudeReading) answers(r record) {
	result := r.Get("toolUseResult")
	result.Get("answers").ForEach(func(question, answer record) bool {
		typed := answer.Str
		for _, option := range result.Get("questions.#.options.#.label|@flatten").Array() {
			// Several that were picked come first, with commas between.
			if rest, ok := strings.CutPrefix(typed+", ", option.Str+", "); ok {
				typed = strings.TrimSuffix(rest, ", ")
			}
		}
		for _, turn := range []Turn{claudesTurn(r, Answered, question.Str), claudesTurn(r, Meanwhile, typed)} {
			if turn.ID += question.Str; typed != "" {
				c.visit(turn)
			}
		}
		return true
	})
}

// notTyped has the starts of what Claude Code files under the user without marking it.
var notTyped = []string{
	"Implement the following plan", "Stop hook feedback", "Operation stopped by hook", "Tool loaded",
	"This session is being continued", "Base directory for this skill", "Caveat: The messages below",
	"The user wants to clarify these questions",
}

func isTyped(text string) bool {
	return !slices.ContainsFunc(notTyped, func(start string) bool { return strings.HasPrefix(text, start) })
}

func (c claudeReading) typed(r record, kind Kind, text string) {
	switch {
	case strings.HasPrefix(text, "Stop hook feedback"):
		c.visit(claudesTurn(r, SentBack, ""))
	case text == "" || !isTyped(text):
	case r.Get("isMeta").Bool() || r.Get("isCompactSummary").Bool() || r.Get("isSidechain").Bool():
	case strings.HasPrefix(text, "[Request interrupted"):
		c.visit(claudesTurn(r, Refused, ""))
	default:
		c.visit(claudesTurn(r, kind, text))
	}
}

func (c claudeReading) result(r record, id string, block record) {
	_, isCall := c.calls[id]
	isError := block.Get("is_error").Bool()
	if !isCall && !isError {
		return
	}
	turn, _ := c.calls.end(id, timeOf(r.Get("timestamp")))
	switch turn.Output = textOf(block.Get("content")); {
	case !isError:
		turn.Outcome = Worked
	case strings.HasPrefix(turn.Output, "Exit code"):
		turn.Outcome = Failed
	}
	if isCall {
		c.visit(turn)
	}
	if isError && strings.HasPrefix(turn.Output, "The user doesn't want to proceed") {
		_, reason, _ := strings.Cut(turn.Output, "the user said:")
		reason, _, _ = strings.Cut(strings.TrimSpace(reason), "\n\nNote: The user's next message")
		if !isTyped(reason) {
			reason = ""
		}
		c.visit(claudesTurn(r, Refused, reason))
	}
}
