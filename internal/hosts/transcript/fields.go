package transcript

import (
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"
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

func isShell(tool string) bool {
	return slices.Contains([]string{
		"bash", "powershell", "pwsh", "shell", "shell_command", "exec_command", "run_shell_command",
	}, strings.ToLower(tool))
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

// pending has the commands that wait for their results, by the IDs of their calls.
type pending map[string]string

func (p pending) start(id, tool, command string) {
	if isShell(tool) && command != "" {
		p[strings.Clone(id)] = strings.Clone(command)
	}
}

// end returns a command's turn, to which the caller adds the result. It reports whether the call was a command.
func (p pending) end(id string, at time.Time) (Turn, bool) {
	command, ok := p[id]
	delete(p, id)
	return Turn{Kind: Ran, ID: id + command, At: at, Text: command}, ok
}
