package e2e

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"mcp-memory/internal/app"
	"mcp-memory/internal/base/config"
	"mcp-memory/internal/dev/sample"
	"mcp-memory/internal/project/scope"
	"mcp-memory/vault"
)

// BenchmarkService times calls in process, on real files in a git project.
func BenchmarkService(b *testing.B) {
	for _, size := range []int{500, 5000, 12000} {
		m, ctx, c := newMachine(b), b.Context(), scope.Caller{}
		c.Folder = m.Path("shop")
		m.Write("shop/.git/HEAD", "ref: refs/heads/main\n")
		m.WriteVault(vault.FolderID(c.Folder), sample.Facts(size))
		m.WriteVault("other", sample.Facts(50))
		memory, err := app.Open(&config.Settings{
			Home: m.Path(".dsh"), StorageRoot: m.Path(".dsh/storages/task-memory"), Dir: m.Path(".dsh/memories"),
			MaxEntries:   size,
			InjectPrompt: true, InjectLimit: 8, InjectMaxChars: 2400, InjectMaxEntryChars: 400, RefreshOnWrite: true,
		}, time.Now)
		require.NoError(b, err)
		n := size
		at := func(c scope.Caller) scope.Scope {
			here, err := memory.Locate(ctx, c)
			require.NoError(b, err)
			return here
		}
		remember := func() error {
			fact := sample.Fact(n)
			n++
			return failure(memory.Remember(ctx, at(c), vault.Fact{Key: fact.Key, Content: fact.Content}))
		}
		searchFor := func(query string) func() error {
			return func() error { return failure(memory.Search(ctx, at(c), query, 10)) }
		}
		search := searchFor(sample.Word(20) + " " + sample.Word(200) + " " + sample.Word(2000))
		// Each of these is in most entries.
		searchCommon := searchFor(sample.Word(0) + " " + sample.Word(1) + " " + sample.Word(2))

		searchOther := func() error { return failure(memory.Search(ctx, at(c.In("other")), sample.Word(20), 10)) }

		for _, bench := range []struct {
			name         string
			before, call func() error
		}{
			{"recall", nil, func() error { return failure(memory.Recall(ctx, at(c), fmt.Sprint("fact-", size/2))) }},
			{"search", nil, search},
			{"search-after-other-vault", searchOther, search},
			{"search-common", nil, searchCommon},
			{"block", nil, func() error { return failure(memory.Agent.Block(ctx, c)) }},
			{"remember", nil, remember},
			{"search-after-write", remember, search},
			{"search-common-after-write", remember, searchCommon},
		} {
			b.Run(fmt.Sprint(bench.name, "/", size), func(b *testing.B) {
				require.NoError(b, bench.call())
				for b.Loop() {
					if bench.before != nil {
						b.StopTimer()
						require.NoError(b, bench.before())
						b.StartTimer()
					}
					require.NoError(b, bench.call())
				}
			})
		}
	}
}

func failure[T any](_ T, err error) error { return err }
