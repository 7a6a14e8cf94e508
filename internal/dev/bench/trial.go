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

// A trial is one server with its entries.
type trial struct {
	server
	corpus corpus
	home   string
	client *processtest.Client
	times  map[string][]time.Duration
	// answered is the share of searches that had their answer.
	answered mean
}

func newTrial(dir scratch, s server, c corpus, size int) (*trial, error) {
	home, err := os.MkdirTemp(string(dir), "home")
	err = errors.Join(err, os.MkdirAll(filepath.Join(projectIn(home), ".git"), 0o700), s.load(s, home, c.facts(size)))
	return &trial{server: s, corpus: c, home: home, times: map[string][]time.Duration{}}, err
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
		if t.client, err = t.start(t.home); err != nil {
			return err
		}
		return t.client.Request("tools/list", args{}, new(any))
	})
}

// round reads and searches for the old entry n, and then writes a fresh one.
func (t *trial) round(n, fresh int) (err error) {
	var last processtest.Result
	call := func(what, want string) func(string, args) error {
		return func(tool string, a args) error {
			return t.timed(what, func() (err error) {
				last, err = t.client.Call(tool, a)
				return expect(want)(last, err)
			})
		}
	}
	old := t.corpus.fact(n)
	query, answer := t.corpus.ask(n)
	// The server has been idle during the others' turns, and a ping wakes it.
	err = errors.Join(t.client.Request("ping", args{}, new(any)),
		call(getting, startOf(old.Content))(t.get(n, old.Key)), call(searching, "")(t.search(query)))
	if t.answered.addIf(strings.Contains(last.Text(), answer)); t.corpus.exact {
		err = expect(answer)(last, err)
	}
	return errors.Join(err, call(writing, "")(t.write(t.corpus.fact(fresh))))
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
