package merge

import (
	"errors"
	"maps"
	"slices"
)

// A Replica is what one machine knows about a collection. Its zero value knows nothing.
type Replica struct {
	Keys map[string]*register `json:"keys"`
}

// A register is what is known about one key.
type register struct {
	Versions []Version `json:"versions"`
	// Held is what this machine's store had at the last merge.
	Held holding `json:"held"`
	// Next, unless nil, is what the store was to get from that merge. A kill may have come before or after.
	Next *holding `json:"next,omitzero"`
	// Past has the hashes of the last values that the store held, by which one from a backup is recognised.
	Past []string `json:"past,omitempty"`
}

// A holding is one key in a store.
type holding struct {
	// Hash is "" if the store lacks the key.
	Hash string `json:"hash,omitempty"`
	// Vector has the writes that someone who looks at the store has seen.
	Vector Vector `json:"vector"`
	// Evicted means that the store has dropped the value, and that nobody meant to delete it.
	Evicted bool `json:"evicted,omitzero"`
	// Lost means that the store has gone back to an earlier state, and has yet to get the present value again.
	Lost bool `json:"lost,omitzero"`
}

func (r *register) hold(h holding) {
	const mostPast = 16
	if r.Held.Hash != "" && r.Held.Hash != h.Hash {
		r.Past = append(r.Past, r.Held.Hash)
		r.Past = r.Past[max(len(r.Past)-mostPast, 0):]
	}
	r.Held, r.Next = h, nil
}

// known returns the writes that any of the versions knows of.
func (r *register) known() (all Vector) {
	for _, v := range r.Versions {
		all = all.union(v.Vector)
	}
	return all
}

func (r *Replica) register(key string) *register {
	if r.Keys == nil {
		r.Keys = map[string]*register{}
	}
	if r.Keys[key] == nil {
		r.Keys[key] = &register{}
	}
	return r.Keys[key]
}

func (r *Replica) add(v Version) {
	reg := r.register(v.Key)
	reg.Versions = Join(append(reg.Versions, v)...)
}

// ErrTwin means that another machine has written under this one's name, as after a home folder was copied. The merge
// has changed nothing, and must be repeated under a new name.
var ErrTwin = errors.New("another machine has this one's name")

// Merge notes what has changed in a machine's store, and adds the versions that have arrived. It returns the writes
// that bring the store up to date, where nil deletes a key.
//
// Save the replica, then make those writes all at once, and then call [Replica.Written]. A kill between any two of
// these is harmless.
func (r *Replica) Merge(machine string, store Store, arrived []Version, kind Kind) (map[string]Value, error) {
	if slices.ContainsFunc(arrived, func(v Version) bool { return r.isTwins(machine, v) }) {
		return nil, ErrTwin
	}
	earlier := make(map[string][]Version, len(r.Keys))
	for key, reg := range r.Keys {
		earlier[key] = slices.Clip(reg.Versions)
	}
	m := merging{r, machine, store, kind, earlier}
	for _, v := range arrived {
		r.add(v)
	}
	for key := range store.Values {
		r.register(key)
	}
	for _, key := range slices.Sorted(maps.Keys(r.Keys)) {
		m.observe(key)
	}
	for _, key := range slices.Sorted(maps.Keys(r.Keys)) {
		m.setAside(key)
	}

	writes := map[string]Value{}
	for key, reg := range r.Keys {
		if store.Frozen[key] {
			continue
		}
		value, _ := m.resolve(reg.Versions)
		if value, changes := reg.plan(value); changes {
			writes[key] = value
		}
	}
	return writes, nil
}

// A merging is one call of [Replica.Merge].
type merging struct {
	*Replica
	machine string
	store   Store
	kind    Kind
	// earlier has each key's versions as they were before the call.
	earlier map[string][]Version
}

// isTwins reports whether a version counts a write of a machine that the machine itself does not know.
func (r *Replica) isTwins(machine string, v Version) bool {
	reg := r.Keys[v.Key]
	if reg == nil {
		return v.Vector[machine] > 0
	}
	return v.Vector[machine] > reg.known()[machine] || slices.ContainsFunc(reg.Versions, func(ours Version) bool {
		return v.By == machine && ours.By == machine && v.Vector[machine] > 0 &&
			v.Vector[machine] == ours.Vector[machine] && !v.equals(ours)
	})
}

// plan returns the value that the store should have, and whether it has another. That is the one to which the versions
// resolve, unless the store has evicted it.
func (r *register) plan(resolved Value) (value Value, changes bool) {
	if len(r.Versions) == 0 {
		return nil, false
	}
	isNews := slices.ContainsFunc(r.Versions, func(v Version) bool {
		return v.Value != nil && !r.Held.Vector.covers(v.Vector)
	})
	next := holding{Vector: r.known(), Evicted: r.Held.Evicted && !isNews}
	if !next.Evicted {
		value = resolved
	}
	if next.Hash = Hash(value); next.Hash == r.Held.Hash {
		r.hold(next)
		return nil, false
	}
	r.Next = &next
	return value, true
}

// Written says that the store has got the writes of the last merge.
func (r *Replica) Written() {
	for _, reg := range r.Keys {
		if reg.Next != nil {
			reg.hold(*reg.Next)
		}
	}
}

// ForgetStore is for a collection that has another store from now on. All in that counts as written without
// knowledge of any version.
func (r *Replica) ForgetStore() {
	for _, reg := range r.Keys {
		*reg = register{Versions: reg.Versions}
	}
}

// Versions returns all that no other supersedes, in the order of their keys.
func (r *Replica) Versions() (all []Version) {
	for _, key := range slices.Sorted(maps.Keys(r.Keys)) {
		all = append(all, r.Keys[key].Versions...)
	}
	return all
}

// Purge supersedes each version whose value passes a test. If its key has no other value, the key is deleted, and the
// next merge deletes it from the store too.
func (r *Replica) Purge(machine string, holds func(Value) bool) {
	for key, reg := range r.Keys {
		if slices.ContainsFunc(reg.Versions, func(v Version) bool { return holds(v.Value) }) {
			vector := reg.known()
			vector[machine]++
			after := Version{Key: key, By: machine, Vector: vector, Purged: true}
			// Of the other texts, each that has lost the key has a copy under another.
			for _, v := range reg.Versions {
				if !holds(v.Value) && v.Value != nil && (after.Value == nil || Hash(v.Value) == reg.Held.Hash) {
					after.Value = v.Value
				}
			}
			reg.Versions = []Version{after}
			reg.Held.Vector, reg.Next = vector, nil
		}
	}
}

// Rekey gives each key another name.
func (r *Replica) Rekey(rename func(string) string) {
	keys := make(map[string]*register, len(r.Keys))
	for key, reg := range r.Keys {
		for i := range reg.Versions {
			reg.Versions[i].Key = rename(key)
		}
		keys[rename(key)] = reg
	}
	r.Keys = keys
}
