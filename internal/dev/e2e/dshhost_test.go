//go:build e2e

package e2e

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"mcp-memory/internal/dev/memtest"
)

// A chatRequest is what DSH sends the model for one step.
type chatRequest struct {
	Messages []struct {
		Role    string
		Content any
	}
	Tools []struct{ Function struct{ Name string } }
}

// text joins the messages that have a role.
func (r chatRequest) text(role string) (all string) {
	for _, m := range r.Messages {
		if m.Role == role {
			all += fmt.Sprintln(m.Content)
		}
	}
	return all
}

func memoryCall(tool string, a args) toolCall { return toolCall{"mcp__memory__" + tool, a} }

// says stands among the calls for an answer in words.
func says(text string) toolCall { return toolCall{"", args{"text": text}} }

// A scriptedModel makes a session's queued calls, one in each step, and then says "done".
type scriptedModel struct {
	mu       sync.Mutex
	queued   map[string][]toolCall
	requests map[string][]chatRequest
	// anyones are queued for the next session, whose ID is not known.
	anyones []toolCall
}

func (s *scriptedModel) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var req chatRequest
	if err := json.NewDecoder(r.Body).Decode(&req); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	session := r.Header.Get("X-Deepseek-Harness-Session-Id")
	s.mu.Lock()
	defer s.mu.Unlock()
	s.requests[session] = append(s.requests[session], req)
	if s.anyones != nil {
		s.queued[session], s.anyones = s.anyones, nil
	}
	answer := turn{text: "done", tokens: 1}
	if calls := s.queued[session]; len(calls) > 0 {
		if answer.calls, s.queued[session] = calls[:1], calls[1:]; calls[0].name == "" {
			answer.calls, answer.text = nil, fmt.Sprint(calls[0].a["text"])
		}
	}
	chatCompletions(w, r, answer)
}

// A dshHost is real DSH, in its web profile, with a scripted model.
type dshHost struct {
	machine
	model *scriptedModel
	url   string
	cmd   *exec.Cmd
	log   *memtest.Log
}

func newDSH(t *testing.T) *dshHost {
	model := &scriptedModel{queued: map[string][]toolCall{}, requests: map[string][]chatRequest{}}
	server := httptest.NewServer(model)
	t.Cleanup(server.Close)
	m := newMachine(t)
	m = m.with("DSH_HOME=" + m.Path("dsh home")).with(headlessDSH.configure(m, server.URL)...)
	return &dshHost{machine: m, model: model}
}

func (d *dshHost) arguments(patches ...string) []string {
	all := words("--profile", "web")
	for _, patch := range append(patches, d.Path("quiet.yml")) {
		all = append(all, "--patch", patch)
	}
	return append(all, "--host", "127.0.0.1", "--port", "0", "--no-open")
}

func (d *dshHost) start(patches ...string) {
	d.url, d.cmd, d.log = d.listen("dsh", d.arguments(patches...)...)
	d.url = strings.TrimSuffix(d.url, "/")
	d.Cleanup(d.stop)
}

func (d *dshHost) stop() {
	if d.cmd.ProcessState == nil {
		_ = d.cmd.Process.Signal(syscall.SIGTERM)
		_ = d.cmd.Wait()
	}
}

func (d *dshHost) api(method string, payload args) string {
	resp := memtest.Post(d.TB, d.url+"/api/"+method, args{
		"type": "client-request", "rpcId": rand.Text(), "method": method, "payload": payload,
	}, nil)
	require.Contains(d, resp.Body, `"ok":true`, d.log)
	return resp.Body
}

func (d *dshHost) newSession(folder string) string {
	return d.create(args{"cwd": d.in(folder).dir})
}

func (d *dshHost) create(session args) string {
	var created struct {
		Result struct{ Value struct{ SessionID string } }
	}
	memtest.Decode(d.TB, d.api("session.create", session), &created)
	return created.Result.Value.SessionID
}

// begin starts a turn in which the model makes some calls. Its result waits for the turn's
// end, and returns the request of each step.
func (d *dshHost) begin(session, prompt string, calls ...toolCall) (end func() []chatRequest) {
	turns := func() int { return strings.Count(d.api("session.history", args{"sessionId": session}), `"turn/end"`) }
	before := turns()
	d.model.mu.Lock()
	d.model.queued[session], d.model.requests[session] = calls, nil
	d.model.mu.Unlock()
	d.api("session.prompt", args{
		"sessionId": session, "mode": "queue", "content": []args{{"type": "text", "text": prompt}},
	})
	return func() []chatRequest {
		for deadline := time.Now().Add(2 * time.Minute); turns() == before; time.Sleep(50 * time.Millisecond) {
			require.True(d, time.Now().Before(deadline), "the turn has not ended:\n%s", d.log)
		}
		d.model.mu.Lock()
		defer d.model.mu.Unlock()
		require.Empty(d, d.model.queued[session],
			d.api("session.history", args{"sessionId": session}))
		return d.model.requests[session]
	}
}

// turn runs a whole turn, and returns the request of its last step.
func (d *dshHost) turn(session, prompt string, calls ...toolCall) chatRequest {
	steps := d.begin(session, prompt, calls...)()
	return steps[len(steps)-1]
}

// subagents returns the requests of the sessions whose first prompt has a text.
func (d *dshHost) subagents(prompt string) (found []chatRequest) {
	d.model.mu.Lock()
	defer d.model.mu.Unlock()
	for _, requests := range d.model.requests {
		if len(requests) > 0 && strings.Contains(requests[0].text("user"), prompt) {
			found = append(found, requests...)
		}
	}
	return found
}

// headless runs one turn with no server, in which the model makes some calls.
func (d *dshHost) headless(calls ...toolCall) {
	d.model.mu.Lock()
	d.model.anyones = calls
	d.model.mu.Unlock()
	d.output(d.command("dsh", "--profile", "headless", "--patch", d.Path("quiet.yml"), "hello"))
}
