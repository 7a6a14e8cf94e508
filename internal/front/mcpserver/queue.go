package mcpserver

import (
	"context"
	"sync"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/tidwall/gjson"
	"golang.org/x/sync/semaphore"

	"mcp-memory/internal/base/guard"
)

// A client may send this much before it reads a reply. Then its input is left unread.
const (
	queueLength = 10000
	queueBytes  = 4 * guard.MaxMessage
)

// A request is a message that is waiting or in progress.
type request struct {
	message
	// ctx ends when the client cancels it.
	ctx    context.Context
	cancel context.CancelFunc
}

// A queue holds requests in order, and finds them by their IDs.
type queue struct {
	waiting chan *request
	room    *semaphore.Weighted
	byID    sync.Map
}

func newQueue() *queue {
	return &queue{waiting: make(chan *request, queueLength), room: semaphore.NewWeighted(queueBytes)}
}

// add waits for room.
func (q *queue) add(ctx context.Context, m message) error {
	if err := q.room.Acquire(ctx, int64(len(m.line))); err != nil {
		return err
	}
	r := &request{message: m}
	r.ctx, r.cancel = context.WithCancel(ctx)
	if m.ID != nil {
		q.byID.Store(idKey(m.ID), r)
	}
	q.waiting <- r
	return nil
}

// release gives up a request's room.
func (q *queue) release(r *request) { q.room.Release(int64(len(r.line))) }

// cancel does nothing to a request that has finished.
func (q *queue) cancel(id jsontext.Value) {
	if r, ok := q.byID.Load(idKey(id)); ok {
		r.(*request).cancel()
	}
}

// finish forgets a request, and reports whether it was cancelled.
func (q *queue) finish(r *request) (cancelled bool) {
	defer r.cancel()
	q.byID.CompareAndDelete(idKey(r.ID), r)
	return r.ctx.Err() != nil
}

// idKey is the same however an ID is escaped.
func idKey(raw jsontext.Value) string {
	id := gjson.ParseBytes(raw)
	return id.Type.String() + " " + id.String()
}
