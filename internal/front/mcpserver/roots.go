package mcpserver

import (
	"cmp"
	"encoding/json"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/mark3labs/mcp-go/mcp"

	"mcp-memory/internal/base/fspath"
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
	// answered gets a signal from each of the client's replies, and is closed when no more can come.
	answered chan struct{}
	// isCurrent is false until the client is asked, and again once its roots have changed.
	isCurrent atomic.Bool
	folder    atomic.Value
}

func newRoots(send func(any)) *roots { return &roots{send: send, answered: make(chan struct{}, 1)} }

// first returns the folder of the client's first root, or "".
func (r *roots) first() string {
	if r.offered && !r.isCurrent.Swap(true) {
		if len(r.answered) > 0 {
			<-r.answered // It came late, for an earlier question.
		}
		r.asked++
		r.send(map[string]string{
			"jsonrpc": mcp.JSONRPC_VERSION, "id": fmt.Sprint("roots-", r.asked), "method": string(mcp.MethodListRoots),
		})
		select {
		case <-r.answered:
		case <-time.After(rootsWait):
		}
	}
	folder, _ := r.folder.Load().(string)
	return folder
}

// answer takes the client's reply, also one that comes late.
func (r *roots) answer(result []byte) {
	r.folder.Store(firstFolder(result))
	if len(r.answered) == 0 {
		r.answered <- struct{}{}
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
