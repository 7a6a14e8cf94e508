package git

import (
	"os"
	"sync"

	"mcp-memory/internal/base/fspath"
	"mcp-memory/internal/storage"
)

// texts has a memo for each file that has been read. Every call of a server asks for the same few again, and
// reading them would make a recall take a fifth longer.
var texts sync.Map

// readFile is for the few files of git's own. It reads one again only when it has changed.
func readFile(file string) string {
	stamp := storage.StampOf(file)
	if known, ok := texts.Load(file); ok && stamp != "" && known.(storage.Memo[string]).Stamp == stamp {
		return known.(storage.Memo[string]).Value
	}
	content := readAfresh(file)
	if stamp != "" {
		texts.Store(file, storage.Memo[string]{Stamp: stamp, Value: content})
	}
	return content
}

// readAfresh returns "" for what cannot be read, and for a device or a pipe, which may never end.
func readAfresh(file string) string {
	if info, err := os.Stat(file); err != nil || !fspath.IsFile(info.Mode()) {
		return ""
	}
	data, _ := os.ReadFile(file)
	return string(data)
}
