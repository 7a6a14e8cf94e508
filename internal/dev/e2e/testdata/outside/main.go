// Outside uses the public packages as another module would.
package main

import (
	"context"
	"errors"
	"fmt"
	"time"

	"mcp-memory/budget"
	"mcp-memory/vault"
)

// broken is a store whose every document is damaged.
type broken struct{}

func (broken) Read(context.Context, string, vault.Version) (vault.Document, error) {
	return vault.Document{Exists: true, Data: []byte("\n\xff")}, nil
}

func (broken) Update(
	_ context.Context, _ string, v vault.Version, fn func(vault.Document) (vault.Revision, error),
) (vault.Version, error) {
	_, err := fn(vault.Document{})
	return v, err
}

func (broken) List(context.Context) ([]vault.Info, error) { return nil, nil }
func (broken) Locate(name string) string                  { return name }

func main() {
	ctx := context.Background()
	_, err := budget.NewStore(broken{}, budget.Limits{}).Load(ctx, budget.User)
	damaged, _ := errors.AsType[*budget.DamagedError](err)
	syntax, _ := errors.AsType[*budget.SyntaxError](err)

	_, err = vault.NewStore(broken{}).Update(ctx, "shop", func(v *vault.Vault) error {
		_, err := v.Put(vault.Fact{Key: "k"}, time.Now(), vault.Limit{})
		return err
	})
	refused, _ := errors.AsType[*vault.RefusedError](err)
	advised, _ := errors.AsType[*vault.AdvisedError](err)
	fmt.Println(damaged.Location, syntax.Line, refused.Field, refused.Reason == vault.Empty, advised.Advice)
}
