package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json"

	"mcp-memory/internal/dev/sample"
	"mcp-memory/internal/project/team"
	"mcp-memory/vault"
)

type hooksCommand struct {
	Program string `arg:"" type:"existingfile" help:"Our binary."`
	Most    int    `default:"50000" help:"Leave out the vaults that are larger."`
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
	{"Subagent", true, func(int, string) args { return args{"hook_event_name": "SubagentStart", "agent_id": "a"} }},
	{"Prompt", true, func(n int, _ string) args { return promptEvent("what is " + sample.Fact(n).Content[:60]) }},
	{"File", true, func(n int, project string) args {
		path := filepath.Join(project, "src", sample.OwnWord(n)+".go")
		return args{"hook_event_name": "PostToolUse", "tool_name": "Edit", "tool_input": args{"file_path": path}}
	}},
	{"Failure", true, func(n int, _ string) args { return failureEvent("Error: " + hookFact(n).Content) }},
	{"Failure, 2 MB", true, func(n int, _ string) args {
		return failureEvent(megabytes + "Error: " + hookFact(n).Content)
	}},
	{"Success, 2 MB", false, func(int, string) args {
		return args{"hook_event_name": "PostToolUse", "tool_name": "Bash", "tool_response": args{"stdout": megabytes}}
	}},
	{"Before a command", false, func(int, string) args { return actionEvent("cd api && go test ./... 2>&1 | tail") }},
	{"End of a turn", false, func(int, string) args { return args{"hook_event_name": "Stop"} }},
	{"Hold", true, func(int, string) args { return actionEvent("git push --" + sample.OwnWord(0)) }},
	{"Small talk", false, func(int, string) args { return promptEvent("thanks, go on") }},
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
	printHeader(append(header, "`review`, ms")...)
	loads := []hookLoad{
		{"500", 500, false, nil}, {"3 layers of 500", 500, false, []string{"backend", vault.Everywhere}},
		{"5,000", 5000, false, nil}, {"50,000", 50000, false, nil}, {"1,000 shared", 1000, true, nil},
	}
	for i, load := range slices.DeleteFunc(loads, func(l hookLoad) bool { return l.size > c.Most }) {
		times, err := c.measure(filepath.Join(string(dir), fmt.Sprint(i)), load)
		if err != nil {
			return err
		}
		row := []string{load.name, milliseconds(times["version"])}
		for _, trial := range hookTrials {
			ratio := percentile(times[trial.name], 50).Seconds() / percentile(times["version"], 50).Seconds()
			row = append(row, fmt.Sprintf("%.2f×", ratio))
		}
		printRow(append(row, milliseconds(times["review"]))...)
	}
	return nil
}

// measure gives each event a turn in each round, in a session of its own.
func (c *hooksCommand) measure(home string, load hookLoad) (map[string][]time.Duration, error) {
	project, facts := filepath.Join(home, "project"), make([]vault.Entry, load.size)
	for n := range facts {
		facts[n] = hookFact(n)
	}
	err := os.MkdirAll(filepath.Join(project, ".git"), 0o700)
	if load.shared {
		_, failure := team.Write(project, facts)
		err = errors.Join(err, failure)
	} else {
		err = errors.Join(err, writeVault(home, vault.FolderID(project), facts))
	}
	for i, task := range load.others {
		for n := range facts {
			facts[n] = hookFact((i+1)*load.size + n)
		}
		err = errors.Join(err, writeVault(home, vault.NameOf(task, ""), facts))
	}
	times := map[string][]time.Duration{}
	run := func(name string, stdin []byte, arguments ...string) (stdout []byte) {
		cmd, started := exec.Command(c.Program, arguments...), time.Now()
		cmd.Stdin, cmd.Env = bytes.NewReader(stdin), []string{"HOME=" + home}
		stdout, failure := cmd.Output()
		times[name], err = append(times[name], time.Since(started)), errors.Join(err, failure)
		return stdout
	}
	run("trust", nil, "trust", "--cwd", project)
	if load.others != nil {
		run("link", nil, "link", "--reads", load.others[0], "--cwd", project)
	}
	for round := 0; round < c.Rounds && err == nil; round++ {
		run("version", nil, "version")
		if round < 5 {
			run("review", nil, "review", "--cwd", project)
		}
		for _, trial := range hookTrials {
			event := trial.event(round*load.size/c.Rounds, project)
			event["session_id"], event["cwd"] = fmt.Sprint(trial.name, round), project
			stdin, _ := json.Marshal(event) // It has only strings.
			if answered := len(run(trial.name, stdin, "hook")) > 0; answered != trial.answers {
				err = errors.Join(err, fmt.Errorf("%s got the wrong answer in round %d", trial.name, round))
			}
		}
	}
	return times, err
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
