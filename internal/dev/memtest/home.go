// Package memtest gives tests a scratch home folder, the service on it, and a client of its server.
package memtest

import (
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"mcp-memory/internal/dev/processtest"
	"mcp-memory/vault"
)

// Args are the arguments of a call, or any other JSON object.
type Args = processtest.Args

// Token is a made-up GitHub token.
var Token = "ghp_" + strings.Repeat("Qw3r", 9)

// MemoryFile and UserFile are the notes' places in a home folder.
const (
	MemoryFile = ".dsh/memories/MEMORY.md"
	UserFile   = ".dsh/memories/USER.md"
)

// VaultFile returns a vault's place in a home folder.
func VaultFile(task string) string { return ".dsh/storages/task-memory/" + task + ".json" }

// HistoryFile returns the place of a list of changes in a home folder.
func HistoryFile(list string) string { return ".dsh/storages/mcp-memory/history/" + list + ".jsonl" }

// A Home is a scratch home folder. Its methods take paths inside it.
type Home struct {
	testing.TB
	Root string
}

// NewHome returns an empty one.
func NewHome(t testing.TB) Home {
	root, err := filepath.EvalSymlinks(t.TempDir())
	require.NoError(t, err)
	// A child of a browser or a host may still write for a moment, which would fail the test as its folder is removed.
	t.Cleanup(func() {
		for tries := 0; tries < 100 && os.RemoveAll(root) != nil; tries++ {
			time.Sleep(50 * time.Millisecond)
		}
	})
	return Home{t, root}
}

// Path returns the absolute path.
func (h Home) Path(inHome string) string { return filepath.Join(h.Root, inHome) }

// Write makes a file, and its folder.
func (h Home) Write(inHome, content string) {
	require.NoError(h, os.MkdirAll(filepath.Dir(h.Path(inHome)), 0o700))
	require.NoError(h, os.WriteFile(h.Path(inHome), []byte(content), 0o600))
}

// WriteVault makes a task's vault.
func (h Home) WriteVault(task string, entries []vault.Entry) {
	h.Write(VaultFile(task), Encode(h.TB, Args{"entries": entries}))
}

// Read returns a file's content.
func (h Home) Read(inHome string) string {
	data, err := os.ReadFile(h.Path(inHome))
	require.NoError(h, err)
	return string(data)
}

// Files returns the content of every file.
func (h Home) Files() map[string]string {
	all := map[string]string{}
	require.NoError(h, fs.WalkDir(os.DirFS(h.Root), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			all[path] = h.Read(path)
		}
		return err
	}))
	return all
}

// Encode returns a value as JSON.
func Encode(t testing.TB, v any) string {
	data, err := json.Marshal(v)
	require.NoError(t, err)
	return string(data)
}

// Decode reads JSON into v.
func Decode(t testing.TB, text string, v any) {
	t.Helper()
	require.NoError(t, json.Unmarshal([]byte(text), v), text)
}
