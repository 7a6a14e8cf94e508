package merge

import "slices"

// A Store is one machine's own copy of a collection, with what is known about how it has changed since the last merge.
type Store struct {
	Values map[string]Value
	// Frozen has the keys whose values must neither leave nor be overwritten.
	Frozen map[string]bool
	// Edits has those of each key that are on record, the oldest first. An edit by hand is not.
	Edits map[string][]Edit
	// Restored means that the store was missing, or was put back from a backup. What it lacks was then not deleted.
	Restored bool
	// MayHaveEvicted, unless nil, reports whether a write that is not on record may have evicted a value.
	MayHaveEvicted func(Value) bool
}

// An Edit is one recorded change to a key. It has the values' hashes.
type Edit struct {
	Before, After string
	Cause         Cause
	// Dropped is the value that an eviction has removed.
	Dropped Value
}

// A Cause says why an edit was made.
type Cause int

// The causes.
const (
	// Meant is a write or a deletion that someone asked for.
	Meant Cause = iota
	// Evicted is a removal that is only for this machine.
	Evicted
	// Received is a write of an earlier merge.
	Received
)

// settle finds out whether the writes of the last merge have reached the store.
func (r *register) settle(now string, edits []Edit) {
	if r.Next == nil {
		return
	}
	if len(edits) == 0 && now == r.Next.Hash ||
		len(edits) > 0 && (edits[0].Cause == Received || edits[0].Before == r.Next.Hash) {
		r.hold(*r.Next)
	}
	r.Next = nil
}

// observe makes a version of what someone has done to a key on this machine.
func (m merging) observe(key string) {
	store := m.store
	reg, value, edits := m.Keys[key], store.Values[key], store.Edits[key]
	reg.settle(Hash(value), edits)
	if store.Frozen[key] {
		return
	}
	last := Edit{Cause: Received}
	if len(edits) > 0 && edits[len(edits)-1].After == Hash(value) {
		last = edits[len(edits)-1]
	}
	isUnexplained := last.Cause == Received
	// Whoever edits a store that has lost a value has not seen that value.
	isBlind := reg.Held.Lost || store.Restored && !followFrom(reg.Held.Hash, edits)
	switch {
	case last.Cause == Evicted:
		// What was written since the last merge travels all the same.
		if Hash(last.Dropped) != reg.Held.Hash {
			m.write(key, last.Dropped, isBlind)
		}
		reg.hold(holding{Vector: reg.Held.Vector, Evicted: true})
	case Hash(value) == reg.Held.Hash:
	case (isUnexplained && store.Restored || isBlind && value == nil) && len(reg.Versions) > 0:
		// The store gets the present value back. Its own is kept too, unless that is known to be an old one.
		if value != nil && !slices.Contains(reg.Past, Hash(value)) && !reg.has(value, m.kind) {
			m.keepAside(Version{Key: key, By: m.machine, Value: value})
		}
		reg.hold(holding{Hash: Hash(value), Vector: reg.Held.Vector, Lost: true})
	case value == nil && isUnexplained && m.mayHaveEvicted(key):
		reg.hold(holding{Vector: reg.Held.Vector, Evicted: true})
	default:
		m.write(key, value, isBlind)
	}
}

func (m merging) mayHaveEvicted(key string) bool {
	held, _ := m.resolve(m.earlier[key])
	return m.store.MayHaveEvicted != nil && m.store.MayHaveEvicted(held)
}

// write adds a version of this machine, which supersedes those that its store had. After a blind write, their texts
// are kept.
func (m merging) write(key string, value Value, isBlind bool) {
	reg := m.Keys[key]
	held := holding{Hash: Hash(value), Vector: reg.Held.Vector}
	if len(reg.Versions) == 1 && value != nil && held.Hash == Hash(reg.Versions[0].Value) && len(reg.Held.Vector) == 0 {
		// Both machines had it before they ever met, so there is nothing to send.
		reg.hold(holding{Hash: held.Hash, Vector: reg.known()})
		return
	}
	for _, v := range reg.Versions {
		if isBlind && v.Value != nil && held.Vector.covers(v.Vector) && !m.kind.SayTheSame(v.Value, value) {
			m.keepAside(v)
		}
	}
	held.Vector = held.Vector.union(Vector{m.machine: reg.known()[m.machine] + 1})
	if isBlind {
		held.Vector["blind"]++ // No machine may withdraw those copies as texts that this one has seen and replaced.
	}
	m.add(Version{Key: key, By: m.machine, Vector: held.Vector, Value: value, Kept: m.kept(key, value)})
	reg.hold(held)
}

// followFrom reports whether each of some edits has replaced what the one before it left.
func followFrom(hash string, edits []Edit) bool {
	for _, edit := range edits {
		if edit.Before != hash && edit.Cause != Received {
			return false
		}
		hash = edit.After
	}
	return true
}

func (r *register) has(value Value, kind Kind) bool {
	return slices.ContainsFunc(r.Versions, func(v Version) bool {
		return v.Value != nil && kind.SayTheSame(v.Value, value)
	})
}
