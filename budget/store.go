package budget

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"mcp-memory/internal/base/guard"
	"mcp-memory/internal/storage"
)

// Limits are the budgets of the two files, in characters. Where one is 0, it is
// 4,000 for MEMORY.md and 1,500 for USER.md.
type Limits struct{ Memory, User int }

// A Store holds the notes of one folder. It is safe for concurrent use.
type Store struct {
	docs   storage.Store
	limits Limits
}

// Open returns the store in a folder, which appears with the first write.
func Open(dir string, limits Limits) *Store {
	owns := func(name string) bool { return name == Memory.FileName() || name == User.FileName() }
	return NewStore(&storage.Files{Dir: dir, Owns: owns}, limits)
}

// NewStore returns a store on documents that need not be files.
func NewStore(docs storage.Store, limits Limits) *Store { return &Store{docs, limits} }

// Documents returns the storage under the notes.
func (s *Store) Documents() storage.Store { return s.docs }

// Load returns a file's notes as they are now.
func (s *Store) Load(ctx context.Context, target Target) (Notes, error) {
	notes, err := s.empty(target)
	if err != nil {
		return notes, err
	}
	doc, err := s.docs.Read(ctx, target.FileName(), storage.Version{})
	if err == nil {
		err = s.fill(&notes, doc)
	}
	return notes, err
}

// Update lets fn change a file's notes, with other writers locked out, and returns
// the edits that it made through their methods. If fn returns an error, nothing is
// written.
func (s *Store) Update(ctx context.Context, target Target, fn func(*Notes) error) ([]Edit, error) {
	notes, err := s.empty(target)
	if err != nil {
		return nil, err
	}
	revise := func(doc storage.Document) (storage.Revision, error) {
		if err := s.fill(&notes, doc); err != nil {
			return storage.Revision{}, err
		}
		before := slices.Clone(notes.Entries)
		if err := fn(&notes); err != nil || slices.Equal(before, notes.Entries) {
			notes.edits = nil
			return storage.Revision{}, err
		}
		return storage.Revision{Data: notes.encode(), Backup: doc.Data}, nil
	}
	_, err = s.docs.Update(ctx, target.FileName(), storage.Version{}, revise)
	return notes.edits, err
}

func (s *Store) empty(target Target) (Notes, error) {
	notes := Notes{Target: target, Entries: []string{}}
	switch target {
	case Memory:
		notes.Limit = cmp.Or(s.limits.Memory, 4000)
	case User:
		notes.Limit = cmp.Or(s.limits.User, 1500)
	default:
		return notes, guard.Refuse("target", guard.Malformed, fmt.Errorf("target must be %s or %s", Memory, User))
	}
	return notes, nil
}

func (s *Store) fill(notes *Notes, doc storage.Document) error {
	entries, err := Parse(doc.Data)
	if err != nil {
		return &storage.DamagedError{Location: s.docs.Locate(notes.Target.FileName()), Err: err}
	}
	notes.Entries = entries
	return nil
}
