package syncer

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/unicode/norm"

	"mcp-memory/internal/guard"
	"mcp-memory/internal/history"
	"mcp-memory/internal/merge"
	"mcp-memory/internal/service"
	"mcp-memory/vault"
)

// A vaultStore has an entry under each key, and the vault's title under titleKey.
type vaultStore struct {
	memory *service.Service
	name   string
}

// titleKey is one that no entry can have.
const titleKey = ""

func (s vaultStore) path() string {
	return s.memory.Stores().Vaults.Documents().Locate(s.name + ".json")
}

func keyOf(e *vault.Entry) string { return norm.NFC.String(e.Key) }

func valueOf(e *vault.Entry) merge.Value {
	if e == nil {
		return nil
	}
	value, _ := e.Portable().MarshalJSON() // It never fails.
	return merge.ValueOf(value)
}

func textValue(text string) merge.Value {
	value, _ := jsontext.AppendQuote(nil, text) // What is not UTF-8 is replaced.
	return merge.ValueOf(value)
}

// entryOf is for a value that has been accepted. That of a title gives the zero Entry.
func entryOf(value merge.Value) (e vault.Entry) {
	_ = e.UnmarshalJSON(value)
	return e
}

func (vaultStore) SayTheSame(a, b merge.Value) bool { return entryOf(a).Content == entryOf(b).Content }

func (vaultStore) Combine(a, b merge.Value) merge.Value {
	if e := entryOf(a); e.Key != titleKey {
		return valueOf(new(e.CombinedWith(entryOf(b))))
	}
	return a
}

func (vaultStore) Aside(v merge.Version) (string, merge.Value) {
	e := entryOf(v.Value).SetAside(v.By, merge.Hash(v.Value)[:4])
	return keyOf(&e), valueOf(&e)
}

func (vaultStore) accept(key string, value merge.Value) (merge.Value, error) {
	if key == titleKey {
		var title string
		err := json.Unmarshal(value, &title)
		return textValue(title), cmp.Or(err, guard.Check("its title", title, guard.MaxTitle))
	}
	var e vault.Entry
	if err := e.UnmarshalJSON(value); err != nil || keyOf(&e) != key {
		return nil, errors.New("it is no entry")
	}
	return valueOf(&e), e.Check()
}

func (s vaultStore) update(ctx context.Context, since position, fn mergeFunc) (now position, _ error) {
	id, err := s.memory.Receive(ctx, s.name, func(v *vault.Vault, records []history.Record, at time.Time) error {
		now = position{File: s.path(), UpdatedAt: v.UpdatedAt()}
		records, now.Record = recordsSince(since, records)
		writes, err := fn(s.content(v, since, records), now)
		for _, key := range inOrderOfWriting(writes) {
			err = cmp.Or(err, write(v, key, writes[key], at))
		}
		now.UpdatedAt = v.UpdatedAt()
		return err
	})
	now.Record = cmp.Or(id, now.Record)
	return now, err
}

func inOrderOfWriting(writes map[string]merge.Value) []string {
	created := map[string]int64{}
	for key, value := range writes {
		created[key] = entryOf(value).CreatedAt
	}
	return slices.SortedFunc(maps.Keys(writes), func(a, b string) int {
		return cmp.Or(cmp.Compare(created[a], created[b]), cmp.Compare(a, b))
	})
}

func write(v *vault.Vault, key string, value merge.Value, now time.Time) error {
	switch {
	case key == titleKey:
		var title string
		_ = json.Unmarshal(value, &title) // A tombstone clears it.
		return v.SetTitle(title, now)
	case value == nil:
		v.Forget(key, now)
		return nil
	}
	return v.Receive(entryOf(value), now)
}

// content tells a backup from an edit by hand through history. Each record has the time that the file gave itself
// before and after the write. In an unbroken chain, one's after is the next one's before.
func (s vaultStore) content(v *vault.Vault, since position, records []history.Record) merge.Store {
	c := merge.Store{Values: map[string]merge.Value{}, Frozen: map[string]bool{}, Edits: map[string][]merge.Edit{}}
	if v.Title() != v.ID() {
		c.Values[titleKey], c.Frozen[titleKey] = textValue(v.Title()), guard.NoSecret("it", v.Title()) != nil
	}
	for e := range v.All() {
		e, _ = v.Get(e.Key) // A file may have a key twice.
		c.Values[keyOf(&e)], c.Frozen[keyOf(&e)] = valueOf(&e), e.Check() != nil
	}
	expected, isFull := since.UpdatedAt, v.Len() >= s.memory.Settings().MaxEntries
	follow := func(found int64) {
		c.Restored = c.Restored || found < expected
		c.MayHaveEvicted = c.MayHaveEvicted || found > expected && isFull
	}
	for _, r := range records {
		if r.Vault.IsZero() {
			continue
		}
		follow(r.Vault.Before.UpdatedAt)
		expected = r.Vault.After.UpdatedAt
		for _, edit := range r.Vault.Edits {
			key := keyOf(cmp.Or(edit.After, edit.Before))
			before := valueOf(edit.Before)
			c.Frozen[key] = c.Frozen[key] || causeOf(r, edit) == merge.Evicted && edit.Before.Check() != nil
			c.Edits[key] = append(c.Edits[key], merge.Edit{
				Before: merge.Hash(before), After: merge.Hash(valueOf(edit.After)), Dropped: before,
				Cause: causeOf(r, edit),
			})
		}
	}
	follow(v.UpdatedAt())
	c.Restored = c.Restored || !v.Exists()
	return c
}

func causeOf(r history.Record, edit vault.Edit) merge.Cause {
	switch {
	case r.Action == service.SyncAction:
		return merge.Received
	case edit.After != nil:
		return merge.Meant
	case r.Checkout != "": // It has moved to the project's shared files, which another clone may not have yet.
		return merge.Evicted
	case r.Action != "remember" && r.Action != "restore":
		return merge.Meant
	}
	isReplaced := slices.ContainsFunc(r.Vault.Edits, func(other vault.Edit) bool {
		return other.After != nil && slices.Contains(other.After.Replaces, edit.Before.Key)
	})
	if isReplaced {
		return merge.Meant
	}
	return merge.Evicted
}
