package transfer

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func FuzzRead(f *testing.F) {
	for _, seed := range []string{
		`{"format": "mcp-memory", "version": 1, "tasks": [{"entries": [{"key": "k", "content": "x"}]}], "notes": []}`,
		`{"sessions": [{"id": "s", "summary": "x"}], "observations": [{"title": "t", "content": "x", "created_at": "2026-01-01T00:00:00Z"}]}`,
		`{"type":"entity","name":"a","observations":["x"]}` + "\n" + `{"type":"relation","from":"b","to":"a","relationType":"r"}`,
		"one\n§\ntwo",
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
			for _, e := range task.Entries {
				require.NotEmpty(t, e.Key)
			}
		}
	})
}
