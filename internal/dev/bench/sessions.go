package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/go-json-experiment/json"

	"mcp-memory/internal/hosts/transcript"
)

type sessionsCommand struct {
	Program  string `arg:"" type:"existingfile" help:"Our binary."`
	Sessions string `arg:"" type:"existingdir" help:"A folder with Claude Code's sessions of one project that exists."`
	Deja     string `type:"existingfile" help:"The binary of deja-vu."`
	Query    string `default:"lint timeout" help:"What to search for."`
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
	slices.SortFunc(sessions, func(a, b transcript.Session) int { return a.Started.Compare(b.Started) })
	commands := [][]string{{c.Program, "learn"}, {c.Program, "search", "--sessions", c.Query}}
	if c.Deja != "" {
		commands = append(commands, []string{c.Deja, "index", "--rebuild"}, []string{c.Deja, c.Query})
	}
	if err := timeInTurns(home, sessions[len(sessions)-1].Folder, commands); err != nil {
		return err
	}
	return c.replay(ctx, home, sessions)
}

// timeInTurns needs GNU time, which tells a process's peak memory.
func timeInTurns(home, project string, commands [][]string) error {
	const rounds = 3
	times, peaks := make([][]time.Duration, len(commands)), make([]int, len(commands))
	report := filepath.Join(home, "peak")
	for range rounds {
		for i, command := range commands {
			cmd, started := exec.Command("time", append([]string{"-f", "%M", "-o", report}, command...)...), time.Now()
			cmd.Dir, cmd.Env = project, []string{"HOME=" + home}
			if output, err := cmd.CombinedOutput(); err != nil {
				return fmt.Errorf("%s: %w: %s", command, err, output)
			}
			times[i] = append(times[i], time.Since(started))
			kilobytes, _ := os.ReadFile(report) // The next step fails too, then.
			peak, err := strconv.Atoi(strings.TrimSpace(string(kilobytes)))
			if peaks[i] = max(peaks[i], peak>>10); err != nil {
				return err
			}
		}
	}
	printHeader("Command", "Median, ms", "Peak memory, MB")
	for i, command := range commands {
		printRow(filepath.Base(command[0])+" "+strings.Join(command[1:], " "), milliseconds(times[i]),
			fmt.Sprint(peaks[i]))
	}
	return nil
}

// replay sends each prompt and failure through the hook, at its own session's turn, and counts the nudges.
func (c *sessionsCommand) replay(ctx context.Context, home string, sessions []transcript.Session) (err error) {
	events, nudges := map[transcript.Kind]int{}, map[transcript.Kind]int{}
	for _, s := range sessions {
		_, readErr := transcript.ClaudeCode{}.Read(ctx, s, func(turn transcript.Turn) {
			event := promptEvent(turn.Text)
			if turn.Outcome == transcript.Failed {
				event = failureEvent(turn.Text, turn.Output)
			} else if turn.Kind != transcript.Said {
				return
			}
			event["session_id"], event["cwd"] = s.ID, s.Folder
			stdin, _ := json.Marshal(event) // Text that is no UTF-8 then gets no answer.
			cmd := exec.Command(c.Program, "hook")
			cmd.Stdin, cmd.Env = bytes.NewReader(stdin), []string{"HOME=" + home}
			reply, failure := cmd.Output()
			if events[turn.Kind]++; len(reply) > 0 {
				nudges[turn.Kind]++
			}
			err = errors.Join(err, failure)
		})
		err = errors.Join(err, readErr)
	}
	fmt.Printf("\nIn %d sessions, %d of %d prompts and %d of %d failures get a nudge.\n", len(sessions),
		nudges[transcript.Said], events[transcript.Said], nudges[transcript.Ran], events[transcript.Ran])
	return err
}
