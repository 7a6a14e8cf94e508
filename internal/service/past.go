package service

import (
	"context"
	"os"
	"path/filepath"

	"mcp-memory/internal/advice"
	"mcp-memory/internal/fspath"
	"mcp-memory/internal/learn"
	"mcp-memory/internal/scope"
)

// Past lists the hosts' past sessions of an address's task. They are files of this machine's user, so a remote
// caller gets none.
func (s *Service) Past(ctx context.Context, a Address, filter learn.Filter) (*learn.Past, error) {
	if a.Caller.Remote || a.Caller.Grant != nil {
		return nil, advice.New("past sessions are not read over HTTP", "run `mcp-memory learn` where they took place")
	}
	var project string
	if a.Checkout != nil {
		project = a.Checkout.Top
	}
	tasks := map[string]string{}
	return learn.Find(ctx, filter, project, func(folder string) bool {
		if _, known := tasks[folder]; !known {
			tasks[folder] = s.taskOfPast(ctx, folder)
		}
		return tasks[folder] == a.Task.ID
	})
}

// taskOfPast returns the task of a session's folder or, if that is gone, of the nearest that is not.
func (s *Service) taskOfPast(ctx context.Context, folder string) string {
	if !filepath.IsAbs(folder) {
		return "" // It is from another system.
	}
	for folder = filepath.Clean(folder); !fspath.IsDiskRoot(folder); folder = filepath.Dir(folder) {
		if _, err := os.Stat(folder); err == nil {
			break
		}
	}
	position, _ := s.scope.Resolve(ctx, scope.Request{Folder: folder}) // A folder without a task belongs to none.
	return position.FolderTask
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
