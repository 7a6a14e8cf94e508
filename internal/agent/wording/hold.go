// Package wording words what the service has decided at a moment of a session: for the model, and in one line for
// the user.
package wording

import (
	"fmt"
	"strings"

	"mcp-memory/internal/base/quote"
	"mcp-memory/internal/base/text"
	"mcp-memory/internal/service"
	"mcp-memory/internal/service/view"
)

// mostHeldText is how much of an entry a hold shows.
const mostHeldText = 1500

// Hold returns what the model gets in place of a held call's result, or "" if the call passes.
func Hold(h service.Hold) string {
	switch {
	case !h.Holds():
		return ""
	case len(h.Entries) == 0:
		return "Not run: mcp-memory has held this call too, because it was sent along with a held one and may " +
			"depend on it. Nothing is wrong with it. Repeat it if you still want it."
	}
	lines := []string{fmt.Sprintf("Not run: mcp-memory has held this call once, to show you this from the "+
		"long-term memory of task %s:", h.Task)}
	for _, e := range h.Entries {
		shown := e.Untagged().ExcerptForModel(text.Cut(e.Content, mostHeldText))
		lines = append(lines, shown.Item(), "  It says to avoid: "+quote.Inline(strings.Join(e.Avoid, "; "),
			mostHeldText))
	}
	if legend := view.Legend(h.Entries...); legend != "" {
		lines = append(lines, legend)
	}
	return strings.Join(append(lines, "This is a reminder, and no fault of the tool. Do as the entry says, and do not "+
		"get the same effect by another command. If the user has asked for exactly this call, or the entry does not "+
		"apply to it, repeat the call unchanged and it will run."), "\n")
}
