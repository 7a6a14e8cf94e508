package web

import (
	"bytes"
	"os"
	"sync"

	"mcp-memory/internal/app"
)

// An Opener reads the settings afresh, and opens the memory that they name. It closes the one before.
type Opener func() (*app.App, error)

// A currentAPI follows the settings file. A hook reads that at each event, so the page would otherwise show a block
// that no model gets.
type currentAPI struct {
	open Opener
	// mu is held for reading by each call, so that no memory is closed under one.
	mu  sync.RWMutex
	api api
	// settingsFile is the content with which api's memory was opened.
	settingsFile []byte
}

func (c *currentAPI) isStale() bool {
	c.mu.RLock()
	defer c.mu.RUnlock()
	return !bytes.Equal(readSettings(c.api.memory), c.settingsFile)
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
	c.api, c.settingsFile = newAPI(memory, c.api.caller), settingsFile
	return nil
}

func readSettings(memory *app.App) []byte {
	data, _ := os.ReadFile(memory.Settings().File()) // Opening reports a file that cannot be read.
	return data
}
