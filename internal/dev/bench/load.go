package main

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os/exec"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"mcp-memory/internal/dev/processtest"
	"mcp-memory/internal/dev/sample"
)

type loadCommand struct {
	Program string `arg:"" type:"existingfile" help:"Our binary."`
	Store   string `placeholder:"URL" help:"A scratch PostgreSQL database. Default: files."`
	Clients int    `default:"200"`
	Vaults  int    `default:"1000"`
	Entries int    `default:"100" help:"Entries in each vault at the start."`
	Rounds  int    `default:"25" help:"Each client's rounds of one write, two gets and a search."`
}

// maxMegabytes is the bound on the server's memory.
const maxMegabytes = 200

// Run fails on any error, wrong answer or lost write, and on too much memory.
func (c *loadCommand) Run(ctx context.Context, home scratch) error {
	program := func(a ...string) *exec.Cmd { return inHome(string(home), c.Program, append(a, "--store="+c.Store)...) }
	// A database may hold earlier runs.
	run := strings.ToLower(rand.Text()[:6])
	task := func(n int) string { return fmt.Sprint(run, "-", n%c.Vaults) }
	if err := c.fill(program, task); err != nil {
		return err
	}
	token, err := program("token", "add", run).Output()
	if err != nil {
		return err
	}
	server := program("serve", "--http", "127.0.0.1:0", "--rate-limit", "1000000")
	url, err := processtest.StartListening(server, io.Discard)
	if err != nil {
		return err
	}
	defer server.Wait()         //nolint:errcheck // It has been killed.
	defer server.Process.Kill() //nolint:errcheck // It may have died already.
	http.DefaultClient.Transport = &http.Transport{MaxIdleConnsPerHost: c.Clients}
	bearer := "Bearer " + strings.TrimSpace(string(token))
	remote := processtest.Remote{URL: url, Header: http.Header{"Authorization": {bearer}}}

	times, started := make([][]time.Duration, c.Clients), time.Now()
	err = c.everyRound(func(client, n int) error {
		call := func(want, tool string, a args) error {
			a["taskId"] = task(n * 7)
			defer func(sent time.Time) { times[client] = append(times[client], time.Since(sent)) }(time.Now())
			return expect(want)(remote.Call(ctx, tool, a))
		}
		old, fresh := sample.Fact(n%c.Entries), sample.Fact(c.Entries+n)
		return errors.Join(
			call("Remembered", "memory_remember", args{"key": fresh.Key, "content": fresh.Content}),
			call(fresh.Content, "memory_recall", args{"key": fresh.Key}),
			call(old.Content, "memory_recall", args{"key": old.Key}),
			call(old.Content, "memory_search", args{"query": sample.OwnWord(n % c.Entries)}))
	})
	took, all := time.Since(started), slices.Concat(times...)
	lost := c.everyRound(func(_, n int) error {
		fact := sample.Fact(c.Entries + n)
		return expect(fact.Content)(remote.Call(ctx, "memory_recall", args{"key": fact.Key, "taskId": task(n * 7)}))
	})
	_, peak, memoryErr := processtest.Megabytes(server.Process)
	if err := errors.Join(err, lost, memoryErr); err != nil {
		return err
	}
	fmt.Printf("%d calls, no error, no lost write: %.0f calls/s, median %v, 99th percentile %v, peak memory %.0f MB\n",
		len(all), float64(len(all))/took.Seconds(), percentile(all, 50).Round(time.Millisecond),
		percentile(all, 99).Round(time.Millisecond), peak)
	if peak > maxMegabytes {
		return fmt.Errorf("the server took more than %d MB", maxMegabytes)
	}
	return nil
}

// everyRound runs all clients at once. Each round of each client has a number of its own.
func (c *loadCommand) everyRound(fn func(client, n int) error) error {
	var clients errgroup.Group
	for client := range c.Clients {
		clients.Go(func() (err error) {
			for round := 0; round < c.Rounds && err == nil; round++ {
				err = fn(client, client*c.Rounds+round)
			}
			return err
		})
	}
	return clients.Wait()
}

// fill imports the vaults, a hundred at a time to stay within the limit of a file.
func (c *loadCommand) fill(program func(...string) *exec.Cmd, task func(int) string) error {
	var tasks []args
	facts := sample.Facts(c.Entries)
	for n := range c.Vaults {
		tasks = append(tasks, args{"taskId": task(n), "entries": facts})
	}
	var r runner
	for some := range slices.Chunk(tasks, 100) {
		export, err := json.Marshal(args{"format": "mcp-memory", "version": 1, "all": true, "tasks": some})
		cmd := program("import", "-")
		cmd.Stdin, r.err = bytes.NewReader(export), errors.Join(r.err, err)
		r.run(cmd)
	}
	return r.err
}
