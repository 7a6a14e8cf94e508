package storage

import (
	"context"
	"math"
	"sync"

	"github.com/hashicorp/golang-lru/v2/simplelru"
)

// A Cache keeps documents in parsed form, and checks on each use that the store
// still has the same version. Its values are shared, so they must not change.
type Cache[T any] struct {
	store  Store
	decode Decoder[T]
	budget int

	mu     sync.Mutex
	values *simplelru.LRU[string, cached[T]]
	size   int
}

// A Decoder parses a document, which may not exist. It gets the value that is
// being replaced, or the zero T, so that it can reuse parts of it.
type Decoder[T any] func(name string, doc Document, previous T) (T, error)

type cached[T any] struct {
	value   T
	version Version
	size    int
}

// alwaysKept is how many documents stay whatever their size. One that filled the budget alone would otherwise be
// parsed again after every use of another.
const alwaysKept = 8

// NewCache returns a cache that drops the least recently used documents while together they are over budget bytes.
func NewCache[T any](store Store, budget int, decode Decoder[T]) *Cache[T] {
	c := &Cache[T]{store: store, decode: decode, budget: budget}
	c.values, _ = simplelru.NewLRU(math.MaxInt, func(_ string, old cached[T]) { c.size -= old.size })
	return c
}

// Load returns the current value of a document.
func (c *Cache[T]) Load(ctx context.Context, name string) (T, error) {
	have := c.get(name)
	doc, err := c.store.Read(ctx, name, have.version)
	if err == nil {
		have, err = c.refresh(name, have, doc)
	}
	return have.value, err
}

// Listed returns the value of a document that was just listed, if the listing
// shows that the cache has the current one.
func (c *Cache[T]) Listed(info Info) (T, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	have, _ := c.values.Peek(info.Name)
	return have.value, info.Stamp != "" && info.Stamp == have.version.Stamp
}

// Update is [Store.Update] for parsed values. fn returns the new value along with
// the revision that stores it.
func (c *Cache[T]) Update(ctx context.Context, name string, fn func(T) (T, Revision, error)) error {
	have := c.get(name)
	var next T
	var rev Revision
	version, err := c.store.Update(ctx, name, have.version, func(doc Document) (_ Revision, err error) {
		if have, err = c.refresh(name, have, doc); err == nil {
			next, rev, err = fn(have.value)
		}
		return rev, err
	})
	if err == nil && rev.Data != nil {
		c.put(name, cached[T]{next, version, len(rev.Data)})
	}
	return err
}

func (c *Cache[T]) refresh(name string, have cached[T], doc Document) (cached[T], error) {
	if !doc.Unchanged {
		value, err := c.decode(name, doc, have.value)
		if err != nil {
			return cached[T]{}, &DamagedError{c.store.Locate(name), err}
		}
		have = cached[T]{value: value, size: len(doc.Data)}
	} else if have.version == doc.Version {
		return have, nil
	}
	have.version = doc.Version
	c.put(name, have)
	return have, nil
}

func (c *Cache[T]) get(name string) cached[T] {
	c.mu.Lock()
	defer c.mu.Unlock()
	have, _ := c.values.Get(name)
	return have
}

func (c *Cache[T]) put(name string, value cached[T]) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.values.Remove(name)
	if value.version == (Version{}) {
		return
	}
	c.values.Add(name, value)
	for c.size += value.size; c.size > c.budget && c.values.Len() > alwaysKept; {
		c.values.RemoveOldest()
	}
}
