package syncer

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"maps"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/unicode/norm"

	"mcp-memory/internal/base/guard"
	"mcp-memory/internal/service"
	"mcp-memory/internal/service/history"
	"mcp-memory/internal/sync/merge"
	"mcp-memory/vault"
)

// A vaultStore has each entry under a hash of its key, and the vault's title under titleKey.
type vaultStore struct {
	*Syncer
	name string
}

// titleKey is one that no entry can have.
const titleKey = ""

func (s vaultStore) path() string {
	return s.stores.Vaults.Documents().Locate(s.name + ".json")
}

// hashed stands for a key in the replica and the place, where a deleted entry leaves it behind for good.
func hashed(key string) string {
	if key == titleKey {
		return key
	}
	return merge.Hash([]byte(norm.NFC.String(key)))
}

func keyOf(e *vault.Entry) string { return hashed(e.Key) }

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

func (vaultStore) Combine(a, b merge.Value) (merge.Value, bool) {
	e, other := entryOf(a), entryOf(b)
	if e.Key == titleKey || bytes.Equal(a, b) {
		return a, true
	}
	combined, fits := e.CombinedWith(other)
	return valueOf(&combined), fits && e.Content == other.Content
}

func (vaultStore) Unchanged(before, after merge.Value) []string {
	if e := entryOf(before); e.Key != titleKey {
		return e.SameParts(entryOf(after))
	}
	return nil
}

func (vaultStore) TakeParts(into, from merge.Value, parts []string) merge.Value {
	return valueOf(new(entryOf(into).WithParts(entryOf(from), parts)))
}

func (vaultStore) Aside(v merge.Version) (string, merge.Value) {
	machine, _, _ := strings.Cut(v.By, "/")
	e := entryOf(v.Value).SetAside(machine, merge.Hash(v.Value)[:4])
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
		isTrimmed := !slices.ContainsFunc(records, func(r history.Record) bool { return r.ID == since.Record })
		records, now.Record = recordsSince(since, records)
		writes, err := fn(s.content(v, since, records, isTrimmed), now)
		if err == nil && len(writes) > 0 {
			err = write(v, writes, at)
		}
		now.UpdatedAt = v.UpdatedAt()
		return err
	})
	now.Record = cmp.Or(id, now.Record)
	return now, err
}

func inOrderOfWriting(writes map[string]merge.Value) []string {
	entries := map[string]vault.Entry{}
	for key, value := range writes {
		entries[key] = entryOf(value)
	}
	return slices.SortedFunc(maps.Keys(writes), func(a, b string) int {
		first, second := entries[a], entries[b]
		return cmp.Or(cmp.Compare(first.CreatedAt, second.CreatedAt), cmp.Compare(first.Key, second.Key))
	})
}

func write(v *vault.Vault, writes map[string]merge.Value, now time.Time) (err error) {
	v.RemoveIf(func(e vault.Entry) bool {
		value, isWritten := writes[keyOf(&e)]
		return isWritten && value == nil
	}, now)
	for _, key := range inOrderOfWriting(writes) {
		switch value := writes[key]; {
		case key == titleKey:
			var title string
			_ = json.Unmarshal(value, &title) // A tombstone clears it.
			err = cmp.Or(err, v.SetTitle(title, now))
		case value != nil:
			err = cmp.Or(err, v.Receive(entryOf(value), now))
		}
	}
	v.SeparateIDs()
	return err
}

// content tells a backup from an edit by hand through history. Each record has the time that the file gave itself
// before and after the write. In an unbroken chain, one's after is the next one's before.
func (s vaultStore) content(v *vault.Vault, since position, records []history.Record, isTrimmed bool) merge.Store {
	c := merge.Store{Values: map[string]merge.Value{}, Frozen: map[string]bool{}, Edits: map[string][]merge.Edit{}}
	if v.Title() != v.ID() {
		c.Values[titleKey], c.Frozen[titleKey] = textValue(v.Title()), guard.NoSecret("it", v.Title()) != nil
	}
	for e := range v.All() {
		e, _ = v.Get(e.Key) // A file may have a key twice.
		c.Values[keyOf(&e)], c.Frozen[keyOf(&e)] = valueOf(&e), e.Check() != nil
	}
	expected, hasGap, mostEntries := since.UpdatedAt, false, v.Len()
	follow := func(found int64) {
		c.Restored, hasGap = c.Restored || found < expected, hasGap || found > expected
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
			if edit.After == nil {
				mostEntries++
			}
			c.Frozen[key] = c.Frozen[key] || causeOf(r, edit) == merge.Evicted && edit.Before.Check() != nil
			c.Edits[key] = append(c.Edits[key], merge.Edit{
				Before: merge.Hash(before), After: merge.Hash(valueOf(edit.After)), Dropped: before,
				Cause: causeOf(r, edit),
			})
		}
	}
	follow(v.UpdatedAt())
	c.Restored = c.Restored || !v.Exists()
	if hasGap && (isTrimmed || mostEntries >= s.memory.Settings().MaxEntries) {
		c.MayHaveEvicted = s.evictable(v)
	}
	return c
}

// evictable returns the test for the missing entries that an eviction could have taken, where history has a gap.
// Those are the expired ones, and the ones that are older than all that could go and are still there.
func (s vaultStore) evictable(v *vault.Vault) func(merge.Value) bool {
	now, oldest := s.memory.Now(), int64(math.MaxInt64)
	for e := range v.All() {
		if !e.Pinned && !e.Rule {
			oldest = min(oldest, e.Order())
		}
	}
	return func(value merge.Value) bool {
		e := entryOf(value)
		return !e.Pinned && !e.Rule && (e.UpdatedAt <= oldest || e.Expired(now))
	}
}

func causeOf(r history.Record, edit vault.Edit) merge.Cause {
	switch {
	case r.Action == service.SyncAction:
		return merge.Received
	case service.IsEviction(r, edit):
		return merge.Evicted
	}
	return merge.Meant
}
