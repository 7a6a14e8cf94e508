// Package purge erases a text for good, from wherever memory has kept a copy. It also removes what has expired, and
// what crashes have left behind.
package purge

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"mcp-memory/budget"
	"mcp-memory/internal/base/config"
	"mcp-memory/internal/base/fspath"
	"mcp-memory/internal/base/guard"
	"mcp-memory/internal/base/text"
	"mcp-memory/internal/project/git"
	"mcp-memory/internal/project/scope"
	"mcp-memory/internal/project/team"
	"mcp-memory/internal/service"
	"mcp-memory/internal/service/history"
	"mcp-memory/vault"
)

// minPurgeLength keeps a slip of the hand from erasing half of memory.
const minPurgeLength = 6

// A Copy is one that was found of a text.
type Copy struct {
	Where string `json:"where"`
	What  string `json:"what"`
	// Problem says why it cannot be erased.
	Problem string `json:"problem,omitempty"`
}

// A Purger works on the stores themselves, since it must reach what no call can, such as damaged files.
type Purger struct {
	Settings *config.Settings
	Stores   service.Stores
	Now      func() time.Time
}

// Purge finds a text in all tasks and everyone's notes and, if asked, erases it for
// good: the entries that hold it, and their copies. It is for the owner alone.
func (s Purger) Purge(ctx context.Context, here scope.Scope, secret string, erase bool) ([]Copy, error) {
	if err := here.Caller.MustOwn(); err != nil {
		return nil, err
	}
	secret = strings.TrimSpace(secret)
	if text.Len(secret) < minPurgeLength {
		return nil, fmt.Errorf("the text must have at least %d characters, or it would match too much", minPurgeLength)
	}
	p := &purge{
		secret: secret, needle: text.NewNeedle(secret), erase: erase, copies: []Copy{}, searched: map[string]bool{},
	}
	p.mark = here.Caller.Sign(history.Record{Action: history.Purged, Time: s.Now()})
	var err error
	for p.stores = &s.Stores; p.stores != nil; p.stores = p.stores.LeftBehind {
		p.history = &history.Book{Log: p.stores.History, Now: s.Now}
		err = errors.Join(err, p.inStores(ctx), p.inSessions(ctx))
		p.inOtherFiles(ctx, s.Settings.StorageRoot)
		p.label = " (in the files from before PostgreSQL)"
	}
	if vectors := s.Settings.CacheDir("vectors"); len(p.copies) > 0 && !fspath.IsGone(vectors) {
		p.found(vectors, "vectors, which are made again when needed", func() error { return os.RemoveAll(vectors) })
	}
	p.inShared(here)
	if erase {
		count := func(purges *service.Purges) error {
			purges.Count++
			return nil
		}
		err = errors.Join(err, os.RemoveAll(s.Settings.CacheDir()),
			s.Stores.Purges().Change(ctx, service.PurgesFile, count))
	}
	return p.copies, errors.Join(err, here.Unreadable)
}

// inSessions looks at the paths that sessions keep for their follow-ups.
func (p *purge) inSessions(ctx context.Context) error {
	found, err := p.stores.Sessions.Naming(ctx, func(path string) bool { return p.inBytes([]byte(path)) })
	for location, erase := range found {
		p.searched[location] = true
		p.found(location, "a file's name in a session", erase)
	}
	return err
}

// inShared looks in every worktree of this project and of the trusted ones. It only names the files:
// they are the team's, and git has them too.
func (p *purge) inShared(here scope.Scope) {
	var tops []string
	for _, trusted := range here.Project.Records.Projects {
		if trusted.Trusted {
			tops = append(tops, git.AtRoot(trusted.Folder).Tops()...)
		}
	}
	if here.Checkout != nil {
		tops = append(tops, here.Checkout.Tops()...)
	}
	slices.Sort(tops)
	for _, top := range slices.Compact(tops) {
		team.Find(top, p.inBytes, func(path string, err error) {
			if err != nil {
				p.note(Copy{path, "not searched", err.Error()})
			} else {
				p.note(Copy{path, "a shared file", "edit or delete it by hand, and mind git's history"})
			}
		})
	}
}

// A purge is one run of [Purger.Purge]. It goes on past a store that fails, so that
// as little as possible remains.
type purge struct {
	secret string
	needle text.Needle
	erase  bool
	// mark is the record, without the text, that is left where something was erased.
	// An undo that was meant for the purge would otherwise take back some older change.
	mark history.Record

	// stores and history are being searched, and label tells their copies from others.
	stores  *service.Stores
	history *history.Book
	label   string

	copies []Copy
	// searched has the locations that have been dealt with.
	searched map[string]bool
}

// inStores deals with each document and its history at once. Between the two, a write
// could move the text from one to the other.
func (p *purge) inStores(ctx context.Context) error {
	lists, err := p.lists(ctx)
	for _, list := range lists {
		if !p.erase {
			p.inList(ctx, list)
			continue
		}
		before := len(p.copies)
		failure := p.history.Hold(ctx, list, func(ctx context.Context) error {
			p.inList(ctx, list)
			p.leaveMark(ctx, list, p.copies[before:])
			return nil
		})
		if failure != nil {
			p.copies = p.copies[:before]
			p.note(Copy{p.name(list), "not searched", failure.Error()})
		}
	}
	return err
}

// lists names every task and every user's notes. History comes last, since it has what
// was deleted in the meantime.
func (p *purge) lists(ctx context.Context) (lists []history.List, err error) {
	names, vaultsErr := p.stores.Vaults.Names(ctx)
	for _, id := range names {
		lists = append(lists, history.OfTask(id))
	}
	users, usersErr := p.stores.Users(ctx)
	for _, user := range users {
		lists = append(lists, history.OfNotes(user))
	}
	recorded, historyErr := p.history.Lists(ctx)
	lists = append(lists, recorded...)
	slices.Sort(lists)
	return slices.Compact(lists), errors.Join(vaultsErr, usersErr, historyErr)
}

func (p *purge) name(list history.List) string {
	return strings.Replace(string(list), "-", " ", 1) + p.label
}

func (p *purge) inList(ctx context.Context, list history.List) {
	if id, ok := list.Task(); ok {
		p.inVault(ctx, id)
	} else if store, err := p.stores.Notes(list.User()); err == nil {
		for _, target := range budget.Targets() {
			p.inNotes(ctx, store, target)
		}
	}
	p.inHistory(ctx, list)
}

func (p *purge) leaveMark(ctx context.Context, list history.List, copies []Copy) {
	mark := p.mark
	if id, ok := list.Task(); ok {
		mark.Task, _ = vault.SplitName(id)
	}
	erased := slices.ContainsFunc(copies, func(c Copy) bool { return c.Problem == "" })
	if erased && !p.needle.In(mark.Task) {
		_ = p.history.Add(ctx, list, history.OfNotes(""), mark) // The text is gone all the same.
	}
}

// found notes a copy, and erases it if asked.
func (p *purge) found(where, what string, erase func() error) {
	c := Copy{Where: where, What: what}
	if p.erase {
		if err := erase(); err != nil {
			c.Problem = err.Error()
		}
	}
	p.note(c)
}

// note never repeats the text.
func (p *purge) note(c Copy) {
	for _, field := range []*string{&c.Where, &c.What, &c.Problem} {
		*field = guard.Redact(strings.ReplaceAll(*field, p.secret, "[the text]"))
	}
	p.copies = append(p.copies, c)
}
