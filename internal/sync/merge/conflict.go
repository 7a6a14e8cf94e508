package merge

import "slices"

// A Kind is what the merge must know about the values of a collection. Each method gives the same on every machine.
type Kind interface {
	// SayTheSame reports whether one of two values can be dropped for the other without losing any text.
	SayTheSame(a, b Value) bool
	// Combine returns one value with all that two have, and reports whether there can be such a value.
	Combine(a, b Value) (Value, bool)
	// Unchanged names the parts that two values have in common, such as an entry's text or its pin.
	Unchanged(before, after Value) []string
	// TakeParts returns a value with some parts of another.
	TakeParts(into, from Value, parts []string) Value
	// Aside returns the key and the value under which a version is kept that has lost its key to another.
	Aside(Version) (string, Value)
}

// A copy that is set aside has the vector asideVector, wherever it is made. So a machine that finds the same conflict
// later does not bring back a copy that someone has deleted. A tombstone with withdrawnVector deletes the copy, unless
// someone has edited it.
var asideVector, withdrawnVector = Vector{"conflict": 1}, Vector{"conflict": 2}

// resolve returns the value that some concurrent versions give their key, and the versions that lose it.
func (m merging) resolve(versions []Version) (value Value, losers []Version) {
	if len(versions) == 1 {
		return versions[0].Value, nil
	}
	// What has been set aside once stays there, so that a conflict does not go back and forth.
	var fresh, aside []Version
	for _, v := range versions {
		if v.Value == nil {
			continue
		}
		if key, _ := m.kind.Aside(v); m.Keys[key] != nil && m.Keys[key].known().covers(asideVector) {
			aside = append(aside, v)
		} else {
			fresh = append(fresh, v)
		}
	}
	live := slices.Concat(fresh, aside)

	for _, v := range live {
		current := m.caughtUp(v, live)
		if value == nil {
			value = current
		} else if combined, ok := m.kind.Combine(value, current); ok {
			value = combined
		} else if m.kind.SayTheSame(current, v.Value) && !slices.ContainsFunc(losers, func(other Version) bool {
			_, isTwice := m.kind.Combine(other.Value, v.Value)
			return isTwice
		}) {
			losers = append(losers, v)
		}
	}
	return value, losers
}

// caughtUp returns a version's value with the changes that others have made to the parts which it left alone. So
// whoever pins an entry does not bring back the text that someone else has rewritten meanwhile.
func (m merging) caughtUp(v Version, others []Version) Value {
	value := v.Value
	for _, other := range others {
		var outdated []string
		for part, from := range v.Kept {
			if other.Vector.covers(from) && !v.Vector.covers(other.writeOf(part)) {
				outdated = append(outdated, part)
			}
		}
		if outdated != nil {
			value = m.kind.TakeParts(value, other.Value, outdated)
		}
	}
	return value
}

// writeOf returns the vector of the write that a part of the version's value is from.
func (v Version) writeOf(part string) Vector {
	if from, isKept := v.Kept[part]; isKept {
		return from
	}
	return v.Vector
}

// kept returns the Kept of a write that gives a key some value.
func (m merging) kept(key string, value Value) (kept map[string]Vector) {
	before, _ := m.resolve(m.earlier[key])
	if before == nil || value == nil || Hash(before) != m.Keys[key].Held.Hash {
		return nil
	}
	kept = map[string]Vector{}
	for _, part := range m.kind.Unchanged(before, value) {
		for _, v := range m.earlier[key] {
			kept[part] = kept[part].union(v.writeOf(part))
		}
	}
	return kept
}

// setAside keeps each version that loses a key under a key of its own. If its writer has replaced it since, and did not
// know of the conflict, that copy goes again.
func (m merging) setAside(key string) {
	versions := m.Keys[key].Versions
	_, formerLosers := m.resolve(m.earlier[key])
	for _, loser := range formerLosers {
		// A writer who has learnt of no other write since has had the loser in front of them.
		isUnaware := func(v Version) bool {
			own := Vector{loser.By: v.Vector[loser.By]}
			return v.By == loser.By && v.supersedes(loser) && loser.Vector.union(own).covers(v.Vector)
		}
		if asideKey, _ := m.kind.Aside(loser); slices.ContainsFunc(versions, isUnaware) {
			m.add(Version{Key: asideKey, By: loser.By, Vector: withdrawnVector})
		}
	}
	_, losers := m.resolve(versions)
	for _, v := range losers {
		m.keepAside(v)
	}
}

func (m merging) keepAside(v Version) {
	key, value := m.kind.Aside(v)
	m.add(Version{Key: key, By: v.By, Vector: asideVector, Value: value})
}
