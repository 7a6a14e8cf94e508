package cli

import (
	"cmp"
	"errors"
	"strings"

	"mcp-memory/internal/base/advice"
	"mcp-memory/internal/front/report"
	"mcp-memory/internal/match/glob"
	"mcp-memory/internal/service/view"
	"mcp-memory/vault"
)

type rememberCommand struct {
	Key     string   `arg:"" help:"A short name. An entry that has it is replaced."`
	Content *string  `arg:"" optional:"" help:"The fact. Without it, it is read from stdin, or stays as it is."`
	Tags    []string `aliases:"tag" placeholder:"TAG" help:"Its tags. Without this flag, an entry keeps its own."`
	Pinned  *bool    `aliases:"pin" help:"Show it first, and never evict it."`
	Rule    *bool    `help:"It is a standing instruction, which every session is shown."`

	Summary  *string  `placeholder:"LINE" help:"What to show where it does not fit. Default: its first sentence."`
	Paths    []string `sep:"none" placeholder:"GLOB" help:"Offer it when the agent reads or writes such a file."`
	Avoid    []string `sep:"none" placeholder:"PATTERN" help:"A wrong call or an owed step, as in the examples."`
	Replaces []string `placeholder:"KEY" help:"Entries that it outdates, to remove in the same change."`
	Expires  *string  `placeholder:"WHEN" help:"Its last day, such as 2027-01-31, or a span, such as 14d."`
	output
}

func (rememberCommand) Help() string {
	return examples(`mcp-memory remember stack "Go 1.26 and PostgreSQL" --tags go,db --pinned`,
		`mcp-memory remember ask-first "Never delete a file without asking" --rule`,
		`mcp-memory remember pnpm "Use pnpm, never npm" --rule --avoid "run npm install"`,
		`mcp-memory remember lint "Lint your edits" --rule --avoid "edit src/** without run make lint"`,
		`mcp-memory remember lint --avoid "edit src/** without run make check"   # changes only the pattern`,
		`mcp-memory remember region "We deploy to Dublin" --replaces frankfurt-deploys`,
		`git log -1 --format=%B | mcp-memory remember last-release`)
}

func (c *rememberCommand) Run(e *env, here target) error {
	fact, err := c.fact(e)
	if err != nil {
		return unchanged(err)
	}
	r, entry, err := c.store(e, here, fact)
	if err != nil {
		return unchanged(err)
	}
	r.Data["entry"] = view.Of(entry)
	return c.show(r.Data, r.Text)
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
	if errors.Is(err, errMissing) && c.hasFields() {
		err = nil
	}
	return f, err
}

func (c *rememberCommand) hasFields() bool {
	return c.Tags != nil || c.Pinned != nil || c.Rule != nil || c.Summary != nil || c.Paths != nil || c.Avoid != nil ||
		c.Expires != nil
}

// store changes only the given fields of an entry, if there is no text.
func (c *rememberCommand) store(e *env, here target, f vault.Fact) (report.Report, vault.Entry, error) {
	if c.Content != nil || strings.TrimSpace(f.Content) != "" || !c.hasFields() {
		return report.Remember(e.ctx, e.memory.Service, here.Scope, f)
	}
	seen, exists := here.Own.Get(c.Key)
	err := here.RefuseShared(c.Key)
	switch {
	case err != nil:
	case !exists:
		err = advice.Errorf("%s has no entry %q to change", here.TaskName(), c.Key).
			Fix("give its content too, or --task for an entry of another task")
	case c.Replaces != nil:
		err = errors.New("--replaces needs the content too")
	}
	if err != nil {
		return report.Report{}, seen, err
	}
	if f.Key, f.Content = seen.Key, seen.Content; c.Expires == nil {
		f.ExpiresAt = seen.ExpiresAt
	}
	return report.Amend(e.ctx, e.memory.Service, here.Scope, seen, f)
}
