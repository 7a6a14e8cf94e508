package web

import (
	"cmp"
	"context"
	"fmt"
	"hash/fnv"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"mcp-memory/budget"
	"mcp-memory/internal/guard"
	"mcp-memory/internal/service"
	"mcp-memory/internal/view"
	"mcp-memory/prompts"
	"mcp-memory/vault"
)

// maxListed bounds the edits of one change, and each list of keys beside a block.
const maxListed = 100

func first[T any](items []T, n int) []T { return items[:max(min(len(items), n), 0)] }

// version changes whenever what the page shows does, through an outside edit too. The
// page asks for it all the time, and for the rest only then.
func (a api) version(ctx context.Context, r request) (fields, error) {
	sum := fnv.New64a()
	tasks, err := a.memory.Tasks(ctx, r.caller)
	if err != nil {
		return nil, err
	}
	for _, t := range tasks {
		fmt.Fprintln(sum, t.ID, t.Title, t.Count, t.UpdatedAt, t.Err)
	}
	if p, err := a.memory.Locate(ctx, r.caller); err == nil {
		uses := a.memory.Uses(ctx, p.Task.ID)
		for e := range p.Visible.All() {
			fmt.Fprintln(sum, e.Key, e.Content, e.Tags, e.Pinned, e.UpdatedAt, e.ExpiresAt, uses[e.ID].Count)
		}
	}
	for _, target := range budget.Targets() {
		notes, err := a.memory.Notes(ctx, r.caller, target)
		fmt.Fprintln(sum, notes.Text(), err)
	}
	stamp, err := a.memory.HistoryStamp(ctx, r.caller)
	fmt.Fprintln(sum, stamp, err)
	return fields{"version": fmt.Sprint(sum.Sum64())}, nil
}

// tasks starts with the folder's own, even if that has no vault yet.
func (a api) tasks(ctx context.Context, _ request) (fields, error) {
	summaries, err := a.memory.Tasks(ctx, a.caller)
	if err != nil {
		return nil, err
	}
	if here, err := a.memory.Resolve(ctx, a.caller); err == nil {
		own := vault.Summary{ID: here.Task.ID, Title: here.Task.ID}
		if at := slices.IndexFunc(summaries, func(s vault.Summary) bool { return s.ID == here.Task.ID }); at >= 0 {
			own, summaries = summaries[at], slices.Delete(slices.Clone(summaries), at, at+1)
		}
		summaries = slices.Insert(summaries, 0, own)
	}
	places, tasks, deleted := a.memory.LastSeen(ctx, a.caller), []fields{}, []fields{}
	for _, s := range summaries {
		tasks = append(tasks, fields{
			"taskId": s.ID, "title": s.Title, "count": s.Count, "damaged": s.Err != nil, "folder": places[s.ID].Label(),
		})
	}
	deletions, err := a.memory.Deletions(ctx, a.caller)
	for _, r := range deletions {
		deleted = append(deleted, fields{
			"taskId": r.Task, "title": cmp.Or(r.Vault.Before.Title, r.Task), "count": len(r.Vault.Edits),
			"folder": places[r.Task].Label(), "deletedBy": r.ID,
		})
	}
	return fields{"tasks": tasks, "deleted": deleted}, err
}

func (a api) entries(ctx context.Context, r request) (fields, error) {
	if r.All && strings.TrimSpace(r.Query) != "" {
		found, err := a.memory.SearchAll(ctx, a.caller, r.Query, r.Limit)
		return fields{"entries": found.Views, "hits": found.Hits, "total": found.Searched}, err
	}
	return a.inTask(a.entriesOfTask)(ctx, r)
}

func (a api) entriesOfTask(ctx context.Context, r request) (fields, error) {
	found, err := a.memory.Browse(ctx, r.place, r.Query, r.Order, r.Limit)
	if err != nil {
		return nil, err
	}
	shared := r.place.Shared
	return fields{
		"entries": found.Views, "hits": len(found.Hits), "total": found.Vault.Len(),
		"notice": found.Notice, "waiting": shared.Waiting, "unloaded": problemsOf(shared.Problems...),
	}, nil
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

func (a api) review(ctx context.Context, r request) (fields, error) {
	all := a.memory.Review(ctx, r.place)
	var findings []fields
	for _, f := range first(all, r.Limit) {
		entries := entriesOf(f, r.place.Visible, r.place.Own)
		for i, e := range entries {
			entries[i].IsExpired = e.Expired(a.memory.Now())
		}
		findings = append(findings, fields{"kind": f.Kind, "paths": f.Paths, "entries": entries})
	}
	return fields{"findings": findings, "total": len(all)}, nil
}

// entriesOf returns what a finding is about. Its keys are masked, and may each have two entries.
func entriesOf(f service.Finding, visible, own *vault.Vault) (entries []view.Entry) {
	for _, key := range f.Keys {
		if e, ok := visible.Get(key); ok && f.Kind != "doubled" && f.Kind != "secret" {
			entries = append(entries, view.Of(e))
			if f.Kind != "hidden" {
				continue
			}
		}
		for e := range own.All() {
			if norm.NFC.String(e.Key) == norm.NFC.String(key) || f.Kind == "secret" && guard.Redact(e.Key) == key {
				entries = append(entries, view.Of(e))
			}
		}
	}
	return entries
}

// block sorts each entry that the block lacks, in whole or in part, by why.
func (a api) block(ctx context.Context, r request) (fields, error) {
	block, err := a.renderer.Block(ctx, r.caller, prompts.Options{})
	keys := map[string][]string{"cut": block.Cut, "listed": block.Listed}
	// The block says what is wrong with a vault that does not load.
	if p, err := a.memory.Locate(ctx, r.caller); err == nil {
		for _, e := range p.Visible.Top(p.Visible.Len()) {
			switch {
			case slices.Contains(block.Keys, e.Key) || slices.Contains(block.Listed, e.Key):
			case !a.memory.Settings().InjectPrompt:
				keys["off"] = append(keys["off"], e.Key)
			case e.Expired(a.memory.Now()):
				keys["expired"] = append(keys["expired"], e.Key)
			default:
				keys["unlisted"] = append(keys["unlisted"], e.Key)
			}
		}
	}
	var lacks []fields
	for _, why := range []string{"off", "cut", "expired", "listed", "unlisted"} {
		if n := len(keys[why]); n > 0 {
			lacks = append(lacks, fields{"why": why, "keys": first(keys[why], maxListed), "count": n})
		}
	}
	return fields{"text": block.Text, "lacks": lacks, "problems": problemsOf(block.Unreadable)}, err
}
