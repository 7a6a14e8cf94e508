package cli

import (
	"cmp"
	"fmt"
	"os"
	"strings"

	"mcp-memory/internal/service/token"
)

type tokenCommand struct {
	Add    tokenAddCommand    `cmd:"" help:"Make a token, and print it once."`
	List   tokenListCommand   `cmd:"" help:"List the tokens."`
	Revoke tokenRevokeCommand `cmd:"" help:"End a token, at once."`
}

type tokenAddCommand struct {
	Name     string   `arg:"" help:"Who or what it is for."`
	Tasks    []string `placeholder:"GLOB" help:"Allow only the tasks that match."`
	ReadOnly bool     `help:"Allow no change."`
	Notes    bool     `help:"Allow the notes in spite of --tasks."`
}

func (tokenAddCommand) Help() string {
	return "With --user NAME, the token gets that user's notes.\n\n" +
		examples("mcp-memory token add laptop --user ana", `mcp-memory token add ci --tasks "shop-*" --read-only`)
}

func (c *tokenAddCommand) Run(e *env) error {
	if c.Tasks != nil && len(c.Tasks) == 0 {
		c.Tasks = []string{""} // An unset shell variable must not grant every task.
	}
	grant := token.Grant{
		Name: c.Name, Tasks: c.Tasks, ReadOnly: c.ReadOnly, Notes: c.Notes, User: e.settings.User,
		CreatedAt: e.now().UTC(),
	}
	secret, err := e.memory.Tokens.Add(e.ctx, grant)
	if err != nil {
		return unchanged(err)
	}
	fmt.Fprintln(os.Stderr, grantTable([]token.Grant{grant}))
	return say(secret)
}

type tokenListCommand struct{ output }

func (c *tokenListCommand) Run(e *env) error {
	grants, err := e.memory.Tokens.List(e.ctx)
	if err != nil {
		return err
	}
	if len(grants) == 0 {
		return c.show(fields{"tokens": grants}, "There are no tokens. Make one with `mcp-memory token add NAME`.")
	}
	return c.show(fields{"tokens": grants}, grantTable(grants))
}

func grantTable(grants []token.Grant) string {
	rows := [][]string{{"NAME", "TASKS", "ACCESS", "NOTES", "CREATED"}}
	for _, g := range grants {
		access, notes := "read-write", "none"
		if g.ReadOnly {
			access = "read-only"
		}
		if g.AllowsNotes() {
			notes = cmp.Or(g.User, "the owner") + "'s"
		}
		rows = append(rows, []string{
			g.Name, cmp.Or(strings.Join(g.Tasks, ","), "all"), access, notes, localTime(g.CreatedAt),
		})
	}
	return table(rows)
}

type tokenRevokeCommand struct {
	Name string `arg:"" help:"The token's name."`
}

func (c *tokenRevokeCommand) Run(e *env) error {
	if err := e.memory.Tokens.Revoke(e.ctx, c.Name); err != nil {
		return unchanged(err)
	}
	return say(fmt.Sprintf("Revoked %q.", c.Name))
}
