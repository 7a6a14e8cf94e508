package hook

import (
	"bytes"
	"context"
	"io"
	"os"

	"mcp-memory/internal/agent/session"
)

// A host that drops the block is owed it at its next event. It tells of /clear, but takes no
// reply to that, and of compaction only by this line in its transcript.
const compactionMark = "\n" + `{"$set":{"sessionId":`

func (a answerer) tracksBlock() bool { return a.host.Hooks.DropsBlock && a.caller.Agent == "" }

func (a answerer) oweBlock(ctx context.Context) error {
	return a.memory.Sessions().Change(ctx, a.caller.Session, func(state *session.State) { state.BlockOwed = true })
}

// unknownSize stands for the transcript of a session that is being resumed. Only the next event
// names the right one, and by then the resumption has left the mark in it too.
const unknownSize = -1

func (a answerer) paidBlock(ctx context.Context) error {
	if !a.tracksBlock() {
		return nil
	}
	var size int64
	if a.event.Source == "resume" {
		size = unknownSize
	} else if info, err := os.Stat(a.event.TranscriptPath); err == nil {
		size = info.Size()
	}
	return a.memory.Sessions().Change(ctx, a.caller.Session, func(state *session.State) {
		state.BlockOwed, state.BlockAt = false, size
	})
}

func (a answerer) owesBlock(ctx context.Context) (bool, error) {
	if !a.tracksBlock() {
		return false, nil
	}
	switch state, err := a.memory.Sessions().Get(ctx, a.caller.Session); {
	case err != nil || state.BlockOwed:
		return err == nil, err
	case state.BlockAt == unknownSize:
		return false, a.paidBlock(ctx)
	default:
		return compactedSince(a.event.TranscriptPath, state.BlockAt), nil
	}
}

// compactedSince is false for a transcript that cannot be read.
func compactedSince(transcript string, offset int64) bool {
	file, err := os.Open(transcript)
	if err != nil {
		return false
	}
	defer file.Close()
	since, _ := io.ReadAll(io.NewSectionReader(file, max(offset-1, 0), maxEvent))
	return bytes.Contains(since, []byte(compactionMark))
}
