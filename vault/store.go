package vault

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"sync/atomic"

	"mcp-memory/internal/base/text"
	"mcp-memory/internal/storage"
)

const (
	suffix = ".json"
	// cacheBudget bounds the parsed vaults in memory, in bytes of their files. A
	// vault with its index takes five to ten times its file.
	cacheBudget = 4 << 20
	// summaryBudget is no bound in practice: a summary is tiny, whatever its file.
	summaryBudget = 1 << 30
)

// A Store holds the vaults of one folder. It is safe for concurrent use.
type Store struct {
	docs      storage.Store
	vaults    *storage.Cache[*Vault]
	summaries *storage.Cache[Summary]
	// buffer is the last write's. Without it, each write would leave a whole file to the garbage collector.
	buffer atomic.Pointer[[]byte]
}

// Open returns the store in a folder, which appears with the first write.
func Open(dir string) *Store {
	return NewStore(&storage.Files{Dir: dir, Owns: func(name string) bool { return strings.HasSuffix(name, suffix) }})
}

// NewStore returns a store on documents that need not be files.
func NewStore(docs storage.Store) *Store {
	return &Store{
		docs:      docs,
		vaults:    storage.NewCache(docs, cacheBudget, decode),
		summaries: storage.NewCache(docs, summaryBudget, decodeSummary),
	}
}

func decodeSummary(name string, doc storage.Document, _ Summary) (Summary, error) {
	v, err := decode(name, doc, nil)
	if err != nil {
		return Summary{}, err
	}
	return v.summary(), nil
}

func decode(name string, doc storage.Document, previous *Vault) (*Vault, error) {
	id, _ := SplitName(strings.TrimSuffix(name, suffix))
	empty := &Vault{id: id, index: &index{}}
	if !doc.Exists {
		return empty, nil
	}
	return parse(empty.id, doc.Data, cmp.Or(previous, empty))
}

// Documents returns the storage under the vaults.
func (s *Store) Documents() storage.Store { return s.docs }

// Load returns a task's vault as it is now. The task is a label, an ID, or a name from [NameOf].
func (s *Store) Load(ctx context.Context, task string) (*Vault, error) {
	id, err := s.idOf(task)
	if err != nil {
		return nil, err
	}
	return s.vaults.Load(ctx, id+suffix)
}

func (s *Store) idOf(task string) (string, error) {
	if isEverywhere(task) {
		return task, nil
	}
	id, err := TaskID(task)
	return NameOf(id, ""), err
}

// Has reports whether a task has a vault, even a damaged one.
func (s *Store) Has(ctx context.Context, task string) (bool, error) {
	// A look at the file spares a hook from parsing a vault that it may not need.
	if files, ok := s.docs.(*storage.Files); ok && isID(task) && storage.StampOf(files.Locate(task+suffix)) != "" {
		return true, nil
	}
	v, err := s.Load(ctx, task)
	if _, damaged := errors.AsType[*storage.DamagedError](err); damaged {
		return true, nil
	}
	return err == nil && v.Exists(), err
}

// Update lets fn change a task's vault, with other writers locked out. If fn
// returns an error, nothing is written.
func (s *Store) Update(ctx context.Context, task string, fn func(*Vault) error) (change Change, err error) {
	id, err := s.idOf(task)
	if err != nil {
		return Change{}, err
	}
	buffer := cmp.Or(s.buffer.Swap(nil), new([]byte))
	defer s.buffer.Store(buffer)
	err = s.vaults.Update(ctx, id+suffix, func(current *Vault) (*Vault, storage.Revision, error) {
		draft := current.Draft()
		if err := fn(draft); err != nil {
			return nil, storage.Revision{}, err
		}
		change = Change{
			Before: current.header, After: draft.header, Edits: draft.edits,
			ImportsAdded:   except(draft.imports, current.imports),
			ImportsDropped: except(current.imports, draft.imports),
		}
		draft.edits = nil
		if change.IsZero() || !draft.Exists() {
			return draft, storage.Revision{Remove: !draft.Exists()}, nil
		}
		data, err := draft.appendFile((*buffer)[:0])
		*buffer = data
		return draft, storage.Revision{Data: data}, err
	})
	return change, err
}

// A Summary describes a vault.
type Summary struct {
	ID, Title string
	Count     int
	UpdatedAt int64
	// Err says why the vault cannot be read.
	Err error
}

// MarshalJSON implements json.Marshaler.
func (s Summary) MarshalJSON() ([]byte, error) {
	fields := struct {
		ID        string `json:"taskId"`
		Title     string `json:"title"`
		Count     int    `json:"count"`
		UpdatedAt int64  `json:"updatedAt"`
		Err       string `json:"error,omitempty"`
	}{s.ID, s.Title, s.Count, s.UpdatedAt, ""}
	if s.Err != nil {
		fields.Err = s.Err.Error()
	}
	return marshal(fields), nil
}

func (v *Vault) summary() Summary {
	return Summary{ID: v.id, Title: v.Title(), Count: v.Len(), UpdatedAt: v.UpdatedAt()}
}

// Names returns those of all vaults in order, without reading any. They are as [NameOf] gives them.
func (s *Store) Names(ctx context.Context) ([]string, error) {
	infos, err := s.docs.List(ctx)
	names := text.Each(infos, func(info storage.Info) string { return strings.TrimSuffix(info.Name, suffix) })
	return slices.DeleteFunc(names, func(name string) bool { return !s.isVault(ctx, name) }), err
}

// List describes the vaults, newest first. Their IDs are as [NameOf] gives them.
func (s *Store) List(ctx context.Context) ([]Summary, error) {
	infos, err := s.docs.List(ctx)
	if err != nil {
		return nil, err
	}
	list := make([]Summary, len(infos))
	order := make(map[string]int64, len(infos))
	for i, info := range infos {
		id, modified := strings.TrimSuffix(info.Name, suffix), max(info.Modified.UnixMilli(), 0)
		if err = s.checkName(ctx, id, infos); err == nil {
			list[i], err = s.summarize(ctx, info)
		}
		if err != nil {
			list[i] = Summary{Title: id, UpdatedAt: modified, Err: err}
		}
		list[i].ID = id
		// A vault is no newer than its file, whatever clock has dated it.
		order[id] = list[i].UpdatedAt
		if order[id] > modified+drift {
			order[id] = modified
		}
	}
	slices.SortStableFunc(list, func(a, b Summary) int { return cmp.Compare(order[b.ID], order[a.ID]) })
	return list, nil
}

func (s *Store) summarize(ctx context.Context, info storage.Info) (Summary, error) {
	if v, ok := s.vaults.Listed(info); ok {
		return v.summary(), nil
	}
	if summary, ok := s.summaries.Listed(info); ok {
		return summary, nil
	}
	return s.summaries.Load(ctx, info.Name)
}
