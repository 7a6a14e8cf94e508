package transfer

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func FuzzRead(f *testing.F) {
	for _, seed := range []string{
		`{"format": "mcp-memory", "version": 1, "tasks": [{"entries": [{"key": "k", "content": "x"}]}], "notes": []}`,
		`{"sessions": [{"id": "s", "summary": "x"}], "observations": [{"title": "t", "content": "x", "created_at": ` +
			`"2026-01-01T00:00:00Z"}]}`,
		`{"type":"entity","name":"a","observations":["x"]}` + "\n" +
			`{"type":"relation","from":"b","to":"a","relationType":"r"}`,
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

func TestOnlyTheNotesFormGoesToTheNotes(t *testing.T) {
	for _, f := range []struct{ name, data string }{
		{"MEMORY.md", "- [Deploys](deploys.md) how we ship\n"}, {"MEMORY.md", "# Project\nUses pnpm."},
		{"MEMORY.md", "One.\r\n\r\nTwo."},
		{"deploys.md", "see §3"}, {"user-stories.md", "As a user, I log in."}, {"MEMORY-old.md", "Plain."},
	} {
		_, err := Read(File{Name: f.name, Data: []byte(f.data)})
		require.ErrorContains(t, err, "neither JSON nor notes", f)
	}
	for name, data := range map[string]string{
		"USER.md": "Likes tea,\r\nand short answers.\r\n", "x.txt": "one\r\n § \r\ntwo",
	} {
		content, err := Read(File{Name: name, Data: []byte(data)})
		require.NoError(t, err, name)
		require.Len(t, content.Notes, 1)
		_, err = Read(File{Name: name, Data: []byte(data), ForTask: true})
		require.ErrorContains(t, err, "show in every task")
	}
}

func TestARepeatedTitleCostsTheSameEachTime(t *testing.T) {
	taken := keys{}
	for range 10_000 {
		taken.next("Fix")
	}
	require.Equal(t, "Fix (10001)", taken.next("Fix"))
	require.Less(t, testing.AllocsPerRun(10, func() { taken.next("Fix") }), 20.0)
}
