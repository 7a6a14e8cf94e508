package agent

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"log/slog"
	"os"

	"mcp-memory/internal/agent/block"
	"mcp-memory/internal/agent/session"
	"mcp-memory/internal/base/text"
	"mcp-memory/internal/service/usage"
	"mcp-memory/internal/storage"
)

// A SyncMode says whether a Start waits a moment for the user's other machines.
type SyncMode int

// The modes. Once is for a host that asks for the block before each request.
const (
	Never SyncMode = iota
	Once
	Always
)

// syncFirst reports whether it has synced.
func (a *Agent) syncFirst(ctx context.Context, e Event) bool {
	c := e.Caller
	if e.Sync == Never || c.Agent != "" || c.Remote || !a.memory.Background.IsOn() {
		return false
	}
	if e.Sync == Once {
		if state, _ := a.sessions.Get(ctx, c.Session); !c.Session.Exists() || !state.SyncedAt.IsZero() {
			return false
		}
	}
	a.memory.Background.Now(ctx)
	return true
}

// start gives the block, which has the notes even where there is no task.
func (x *exchange) start(ctx context.Context, unresolved error, synced bool) (Reply, error) {
	b, err := x.blocks.Load(ctx, x.here, unresolved, x.Options, x.own.Shown)
	if err != nil {
		return Reply{}, err
	}
	isFresh := x.Options.FreshContext
	counts := x.settings.InjectPrompt && x.Options.Omit&block.Task == 0 || isFresh || x.Options.Resumed
	size := x.transcriptSize()
	err = x.save(ctx, func(work *session.Work) {
		if isFresh {
			delete(work.Holds, x.agentID())
		}
		if x.Caller.Session.ID != "" {
			work.StartedAt = cmp.Or(work.StartedAt, x.now.UTC())
		}
	}, func(shown *session.Shown) {
		if shown.BlockOwed, shown.BlockAt = false, size; counts {
			b.Record(shown)
		}
		if isFresh {
			shown.Recalled = nil
		}
		if synced {
			shown.SyncedAt = x.now.UTC()
		}
	})
	warnOfUnsaved(err)
	if counts {
		x.tallyBlock(b)
	}
	reply := Reply{Text: b.Text, Block: b}
	// A plugin asks for the block before each request.
	isRepeated := x.Sync == Once && x.own.BlockTask == b.Task && !isFresh
	if x.Caller.Agent == "" && b.Unreadable == nil && b.Task != "" && !isRepeated {
		reply.Lines = append(line("block", amount{b.Rules, "rule"}, amount{b.Facts, "fact"}, b.Task),
			x.invitation(b.Counts)...)
	}
	return reply, nil
}

// invitation is the user's line about sessions that nobody has learned from.
func (x *exchange) invitation(counts usage.Counts) Lines {
	if !x.ShowsLines || x.own.BlockTask != "" {
		return nil
	}
	if unread := x.memory.TakeUnread(x.here, counts); unread > 0 {
		return line("unread", amount{unread, "session"})
	}
	return nil
}

// warnOfUnsaved keeps a read from failing: at worst, the model is shown an entry twice.
func warnOfUnsaved(err error) {
	if err != nil {
		slog.Warn("cannot note what the session has been shown", "error", err)
	}
}

// tallyBlock does not count a block that only takes the last one's place, as some hosts ask for before each request.
func (x *exchange) tallyBlock(b block.Block) {
	// A client that only looks at an empty vault must leave no file behind.
	isUsed := b.Task != "" && x.Caller.Session.Exists() && (b.NamesEntries() || x.Caller.Session.ID != "")
	if isFirst := x.own.BlockTask == ""; isUsed && (isFirst || x.Options.FreshContext || b.OnlyChanges) {
		activity := usage.Activity{Characters: text.Len(b.Text)}
		if isFirst && x.Caller.Agent == "" {
			activity.Sessions = 1
		}
		x.memory.Tally(b.Task, activity)
	}
}

// Gemini CLI drops the block at /clear and at compaction, and is owed it at its next event. It tells of compaction only
// by this line in its transcript.
const compactionMark = "\n" + `{"$set":{"sessionId":`

// unknownSize stands for the transcript of a session that is being resumed. Only the next event
// names the right one, and by then the resumption has left the mark in it too.
const unknownSize = -1

func (x *exchange) transcriptSize() int64 {
	if x.Transcript != "" && x.Moment == Start && !x.Options.FreshContext {
		return unknownSize
	}
	info, err := os.Stat(x.Transcript)
	if err != nil {
		return 0
	}
	return info.Size()
}

// owesBlock is false for a transcript that cannot be read.
func (x *exchange) owesBlock() bool {
	if x.Transcript == "" || x.Moment != Prompt && x.Moment != AfterTool {
		return false
	}
	if x.own.BlockOwed || x.own.BlockAt == unknownSize {
		return x.own.BlockOwed
	}
	file, err := os.Open(x.Transcript)
	if err != nil {
		return false
	}
	defer file.Close()
	since, _ := io.ReadAll(io.NewSectionReader(file, max(x.own.BlockAt-1, 0), storage.MaxSize))
	return bytes.Contains(since, []byte(compactionMark))
}

// payBlock answers an event with the block, and then as usual.
func (a *Agent) payBlock(ctx context.Context, e Event) (Reply, error) {
	start := Event{Moment: Start, Caller: e.Caller, ShowsLines: e.ShowsLines, Transcript: e.Transcript}
	start.Options.FreshContext = true
	first, err := a.Handle(ctx, start)
	if err != nil {
		return first, err
	}
	e.Transcript = ""
	rest, err := a.Handle(ctx, e)
	return Reply{Text: joined("\n\n", first.Text, rest.Text), Lines: append(first.Lines, rest.Lines...)}, err
}
