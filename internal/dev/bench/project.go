package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"time"

	"github.com/go-json-experiment/json"

	"mcp-memory/internal/app"
	"mcp-memory/internal/base/config"
	"mcp-memory/internal/front/hook"
	"mcp-memory/internal/service"
)

// A project is a repository of empty files, with its memory in a home folder beside it.
type project struct {
	dir    string
	memory *service.Service
	caller service.Caller
	// daysAgo sets the memory's clock.
	daysAgo  int
	sessions int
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

var offeredKey = regexp.MustCompile(`(?m)^- (.+?) \(\d{4}-`)

// hook sends one of Claude Code's events in a new session, and returns what is added to the context.
func (p *project) hook(ctx context.Context, event args) (added string, keys []string, err error) {
	p.sessions++
	event["session_id"], event["cwd"] = fmt.Sprint(p.sessions), p.dir
	in, err := json.Marshal(event)
	if err != nil {
		return "", nil, err
	}
	var out bytes.Buffer
	err = hook.Answer(ctx, p.memory, hook.Options{Host: "claude-code"}, bytes.NewReader(in), &out)
	if err != nil || out.Len() == 0 {
		return "", nil, err
	}
	var reply struct {
		HookSpecificOutput struct{ AdditionalContext string }
	}
	err = json.Unmarshal(out.Bytes(), &reply, json.MatchCaseInsensitiveNames(true))
	added = reply.HookSpecificOutput.AdditionalContext
	for _, match := range offeredKey.FindAllStringSubmatch(added, -1) {
		keys = append(keys, match[1])
	}
	return added, keys, err
}
