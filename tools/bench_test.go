package tools_test

import (
	"fmt"
	"testing"

	"mcp-memory/internal/dev/memtest"
	"mcp-memory/internal/dev/sample"
)

// BenchmarkCalls times whole calls over pipes, at 5,000 entries, each about another entry.
func BenchmarkCalls(b *testing.B) {
	const size = 5000
	m := memtest.NewHome(b).Open("task=shop")
	m.WriteVault("shop", sample.Facts(size))
	c := m.Serve()
	for name, call := range map[string]func(n int) args{
		"memory_recall": func(n int) args { return args{"key": fmt.Sprint("fact-", n)} },
		"memory_search": func(n int) args { return args{"query": sample.Word(uint64(100 + n%400))} },
	} {
		c.Must(name, call(0))
		b.Run(name, func(b *testing.B) {
			for n := 0; b.Loop(); n++ {
				c.Must(name, call(n%size))
			}
		})
	}
}
