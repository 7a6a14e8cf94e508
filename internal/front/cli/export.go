package cli

import (
	"errors"
	"fmt"

	"mcp-memory/internal/upkeep/transfer"
	"mcp-memory/vault"
)

type exportCommand struct {
	All      bool `help:"Every project, and the notes."`
	Markdown bool `xor:"format" help:"Write Markdown for people to read. It cannot be imported."`
	JSON     bool `xor:"format" name:"json" help:"Write JSON (the default)."`
}

func (exportCommand) Help() string {
	return examples("mcp-memory export --all > memory.json", "mcp-memory export --task shop --markdown")
}

func (c *exportCommand) Run(e *env) error {
	export, err := c.read(e)
	if err != nil {
		return err
	}
	var out string
	if c.Markdown {
		out = export.Markdown()
	} else if out, err = export.JSON(); err != nil {
		return err
	}
	for _, stray := range export.Strays {
		warn("Not exported: " + stray.Error() + ".")
	}
	if export.Unreadable != nil {
		err = fmt.Errorf("the export lacks what cannot be read: %w", export.Unreadable)
	}
	return errors.Join(say(out), err)
}

func (c *exportCommand) read(e *env) (export transfer.Export, _ error) {
	here, err := e.memory.Locate(e.ctx, e.caller)
	export = transfer.Export{Tasks: []*vault.Vault{here.Own}}
	if c.All {
		export, err = e.memory.ExportAll(e.ctx)
	}
	if here.Visible != nil {
		isShared := func(entry vault.Entry) bool { return entry.SharedIn != "" }
		export.SharedLeftOut = len(here.Visible.TopOf(here.Visible.Len(), isShared))
	}
	return export, err
}
