package service

import (
	"context"

	"mcp-memory/internal/base/advice"
	"mcp-memory/internal/base/config"
	"mcp-memory/internal/hosts/learn"
)

// Past lists the hosts' past sessions of an address's task. They are files of this machine's user, so a remote
// caller gets none.
func (s *Service) Past(ctx context.Context, a Address, filter learn.Filter) (*learn.Past, error) {
	if a.Caller.Remote || a.Caller.Grant != nil {
		return nil, advice.New("past sessions are not read over HTTP", "run `mcp-memory learn` where they took place")
	}
	if a.Mode == config.Off {
		return nil, advice.New("memory is off here, so the past sessions are not read", "run `mcp-memory mode on`")
	}
	var top string
	if a.Checkout != nil {
		top = a.Checkout.Top
	}
	return learn.Find(ctx, filter, top, s.scope.Owns(ctx, a.Position))
}

// Learn returns a page of the digest of a place's past sessions.
func (s *Service) Learn(ctx context.Context, p Place, filter learn.Filter, page, maxChars int) (learn.Digest, error) {
	past, err := s.Past(ctx, p.Address, filter)
	if err != nil {
		return learn.Digest{}, err
	}
	isAnswered := func(command, line string) bool { return len(p.Visible.ForFailure(command, line, s.now())) > 0 }
	return past.Digest(ctx, learn.Request{Task: p.Task.ID, Page: page, MaxChars: maxChars, IsAnswered: isAnswered})
}
