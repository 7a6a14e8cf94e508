package transcript

import (
	"cmp"
	"context"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"mcp-memory/internal/agent/cue"
)

// DSH reads sessions/NAME/ID/session[.vN].jsonl[.zstd].
type DSH struct{}

// List implements [Reader]. An upgrade leaves a session's older formats beside the latest, which is the one to read.
func (DSH) List(ctx context.Context, dir, _ string) []Session {
	latest := map[string]string{}
	for _, path := range filesIn(dir, "session*.jsonl", "session*.jsonl.zstd") {
		if folder := filepath.Dir(path); latest[folder] == "" || formatOf(path) > formatOf(latest[folder]) {
			latest[folder] = path
		}
	}
	return describeAll(ctx, slices.Sorted(maps.Values(latest)), func(s *Session, r record) verdict {
		if s.Folder = r.Get("cwd").Str; s.Folder == "" {
			return unknown
		}
		s.ID, s.Started = r.Get("id").Str, timeOf(r.Get("createdAt"))
		if s.Subagent = r.Get("origin").Str == "subagent"; s.Subagent {
			s.ID = cmp.Or(r.Get("parentSession").Str, s.ID)
		}
		return enough
	})
}

func formatOf(path string) int {
	digits, _, _ := strings.Cut(strings.TrimPrefix(filepath.Base(path), "session.v"), ".")
	version, _ := strconv.Atoi(digits) // The first format has no number.
	return version
}

// Read implements [Reader]. What a fork inherits keeps its IDs and times.
func (DSH) Read(ctx context.Context, s Session, visit func(Turn)) (int, error) {
	calls := pending{}
	return eachRecord(ctx, s.Path, func(r record) verdict {
		recordType, data, at := r.Get("type").Str, r.Get("data"), timeOf(r.Get("time"))
		words := func(kind Kind, message record) {
			text := textOf(message.Get("content"))
			visit(Turn{Kind: kind, ID: cmp.Or(message.Get("id").Str, r.Get("time").Raw) + text, At: at, Text: text})
		}
		ended := func(id string, result record) {
			if turn, ok := calls.end(id, at); ok {
				if turn.Output = textOf(result.Get("content")); !result.Get("isError").Bool() {
					turn.Outcome = dshOutcome(turn.Output)
				}
				visit(turn)
			}
		}
		switch recordType {
		case "user/message":
			if data.Get("source.kind").Str == "user" {
				words(Said, data)
			} else if strings.Contains(data.Raw, cue.SentBack) {
				words(SentBack, data)
			}
		case "assistant/message":
			words(Answered, data.Get("message"))
		case "tool/call":
			calls.start(data.Get("callId").Str, data.Get("name").Str, objectOf(data.Get("arguments")), s.Folder)
		case "tool/result":
			result := dshResult(data.Get("message"))
			id := cmp.Or(result.Get("toolCallId").Str, data.Get("message.source.callId").Str, data.Get("callId").Str)
			ended(id, result)
		case "tool/code-dispatch": // It is a call from inside a script, with its result.
			calls.start(data.Get("subCallId").Str, data.Get("name").Str, objectOf(data.Get("arguments")), s.Folder)
			ended(data.Get("subCallId").Str, data)
		}
		return verdictOn(recordType == "session" || strings.ContainsAny(recordType, "/-"))
	})
}

// dshResult unwraps a tool's result, which before format 4 is a block of its message.
func dshResult(message record) record {
	if block := message.Get("content.0"); block.Get("type").Str == "tool-result" {
		return block
	}
	return message
}

func dshOutcome(output string) Outcome {
	output = strings.TrimSpace(output)
	if last := output[strings.LastIndexByte(output, '\n')+1:]; strings.HasSuffix(last, "]") {
		return cmp.Or(exitAfter(last, "exit code"), Worked)
	}
	return Worked
}
