package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"mcp-memory/internal/base/text"
	"mcp-memory/internal/project/scope"
	"mcp-memory/internal/service/view"
	"mcp-memory/internal/upkeep/review"
	"mcp-memory/vault"
)

type renameCommand struct {
	keyed
	To string `arg:"" name:"new" help:"The key that it shall have."`
}

func (c *renameCommand) Run(e *env, here target) error {
	l, err := e.memory.Rename(e.ctx, here.Scope, c.Key, c.To)
	if err := c.found(here.Scope, l, err); err != nil {
		return unchanged(err)
	}
	message := fmt.Sprintf("Renamed %q to %q in %s.", c.Key, l.Entry.Key, here.TaskName())
	return c.show(fields{"taskId": l.Task, "entry": l.Entry}, message)
}

type confirmCommand struct {
	Keys   []string `arg:"" name:"key" sep:"none" help:"The entries that still hold."`
	Beside string   `xor:"one" placeholder:"KEY" help:"Say only that it holds beside this look-alike."`
	Only   string   `xor:"one" placeholder:"KIND" help:"Settle one finding: gone, changed, expired, branch, unused."`
	output
}

func (confirmCommand) Help() string {
	return examples("mcp-memory confirm region", "mcp-memory confirm region --beside deploy-day",
		"mcp-memory confirm merge-freeze --only expired")
}

// settle answers one finding of one entry.
func (c *confirmCommand) settle(e *env, here scope.Scope) error {
	if len(c.Keys) > 1 || c.Beside == c.Keys[0] {
		return errors.New("--beside and --only take one entry, and --beside another one")
	}
	keys, kind := c.Keys, review.Kind(c.Only)
	if c.Beside != "" {
		keys, kind = append(keys, c.Beside), review.Similar
	} else if kind == review.Similar || kind == review.Conflict {
		return errors.New("that finding is about two entries; name the other with --beside")
	}
	var entries [2]vault.Entry
	for i, key := range keys {
		var found bool
		if entries[i], found = here.Visible.Get(key); !found || here.Visible.From(key) != "" {
			return fmt.Errorf("there is no entry %q in %s", key, here.TaskName())
		}
	}
	isMeant := func(f review.Finding) bool { return f.Kind == kind && f.Keys[0] == entries[0].Key }
	if c.Only != "" && !slices.ContainsFunc(review.Findings(e.ctx, e.memory.Service, here), isMeant) {
		return fmt.Errorf("`mcp-memory review` has no finding %q about %q", kind, keys[0])
	}
	if err := review.Settle(e.ctx, e.memory.Service, here, kind, entries[0], entries[1]); err != nil {
		return err
	}
	line := fmt.Sprintf("Settled that finding of %s in %s.", text.Quoted(keys, " and "), here.TaskName())
	return c.show(fields{"taskId": here.Task.ID, "keys": keys, "kind": kind}, line)
}

func (c *confirmCommand) Run(e *env, here target) error {
	if c.Beside != "" || c.Only != "" {
		return unchanged(c.settle(e, here.Scope))
	}
	lookups, err := e.memory.Confirm(e.ctx, here.Scope, c.Keys...)
	if err != nil {
		return unchanged(err)
	}
	var entries []view.Entry
	for i, l := range lookups {
		if err := (keyed{Key: c.Keys[i]}).found(here.Scope, l, nil); err != nil {
			return unchanged(err)
		}
		entries = append(entries, l.Entry)
	}
	lines := []string{fmt.Sprintf("Confirmed %s in %s.", text.Quoted(c.Keys, ", "), here.TaskName())}
	data := fields{"taskId": here.Task.ID, "entries": entries}
	for _, l := range lookups {
		lines = append(lines, l.Notices...)
	}
	if len(lines) > 1 {
		data["notice"] = strings.Join(lines[1:], " ")
	}
	return c.show(data, lines...)
}

type reviewCommand struct {
	ForModel bool `help:"Print the entries too, with the steps in which a model checks them."`
	output
}

const remedies = "Nothing was changed. If an entry still holds, `confirm KEY`; to settle only one finding, add " +
	"`--beside OTHER` or `--only KIND`. If not, `remember` it anew or `forget KEY`."

func (c *reviewCommand) Run(e *env, here scope.Scope) error {
	if c.ForModel {
		steps := review.Steps(e.ctx, e.memory.Service, here)
		return c.show(fields{"taskId": here.Task.ID, "text": steps}, steps)
	}
	warnOfUnloaded(here.Shared)
	findings := review.Findings(e.ctx, e.memory.Service, here)
	data := fields{"taskId": here.Task.ID, "findings": findings}
	if len(findings) == 0 {
		return c.show(data, fmt.Sprintf("Nothing in %s needs a decision.", here.TaskName()))
	}
	rows := [][]string{{"KIND", "KEY", "DETAIL"}}
	for _, f := range findings {
		rows = append(rows, []string{string(f.Kind), f.Keys[0], f.Detail})
	}
	return c.show(data, table(rows), remedies)
}
