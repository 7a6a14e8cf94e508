package cli

import (
	"cmp"
	"fmt"
	"strings"

	"mcp-memory/internal/base/text"
	"mcp-memory/internal/match/glob"
	"mcp-memory/internal/service"
	"mcp-memory/internal/service/view"
	"mcp-memory/vault"
)

type rememberCommand struct {
	Key     string   `arg:"" help:"A short name. An entry that has it is replaced."`
	Content *string  `arg:"" optional:"" help:"The fact. Without it, or with -, it is read from stdin."`
	Tags    []string `aliases:"tag" placeholder:"TAG" help:"Its tags. Without this flag, an entry keeps its own."`
	Pinned  *bool    `aliases:"pin" help:"Show it first, and never evict it."`
	Rule    *bool    `help:"It is a standing instruction, which every session is shown."`

	Summary  *string  `placeholder:"LINE" help:"What to show where it does not fit. Default: its first sentence."`
	Paths    []string `sep:"none" placeholder:"GLOB" help:"Offer it when the agent reads or writes such a file."`
	Avoid    []string `sep:"none" placeholder:"PATTERN" help:"Hold such a call: 'run npm install' or 'edit gen/**'."`
	Replaces []string `placeholder:"KEY" help:"Entries that it outdates, to remove in the same change."`
	Expires  *string  `placeholder:"WHEN" help:"Its last day, such as 2027-01-31, or a span, such as 14d."`
	output
}

func (rememberCommand) Help() string {
	return examples(`mcp-memory remember stack "Go 1.26 and PostgreSQL" --tags go,db --pinned`,
		`mcp-memory remember ask-first "Never delete a file without asking" --rule`,
		`mcp-memory remember pnpm "Use pnpm, never npm" --rule --avoid "run npm install"`,
		`mcp-memory remember region "We deploy to Dublin" --replaces frankfurt-deploys`,
		`git log -1 --format=%B | mcp-memory remember last-release`)
}

func (c *rememberCommand) Run(e *env) error {
	fact, err := c.fact(e)
	if err != nil {
		return unchanged(err)
	}
	p, err := e.locate()
	if err != nil {
		return unchanged(err)
	}
	r, err := e.memory.Remember(e.ctx, p, fact)
	if err != nil {
		return unchanged(err)
	}
	if r.NewlyPinned() {
		r.Notices = append(r.Notices, e.pinNotices(r.Task)...)
	}
	return c.show(rememberedFields(r), rememberedLines(r)...)
}

func (c *rememberCommand) fact(e *env) (f vault.Fact, err error) {
	f = vault.Fact{Key: c.Key, Tags: c.Tags, Pinned: c.Pinned, Replaces: c.Replaces}
	f.Rule, f.Summary, f.Avoid = c.Rule, c.Summary, c.Avoid
	if c.Paths != nil {
		f.Paths = append([]string{}, glob.Split(strings.Join(c.Paths, ","))...)
	}
	// An unset shell variable must not pass for a flag that was left out.
	if c.Replaces != nil && len(c.Replaces) == 0 {
		f.Replaces = []string{""}
	}
	if c.Expires != nil {
		if f.ExpiresAt, err = vault.ParseExpiry(cmp.Or(*c.Expires, "nothing"), e.now()); err != nil {
			return f, err
		}
	}
	f.Content, err = orStdin("the content", c.Content)
	return f, err
}

func rememberedFields(r service.Remembered) fields {
	data := fields{
		"taskId": r.Task, "entry": view.Of(r.Entry), "evicted": len(r.Evicted), "evictedKeys": r.EvictedKeys(),
	}
	if len(r.Notices) > 0 {
		data["notice"] = strings.Join(r.Notices, " ")
	}
	if len(r.Replaced) > 0 {
		data["replaced"], data["replacedEntries"] = r.ReplacedKeys(), r.Replaced
	}
	if r.Previous != nil {
		data["previous"] = r.Previous.Content
	} else {
		data["similar"] = r.Similar
	}
	return data
}

func rememberedLines(r service.Remembered) []string {
	as := ""
	if r.Entry.Rule {
		as = " as a rule"
	}
	lines := append([]string{fmt.Sprintf("Remembered %q%s in task %s.", r.Entry.Key, as, r.Task)}, r.Notices...)
	if r.Previous != nil && r.Previous.Content != r.Entry.Content {
		lines = append(lines, "It replaced:", indented("  ", r.Previous.Content))
	}
	for _, old := range r.Replaced {
		lines = append(lines, fmt.Sprintf("It replaced %q:", old.Key), indented("  ", old.Content))
	}
	if len(r.Evicted) > 0 {
		keys := text.Quoted(r.EvictedKeys(), ", ")
		lines = append(lines,
			fmt.Sprintf("The vault is full, so %s had to go: %s.", text.Entries(len(r.Evicted)), keys))
	}
	if len(r.Similar) > 0 {
		lines = append(lines, "Similar entries; if one is now wrong, repeat this with --replaces KEY:")
	}
	for _, other := range r.Similar {
		lines = append(lines,
			fmt.Sprintf("  %s: %s", text.OneLine(other.Key), text.Cut(text.OneLine(other.Content), 100)))
	}
	return lines
}
