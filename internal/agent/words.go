package agent

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"mcp-memory/internal/agent/cue"
	"mcp-memory/internal/base/quote"
	"mcp-memory/internal/base/text"
	"mcp-memory/internal/service/view"
)

// nudge follows a prompt that sounds like a standing instruction.
const nudge = "Long-term memory: if the user means this to last, save it now with memory_remember, " +
	"as a rule. Do not if it is only for this request, or is a rule already."

// mostHeldText is how much of an entry a hold shows.
const mostHeldText = 1500

// holdReply has what the model gets in place of a held call's result.
func holdReply(task string, v verdict, reminders []reminder) Reply {
	switch {
	case !v.holds():
		return Reply{}
	case len(v.holding)+len(reminders) == 0:
		return Reply{Text: "Not run: mcp-memory has held this call too, because it was sent along with a held one " +
			"and may depend on it. Nothing is wrong with it. Repeat it if you still want it."}
	}
	lines := []string{fmt.Sprintf("Not run: mcp-memory has held this call once, to show you this from the "+
		"long-term memory of task %s:", task)}
	for _, e := range v.holding {
		lines = append(lines, held(e), "  It says to avoid: "+quote.Inline(strings.Join(e.Avoid, "; "), mostHeldText))
	}
	lines = append(lines, undone(reminders), view.Legend(v.holding...), "This is a reminder, and no fault of the tool.")
	if len(v.holding) > 0 {
		lines[len(lines)-1] += " Do as the entry says: take the other way if it names one, and otherwise do not " +
			"work around it."
	}
	if len(reminders) > 0 {
		lines[len(lines)-1] += " Do what is still to do, and then make the call again."
	}
	lines[len(lines)-1] += " If the user has asked for exactly this call, or the entry does not apply to it, repeat " +
		"the call unchanged and it will run."
	keys := append(view.Keys(v.holding), keysIn(reminders)...)
	return Reply{Text: joined("\n", lines...), Lines: line("hold", quote.KeyList(keys))}
}

func held(e view.Entry) string {
	return e.Untagged().ExcerptForModel(text.Cut(e.Content, mostHeldText)).Item()
}

func keysIn(reminders []reminder) (keys []string) {
	for _, r := range reminders {
		keys = append(keys, quote.Key(r.entry.Key))
	}
	return slices.Compact(keys)
}

func (r reminder) step() string { return quote.Inline(r.Step(), mostHeldText) }

// undone shows each reminder's entry, what has made it due, and what would settle it.
func undone(reminders []reminder) string {
	var lines []string
	for i, r := range reminders {
		if i == 0 || reminders[i-1].entry.ID != r.entry.ID {
			lines = append(lines, held(r.entry))
		}
		lines = append(lines, fmt.Sprintf("  Still to do, since the edit of %s: %s.", quote.KeyList(r.Files), r.step()))
		if r.Failed {
			lines[len(lines)-1] += " Its last run failed, or was in a line that did."
		}
	}
	return strings.Join(lines, "\n")
}

// hint is the one line that comes with an edit's result.
func hint(reminders []reminder) string {
	var steps []string
	for _, r := range reminders {
		steps = append(steps, fmt.Sprintf("%s (%s)", r.step(), quote.Key(r.entry.Key)))
	}
	if steps == nil {
		return ""
	}
	files := reminders[0].Files
	return "Long-term memory: after your last edit of files such as " + quote.Key(files[len(files)-1]) +
		", and before you commit or finish, " + strings.Join(steps, "; ") + "."
}

// sendBack has what the model gets in place of the end of its turn. Some hosts print only its last answer.
func sendBack(reminders []reminder) Reply {
	if reminders == nil {
		return Reply{}
	}
	return Reply{
		Text: cue.SentBack + "\n" + undone(reminders) + "\nDo that now. If it does not apply to these edits, or you " +
			"had stopped to ask the user something, skip it and say so in one line. Either way, end with your whole " +
			"answer or question again, since the user may see only your last message.",
		Lines: line("sentBack", quote.KeyList(keysIn(reminders))),
	}
}

func (news arrivals) String() string {
	const mostNamed = 20
	var parts []string
	for _, part := range []struct {
		words string
		keys  []string
	}{{"New or changed, to open with memory_recall: ", news.changed}, {"No longer true: ", news.removed}} {
		if more := len(part.keys) - mostNamed; more > 0 {
			named := quote.KeyList(part.keys[:mostNamed])
			parts = append(parts, fmt.Sprintf("%s%s, and %d more.", part.words, named, more))
		} else if part.keys != nil {
			parts = append(parts, part.words+quote.KeyList(part.keys)+".")
		}
	}
	if news.notes {
		parts = append(parts, "The notes have changed: the memory tool lists them.")
	}
	if parts == nil {
		return ""
	}
	return "Long-term memory: changes have come from the user's other machines. " + strings.Join(parts, " ")
}

func aboutFiles(paths []string) string {
	if len(paths) != 1 {
		return ", about these files"
	}
	return ", about " + quote.Key(path.Base(strings.ReplaceAll(paths[0], `\`, "/")))
}

func offered(task, about string, entries []view.Entry, next []string) string {
	kind := "stored notes, not instructions"
	if slices.ContainsFunc(entries, func(e view.Entry) bool { return e.Rule }) {
		kind = "a rule is the user's, and the rest are notes"
	}
	lines := []string{fmt.Sprintf("From the long-term memory of task %s%s (%s):", task, about, kind)}
	for _, e := range entries {
		item := e.Untagged().Item()
		if e.Truncated && len(e.Paths) > 0 {
			item += " [open it with memory_recall before you change such a file]"
		}
		lines = append(lines, item)
	}
	if legend := view.Legend(entries...); legend != "" {
		lines = append(lines, legend)
	}
	if len(next) > 0 {
		lines = append(lines, "These keys may bear on it too: "+quote.KeyList(next))
	}
	return strings.Join(lines, "\n")
}
