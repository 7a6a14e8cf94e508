package hook

import (
	"cmp"
	"context"
	"errors"
	"io"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"mcp-memory/internal/guard"
	"mcp-memory/internal/host"
	"mcp-memory/internal/scope"
	"mcp-memory/internal/service"
)

// An event has the fields of all hosts, which spell them in snake case or camel case.
type event struct {
	HookEventName             string
	SessionID, ConversationID string
	Cwd                       string
	WorkspaceRoots            []string
	// Source says why a session starts: startup, resume, clear or compact.
	Source string
	Prompt string
}

// readEvent stops at the end of the first value, since a host may keep stdin open.
func readEvent(ctx context.Context, in io.Reader) (event, error) {
	var e event
	done := make(chan error, 1)
	go func() {
		decoded := transform.NewReader(io.LimitReader(in, guard.MaxMessage), unicode.BOMOverride(transform.Nop))
		dec := jsontext.NewDecoder(decoded, jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))
		done <- json.UnmarshalDecode(dec, &e, json.MatchCaseInsensitiveNames(true))
	}()
	select {
	case err := <-done:
		if err == nil {
			return e, nil
		}
	case <-ctx.Done():
	}
	// The decoder's message could quote the user's prompt.
	return event{}, errors.New("stdin does not hold a hook event: a JSON object of at most 4 MiB")
}

// said returns the user's own words. Run with -p, Gemini CLI puts our block before them.
func (e event) said() string {
	if _, words, ok := strings.Cut(e.Prompt, "</hook_context>"); ok {
		return words
	}
	return e.Prompt
}

// caller is in the task that the host's server is in. So the project's folder comes
// before the event's, which follows the agent's shell from folder to folder.
func (e event) caller(h host.Host) service.Caller {
	folder := e.Cwd
	if len(e.WorkspaceRoots) > 0 {
		folder = e.WorkspaceRoots[0]
	}
	c := service.Caller{Client: h.Name}
	c.Session.ID, c.InProcessFolder = cmp.Or(e.SessionID, e.ConversationID), true
	c.HostFolder = func(context.Context) string {
		// A host that describes its session in variables sets its project's too. Others may inherit it.
		if h.Session.Variable != "" {
			return cmp.Or(scope.ProjectVariable(), scope.FolderOfURI(folder))
		}
		return cmp.Or(scope.FolderOfURI(folder), scope.ProjectVariable())
	}
	return c
}
