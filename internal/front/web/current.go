package web

import (
	"bytes"
	"context"
	"os"
	"sync"

	"mcp-memory/internal/app"
	"mcp-memory/internal/project/scope"
)

// An Opener reads the settings afresh, and opens the memory that they name.
type Opener func() (*app.App, error)

// A currentAPI follows the settings file. A hook reads that at each event, so the page would otherwise show a block
// that no model gets.
type currentAPI struct {
	open   Opener
	caller scope.Caller
	// first is the memory that the page started with, which is its opener's to close.
	first *app.App

	// mu is held for reading by each call, so that no memory is closed under one.
	mu  sync.RWMutex
	api api
	// settingsFile is the content with which api's memory was opened.
	settingsFile []byte
}

func (c *currentAPI) call(ctx context.Context, fn call, r request) (fields, error) {
	c.mu.RLock()
	isStale := !bytes.Equal(readSettings(c.api.memory), c.settingsFile)
	c.mu.RUnlock()
	if isStale {
		if err := c.reopen(); err != nil {
			return nil, err
		}
	}
	c.mu.RLock()
	defer c.mu.RUnlock()
	r.caller = c.api.callerOf(ctx, r)
	return fn(c.api, ctx, r)
}

func (c *currentAPI) reopen() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	// The file is read first, so that a change during the opening still counts as new.
	settingsFile := readSettings(c.api.memory)
	memory, err := c.open()
	if err != nil {
		return err
	}
	c.closeOwn()
	c.api, c.settingsFile = newAPI(memory, c.caller), settingsFile
	return nil
}

func (c *currentAPI) close() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.closeOwn()
}

func (c *currentAPI) closeOwn() {
	if c.api.memory != c.first {
		c.api.memory.Close()
	}
}

func readSettings(memory *app.App) []byte {
	data, _ := os.ReadFile(memory.Settings().File()) // Opening reports a file that cannot be read.
	return data
}
