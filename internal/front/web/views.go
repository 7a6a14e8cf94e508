package web

import (
	"cmp"
	"context"
	"os"
	"slices"
	"strings"

	"mcp-memory/budget"
	"mcp-memory/internal/base/fspath"
	"mcp-memory/internal/project/scope"
	"mcp-memory/vault"
)

// maxListed bounds the edits of one change, and each list of keys beside a block.
const maxListed = 100

func first[T any](items []T, n int) []T { return items[:max(min(len(items), n), 0)] }

// tasks starts with the folder's own, even if that has no vault yet.
func (a api) tasks(ctx context.Context, _ request) (fields, error) {
	summaries, err := a.memory.Tasks(ctx, a.caller)
	if err != nil {
		return nil, err
	}
	here, err := a.memory.Resolve(ctx, a.caller)
	seen := a.memory.LastSeen(ctx, here)
	if err == nil {
		own := vault.Summary{ID: here.Task.ID, Title: here.Task.ID}
		if at := slices.IndexFunc(summaries, func(s vault.Summary) bool { return s.ID == here.Task.ID }); at >= 0 {
			own, summaries = summaries[at], slices.Delete(slices.Clone(summaries), at, at+1)
		}
		summaries = slices.Insert(summaries, 0, own)
	}
	tasks, deleted := []fields{}, []fields{}
	for _, s := range summaries {
		tasks = append(tasks, fields{
			"taskId": s.ID, "title": s.Title, "count": s.Count, "damaged": s.Err != nil,
			"isNamed": s.ID != vault.Everywhere && !vault.IsFolderID(s.ID),
			"folder":  seen(s.ID).Label(), "path": seen(s.ID).Folder,
		})
	}
	deletions, err := a.memory.Deletions(ctx, a.caller)
	for _, r := range deletions {
		deleted = append(deleted, fields{
			"taskId": r.Task, "title": cmp.Or(r.Vault.Before.Title, r.Task), "count": len(r.Vault.Edits),
			"folder": seen(r.Task).Label(), "path": seen(r.Task).Folder, "deletedBy": r.ID,
		})
	}
	return fields{"tasks": tasks, "deleted": deleted}, err
}

// locate returns the task of a folder that a person has pasted, which may be a link, a worktree or a package.
func (a api) locate(ctx context.Context, r request) (fields, error) {
	c := a.caller
	c.Folder, _ = fspath.Absolute(r.Query, "") // One that is not valid does not exist.
	if _, err := os.Stat(c.Folder); err != nil {
		return nil, err
	}
	here, err := a.memory.Resolve(ctx, c)
	return fields{"taskId": here.Task.ID}, err
}

func (a api) entries(ctx context.Context, r request) (fields, error) {
	if r.All && strings.TrimSpace(r.Query) != "" {
		found, err := a.memory.SearchAll(ctx, a.caller, r.Query, r.Limit)
		return fields{
			"entries": found.Views, "hits": found.Hits, "total": found.Searched,
			"skipped": problemsOf(found.Unreadable),
		}, err
	}
	return inTask(api.entriesOfTask)(a, ctx, r)
}

func (a api) entriesOfTask(ctx context.Context, r request) (fields, error) {
	found, err := a.memory.Browse(ctx, r.here, r.Query, r.Order, r.Limit)
	if err != nil {
		return nil, err
	}
	total := 0
	for e := range found.Vault.All() {
		if r.here.IsHome(e) {
			total++
		}
	}
	listing := fields{
		"entries": found.Views, "hits": len(found.Hits), "total": total, "notice": found.Notice,
		"unloaded": unloadedAt(r.here),
	}
	if r.here.Own.Len() == 0 {
		listing["cleared"] = a.lastClearing(ctx, r)
	}
	return listing, nil
}

// unloadedAt says what a scope should have in view and has not.
func unloadedAt(here scope.Scope) fields {
	problems := problemsOf(slices.Concat(here.Shared.Problems, here.Unread)...)
	return fields{"waiting": here.Shared.Waiting, "problems": problems}
}

func problemsOf(errs ...error) (problems []problem) {
	for _, err := range errs {
		if err != nil {
			problems = append(problems, problemOf(err))
		}
	}
	return problems
}

func (a api) notes(ctx context.Context, r request) (fields, error) {
	var files []fields
	for _, target := range budget.Targets() {
		notes, err := a.memory.Notes(ctx, r.caller, target)
		files = append(files, fields{
			"target": target, "name": target.FileName(), "entries": notes.Entries, "used": notes.Used(),
			"limit": notes.Limit, "problems": problemsOf(err),
		})
	}
	return fields{"files": files}, nil
}
