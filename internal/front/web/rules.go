package web

import (
	"context"
	"path/filepath"
	"strings"

	"mcp-memory/internal/agent"
	"mcp-memory/internal/agent/block"
	"mcp-memory/internal/agent/toolcall"
	"mcp-memory/internal/base/fspath"
	"mcp-memory/internal/base/guard"
	"mcp-memory/internal/hosts/learn"
	"mcp-memory/internal/match/avoid"
	"mcp-memory/internal/match/shell"
)

// rules lists the rules and the patterns. With a Query, it also tries that against them.
func (a api) rules(ctx context.Context, r request) (_ fields, err error) {
	guides, size := block.Guides(ctx, a.memory.Service, r.here)
	settings, parts := a.memory.Settings(), fields{}
	for _, g := range guides {
		for _, text := range g.Entry.Avoid {
			if p, err := avoid.Parse(text); err == nil {
				parts[text] = p.Parts()
			}
		}
	}
	reply := fields{
		"guides": guides, "parts": parts, "used": size, "limit": settings.RuleCharLimit,
		"holds": settings.HoldActions, "mode": r.here.Mode, "unloaded": unloadedAt(r.here),
	}
	if r.Query = strings.TrimSpace(r.Query); r.Query != "" {
		reply["trial"], err = a.try(ctx, r)
	}
	return reply, err
}

// try takes a query as a command. If the hook says nothing to that, and it may be a path, it is an edit of that file.
func (a api) try(ctx context.Context, r request) (agent.Trial, error) {
	if err := guard.Length("query", r.Query, guard.MaxContent); err != nil {
		return agent.Trial{}, err
	}
	call := toolcall.Call{Line: r.Query}
	if r.Windows {
		call.Dialect = shell.Windows
	}
	trial, err := a.memory.Agent.Try(ctx, r.here, call)
	if r.here.InOwnProject() {
		call.Folder = r.here.Checkout.Top
	}
	path := strings.Trim(strings.TrimPrefix(r.Query, "edit "), `"'`)
	file := call.Absolute(strings.ReplaceAll(path, `\`, "/"))
	firstWord, _, _ := strings.Cut(path, " ")
	exists := filepath.IsAbs(file) && !fspath.IsGone(file)
	mayBePath := exists || path != r.Query || strings.ContainsAny(firstWord, `/\.`)
	if err != nil || trial.Held != nil || trial.Due != nil || !mayBePath {
		return trial, err
	}
	return a.memory.Agent.Try(ctx, r.here, toolcall.Call{Edits: true, Files: []string{file}})
}

// replay says what each pattern would have done in the project's past sessions.
func (a api) replay(ctx context.Context, r request) (fields, error) {
	patterns, err := a.memory.Agent.Patterns(ctx, r.here)
	if err != nil {
		return nil, err
	}
	past, err := learn.OfTask(ctx, a.memory.Service, r.here, learn.Filter{})
	if err != nil {
		return nil, err
	}
	results, err := past.Replay(ctx, patterns)
	return fields{"sessions": past.Count(), "patterns": results}, err
}
