package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"mcp-memory/internal/agent"
	"mcp-memory/internal/app"
	"mcp-memory/internal/base/config"
	"mcp-memory/internal/project/scope"
)

// A project is a repository of empty files, with its memory in a home folder beside it.
type project struct {
	dir    string
	memory *app.App
	caller scope.Caller
	// daysAgo sets the memory's clock.
	daysAgo int
	// err is the first failure of any call.
	err error
}

func newProject(dir string, files []string) (p *project, err error) {
	p = &project{dir: filepath.Join(dir, "project")}
	p.caller.Folder = p.dir
	for _, file := range append(files, ".git/HEAD") {
		path := filepath.Join(p.dir, file)
		if !filepath.IsLocal(file) {
			return nil, fmt.Errorf("%s is outside the project", file)
		}
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, nil, 0o600)); err != nil {
			return nil, err
		}
	}
	// Counting these as given keeps the user's own variables from leading to their memory.
	settings := &config.Settings{Home: filepath.Join(dir, "home"), Cwd: p.dir}
	if err := settings.Resolve("home", "cwd", "storage-root", "dir", "store", "task"); err != nil {
		return nil, err
	}
	p.memory, err = app.Open(settings, func() time.Time { return time.Now().AddDate(0, 0, -p.daysAgo) })
	return p, err
}

func (p *project) note(err error) { p.err = cmp.Or(p.err, err) }

func (p *project) here(ctx context.Context) scope.Scope {
	here, err := p.memory.Locate(ctx, p.caller)
	p.note(err)
	return here
}

// handle answers an event in a new session.
func (p *project) handle(ctx context.Context, e agent.Event) agent.Reply {
	e.Caller = p.caller
	reply, err := p.memory.Agent.Handle(ctx, e)
	p.note(err)
	return reply
}
