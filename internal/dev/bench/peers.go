package main

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"mcp-memory/internal/base/text"
	"mcp-memory/internal/dev/processtest"
)

type peersCommand struct {
	Program      string `arg:"" type:"existingfile" help:"Our binary."`
	Engram       string `type:"existingfile" help:"Engram's binary. It needs sqlite3 on the PATH."`
	ServerMemory string `type:"existingfile" help:"server-memory's dist/index.js."`
	Sizes        []int  `default:"500,5000" help:"Numbers of entries."`
	Rounds       int    `default:"300" help:"Calls of each kind."`
}

// The things that are timed.
const (
	starting    = "Start"
	getting     = "Get"
	searching   = "Search"
	writing     = "Write"
	bareWriting = "Bare write"
)

var columns = []string{starting, getting, searching, writing, bareWriting}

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
		for _, corpus := range []corpus{words, prose} {
			if err := c.compare(dir, all, corpus, size); err != nil {
				return err
			}
		}
	}
	return nil
}

// compare prints a row for each server. Each has a turn in each round, so that all meet the same machine.
func (c *peersCommand) compare(dir scratch, servers []server, asked corpus, size int) (err error) {
	const startRounds = 21
	trials := make([]*trial, len(servers))
	for i, s := range servers {
		if trials[i], err = newTrial(dir, s, asked, size); err != nil {
			return fmt.Errorf("loading %s: %w", s.name, err)
		}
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
				return fmt.Errorf("%s: %w", t.name, err)
			}
		}
	}
	for _, t := range trials {
		row := []string{t.name, asked.name, text.Number(size)}
		for _, column := range columns {
			row = append(row, milliseconds(t.times[column]...))
		}
		resident, _, failure := processtest.Megabytes(t.client.Cmd.Process)
		err = errors.Join(err, failure, t.client.Close())
		printRow(append(row, fmt.Sprintf("%.0f", resident), t.answered.String())...)
	}
	return err
}
