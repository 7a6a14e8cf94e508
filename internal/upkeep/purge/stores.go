package purge

import (
	"context"
	"fmt"
	"strings"

	"mcp-memory/budget"
	"mcp-memory/internal/base/text"
	"mcp-memory/internal/base/textfile"
	"mcp-memory/internal/service/history"
	"mcp-memory/internal/storage"
	"mcp-memory/vault"
)

func (p *purge) inVault(ctx context.Context, id string) {
	vaults, where := p.stores.Vaults, p.name(history.OfTask(id))
	v, err := vaults.Load(ctx, id)
	if task, _ := vault.SplitName(id); err != nil || v.ID() != task {
		p.inForeign(ctx, vaults.Documents(), id+".json")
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
		p.inForeign(ctx, store.Documents(), target.FileName())
		p.inForeign(ctx, store.Documents(), target.FileName()+storage.BackupSuffix)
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
		p.found(where, fmt.Sprintf("%d of its changes", n), func() error {
			return p.history.Purge(ctx, list, p.secret)
		})
	}
}

// inForeign searches the bytes of a document that does not load, because it is damaged or not ours.
func (p *purge) inForeign(ctx context.Context, docs storage.Store, name string) {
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
