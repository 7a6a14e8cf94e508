//go:build e2e

package e2e

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"mcp-memory/internal/dev/memtest"

	"github.com/stretchr/testify/require"
)

// The scripted model tells its conversations apart by these words in their prompts.
const mainJob, subJob = "JOB7MAIN", "JOB7SUB"

// summary has the marks that each host looks for in one.
const summary = "<summary><state_snapshot>\n## Objective\nGo on with " + mainJob + ".</state_snapshot></summary>"

// A step answers one request, whose text it gets.
type step func(request string) turn

func calling(name string, a args) step {
	return func(string) turn { return turn{calls: []toolCall{{name, a}}} }
}

// after runs fn when the host has asked for a step, and before it gets that.
func after(fn func(), s step) step {
	return func(request string) turn {
		fn()
		return s(request)
	}
}

// A conversation is the steps that remain, and the text of each request so far.
type conversation struct {
	steps    []step
	requests []string
	// last is the latest answer, and missed counts the calls of tools that the host did not know.
	last   turn
	missed int
}

// An agentHost is how one real host is run against a scripted model.
type agentHost struct {
	name string
	// version tells two rows of one host apart.
	version string
	dialect dialect
	// configure points the host at the model, and returns the variables that it needs.
	configure func(m machine, url string) []string
	// command takes the prompt next, and resume goes on with the last session.
	command, resume []string
	// memoryTool comes before a tool's name, unless the model calls it inScript.
	memoryTool string
	inScript   func(tool, arguments string) step
	// setupFlags follow the host's name in our setup command.
	setupFlags []string
	read       func(path string) step
	write      func(path string) step
	shell      func(command string) step
	delegate   func(prompt string) []step
	// summarise matches a request for a summary that has tools all the same.
	summarise string
	// printsLines means that it shows the user a hook's line also when it runs without a terminal.
	printsLines bool
}

// A hosted agent is a host on a machine.
type hosted struct {
	machine
	agentHost
	model *model
}

type model struct {
	agentHost
	mu        sync.Mutex
	main, sub conversation
	// printed is what the host's last run has shown its user.
	printed string
}

func (m *model) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var body args
	if json.NewDecoder(r.Body).Decode(&body) != nil || strings.Contains(strings.ToLower(r.URL.Path), "count") {
		http.NotFound(w, r)
		return
	}
	m.dialect(w, r, m.answer(body))
}

func (m *model) answer(body args) turn {
	m.mu.Lock()
	defer m.mu.Unlock()
	tools, _ := body["tools"].([]any)
	delete(body, "tools")
	request, talk := fmt.Sprint(body), &m.sub
	switch {
	case len(tools) == 0 || m.summarise != "" && strings.Contains(request, m.summarise):
		return turn{text: summary, tokens: 1}
	case strings.Contains(request, mainJob):
		talk = &m.main
	}
	// OpenCode 2 asks its model before our server has started, and a tool may then be unknown for a moment.
	if missed := strings.Count(request, "Unknown tool 'mcp-memory"); missed > talk.missed && missed < 30 {
		talk.missed = missed
		time.Sleep(100 * time.Millisecond)
		if talk.last.calls != nil {
			return talk.last
		}
	}
	talk.requests = append(talk.requests, request)
	answer := turn{text: "done"}
	if len(talk.steps) > 0 {
		answer, talk.steps = talk.steps[0](request), talk.steps[1:]
	}
	answer.tokens = max(answer.tokens, 100)
	talk.last = answer
	return answer
}

func newAgent(t *testing.T, h agentHost) hosted {
	a := hosted{newMachine(t), h, &model{agentHost: h}}
	server := httptest.NewServer(a.model)
	t.Cleanup(server.Close)
	require.NoError(t, os.Mkdir(a.Path("tmp"), 0o700))
	a.machine = a.with("TMPDIR="+a.Path("tmp"), "LANG=C.UTF-8").with(h.configure(a.machine, server.URL)...)
	for _, project := range []string{"shop", "blog"} {
		a.Write(project+"/src/auth.go", "package auth\n")
		a.in(project).git("init", "-q", "-b", "main")
	}
	return a
}

func (a hosted) at(project string) hosted {
	a.machine = a.in(project)
	return a
}

func (a hosted) memory(tool string, arguments args) step {
	if a.inScript != nil {
		return a.inScript(tool, memtest.Encode(a.TB, arguments))
	}
	return calling(a.memoryTool+tool, arguments)
}

// talk runs the host to its end, and returns the requests of the main conversation and of its subagent.
func (a hosted) talk(command []string, prompt string, steps, subagents []step) (main, sub []string) {
	a.Helper()
	a.model.mu.Lock()
	a.model.main, a.model.sub = conversation{steps: steps}, conversation{steps: subagents}
	a.model.mu.Unlock()

	cmd := a.machine.command(command[0], append(command[1:], prompt+"\n"+mainJob)...)
	var output strings.Builder
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = &output, &output, time.Second
	require.NoError(a, cmd.Start())
	ctx, cancel := context.WithTimeout(a.Context(), 3*time.Minute)
	defer cancel()
	context.AfterFunc(ctx, func() { _ = cmd.Process.Kill() })
	err := cmd.Wait()

	a.model.mu.Lock()
	defer a.model.mu.Unlock()
	a.model.printed = output.String()
	require.Greater(a, len(a.model.main.requests), len(steps), "%v\n%s", err, &output)
	return a.model.main.requests, a.model.sub.requests
}

func (a hosted) session(prompt string, steps ...step) []string {
	a.Helper()
	main, _ := a.talk(a.agentHost.command, prompt, steps, nil)
	return main
}
