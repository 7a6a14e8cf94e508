package hook

import (
	"io"
	"maps"
	"os"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"mcp-memory/internal/agent"
	"mcp-memory/internal/agent/toolcall"
	"mcp-memory/internal/hosts/host"
)

// escapeNotice has neither sign, so it arrives as it is.
const escapeNotice = "\n(This host has written the less-than and greater-than signs above as &lt; and &gt;. " +
	"In commands and code, use the signs themselves.)"

type object = map[string]any

// reply writes one in a host's form, or nothing if it is empty and the host takes that.
func reply(out io.Writer, h host.Hooks, e event, moment host.Moment, a agent.Reply) (err error) {
	form := object{}
	switch {
	case a.Text == "" && moment == host.BeforeTool && h.Form == host.CursorsForm:
		_, err := io.WriteString(out, host.CursorsPass+"\n")
		return err
	case a.Text == "":
	case moment == host.BeforeTool:
		form = refusal(h, e, a.Text)
	case moment == host.Stop:
		form = sendingBack(h.Form, e, a.Text)
	case moment == host.Delegation:
		input, err := withLongerPrompt(e.ToolInput, a.Text)
		if err != nil {
			return err
		}
		form = specific(e, object{"tool_input": input})
	default:
		form = addition(h, e, moment, a.Text)
	}
	encoder := jsontext.NewEncoder(out, jsontext.AllowInvalidUTF8(true))
	switch lines := a.Lines.String(); {
	case lines == "":
	case h.Form == host.CopilotsForm && inCopilot():
		err = json.MarshalEncode(encoder, object{"type": "progress", "message": lines}, json.Deterministic(true))
	default:
		form["systemMessage"] = lines
	}
	if err != nil || len(form) == 0 {
		return err
	}
	return json.MarshalEncode(encoder, form, json.Deterministic(true))
}

// inCopilot tells Copilot's runtime from the older one of VS Code, which cannot read a line before the reply.
func inCopilot() bool { return os.Getenv("COPILOT_CLI")+os.Getenv("COPILOT_HOOK_DIR") != "" }

func specific(e event, fields object) object {
	fields["hookEventName"] = e.HookEventName
	return object{"hookSpecificOutput": fields}
}

func addition(h host.Hooks, e event, moment host.Moment, added string) object {
	if h.Escapes && strings.ContainsAny(added, "<>") {
		added += escapeNotice
	}
	form := specific(e, object{"additionalContext": added})
	switch {
	case h.Form == host.CursorsForm && moment == host.Prompt:
		return object{"additional_context": added, "continue": true}
	case h.Form == host.CursorsForm:
		return object{"additional_context": added}
	case h.Form == host.CopilotsForm:
		form["additionalContext"] = added
	}
	return form
}

func refusal(h host.Hooks, e event, reason string) object {
	switch h.Form {
	case host.GeminisForm:
		return object{"decision": "deny", "reason": reason}
	case host.CursorsForm:
		return object{"permission": "deny", "user_message": reason, "agent_message": reason}
	}
	fields := object{"permissionDecision": "deny", "permissionDecisionReason": reason}
	if h.HidesRefusals {
		fields["additionalContext"] = reason
	}
	return specific(e, fields)
}

func sendingBack(form host.Form, e event, reason string) object {
	// Codex fails a hook that has anything beside these.
	flat := object{"decision": "block", "reason": reason}
	switch form {
	case host.GeminisForm:
		flat["decision"] = "deny"
	case host.CursorsForm:
		return object{"followup_message": reason}
	case host.CopilotsForm:
		maps.Copy(flat, specific(e, maps.Clone(flat)))
	}
	return flat
}

// withLongerPrompt returns all of a tool's arguments, with a text after the prompt.
func withLongerPrompt(arguments jsontext.Value, added string) (any, error) {
	var input struct {
		Prompt string         `json:"prompt"`
		Others jsontext.Value `json:",embed"`
	}
	err := json.Unmarshal(arguments, &input, toolcall.Lenient)
	input.Prompt += "\n\n" + added
	return input, err
}
