package hook

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"io"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"mcp-memory/internal/agent/toolcall"
	"mcp-memory/internal/base/fspath"
	"mcp-memory/internal/base/rescue"
	"mcp-memory/internal/hosts/host"
)

// An event has the fields of all hosts, which spell them in snake case or camel case.
type event struct {
	HookEventName             string
	SessionID, ConversationID string
	Cwd                       string
	WorkspaceRoots            []string
	TranscriptPath            string
	// Source says why a session starts: startup, resume, fork, clear or compact.
	Source string
	Prompt string
	// AgentID is set for a subagent's events.
	AgentID string
	// In Copilot's events, ParentAgentID is a subagent's session. Only AgentName shows that one is starting.
	ParentAgentID, AgentName string
	// CursorVersion shows that the event is Cursor's, which also runs Claude Code's hooks.
	CursorVersion toolcall.Text
	// HidesLines means that our plugin has no way to show the user one.
	HidesLines bool
	// PermissionMode is "plan" while the model may only plan. Status says how a turn has ended, in Cursor.
	PermissionMode, Status toolcall.Text

	ToolName                            string
	ToolInput, ToolResponse, ToolResult jsontext.Value
	// ToolOutput is a response in a string.
	ToolOutput toolcall.Text
	// Error and ErrorMessage are the output of a command that has failed.
	Error, ErrorMessage toolcall.Text
	IsInterrupt         bool
	// FailureType is "permission_denied" for a call that a hook has refused, in Cursor.
	FailureType toolcall.Text
}

// maxEvent, in bytes, leaves room for a tool's whole output.
const maxEvent = 64 << 20

// readEvent stops at the end of the first value, since a host may keep stdin open.
func readEvent(ctx context.Context, in io.Reader) (event, error) {
	var e event
	done := make(chan error, 1)
	go func() {
		// PowerShell may add a byte order mark to one that is there.
		marks := transform.Chain(unicode.BOMOverride(transform.Nop), unicode.BOMOverride(transform.Nop))
		decoded := transform.NewReader(bufio.NewReaderSize(io.LimitReader(in, maxEvent), 64<<10), marks)
		done <- rescue.Run("reading the event", func() error {
			return json.UnmarshalDecode(jsontext.NewDecoder(decoded, toolcall.Lenient), &e, toolcall.Lenient)
		})
	}()
	select {
	case err := <-done:
		if err == nil {
			return e.inCommonForm(), nil
		}
	case <-ctx.Done():
	}
	// The decoder's message could quote the user's prompt.
	return event{}, errors.New("stdin does not hold a hook event: a JSON object of at most 64 MiB")
}

// inCommonForm names a subagent of Copilot's as the other hosts do.
func (e event) inCommonForm() event {
	if e.HookEventName == "" && e.AgentName != "" {
		e.HookEventName = "SubagentStart"
	}
	e.SessionID = cmp.Or(e.ParentAgentID, e.SessionID)
	return e
}

// isToBeLeftAlone reports whether the event is of something that the user has stopped, or of a turn that may not act.
func (e event) isToBeLeftAlone(moment host.Moment) bool {
	if moment == host.Stop && (e.PermissionMode == "plan" || e.Status != "" && e.Status != "completed") {
		return true
	}
	return e.IsInterrupt || e.FailureType == "permission_denied"
}

func (e event) folder() string {
	if e.Cwd == "" && len(e.WorkspaceRoots) > 0 {
		return fspath.FolderOfURI(e.WorkspaceRoots[0])
	}
	return e.Cwd
}
