package hook

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"io"
	"path/filepath"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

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
	// AgentID is set for a subagent's events.
	AgentID string

	ToolName  string
	ToolInput toolInput
	// Error is the output of a command that has failed.
	Error       loose
	IsInterrupt bool
}

// A toolInput is the arguments of any tool, which need not be an object.
type toolInput struct{ FilePath, NotebookPath, Command loose }

func (t *toolInput) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	if dec.PeekKind() != '{' {
		return dec.SkipValue()
	}
	type plain toolInput
	return json.UnmarshalDecode(dec, (*plain)(t))
}

// A loose is a string, or empty where a tool has something else under its name.
type loose string

func (l *loose) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	if dec.PeekKind() != '"' {
		return dec.SkipValue()
	}
	quoted, err := dec.ReadValue()
	if err != nil {
		return err
	}
	// It may be megabytes, so it gets its room at once.
	plain, _ := jsontext.AppendUnquote(make([]byte, 0, len(quoted)), quoted) // What is not UTF-8 is replaced.
	*l = loose(plain)
	return nil
}

// maxEvent, in bytes, leaves room for a tool's whole output.
const maxEvent = 64 << 20

// readEvent stops at the end of the first value, since a host may keep stdin open.
func readEvent(ctx context.Context, in io.Reader) (event, error) {
	var e event
	done := make(chan error, 1)
	go func() {
		decoded := transform.NewReader(bufio.NewReaderSize(io.LimitReader(in, maxEvent), 64<<10),
			unicode.BOMOverride(transform.Nop))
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
	return event{}, errors.New("stdin does not hold a hook event: a JSON object of at most 64 MiB")
}

// files starts relative paths from the event's folder, which follows the agent's shell.
func (e event) files(written ...string) (paths []string) {
	for _, path := range written {
		switch {
		case filepath.IsAbs(path):
			paths = append(paths, path)
		case path != "":
			paths = append(paths, filepath.Join(e.Cwd, path))
		}
	}
	return paths
}

// caller is in the task that the host's server is in. So the project's folder comes
// before the event's, which follows the agent's shell from folder to folder.
func (e event) caller(h host.Host) service.Caller {
	folder := e.Cwd
	if len(e.WorkspaceRoots) > 0 {
		folder = e.WorkspaceRoots[0]
	}
	c := service.Caller{Client: h.Name, Agent: e.AgentID}
	c.Session.ID, c.InProcessFolder = cmp.Or(e.SessionID, e.ConversationID), true
	c.AgentFolder = e.Cwd
	c.HostFolder = func(context.Context) string {
		// A host that describes its session in variables sets its project's too. Others may inherit it.
		if h.Session.Variable != "" {
			return cmp.Or(scope.ProjectVariable(), scope.FolderOfURI(folder))
		}
		return cmp.Or(scope.FolderOfURI(folder), scope.ProjectVariable())
	}
	return c
}
