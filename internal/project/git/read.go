package git

import (
	"os"
	"sync"

	"mcp-memory/internal/base/fspath"
	"mcp-memory/internal/storage"
)

// texts has a memo for each file that has been read. Every call of a server asks for the same few again.
var texts sync.Map

// readFile returns "" for what is missing, and for a device or a pipe, which may never end.
func readFile(file string) string {
	if info, err := os.Stat(file); err != nil || !fspath.IsFile(info.Mode()) {
		return ""
	}
	stamp := storage.StampOf(file)
	if known, ok := texts.Load(file); ok && stamp != "" && known.(storage.Memo[string]).Stamp == stamp {
		return known.(storage.Memo[string]).Value
	}
	data, _ := os.ReadFile(file) // What cannot be read sets nothing.
	texts.Store(file, storage.Memo[string]{Stamp: stamp, Value: string(data)})
	return string(data)
}
