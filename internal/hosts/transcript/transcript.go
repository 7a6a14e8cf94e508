// Package transcript reads the files in which agent hosts keep past sessions. It has one [Reader] for each host,
// and turns all their formats into one: a list of what the user typed, and what the agent answered, ran and edited.
//
// It writes nothing, and streams each file. The formats change without notice, so a record that cannot be
// understood is counted and passed over.
package transcript

import (
	"context"
	"time"

	"mcp-memory/internal/agent/toolcall"
	"mcp-memory/internal/project/scope"
)

// A Reader knows one host's files.
type Reader interface {
	// List finds the sessions in the host's folder, and reads only as much as tells where each took place.
	// Project is the caller's own folder, for a host that keeps only a hash of that.
	List(ctx context.Context, dir, project string) []Session
	// Read gives each turn of a session to a function, in order. It counts the records that it has passed over.
	// A Turn's strings may be parts of a very long line, so whoever keeps one should clone it.
	Read(ctx context.Context, s Session, visit func(Turn)) (skipped int, err error)
}

// A Session is one conversation, or the part of it that a subagent had.
type Session struct {
	// ID is the host's name for it. A subagent has its parent's.
	ID       string
	Subagent bool
	// Headless means that a program has started it, as with `claude -p`.
	Headless bool
	// Path is its file.
	Path    string
	Started time.Time
	scope.PastSession
	// Err, unless nil, says why the file cannot be read.
	Err error

	// table and row tell the sessions of one database apart.
	table, row string
}

// A Kind says who has a turn.
type Kind int

// The kinds.
const (
	// Said is a prompt. It may still have the host's own wrappers around it.
	Said Kind = iota
	// Refused is the user's refusal of a call, and its text is the reason, if any. An interruption is one too.
	Refused
	// Answered is the agent's words.
	Answered
	// Ran is a command, and Edited a tool that writes files.
	Ran
	Edited
	// SentBack is a hook's message at the end of the agent's turn, and Meanwhile what the user typed during that turn.
	SentBack
	Meanwhile
)

// An Outcome says how a command has ended.
type Outcome int

// The outcomes. Unknown is that of a command which was refused, or went on in the background.
const (
	Unknown Outcome = iota
	Worked
	Failed
)

// A Turn is one step of a session.
type Turn struct {
	Kind Kind
	// ID, unless empty, is the same in each copy that a fork has made of the turn.
	ID   string
	At   time.Time
	Text string
	// Call, Output and Outcome are those of a command or an edit.
	Call    toolcall.Call
	Output  string
	Outcome Outcome
}
