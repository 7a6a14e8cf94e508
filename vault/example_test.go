package vault_test

import (
	"context"
	"fmt"
	"os"
	"time"

	"mcp-memory/vault"
)

func Example() {
	dir, _ := os.MkdirTemp("", "vaults")
	defer os.RemoveAll(dir)
	ctx, store := context.Background(), vault.Open(dir)

	_, err := store.Update(ctx, "shop", func(v *vault.Vault) error {
		_, err := v.Put(vault.Fact{Key: "tests", Content: "Run them with pnpm test."}, time.Now(),
			vault.Limit{Max: 500})
		return err
	})
	if err != nil {
		fmt.Println(err)
		return
	}

	v, _ := store.Load(ctx, "shop")
	for _, hit := range v.Search(vault.Query{Text: "how is testing done?", Limit: 10}) {
		fmt.Println(hit.Entry.Content)
	}
	// Output: Run them with pnpm test.
}
