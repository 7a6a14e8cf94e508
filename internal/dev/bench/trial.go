package main

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"time"

	"mcp-memory/internal/dev/processtest"
	"mcp-memory/vault"
)

// A trial is one server with one number of entries.
type trial struct {
	server
	corpus corpus
	size   int
	home   string
	client *processtest.Client
	times  map[string][]time.Duration
	// answered is the share of searches that had their answer.
	answered mean
}

func newTrial(dir scratch, s server, c corpus, size int) (*trial, error) {
	home, err := os.MkdirTemp(string(dir), "home")
	err = errors.Join(err, os.MkdirAll(filepath.Join(projectIn(home), ".git"), 0o700))
	return &trial{server: s, corpus: c, size: size, home: home, times: map[string][]time.Duration{}}, err
}

func (t *trial) timed(what string, fn func() error) error {
	started := time.Now()
	err := fn()
	t.times[what] = append(t.times[what], time.Since(started))
	return err
}

func (t *trial) restart() error {
	if t.client != nil {
		if err := t.client.Close(); err != nil {
			return err
		}
	}
	return t.timed(starting, func() (err error) {
		if t.client, err = processtest.Start(t.command(t.home), args{}); err != nil {
			return err
		}
		return t.client.Request("tools/list", args{}, new(any))
	})
}

// round reads the old entry n, and then writes a fresh one and searches for that.
func (t *trial) round(n, fresh int) error {
	call := func(what, want string) func(string, args) error {
		return func(tool string, a args) error {
			return t.timed(what, func() error { return expect(want)(t.client.Call(tool, a)) })
		}
	}
	old, written := t.corpus.fact(n), t.corpus.fact(fresh)
	// The server has been idle during the others' turns. A ping wakes it, and a second shows
	// what a call costs that does nothing.
	ping := func() error { return t.client.Request("ping", args{}, new(any)) }
	return errors.Join(
		ping(), t.timed(pinging, ping),
		call(getting, startOf(old.Content))(t.get(n, old.Key)),
		t.ask(searching, n),
		call(writing, "")(t.write(written)),
		t.ask(afterWrite, fresh))
}

func (t *trial) ask(what string, n int) error {
	query, answer := t.corpus.ask(n)
	var r processtest.Result
	err := t.timed(what, func() (err error) {
		r, err = t.client.Call(t.search(query))
		return err
	})
	t.answered.addIf(strings.Contains(r.Text(), answer))
	if t.corpus.exact {
		return expect(answer)(r, err)
	}
	return err
}

// writeBare times the least that a safe write of our vault's bytes can cost.
func (t *trial) writeBare() error {
	data, err := os.ReadFile(ourVault(t.home, vault.FolderID(projectIn(t.home))))
	if err != nil {
		return err
	}
	return t.timed(bareWriting, func() error {
		temp, err := os.CreateTemp(t.home, "bare")
		if err != nil {
			return err
		}
		_, writeErr := temp.Write(data)
		err = errors.Join(writeErr, temp.Sync(), temp.Close(), os.Rename(temp.Name(), filepath.Join(t.home, "bare")))
		folder, openErr := os.Open(t.home)
		return errors.Join(err, openErr, folder.Sync(), folder.Close())
	})
}
