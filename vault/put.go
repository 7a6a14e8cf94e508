package vault

import (
	"cmp"
	"math"
	"time"

	"mcp-memory/internal/advice"
	"mcp-memory/internal/text"
)

// A Limit bounds the number of entries in a vault.
type Limit struct {
	// Max, if 0, sets no bound.
	Max int
	// Default means that nobody chose Max. A larger vault was then made under a
	// higher setting, and keeps its size.
	Default bool
}

// FullError means that a new key has no room, because too many entries are pinned.
type FullError struct{ Pinned, Max int }

func (e *FullError) Error() string { return e.Advised().Error() }

// Advised returns the cause and the cure apart.
func (e *FullError) Advised() *AdvisedError {
	pinned, room := text.Entries(e.Pinned), text.Number(e.Max)
	return advice.Errorf("the vault is full, with %s pinned and room for %s", pinned, room).
		Fix("unpin or forget some, or raise maxEntries")
}

// Stored is the outcome of [Vault.Put].
type Stored struct {
	Entry Entry
	// Previous is the entry that had the key, if one did.
	Previous *Entry
	Evicted  []Entry
}

// Put stores a fact under its key, and evicts the oldest unpinned entries that no
// longer fit. Only a new key can fail to fit, with a [*FullError].
func (v *Vault) Put(f Fact, now time.Time, limit Limit) (Stored, error) {
	f, err := f.clean()
	if err := cmp.Or(v.checkDraft(), err); err != nil {
		return Stored{}, err
	}
	room := cmp.Or(limit.Max, math.MaxInt)
	if limit.Default {
		room = max(room, v.Len())
	}
	var stored Stored
	at, size := v.find(f.Key), v.Len()
	entry := Entry{ID: newEntryID(), Key: f.Key, Tags: []string{}, CreatedAt: now.UnixMilli()}
	if at >= 0 {
		entry = v.records[at].Entry
		stored.Previous = new(entry)
	} else {
		size++
	}
	evict := v.oldestUnpinned(size-room, at)
	if at < 0 && size-len(evict) > room {
		return Stored{}, &FullError{Pinned: v.Len() - len(evict), Max: room}
	}

	f.apply(&entry)
	v.date(&entry, now)
	stored.Entry = entry
	if at >= 0 {
		v.replace(at, entry)
	} else {
		v.insert(v.Len(), entry)
	}
	stored.Evicted = v.removeIf(func(r *record) bool { return evict[r] })
	return stored, nil
}

// oldestUnpinned picks up to n entries to evict, other than the one at spared.
func (v *Vault) oldestUnpinned(n, spared int) map[*record]bool {
	if n <= 0 {
		return nil
	}
	oldest := newTop(n, func(a, b int) int {
		return cmp.Or(cmp.Compare(v.records[a].order(), v.records[b].order()), cmp.Compare(a, b))
	})
	for i, r := range v.records {
		if !r.Pinned && i != spared {
			oldest.offer(i)
		}
	}
	picked := map[*record]bool{}
	for _, i := range oldest.sorted() {
		picked[v.records[i]] = true
	}
	return picked
}
