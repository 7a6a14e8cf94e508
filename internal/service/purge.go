package service

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"mcp-memory/budget"
	"mcp-memory/internal/guard"
	"mcp-memory/internal/history"
	"mcp-memory/internal/storage"
	"mcp-memory/internal/text"
	"mcp-memory/internal/textfile"
	"mcp-memory/vault"
)

// minPurgeLength keeps a slip of the hand from erasing half of memory.
const minPurgeLength = 6

// A Copy is a place that holds a text.
type Copy struct {
	Where string `json:"where"`
	What  string `json:"what"`
	// Problem says why it cannot be erased.
	Problem string `json:"problem,omitempty"`
}

// Purge finds a text in all tasks and everyone's notes and, if asked, erases it for
// good: the entries that hold it, and their copies. It is for the owner alone.
func (s *Service) Purge(ctx context.Context, c Caller, secret string, erase bool) ([]Copy, error) {
	secret = strings.TrimSpace(secret)
	if text.Len(secret) < minPurgeLength {
		return nil, fmt.Errorf("the text must have at least %d characters, or it would match too much", minPurgeLength)
	}
	p := &purge{secret: secret, needle: text.NewNeedle(secret), erase: erase, copies: []Copy{}, searched: map[string]bool{}}
	p.mark = c.sign(history.Record{Action: history.Purged, Time: s.now()})
	var err error
	for p.stores = &s.stores; p.stores != nil; p.stores = p.stores.leftBehind {
		p.history = &history.Book{Log: p.stores.history, Now: s.now}
		err = errors.Join(err, p.inStores(ctx))
		p.inOtherFiles(ctx)
		p.label = " (in the files from before PostgreSQL)"
	}
	p.inVectors(s.settings.StateDir("vectors"))
	return p.copies, err
}

// A purge is one run of [Service.Purge]. It goes on past a place that fails, so that
// as little as possible remains.
type purge struct {
	secret string
	needle text.Needle
	erase  bool
	// mark is the record, without the text, that is left where something was erased.
	// An undo that was meant for the purge would otherwise take back some older change.
	mark history.Record

	// stores and history are being searched, and label tells their places from others.
	stores  *stores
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
	ids, vaultsErr := p.stores.vaults.IDs(ctx)
	for _, id := range ids {
		lists = append(lists, history.OfTask(id))
	}
	users, usersErr := p.stores.users(ctx)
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
	} else if store, err := p.stores.notes(list.User()); err == nil {
		for _, target := range budget.Targets() {
			p.inNotes(ctx, store, target)
		}
	}
	p.inHistory(ctx, list)
}

func (p *purge) leaveMark(ctx context.Context, list history.List, copies []Copy) {
	mark := p.mark
	if id, ok := list.Task(); ok {
		mark.Task = id
	}
	erased := slices.ContainsFunc(copies, func(c Copy) bool { return c.Problem == "" })
	if erased && !p.needle.In(mark.Task) {
		_ = p.history.Add(ctx, list, history.OfNotes(""), mark) // The text is gone all the same.
	}
}

func (p *purge) inVault(ctx context.Context, id string) {
	vaults, where := p.stores.vaults, p.name(history.OfTask(id))
	v, err := vaults.Load(ctx, id)
	if err != nil || v.ID() != id {
		p.inDamaged(ctx, vaults.Documents(), id+".json")
		return
	}
	p.searched[vaults.Documents().Locate(id+".json")] = true
	if v.Exists() && p.needle.In(id) {
		p.note(Copy{where, "its ID", "delete the task with `mcp-memory clear --delete`"})
	}
	keys, inHeader := v.Find(p.secret)
	if inHeader {
		keys = append(keys, "(title or extra fields)")
	}
	if len(keys) == 0 {
		return
	}
	p.found(where, strings.Join(keys, ", "), func() error {
		_, err := vaults.Update(ctx, id, func(v *vault.Vault) error {
			v.Purge(p.secret, p.mark.Time)
			return nil
		})
		return err
	})
}

func (p *purge) inNotes(ctx context.Context, store *budget.Store, target budget.Target) {
	entries, inBackup, err := store.Find(ctx, target, p.secret)
	if err != nil {
		p.inDamaged(ctx, store.Documents(), target.FileName())
		p.inDamaged(ctx, store.Documents(), target.FileName()+storage.BackupSuffix)
		return
	}
	location := store.Documents().Locate(target.FileName())
	p.searched[location], p.searched[location+storage.BackupSuffix] = true, true
	var parts []string
	if entries > 0 {
		parts = append(parts, text.Entries(entries))
	}
	if inBackup {
		parts = append(parts, "its backup")
	}
	if parts != nil {
		p.found(location, strings.Join(parts, " and "), func() error { return store.Purge(ctx, target, p.secret) })
	}
}

func (p *purge) inHistory(ctx context.Context, list history.List) {
	where := "history of " + p.name(list)
	switch n, err := p.history.Find(ctx, list, p.secret); {
	case err != nil:
		p.note(Copy{where, "not searched", err.Error()})
	case n > 0:
		p.found(where, fmt.Sprintf("%d of its changes", n), func() error { return p.history.Purge(ctx, list, p.secret) })
	}
}

// inDamaged looks at the bytes of a document that does not load.
func (p *purge) inDamaged(ctx context.Context, docs storage.Store, name string) {
	location := docs.Locate(name)
	p.searched[location] = true
	switch doc, err := docs.Read(ctx, name, storage.Version{}); {
	case err != nil:
		p.note(Copy{location, "not searched", err.Error()})
	case p.inBytes(doc.Data):
		p.note(Copy{location, "a file that is damaged or not ours", "edit or delete it by hand"})
	}
}

func (p *purge) inBytes(data []byte) bool {
	decoded, _ := textfile.Decode(data) // Failing that, the bytes may still show it.
	return p.needle.In(string(data), string(decoded))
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
