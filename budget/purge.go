package budget

import (
	"context"
	"slices"

	"mcp-memory/internal/base/text"
	"mcp-memory/internal/storage"
)

// Find counts the entries of a file that hold a text, and reports whether its
// backup does.
func (s *Store) Find(ctx context.Context, target Target, secret string) (entries int, inBackup bool, err error) {
	notes, err := s.Load(ctx, target)
	if err != nil {
		return 0, false, err
	}
	backup, err := s.docs.Read(ctx, target.FileName()+storage.BackupSuffix, storage.Version{})
	needle := text.NewNeedle(secret)
	old, _ := Parse(backup.Data) // A backup that does not parse is searched as it is.
	return notes.purge(needle), needle.In(append(old, string(backup.Data))...), err
}

// Purge removes the entries that hold a text, and makes the backup a copy of what
// remains.
func (s *Store) Purge(ctx context.Context, target Target, secret string) error {
	notes, err := s.empty(target)
	if err != nil {
		return err
	}
	revise := func(doc storage.Document) (storage.Revision, error) {
		err := s.fill(&notes, doc)
		notes.purge(text.NewNeedle(secret))
		return storage.Revision{Data: notes.encode(), Backup: notes.encode()}, err
	}
	_, err = s.docs.Update(ctx, target.FileName(), storage.Version{}, revise)
	return err
}

func (n *Notes) purge(needle text.Needle) (removed int) {
	before := len(n.Entries)
	n.Entries = slices.DeleteFunc(n.Entries, func(entry string) bool { return needle.In(entry) })
	return before - len(n.Entries)
}
