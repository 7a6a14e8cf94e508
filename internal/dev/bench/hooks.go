package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/go-json-experiment/json"

	"mcp-memory/internal/dev/sample"
	"mcp-memory/internal/project/team"
	"mcp-memory/vault"
)

type hooksCommand struct {
	Program string `arg:"" type:"existingfile" help:"Our binary."`
	Most    int    `default:"5000" help:"Leave out the vaults that are larger."`
	Rounds  int    `default:"60" help:"Runs of each event."`
}

// A hookTrial is an event about the nth entry, and whether it must get an answer.
type hookTrial struct {
	name    string
	answers bool
	event   func(n int, project string) args
}

var megabytes = strings.Repeat("compiling one more of the project's many modules\n", 2<<20/49)

var hookTrials = []hookTrial{
	{"Start", true, func(int, string) args { return args{"hook_event_name": "SessionStart"} }},
	{"Prompt", true, func(n int, _ string) args { return promptEvent("what is " + sample.Fact(n).Content[:60]) }},
	{"File", true, func(n int, project string) args {
		path := filepath.Join(project, "src", sample.OwnWord(n)+".go")
		return args{"hook_event_name": "PostToolUse", "tool_name": "Edit", "tool_input": args{"file_path": path}}
	}},
	{"Failure", true, func(n int, _ string) args { return failureEvent("Error: " + hookFact(n).Content) }},
	{"Failure, 2 MB", true, func(n int, _ string) args {
		return failureEvent(megabytes + "Error: " + hookFact(n).Content)
	}},
	{"Before a command", false, func(int, string) args { return actionEvent("cd api && go test ./... 2>&1 | tail") }},
	{"End of a turn", false, func(int, string) args { return args{"hook_event_name": "Stop"} }},
	{"Hold", true, func(int, string) args { return actionEvent("git push --" + sample.OwnWord(0)) }},
}

func actionEvent(command string) args {
	return args{"hook_event_name": "PreToolUse", "tool_name": "Bash", "tool_input": args{"command": command}}
}

// hookFact gives one entry in a hundred some patterns.
func hookFact(n int) vault.Entry {
	e := sample.Fact(n)
	if n%100 == 0 {
		e.Avoid = []string{"run git push --" + sample.OwnWord(n), "edit " + sample.OwnWord(n) + "/** without run make"}
	}
	e.Content = e.Content[:180] + " src/" + sample.OwnWord(n) + ".go"
	return e
}

type hookLoad struct {
	name   string
	size   int
	shared bool
	// others are the further tasks of the same size that it reads.
	others []string
}

func (c *hooksCommand) Run(dir scratch) error {
	header := []string{"Entries", "`version`, ms"}
	for _, trial := range hookTrials {
		header = append(header, trial.name)
	}
	printHeader(header...)
	for i, load := range []hookLoad{
		{"500", 500, false, nil}, {"3 layers of 500", 500, false, []string{"backend", vault.Everywhere}},
		{"5,000", 5000, false, nil}, {"1,000 shared", 1000, true, nil},
	} {
		if load.size > c.Most {
			continue
		}
		if err := c.measure(filepath.Join(string(dir), fmt.Sprint(i)), load); err != nil {
			return err
		}
	}
	return nil
}

// fill stores the entries in a home folder and its project.
func (l hookLoad) fill(home string) (err error) {
	err = os.MkdirAll(filepath.Join(projectIn(home), ".git"), 0o700)
	for i, task := range append([]string{vault.FolderID(projectIn(home))}, l.others...) {
		facts := make([]vault.Entry, l.size)
		for n := range facts {
			facts[n] = hookFact(i*l.size + n)
		}
		if l.shared {
			_, failure := team.Write(projectIn(home), facts)
			return errors.Join(err, failure)
		}
		err = errors.Join(err, writeVault(home, vault.NameOf(task, ""), facts))
	}
	return err
}

// measure prints a load's row. Each event has a turn in each round, in a session of its own.
func (c *hooksCommand) measure(home string, load hookLoad) error {
	r, project := runner{load.fill(home)}, projectIn(home)
	if r.run(inHome(home, c.Program, "trust", "--cwd", project)); load.others != nil {
		r.run(inHome(home, c.Program, "link", "--reads", load.others[0], "--cwd", project))
	}
	bare, times := make([]time.Duration, c.Rounds), make([][]time.Duration, len(hookTrials))
	for round := range c.Rounds {
		_, bare[round] = r.run(inHome(home, c.Program, "version"))
		for i, trial := range hookTrials {
			event, hook := trial.event(round*load.size/c.Rounds, project), inHome(home, c.Program, "hook")
			event["session_id"], event["cwd"] = fmt.Sprint(trial.name, round), project
			stdin, _ := json.Marshal(event) // It has only strings.
			hook.Stdin = bytes.NewReader(stdin)
			answer, took := r.run(hook)
			if times[i] = append(times[i], took); r.err != nil || strings.HasPrefix(answer, "{") != trial.answers {
				return errors.Join(r.err, fmt.Errorf("%s got the wrong answer in round %d", trial.name, round))
			}
		}
	}
	row := []string{load.name, milliseconds(bare...)}
	for _, took := range times {
		row = append(row, fmt.Sprintf("%.2f×", percentile(took, 50).Seconds()/percentile(bare, 50).Seconds()))
	}
	printRow(row...)
	return nil
}

func promptEvent(prompt string) args {
	return args{"hook_event_name": "UserPromptSubmit", "prompt": prompt}
}

func failureEvent(output string) args {
	return args{
		"hook_event_name": "PostToolUseFailure", "tool_name": "Bash", "tool_input": args{"command": "make"},
		"error": "Exit code 1\n" + output,
	}
}
