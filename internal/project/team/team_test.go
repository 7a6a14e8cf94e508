package team

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/internal/base/text"
	"mcp-memory/vault"
)

func put(t *testing.T, top, name, content string) {
	require.NoError(t, os.MkdirAll(top+"/"+Folder, 0o700))
	require.NoError(t, os.WriteFile(top+"/"+Folder+"/"+name, []byte(content), 0o600))
}

func TestEveryKeyHasASafeNameOfItsOwnAndComesBack(t *testing.T) {
	keys := []string{
		"test-command", "Test-Command", "test command", "部署", "con", "nul.txt", "readme", "../up",
		`a:b*?"<>|\`, ".hidden",
		"ends.", "é", "проект", "true", "007", "a\nb", "- x: #y", strings.Repeat("长", 120), strings.Repeat("长", 119),
	}
	top, names := t.TempDir(), map[string]bool{}
	for _, key := range keys {
		name := fileName(key)
		assert.Regexp(t, `^[a-z0-9_\p{Han}][a-z0-9_.\p{Han}-]*\.md$`, name)
		assert.NotRegexp(t, `^(con|nul|readme)\.`, name)
		assert.Less(t, len(name), 120)
		names[name] = true
		_, err := Write(top, []vault.Entry{{Key: key, Content: "---\nnot: front matter\n---"}})
		require.NoError(t, err)
	}
	assert.Len(t, names, len(keys))
	assert.Subset(t, names, map[string]bool{"test-command.md": true, "部署.md": true})
	var loaded []string
	for _, e := range List(top).Read().Entries {
		loaded = append(loaded, e.Key)
		assert.Equal(t, "---\nnot: front matter\n---", e.Content)
	}
	assert.ElementsMatch(t, keys, loaded)
}

func TestAFactHasTheSameBytesInEveryTimeZone(t *testing.T) {
	page, err := os.ReadFile("../../../docs/sharing.md")
	require.NoError(t, err)
	for _, hours := range []int{-10, 0, 8, 13} {
		e := vault.Entry{
			ID: fmt.Sprint(hours), Key: "login", Content: "checkToken in src/auth.go guards every route.",
			Tags:   []string{"auth"},
			Pinned: true, UpdatedAt: time.Date(2026, 10, 14, 23, 0, 0, 0, time.UTC).UnixMilli(),
			Replaces:  []string{"old-login"},
			ExpiresAt: text.EndOfDay(time.Date(2027, 1, 31, 0, 0, 0, 0, time.FixedZone("", hours*3600))),
			Files:     []vault.File{{Path: "src/auth.go", Names: []string{"checkToken"}}},
		}
		assert.Contains(t, string(page), "```markdown\n"+string(encode(e))+"```")

		loaded, err := decode("x.md", []byte("\uFEFF"+strings.ReplaceAll(string(encode(e)), "\n", "\r\n")))
		require.NoError(t, err)
		assert.Equal(t, []any{"2026-10-14", "2027-01-31", e.Files}, []any{
			text.Day(loaded.UpdatedAt), text.Day(loaded.ExpiresAt), loaded.Files,
		})
		loaded.ExpiresAt = e.ExpiresAt
		assert.True(t, loaded.Says(e))
	}
}

func TestABadFileIsNamedAndTheRestLoad(t *testing.T) {
	top := t.TempDir()
	bad := map[string]string{
		"---\n<<<<<<< HEAD\ndate: " +
			"2026-01-01\n=======\n>>>>>>> b\n---\nx": "line 2: this is a marker of a merge conflict",
		"---\nkey: a\n---\nx": "a.md has the same key", "---\nexpires: soon\n---\nx": "expires must be a day",
		"ghp_" + strings.Repeat("Qw3r", 9): "GitHub token", "a\u202Eb": "invisible", "---\nkey: b\n---\n": "no text",
		strings.Repeat("x", maxSize+1): "64 KiB",
	}
	put(t, top, "a.md", "Plain.")
	put(t, top, "README.md", "About this folder.")
	for content, cause := range bad {
		put(t, top, "b.md", content)
		facts := List(top).Read()
		assert.Len(t, facts.Entries, 1)
		require.Len(t, facts.Problems, 1)
		assert.Regexp(t, `^\.mcp-memory/b\.md: .*`+cause, facts.Problems[0])
	}
}

func TestNoLinkIsFollowed(t *testing.T) {
	theirs, top := t.TempDir(), t.TempDir()
	put(t, theirs, "a.md", "x")
	require.NoError(t, os.Symlink("a.md", theirs+"/"+Folder+"/b.md"))
	assert.Len(t, List(theirs).Read().Entries, 1)
	require.NoError(t, os.Symlink(theirs+"/"+Folder, top+"/"+Folder))
	assert.Zero(t, List(top).Len())
	_, err := Write(top, []vault.Entry{{Key: "c", Content: "x"}})
	require.ErrorContains(t, err, "is a link")
}

func TestTheCacheSeesAnEditOfTheSameSize(t *testing.T) {
	top, cache := t.TempDir(), NewCache()
	for i, age := range []time.Duration{time.Hour, time.Minute, 0, 0} {
		put(t, top, "a.md", fmt.Sprint(i))
		at := time.Now().Add(-age).Truncate(time.Second)
		require.NoError(t, os.Chtimes(top+"/"+Folder+"/a.md", at, at))
		assert.Equal(t, fmt.Sprint(i), cache.Read(List(top)).Entries[0].Content)
	}
}

func FuzzDecode(f *testing.F) {
	f.Add("---\nkey: a: b\nfiles: [x, {path: y, names: [z]}]\ntags: a, b\n---\ntext")
	f.Fuzz(func(t *testing.T, s string) {
		e, err := decode("k.md", []byte(s))
		if err != nil {
			return
		}
		if again, err := decode("k.md", encode(e)); err == nil {
			require.Equal(t, []string{e.Key, e.Content}, []string{again.Key, again.Content})
		}
	})
}

func TestACommentIsNoPartOfAKeyAndAMisspeltFieldIsNamed(t *testing.T) {
	top := t.TempDir()
	put(t, top, "a.md", "---\nkey: no-force # agreed in May\naviod: run git push -f\nauthor: us\n---\nNever.")
	facts := List(top).Read()
	require.Len(t, facts.Entries, 1)
	assert.Equal(t, "no-force", facts.Entries[0].Key)
	assert.Equal(t, `[.mcp-memory/a.md: its field "aviod" may be meant as "avoid"]`, fmt.Sprint(facts.Problems))
}
