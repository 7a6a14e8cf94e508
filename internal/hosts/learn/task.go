package learn

import (
	"context"

	"mcp-memory/internal/base/advice"
	"mcp-memory/internal/base/config"
	"mcp-memory/internal/hosts/transcript"
	"mcp-memory/internal/project/scope"
	"mcp-memory/internal/service"
)

// OfTask lists the hosts' past sessions of a scope's task. They are files of this machine's user, so a remote
// caller gets none.
func OfTask(ctx context.Context, memory *service.Service, here scope.Scope, filter Filter) (*Past, error) {
	if here.Caller.Remote || here.Caller.Grant != nil {
		return nil, advice.New("past sessions are not read over HTTP", "run `mcp-memory learn` where they took place")
	}
	if here.Mode == config.Off {
		return nil, advice.New("memory is off here, so the past sessions are not read", "run `mcp-memory mode on`")
	}
	var top string
	if here.Checkout != nil {
		top = here.Checkout.Top
	}
	owns := memory.OwnsPast(ctx, here)
	return find(ctx, filter, top, func(o transcript.Origin) bool { return owns(scope.PastSession(o)) })
}

// DigestOf returns a page of the digest of a scope's past sessions.
func DigestOf(
	ctx context.Context, memory *service.Service, here scope.Scope, filter Filter, page, maxChars int,
) (Digest, error) {
	past, err := OfTask(ctx, memory, here, filter)
	if err != nil {
		return Digest{}, err
	}
	isAnswered := func(command, line string) bool {
		return len(here.Visible.ForFailure(command, line, memory.Now())) > 0
	}
	return past.Digest(ctx, Request{Task: here.Task.ID, Page: page, MaxChars: maxChars, IsAnswered: isAnswered})
}
