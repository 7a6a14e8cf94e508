package vault

import (
	"slices"
	"sync"
)

// joined is a vault's last join. It keeps the records of the shared entries, so that the index
// does not take them for new ones each time.
type joined struct {
	mu      sync.Mutex
	shared  []Entry
	records []*record
	of      *Vault
	result  *Vault
}

// Join returns the vault with some shared entries, which hide its own of the same keys. That
// cannot be written. The caller must not change the entries afterwards, and saves work by
// passing the same slice again.
func (v *Vault) Join(shared []Entry) *Vault {
	if len(shared) == 0 {
		return v
	}
	x := v.index
	if x == nil {
		x = &index{}
	}
	last := &x.joined
	last.mu.Lock()
	defer last.mu.Unlock()
	if len(last.shared) != len(shared) || &last.shared[0] != &shared[0] {
		last.shared, last.records, last.of = shared, nil, nil
		for _, e := range shared {
			last.records = append(last.records, newRecord(e))
		}
	}
	// A draft goes on changing, and then becomes the next state.
	if v.isDraft() {
		return v.with(last.records, x)
	}
	if last.of != v {
		last.of, last.result = v, v.with(last.records, x)
	}
	return last.result
}

// with puts the shared records first, since a vault's own are added at its end.
func (v *Vault) with(shared []*record, x *index) *Vault {
	hidden := make(map[string]bool, len(shared))
	for _, r := range shared {
		hidden[r.canonicalKey] = true
	}
	own := slices.DeleteFunc(slices.Clone(v.records), func(r *record) bool { return hidden[r.canonicalKey] })
	all := &Vault{id: v.id, header: v.header, records: slices.Concat(shared, own), index: x}
	for _, r := range all.records {
		all.keyHashes = append(all.keyHashes, hashKey(r.canonicalKey))
	}
	return all
}
