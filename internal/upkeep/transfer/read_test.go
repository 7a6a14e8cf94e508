package transfer

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"mcp-memory/vault"
)

func FuzzRead(f *testing.F) {
	for _, seed := range []string{
		`{"format": "mcp-memory", "version": 1, "tasks": [{"entries": [{"key": "k", "content": "x"}]}], "notes": []}`,
		`{"sessions": [{"id": "s", "summary": "x"}], "observations": [{"title": "t", "content": "x", "created_at": ` +
			`"2026-01-01T00:00:00Z"}]}`,
		`{"type":"entity","name":"a","observations":["x"]}` + "\n" +
			`{"type":"relation","from":"b","to":"a","relationType":"r"}`,
		"one\n§\ntwo", "---\nname: a: b\n---\nx", "a\n# _b_\n```\n# c\n```\nd\n===\n",
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		content, err := Read(File{Data: data, Now: time.Unix(1, 0)})
		if err != nil {
			return
		}
		require.NotEmpty(t, content.Format)
		for _, task := range content.Tasks {
			for _, e := range task.plan(&vault.Vault{}, "").Entries {
				require.NotEmpty(t, e.Key)
			}
		}
	})
}
