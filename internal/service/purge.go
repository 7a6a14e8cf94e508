package service

import (
	"context"
	"fmt"
	"os"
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
	p := &purge{Service: s, secret: secret, needle: text.NewNeedle(secret), erase: erase, copies: []Copy{}, touched: map[history.List]bool{}}
	defer p.mark(ctx, c)
	for _, step := range []func(context.Context) error{p.inVaults, p.inNotes, p.inHistory} {
		if err := step(ctx); err != nil {
			return p.copies, err
		}
	}
	p.inOtherFiles(ctx)
	return p.copies, nil
}

// A purge is one run of [Service.Purge]. It goes on past a place that fails, so that
// as little as possible remains.
type purge struct {
	*Service
	secret string
	needle text.Needle
	erase  bool
	copies []Copy
	// touched has the lists of the vaults and notes that have lost something.
	touched map[history.List]bool
}

// mark leaves a record without the text. Otherwise an undo that was meant for the purge
// would take back some older change.
func (p *purge) mark(ctx context.Context, c Caller) {
	for list := range p.touched {
		r := history.Record{Action: history.Purged, Time: p.now()}
		if task, ok := list.Task(); ok {
			r.Task = task
		}
		if !p.needle.In(r.Task) {
			p.record(ctx, c, list, r, nil)
		}
	}
}

// found notes a copy, without repeating the text, and erases it if asked.
func (p *purge) found(where, what string, erase func() error) {
	c := Copy{Where: where, What: what}
	if p.erase {
		if err := erase(); err != nil {
			c.Problem = err.Error()
		}
	}
	p.note(c)
}

func (p *purge) note(c Copy) {
	for _, field := range []*string{&c.Where, &c.What, &c.Problem} {
		*field = guard.Redact(strings.ReplaceAll(*field, p.secret, "[the text]"))
	}
	p.copies = append(p.copies, c)
}

func (p *purge) inVaults(ctx context.Context) error {
	ids, err := p.vaults.IDs(ctx)
	for _, id := range ids {
		v, err := p.vaults.Load(ctx, id)
		if err != nil || v.ID() != id {
			continue // inOtherFiles looks at its bytes.
		}
		if p.needle.In(id) {
			p.note(Copy{"task " + id, "its ID", "delete the task with `mcp-memory clear --delete`"})
		}
		keys, inHeader := v.Find(p.secret)
		if inHeader {
			keys = append(keys, "(title or extra fields)")
		}
		if len(keys) > 0 {
			p.found("task "+id, strings.Join(keys, ", "), func() error {
				p.touched[history.OfTask(id)] = true
				_, err := p.vaults.Update(ctx, id, func(v *vault.Vault) error {
					v.Purge(p.secret, p.now())
					return nil
				})
				return err
			})
		}
	}
	return err
}

func (p *purge) inNotes(ctx context.Context) error {
	users, err := p.stores.users(ctx)
	for _, user := range users {
		store, err := p.stores.notes(user)
		if err != nil {
			continue
		}
		for _, target := range budget.Targets() {
			// A file that does not load is left to inOtherFiles.
			if n, inBackup, _ := store.Find(ctx, target, p.secret); n > 0 || inBackup {
				what := text.Entries(n)
				if inBackup {
					what = strings.TrimPrefix(what+" and its backup", "0 entries and ")
				}
				p.found(store.Documents().Locate(target.FileName()), what, func() error {
					p.touched[history.OfNotes(user)] = true
					return store.Purge(ctx, target, p.secret)
				})
			}
		}
	}
	return err
}

func (p *purge) inHistory(ctx context.Context) error {
	lists, err := p.history.Lists(ctx)
	for _, list := range lists {
		where := "history of " + strings.Replace(string(list), "-", " ", 1)
		switch n, err := p.history.Find(ctx, list, p.secret); {
		case err != nil:
			p.note(Copy{where, "not searched", err.Error()})
		case n > 0:
			p.found(where, fmt.Sprintf("%d of its changes", n), func() error {
				p.touched[list] = true
				return p.history.Purge(ctx, list, p.secret)
			})
		}
	}
	return err
}

// inOtherFiles deals with what only a look at the folders can find: temporary files,
// vectors, and files that are damaged or not ours.
func (p *purge) inOtherFiles(ctx context.Context) {
	// Vectors hold no text, but they are derived from it.
	vectors := p.settings.StateDir("vectors")
	if _, err := os.Stat(vectors); err == nil && len(p.copies) > 0 {
		p.found(vectors, "vectors, which are made again when needed", func() error { return os.RemoveAll(vectors) })
	}
	for _, folder := range p.stores.folders(ctx) {
		leftovers := folder.Leftovers()
		for _, path := range leftovers {
			if p.inFile(path) {
				p.found(path, "a temporary file", func() error { return os.Remove(path) })
			}
		}
		files, _ := os.ReadDir(folder.Dir) // A folder that is missing holds no copy.
		for _, file := range files {
			path := folder.Locate(file.Name())
			if !slices.Contains(leftovers, path) && !p.covered(ctx, folder, file.Name()) && p.inFile(path) {
				p.note(Copy{path, "a file that is damaged or not ours", "edit or delete it by hand"})
			}
		}
	}
}

// covered reports whether an earlier step has dealt with a file.
func (p *purge) covered(ctx context.Context, folder *storage.Files, name string) bool {
	document := strings.TrimSuffix(name, storage.BackupSuffix)
	switch {
	case !folder.Owns(document):
		return false
	case folder == p.vaults.Documents():
		id := strings.TrimSuffix(name, ".json")
		v, err := p.vaults.Load(ctx, id)
		return err == nil && v.ID() == id && name == document
	case strings.HasSuffix(document, ".md"):
		data, _ := os.ReadFile(folder.Locate(document)) // A missing file is empty.
		_, err := budget.Parse(data)
		return err == nil
	}
	return name == document && folder.Dir == p.settings.StateDir("history")
}

func (p *purge) inFile(path string) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	data, _ := os.ReadFile(path)        // What cannot be read cannot be searched.
	decoded, _ := textfile.Decode(data) // Failing that, the bytes may still show it.
	return p.needle.In(string(data), string(decoded))
}
