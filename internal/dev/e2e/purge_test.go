package e2e

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"mcp-memory/budget"
	"mcp-memory/internal/upkeep/purge"
)

func TestPurgeBesideWritersLeavesNoCopy(t *testing.T) {
	m := newMachine(t)
	purgeBesideWriters(m, 15, func() string { return fmt.Sprint(m.Files()) })
}

// purgeBesideWriters races two services that share nothing but their store. It sets the environment of the
// process for them, so its tests cannot be parallel.
func purgeBesideWriters(m machine, runs int, everything func() string) {
	writer, purger, ctx := m.Open("task=shop"), m.Open("task=shop"), m.Context()
	random := rand.New(rand.NewPCG(1, 2))
	for run := range runs {
		leak := fmt.Sprintf("leak-%03d", run)
		writer.Put("k", leak)
		_, err := writer.EditNotes(ctx, writer.Owner, budget.Memory, budget.Op{Content: leak})
		require.NoError(m, err)
		// Each may find nothing left to do.
		undo := func() { _, _ = writer.Undo(ctx, writer.Owner, "") }
		changes := []func(){
			func() { writer.Put("k", "harmless") },
			func() { _, _ = writer.Clear(ctx, writer.Here(), run%2 == 0) },
			func() {
				_, _ = writer.EditNotes(ctx, writer.Owner, budget.Memory,
					budget.Op{Action: budget.Remove, OldText: leak})
			},
		}
		var purged atomic.Bool
		var writing sync.WaitGroup
		writing.Go(func() {
			for n := run; !purged.Load(); n++ {
				changes[n%len(changes)]()
				undo()
			}
		})
		time.Sleep(time.Duration(random.IntN(5000)) * time.Microsecond)
		copies, err := purger.Purger.Purge(ctx, purger.Here(), leak, true)
		purged.Store(true)
		writing.Wait()
		require.NoError(m, err)
		require.NotEmpty(m, copies)
		require.False(m, slices.ContainsFunc(copies, func(c purge.Copy) bool { return c.Problem != "" }), "%v",
			copies)
		require.NotContains(m, everything(), leak, "run %d: %v", run, copies)
	}
}
