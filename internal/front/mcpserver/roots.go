package mcpserver

import (
	"cmp"
	"encoding/json"
	"fmt"
	"sync"
	"time"

	"mcp-memory/internal/base/fspath"

	"github.com/mark3labs/mcp-go/mcp"
)

// rootsWait bounds how long a client's silence holds up its own requests.
const rootsWait = 2 * time.Second

// roots asks a client of the older protocol for its project's folder, when a call
// first needs it.
type roots struct {
	send func(any)
	// offered means that the client has declared the capability.
	offered bool
	asked   int
	closed  chan struct{}

	mu     sync.Mutex
	folder string
	// answered gets a signal from the client's reply. It is nil until the client is asked.
	answered chan struct{}
}

func newRoots(send func(any)) *roots { return &roots{send: send, closed: make(chan struct{})} }

// first returns the folder of the client's first root, or "".
func (r *roots) first() string {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.offered && r.answered == nil {
		answered := make(chan struct{}, 1)
		r.answered = answered
		r.asked++
		r.mu.Unlock()
		r.send(map[string]string{
			"jsonrpc": mcp.JSONRPC_VERSION, "id": fmt.Sprint("roots-", r.asked), "method": string(mcp.MethodListRoots),
		})
		select {
		case <-answered:
		case <-r.closed:
		case <-time.After(rootsWait):
		}
		r.mu.Lock()
	}
	return r.folder
}

// answer takes the client's reply, also one that comes late.
func (r *roots) answer(result []byte) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.folder = firstFolder(result)
	select {
	case r.answered <- struct{}{}:
	default: // Nobody is waiting.
	}
}

func firstFolder(result []byte) (folder string) {
	var list mcp.ListRootsResult
	_ = json.Unmarshal(result, &list) // An error in reply means no roots.
	for _, root := range list.Roots {
		folder = cmp.Or(folder, fspath.FolderOfURI(root.URI))
	}
	return folder
}

// forget makes the next call ask again.
func (r *roots) forget() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.answered = nil
}

// hangUp ends the waiting: no answer can come any more.
func (r *roots) hangUp() { close(r.closed) }
