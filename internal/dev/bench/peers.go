package main

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"time"

	"mcp-memory/internal/base/text"
	"mcp-memory/internal/dev/processtest"
	"mcp-memory/internal/dev/sample"
)

type peersCommand struct {
	Program      string `arg:"" type:"existingfile" help:"Our binary."`
	Engram       string `type:"existingfile" help:"Engram's binary. It needs sqlite3 on the PATH."`
	ServerMemory string `type:"existingfile" help:"server-memory's dist/index.js."`
	Sizes        []int  `default:"500,5000,50000" help:"Numbers of entries."`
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

// comparedSize is the most entries that the peers are given.
const comparedSize = 5000

var columns = []string{starting, getting, searching, afterWrite, writing, bareWriting, pinging}

func (c *peersCommand) Run(dir scratch) error {
	all := []server{ours(c.Program)}
	if c.Engram != "" {
		all = append(all, engram(c.Engram))
	}
	if c.ServerMemory != "" {
		all = append(all, serverMemory(c.ServerMemory))
	}
	prose, err := sentences()
	if err != nil {
		return err
	}
	printHeader(slices.Concat([]string{"Median, ms", "Queries", "Entries"}, columns,
		[]string{"Memory, MB", "Answered, %"})...)
	for _, size := range c.Sizes {
		if size > comparedSize {
			all = all[:1]
		}
		for _, corpus := range []corpus{words, prose} {
			trials, err := c.interleave(dir, all, corpus, size)
			if err == nil {
				err = report(trials)
			}
			if err == nil && c.Chart != "" && size == comparedSize && corpus.exact {
				err = os.WriteFile(c.Chart, chart(trials, columns[:5]), 0o600)
			}
			if err != nil {
				return err
			}
		}
	}
	return c.withManyVaults(dir)
}

// report prints a row for each trial, and ends it.
func report(trials []*trial) error {
	for _, t := range trials {
		row := []string{t.name, t.corpus.name, text.Number(t.size)}
		for _, column := range columns {
			row = append(row, milliseconds(t.times[column]))
		}
		resident, _, err := processtest.Megabytes(t.client.Cmd.Process)
		if err := errors.Join(err, t.client.Close()); err != nil {
			return err
		}
		printRow(append(row, fmt.Sprintf("%.0f", resident), t.answered.String())...)
	}
	return nil
}

// interleave gives each server a turn in each round, so that all meet the same machine.
func (c *peersCommand) interleave(dir scratch, servers []server, asked corpus, size int) (trials []*trial, err error) {
	for _, s := range servers {
		t, err := newTrial(dir, s, asked, size)
		if err == nil {
			err = s.load(s, t.home, asked.facts(size))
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

func (c *peersCommand) withManyVaults(dir scratch) error {
	t, err := newTrial(dir, ours(c.Program), words, 50)
	for i := 0; i < manyVaults && err == nil; i++ {
		err = writeVault(t.home, fmt.Sprint("task-", i), sample.Facts(t.size))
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
	median := percentile(times, 50)
	if median >= time.Second {
		return text.Number(int(median.Milliseconds()))
	}
	return fmt.Sprintf("%.3g", median.Seconds()*1000)
}
