package main

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"time"

	"mcp-memory/internal/harness"
)

type peersCommand struct {
	Program      string `arg:"" type:"existingfile" help:"Our binary."`
	Engram       string `type:"existingfile" help:"Engram's binary."`
	SQLite       string `name:"sqlite" default:"sqlite3" help:"The SQLite shell, which tunes Engram's database."`
	ServerMemory string `type:"existingfile" help:"server-memory's dist/index.js."`
	Rounds       int    `default:"300" help:"Calls of each kind."`
	Chart        string `type:"path" help:"Write a chart of the times at 5,000 entries to this SVG file."`
}

// The things that are timed.
const (
	starting    = "Start"
	writing     = "Write"
	bareWriting = "Bare write"
	pinging     = "Ping"
	getting     = "Get"
	searching   = "Search"
	afterWrite  = "Search after a write"
	manyVaults  = 1000
)

// A trial is one server with one number of entries.
type trial struct {
	server
	size   int
	home   string
	client *harness.Client
	times  map[string][]time.Duration
}

func (c *peersCommand) Run(dir scratch) error {
	all := []server{ours(c.Program)}
	if c.Engram != "" {
		all = append(all, engram(c.Engram, c.SQLite))
	}
	if c.ServerMemory != "" {
		all = append(all, serverMemory(c.ServerMemory))
	}
	columns := []string{starting, getting, searching, afterWrite, writing, bareWriting, pinging}
	printHeader(append(append([]string{"Median, ms", "Entries"}, columns...), "Memory, MB")...)
	for _, size := range []int{500, 5000, 50000} {
		if size > 5000 {
			all = all[:1]
		}
		trials, err := c.interleave(dir, all, size)
		if err != nil {
			return err
		}
		for _, t := range trials {
			row := []string{t.name, fmt.Sprint(size)}
			for _, column := range columns {
				row = append(row, milliseconds(t.times[column]))
			}
			resident, _, err := harness.Megabytes(t.client.Cmd.Process)
			if err := errors.Join(err, t.client.Close()); err != nil {
				return err
			}
			printRow(append(row, fmt.Sprintf("%.0f", resident))...)
		}
		if size == 5000 && c.Chart != "" {
			if err := os.WriteFile(c.Chart, chart(trials, columns[:5]), 0o600); err != nil {
				return err
			}
		}
	}
	return c.withManyVaults(dir)
}

// interleave gives each server a turn in each round, so that all meet the same machine.
func (c *peersCommand) interleave(dir scratch, servers []server, size int) (trials []*trial, err error) {
	for _, s := range servers {
		t, err := newTrial(dir, s, size)
		if err == nil {
			err = s.load(s, t.home, harness.Facts(size))
		}
		if err != nil {
			return nil, fmt.Errorf("loading %s: %w", s.name, err)
		}
		trials = append(trials, t)
	}
	picks := rand.New(rand.NewPCG(2, 2))
	for round := -startRounds; round < c.Rounds; round++ {
		n := picks.IntN(size)
		for i, t := range trials {
			if round < 0 {
				err = t.restart()
			} else if err = t.round(n, size+round); err == nil && i == 0 {
				err = t.writeBare()
			}
			if err != nil {
				return nil, fmt.Errorf("%s: %w", t.name, err)
			}
		}
	}
	return trials, nil
}

const startRounds = 21

func newTrial(dir scratch, s server, size int) (*trial, error) {
	home, err := os.MkdirTemp(string(dir), "home")
	return &trial{server: s, size: size, home: home, times: map[string][]time.Duration{}}, err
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
		if t.client, err = harness.Start(t.command(t.home), args{}); err != nil {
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
	old, written := harness.Fact(n), harness.Fact(fresh)
	// The server has been idle during the others' turns. A ping wakes it, and a second shows
	// what a call costs that does nothing.
	ping := func() error { return t.client.Request("ping", args{}, new(any)) }
	return errors.Join(
		ping(), t.timed(pinging, ping),
		call(getting, old.Content)(t.get(n)),
		call(searching, old.Content[:100])(t.search(harness.OwnWord(n))),
		call(writing, "")(t.write(written)),
		call(afterWrite, written.Content[:100])(t.search(harness.OwnWord(fresh))))
}

// writeBare times the least that a safe write of our vault's bytes can cost.
func (t *trial) writeBare() error {
	data, err := os.ReadFile(ourVault(t.home, "bench"))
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

func (c *peersCommand) withManyVaults(dir scratch) error {
	t, err := newTrial(dir, ours(c.Program), 50)
	for i := 0; i < manyVaults && err == nil; i++ {
		err = writeVault(t.home, fmt.Sprint("task-", i), harness.Facts(t.size))
	}
	for i := 0; i < startRounds && err == nil; i++ {
		list := func() error { return expect("50 entries")(t.client.Call("memory_list_tasks", args{})) }
		if err = t.restart(); err == nil {
			err = errors.Join(t.timed("first", list), t.timed("again", list))
		}
	}
	if err != nil {
		return err
	}
	fmt.Printf("\nWith %d vaults of %d entries: start %s ms; memory_list_tasks %s ms at first, then %s ms.\n",
		manyVaults, t.size, milliseconds(t.times[starting]), milliseconds(t.times["first"]),
		milliseconds(t.times["again"]))
	return t.client.Close()
}

func milliseconds(times []time.Duration) string {
	if len(times) == 0 {
		return "–"
	}
	return fmt.Sprintf("%.3g", percentile(times, 50).Seconds()*1000)
}
