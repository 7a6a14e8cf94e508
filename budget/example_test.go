package budget_test

import (
	"context"
	"fmt"
	"os"

	"mcp-memory/budget"
)

func Example() {
	dir, _ := os.MkdirTemp("", "notes")
	defer os.RemoveAll(dir)
	ctx, store := context.Background(), budget.Open(dir, budget.Limits{Memory: 4000, User: 1500})

	_, err := store.Update(ctx, budget.User, func(n *budget.Notes) error {
		_, err := n.Apply(budget.Op{Content: "Prefers short answers."})
		return err
	})
	notes, _ := store.Load(ctx, budget.User)
	fmt.Println(notes.Usage(), err)
	// Output: 1% — 22/1,500 chars <nil>
}
