// Bench takes the measurements that the docs report. Each runs in a scratch home.
//
//	go run ./internal/dev/bench --help
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/alecthomas/kong"
)

func main() {
	var commands struct {
		Search   searchCommand   `cmd:"" help:"Recall@10 and MRR@10 of search, on labelled files."`
		Recall   recallCommand   `cmd:"" help:"How often prompts get offers, rightly and wrongly, on labelled files."`
		Scenario scenarioCommand `cmd:"" help:"Look-alikes, warnings and offers, on the story of a project."`
		Hooks    hooksCommand    `cmd:"" help:"Time the hook's whole process, beside the version command."`
		Peers    peersCommand    `cmd:"" help:"Time our server and others over stdio."`
		Sessions sessionsCommand `cmd:"" help:"Time learn and search on past sessions."`
		Sync     syncCommand     `cmd:"" help:"Time sync between two machines, and weigh what one change sends."`
		Load     loadCommand     `cmd:"" help:"Put the HTTP server under load."`
	}
	parsed := kong.Parse(&commands, kong.BindTo(context.Background(), (*context.Context)(nil)))
	dir, err := os.MkdirTemp("", "mcp-memory-bench")
	parsed.FatalIfErrorf(err)
	err = parsed.Run(scratch(dir))
	os.RemoveAll(dir)
	parsed.FatalIfErrorf(err)
}

// scratch is a folder that is removed at the end.
type scratch string

// printHeader and printRow write a Markdown table.
func printHeader(cells ...string) {
	printRow(cells...)
	fmt.Println("|---|" + strings.Repeat("--:|", len(cells)-1))
}

func printRow(cells ...string) { fmt.Println("| " + strings.Join(cells, " | ") + " |") }

func percentile(times []time.Duration, p int) time.Duration {
	return slices.Sorted(slices.Values(times))[(len(times)-1)*p/100]
}

// milliseconds writes the median of some times.
func milliseconds(times ...time.Duration) string {
	if len(times) == 0 {
		return "–"
	}
	return fmt.Sprintf("%.2f", percentile(times, 50).Seconds()*1000)
}

// inHome returns a command that runs in a home folder, and gets none of the user's variables.
func inHome(home, program string, arguments ...string) *exec.Cmd {
	cmd := exec.Command(program, arguments...)
	cmd.Dir, cmd.Env = home, []string{"HOME=" + home, "PATH=" + os.Getenv("PATH")}
	return cmd
}

// A runner times commands, and keeps their failures.
type runner struct{ err error }

func (r *runner) run(cmd *exec.Cmd) (output string, took time.Duration) {
	started := time.Now()
	printed, err := cmd.CombinedOutput()
	if err != nil {
		r.err = errors.Join(r.err, fmt.Errorf("%s: %w: %s", cmd, err, printed))
	}
	return string(printed), time.Since(started)
}
