package hook

import (
	"io"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"mcp-memory/internal/host"
)

// escapeNotice has neither sign, so it arrives as it is.
const escapeNotice = "\n(This host has written the less-than and greater-than signs above as &lt; and &gt;. " +
	"In commands and code, use the signs themselves.)"

type object = map[string]any

func reply(out io.Writer, h host.Hooks, e event, moment host.Moment, added string) error {
	if added == "" {
		return nil
	}
	if h.Escapes && moment != host.Delegation && strings.ContainsAny(added, "<>") {
		added += escapeNotice
	}
	var form object
	switch {
	case moment == host.Delegation:
		input, err := withLongerPrompt(e.ToolInput, added)
		if err != nil {
			return err
		}
		form = object{"hookSpecificOutput": object{"hookEventName": e.HookEventName, "tool_input": input}}
	case h.FlatReply && moment == host.Prompt:
		form = object{"additional_context": added, "continue": true}
	case h.FlatReply:
		form = object{"additional_context": added}
	default:
		form = object{"hookSpecificOutput": object{"hookEventName": e.HookEventName, "additionalContext": added}}
	}
	return json.MarshalEncode(jsontext.NewEncoder(out, jsontext.AllowInvalidUTF8(true)), form, json.Deterministic(true))
}

// withLongerPrompt returns all of a tool's arguments, with a text after the prompt.
func withLongerPrompt(arguments jsontext.Value, added string) (any, error) {
	var input struct {
		Prompt string         `json:"prompt"`
		Others jsontext.Value `json:",embed"`
	}
	err := decode(arguments, &input)
	input.Prompt += "\n\n" + added
	return input, err
}
