package vault

import (
	"cmp"
	"math"
	"time"

	"mcp-memory/internal/base/advice"
	"mcp-memory/internal/base/text"
)

// A Limit bounds the number of entries in a vault.
type Limit struct {
	// Max, if 0, sets no bound.
	Max int
	// Default means that nobody chose Max. A larger vault was then made under a
	// higher setting, and keeps its size.
	Default bool
}

// FullError means that a new key has no room, because too many entries are pinned or are rules.
type FullError struct{ Pinned, Max int }

func (e *FullError) Error() string { return e.Unwrap().Error() }

func (e *FullError) Unwrap() error {
	pinned, room := text.Entries(e.Pinned), text.Number(e.Max)
	return advice.Errorf("the vault is full, with %s pinned or made rules, and room for %s", pinned, room).
		Fix("unpin or forget some, or raise maxEntries")
}

// Stored is the outcome of [Vault.Put].
type Stored struct {
	Entry Entry
	// Previous is the entry that had the key, if one did.
	Previous *Entry
	Evicted  []Entry
	// Replaced are the entries that the fact's Replaces named, and Unknown the keys that named none.
	Replaced []Entry
	Unknown  []string
}

// Put stores a fact under its key, and removes the entries that it replaces. It evicts
// the entries that no longer fit, but never a pin or a rule: expired ones, and then the oldest.
// Only a new key can fail to fit, with a [*FullError].
func (v *Vault) Put(f Fact, now time.Time, limit Limit) (stored Stored, err error) {
	if f, err = f.clean(); err != nil {
		return Stored{}, err
	}
	return v.put(f, Entry{ID: newEntryID(), Key: f.Key, Tags: []string{}}, now, limit)
}

// put applies a fact to the entry that has its key, or else to one that is new to the vault.
func (v *Vault) put(f Fact, fresh Entry, now time.Time, limit Limit) (stored Stored, _ error) {
	at := v.find(f.Key)
	if at >= 0 && f.OnlyNew {
		return Stored{}, &TakenError{v.records[at].Entry}
	}
	replaced, unknown := v.replacedBy(f)
	spared := func(i int) bool { return i == at || replaced[v.records[i]] }
	room, size := limit.room(v), v.Len()-len(replaced)
	if at < 0 {
		size++
	}
	evicted := map[*record]bool{}
	for _, i := range v.nextToEvict(size-room, now, spared) {
		evicted[v.records[i]] = true
	}
	if at < 0 && len(replaced) == 0 && size-len(evicted) > room {
		return Stored{}, &FullError{Pinned: v.Len() - len(evicted), Max: room}
	}

	stored = Stored{Entry: fresh, Unknown: unknown}
	if at >= 0 {
		stored.Entry, stored.Previous = v.records[at].Entry, new(v.records[at].Entry)
	}
	stored.Replaced = v.removeIf(func(r *record) bool { return replaced[r] })
	f.apply(&stored.Entry, stored.Replaced)
	v.date(&stored.Entry, now)
	if at >= 0 {
		v.replace(v.find(f.Key), stored.Entry)
	} else {
		stored.Entry.CreatedAt = stored.Entry.UpdatedAt
		v.insert(v.Len(), stored.Entry)
	}
	stored.Evicted = v.removeIf(func(r *record) bool { return evicted[r] })
	return stored, nil
}

func (l Limit) room(v *Vault) int {
	if l.Default {
		return max(l.Max, v.Len())
	}
	return cmp.Or(l.Max, math.MaxInt)
}

// replacedBy returns the records that a fact replaces, and its keys that have none. Its own
// key is neither.
func (v *Vault) replacedBy(f Fact) (found map[*record]bool, unknown []string) {
	found = map[*record]bool{}
	for _, key := range f.Replaces {
		key = canonical(key)
		switch {
		case key == canonical(f.Key):
		case v.find(key) < 0:
			unknown = append(unknown, key)
		default:
			// A file may have the key twice.
			for _, r := range v.records {
				if r.canonicalKey == key {
					found[r] = true
				}
			}
		}
	}
	return found, unknown
}

// nextToEvict returns the places of up to n entries, the first to go first.
func (v *Vault) nextToEvict(n int, now time.Time, spared func(at int) bool) []int {
	if n <= 0 {
		return nil
	}
	first := newTop(n, func(a, b int) int {
		ra, rb := v.records[a], v.records[b]
		return cmp.Or(compareBool(rb.Expired(now), ra.Expired(now)), cmp.Compare(ra.Order(), rb.Order()), a-b)
	})
	for i, r := range v.records {
		if !r.Pinned && !r.Rule && !spared(i) {
			first.offer(i)
		}
	}
	return first.sorted()
}

// NextToEvict returns the n entries that new keys would push out of a full vault.
func (v *Vault) NextToEvict(n int, now time.Time) (entries []Entry) {
	for _, at := range v.nextToEvict(n, now, func(int) bool { return false }) {
		entries = append(entries, v.records[at].Entry)
	}
	return entries
}
