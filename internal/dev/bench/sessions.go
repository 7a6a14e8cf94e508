package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"mcp-memory/internal/hosts/transcript"
)

type sessionsCommand struct {
	Program  string `arg:"" type:"existingfile" help:"Our binary."`
	Sessions string `arg:"" type:"existingdir" help:"A folder with Claude Code's sessions of one project that exists."`
	Deja     string `type:"existingfile" help:"The binary of deja-vu."`
}

func (c *sessionsCommand) Run(ctx context.Context, dir scratch) error {
	home := string(dir)
	if err := os.CopyFS(filepath.Join(home, ".claude", "projects", "project"), os.DirFS(c.Sessions)); err != nil {
		return err
	}
	sessions := transcript.ClaudeCode{}.List(ctx, home, "")
	if len(sessions) == 0 {
		return errors.New("the folder has no session")
	}
	const query = "lint timeout"
	latest := slices.MaxFunc(sessions, func(a, b transcript.Session) int { return a.Started.Compare(b.Started) })
	commands := [][]string{
		{c.Program, "learn"}, {c.Program, "rules", "replay", "edit *.go without run make lint", "run git push --force"},
		{c.Program, "search", "--sessions", query},
	}
	if c.Deja != "" {
		commands = append(commands, []string{c.Deja, "index", "--rebuild"}, []string{c.Deja, query})
	}
	return timeInTurns(home, latest.Folder, commands)
}

// timeInTurns needs GNU time, which tells a process's peak memory.
func timeInTurns(home, project string, commands [][]string) error {
	const rounds = 3
	times, peaks := make([][]time.Duration, len(commands)), make([]int, len(commands))
	r, report := runner{}, filepath.Join(home, "peak")
	for range rounds {
		for i, command := range commands {
			cmd := inHome(home, "time", append([]string{"-f", "%M", "-o", report}, command...)...)
			cmd.Dir = project
			_, took := r.run(cmd)
			kilobytes, _ := os.ReadFile(report) // The next step fails too, then.
			peak, err := strconv.Atoi(strings.TrimSpace(string(kilobytes)))
			if err := errors.Join(r.err, err); err != nil {
				return err
			}
			times[i], peaks[i] = append(times[i], took), max(peaks[i], peak>>10)
		}
	}
	printHeader("Command", "Median, ms", "Peak memory, MB")
	for i, command := range commands {
		printRow(filepath.Base(command[0])+" "+strings.Join(command[1:], " "), milliseconds(times[i]...),
			fmt.Sprint(peaks[i]))
	}
	return nil
}
