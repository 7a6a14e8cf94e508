package transcript

import (
	"strings"
	"time"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/tidwall/gjson"

	"mcp-memory/internal/agent/toolcall"
	"mcp-memory/internal/match/shell"
)

// textOf returns a message's content, which is a string or a list of blocks.
func textOf(content record) string {
	if !content.IsArray() {
		return content.Str
	}
	var texts []string
	for _, block := range content.Array() {
		if text := block.Get("text").Str; text != "" && block.Get("type").Str != "reasoning" {
			texts = append(texts, text)
		}
	}
	return strings.Join(texts, "\n")
}

// timeOf reads a time in RFC 3339 or in Unix milliseconds. Anything else is the zero time.
func timeOf(value record) time.Time {
	if value.Type == gjson.Number {
		return time.UnixMilli(value.Int())
	}
	return value.Time()
}

// objectOf returns a call's arguments, which some hosts keep as JSON in a string.
func objectOf(value record) record {
	if value.Type == gjson.String {
		return gjson.Parse(value.Str)
	}
	return value
}

func outcomeOf(exitCode record) Outcome {
	switch {
	case exitCode.Type != gjson.Number:
		return Unknown
	case exitCode.Int() == 0:
		return Worked
	}
	return Failed
}

// exitAfter reads the exit code that follows the last such label in a text.
func exitAfter(text, label string) Outcome {
	at := strings.LastIndex(text, label)
	if at < 0 {
		return Unknown
	}
	rest := strings.TrimLeft(text[at+len(label):], ": ")
	digits := len(rest) - len(strings.TrimLeft(rest, "-0123456789"))
	return outcomeOf(gjson.Parse(rest[:digits]))
}

func verdictOn(isKnown bool) verdict {
	if isKnown {
		return known
	}
	return unknown
}

// pending has the commands and edits that wait for their results, by the IDs of their calls.
type pending map[string]toolcall.Call

// start passes over a tool that does neither.
func (p pending) start(id, tool string, arguments record, folder string) {
	if !toolcall.Acts(tool) {
		return
	}
	call := toolcall.Decode(tool, jsontext.Value(arguments.Raw), strings.Clone(folder), shell.Bash)
	if call.IsPast = true; call.Line != "" || call.Edits {
		p[strings.Clone(id)] = call
	}
}

// end returns a call's turn, to which the caller adds the result. It reports whether the call was pending.
func (p pending) end(id string, at time.Time) (Turn, bool) {
	call, ok := p[id]
	delete(p, id)
	if call.Edits {
		return Turn{Kind: Edited, ID: id + strings.Join(call.Files, ""), At: at, Call: call}, ok
	}
	return Turn{Kind: Ran, ID: id + call.Line, At: at, Text: call.Line, Call: call}, ok
}

// workedIf is the outcome of an edit, which has no exit code.
func workedIf(worked bool) Outcome {
	if worked {
		return Worked
	}
	return Unknown
}
