package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"mcp-memory/internal/dev/sample"
)

type syncCommand struct {
	Program string `arg:"" type:"existingfile" help:"Our binary."`
	Vaults  int    `default:"100" help:"Vaults of 500 entries."`
}

func (c *syncCommand) Run(dir scratch) error {
	printHeader("Place", "First sync, ms", "On a new machine", "Nothing to do", "To receive one change",
		"Bytes that it sends")
	for _, place := range []string{"folder", "remote.git"} {
		if err := c.measure(filepath.Join(string(dir), place+"-homes"), filepath.Join(string(dir), place)); err != nil {
			return err
		}
	}
	return nil
}

// measure prints the row of one place, through which two machines sync.
func (c *syncCommand) measure(dir, place string) error {
	var r runner
	first, second := filepath.Join(dir, "first"), filepath.Join(dir, "second")
	if r.err = os.MkdirAll(second, 0o700); filepath.Ext(place) == ".git" {
		r.run(inHome(dir, "git", "init", "--quiet", "--bare", place))
	}
	for task := range c.Vaults {
		r.err = errors.Join(r.err, writeVault(first, fmt.Sprint("task-", task), sample.Facts(500)))
	}
	run := func(home string, arguments ...string) time.Duration {
		_, took := r.run(inHome(home, c.Program, arguments...))
		return took
	}
	toFill, toJoin := run(first, "sync", "--to", place), run(second, "sync", "--to", place)
	// The sync after one that has changed a vault reads that vault once more.
	run(second, "sync")
	var idle []time.Duration
	for range 9 {
		idle = append(idle, run(first, "sync"))
	}
	// The write is made while sync is off, so that none runs in the background.
	run(first, "sync", "--remove")
	run(first, "remember", "new", sample.Fact(1000).Content, "--task", "task-0")
	before := sizeOf(place)
	run(first, "sync", "--to", place)
	sent := sizeOf(place) - before
	printRow(filepath.Base(place), milliseconds(toFill), milliseconds(toJoin), milliseconds(idle...),
		milliseconds(run(second, "sync")), fmt.Sprint(sent))
	return r.err
}

func sizeOf(dir string) (size int64) {
	// A file that cannot be examined counts as empty.
	_ = filepath.WalkDir(dir, func(path string, _ fs.DirEntry, _ error) error {
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
			size += info.Size()
		}
		return nil
	})
	return size
}
