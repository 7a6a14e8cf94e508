package toolcall

import (
	"cmp"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"mcp-memory/internal/base/lazy"
	"mcp-memory/internal/match/likeness"
	"mcp-memory/internal/match/shell"
)

// Lenient takes names in snake case or camel case, and whatever bytes a tool has printed.
var Lenient = json.JoinOptions(
	jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true), json.MatchCaseInsensitiveNames(true))

// A Text is a string, or empty where a tool has something else under its name.
type Text string

// UnmarshalJSONFrom implements json.UnmarshalerFrom.
func (t *Text) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	if dec.PeekKind() != '"' {
		return dec.SkipValue()
	}
	quoted, err := dec.ReadValue()
	if err != nil {
		return err
	}
	// It may be megabytes, so it gets its room at once.
	plain, _ := jsontext.AppendUnquote(make([]byte, 0, len(quoted)), quoted) // What is not UTF-8 is replaced.
	*t = Text(plain)
	return nil
}

// result is a command's output, in any host's form.
type result struct {
	Output, Stdout, Stderr, LLMContent, TextResultForLLM Text
	ExitCode                                             *float64
}

// refusal matches the words in which hosts tell of an edit that was not made.
var refusal = lazy.Regexp(`^"(?:apply_patch verification failed|Exit code: [1-9])|` +
	`[{,]\s*"(?:error":\s*[{"]|result_?[tT]ype":\s*"(?:failure|denied|rejected))`)

// IsRefusal reports whether an editing tool's result says that it has changed nothing.
func IsRefusal(response jsontext.Value) bool { return refusal().Match(response) }

// exitCode matches the words in which Gemini CLI, Copilot CLI and DSH tell of a failure.
var exitCode = lazy.Regexp(`(?m:^Exit Code: -?[1-9])|exit code:? -?[1-9]\d*[>\]]\s*$`)

// ReadResult sets Failure if a command's result says that it has failed. For a host that gives no exit code, it guesses
// from the output.
func (c *Call) ReadResult(response jsontext.Value, mustGuess bool) {
	var r result
	if response.Kind() == '"' {
		_ = json.Unmarshal(response, &r.Output, Lenient)
	} else {
		_ = json.Unmarshal(response, &r, Lenient) // What has another form has no output.
	}
	output := string(r.Output + r.Stdout + r.Stderr + r.LLMContent + r.TextResultForLLM)
	var failed bool
	switch gist := likeness.Gist(output); {
	case r.ExitCode != nil:
		failed = *r.ExitCode != 0
	case mustGuess && r.TextResultForLLM == "":
		// A file that is being read may quote any error.
		acts := func(command shell.Command) bool { return !command.OnlyLooks() }
		failed, c.IsGuess = likeness.SoundsLikeFailure(gist) && slices.ContainsFunc(c.Commands(), acts), true
	default:
		failed = exitCode().MatchString(gist)
	}
	if failed {
		c.Failure = cmp.Or(output, "failed")
	}
}
