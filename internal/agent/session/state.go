package session

import (
	"fmt"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"mcp-memory/internal/agent/followup"
	"mcp-memory/internal/base/text"
)

// State is what is kept about a session. It has hashes, IDs and a few paths, and no other text.
type State struct {
	// Task is its binding, and Binds counts the times that it has bound one.
	Task  string `json:"task,omitempty"`
	Binds int    `json:"binds,omitzero"`
	// Folder is the one that it started in, where the host does not say so each time.
	Folder string `json:"folder,omitempty"`
	// Lost means that its stored state was damaged and it has started afresh, which the model has yet
	// to be told.
	Lost bool `json:"lost,omitzero"`

	Shown
	Work

	// Successor is only in the state of a host's process: the session that it has moved on to.
	Successor string `json:"successor,omitempty"`
	// Told is only in the state of a task: the last changes to its rules that the user has been shown.
	Told []string `json:"told,omitempty"`
	// UsedAt is zero for a session that has no state. It lags by up to a day.
	UsedAt time.Time `json:"usedAt"`
}

// Shown is what one model has in its context. Each subagent has its own.
type Shown struct {
	// BlockTask is the task of its last block. It is "-" for one without a task, and empty before the first.
	BlockTask string `json:"blockTask,omitempty"`
	// InBlock and Recalled have the entries that it has seen whole, in its block and in offers.
	InBlock  []string `json:"inBlock,omitempty"`
	Recalled []string `json:"recalled,omitempty"`
	// Known has the key and the text of each entry that its block has named, and Notes each notes file in it. A
	// resumed session is then told only what has changed.
	Known []string `json:"known,omitempty"`
	Notes []string `json:"notes,omitempty"`
	// KeysLeftOut means that its block had no room for all keys.
	KeysLeftOut bool `json:"keysLeftOut,omitzero"`
	// BlockOwed means that the host has dropped its block. BlockAt is the size of the host's
	// transcript when it last got one.
	BlockOwed bool  `json:"blockOwed,omitzero"`
	BlockAt   int64 `json:"blockAt,omitzero"`
	// SyncedAt is when it was last told of what other machines have sent, and HistoryStamp how history stood.
	SyncedAt     time.Time `json:"syncedAt,omitzero"`
	HistoryStamp uint32    `json:"historyStamp,omitzero"`
}

// Work is what a session's agent and its subagents have done together.
type Work struct {
	// Holds has those of each agent since the user's last prompt.
	Holds map[string]Holds `json:"holds,omitempty"`
	// Ran names the patterns with "before" whose condition is met.
	Ran []string `json:"ran,omitempty"`
	// SpentAt has, for each pattern that asks for an edit before a command, when that command last ran. Until then,
	// StartedAt counts.
	SpentAt   map[string]time.Time `json:"spentAt,omitempty"`
	StartedAt time.Time            `json:"startedAt,omitzero"`
	FollowUps followup.Ledger      `json:"followUps,omitzero"`
	// Nudges counts the times that the model was asked to save something.
	Nudges int `json:"nudges,omitzero"`
}

// Holds are one agent's, in one turn.
type Holds struct {
	// Entries have each held a call, and so hold no other. Unrepeated are those whose call was not made again.
	Entries    []string `json:"entries,omitempty"`
	Unrepeated []string `json:"unrepeated,omitempty"`
	// Calls were held. At is when the last was, until one of them is repeated.
	Calls []string  `json:"calls,omitempty"`
	At    time.Time `json:"at,omitzero"`
}

// Hash stands for some texts in a State.
func Hash(parts ...string) string {
	return fmt.Sprintf("%016x", text.Sum(strings.Join(parts, "\x00")+"\x00"))[4:12]
}

// clone returns a copy that shares nothing.
func (s State) clone() (c State) {
	_ = json.Unmarshal(s.encoded(), &c) // It has just been encoded.
	return c
}

func (s State) encoded() []byte {
	data, _ := json.Marshal(s, json.Deterministic(true), jsontext.AllowInvalidUTF8(true)) // It has only plain values.
	return data
}
