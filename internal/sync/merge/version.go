// Package merge decides what a collection of keyed values becomes when several machines have changed it. It reads no
// file and no clock.
//
// Each key is a multi-value register: every write makes a [Version] with a version vector, and a deletion makes a
// tombstone. [Join] keeps the versions that no other has superseded. It is commutative, associative and idempotent, so
// versions may arrive late, twice or in any order, and machines that have seen the same ones agree.
//
// docs/sync.md lists what this guarantees.
package merge

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"

	"github.com/go-json-experiment/json/jsontext"
)

// A Vector counts, for each machine, the writes to one key that are known.
type Vector map[string]int

// covers reports whether v knows of every write that another does.
func (v Vector) covers(other Vector) bool {
	for machine, n := range other {
		if v[machine] < n {
			return false
		}
	}
	return true
}

// union returns a new vector that knows of the writes of both.
func (v Vector) union(other Vector) Vector {
	all := Vector{}
	maps.Copy(all, v)
	for machine, n := range other {
		all[machine] = max(all[machine], n)
	}
	return all
}

// A Value is JSON in the form that [ValueOf] gives it, so that equal values have equal bytes. Nil is no value.
type Value []byte

// ValueOf returns valid JSON without spacing, and with no more escapes than it needs.
func ValueOf(json []byte) Value {
	value, _ := jsontext.AppendFormat(nil, json, jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))
	return value
}

// MarshalJSON returns the value itself.
func (v Value) MarshalJSON() ([]byte, error) { return v, nil }

// UnmarshalJSON undoes any indentation that a file has given the value.
func (v *Value) UnmarshalJSON(json []byte) error {
	*v = ValueOf(json)
	return nil
}

// Hash returns a short text that stands for a value. It is "" for none.
func Hash(value Value) string {
	if value == nil {
		return ""
	}
	sum := sha256.Sum256(value)
	return hex.EncodeToString(sum[:8])
}

// A Version is one write to a key.
type Version struct {
	Key string `json:"key"`
	// By is the machine that wrote it. Vector has this write, and all that its writer had seen.
	By     string `json:"by"`
	Vector Vector `json:"vector"`
	// Value is nil in a tombstone.
	Value Value `json:"value,omitzero"`
	// Kept has, for each part of the value that this write left alone, the vector of the write that it is from.
	Kept map[string]Vector `json:"kept,omitempty"`
	// Purged marks a version whose key's earlier values must be erased from every file.
	Purged bool `json:"purged,omitzero"`
}

func (v Version) supersedes(other Version) bool {
	return v.Vector.covers(other.Vector) && !other.Vector.covers(v.Vector)
}

func (v Version) equals(other Version) bool {
	return maps.Equal(v.Vector, other.Vector) && string(v.Value) == string(other.Value)
}

// Join returns those of a key's versions that no other supersedes, each once. They are in the same order on every
// machine: the fullest value first, and tombstones last.
func Join(versions ...Version) (kept []Version) {
	for _, v := range versions {
		isOld := slices.ContainsFunc(versions, func(other Version) bool { return other.supersedes(v) })
		if !isOld && !slices.ContainsFunc(kept, v.equals) {
			kept = append(kept, v)
		}
	}
	slices.SortFunc(kept, func(a, b Version) int {
		return cmp.Or(len(b.Value)-len(a.Value), slices.Compare(a.Value, b.Value), cmp.Compare(a.By, b.By),
			cmp.Compare(fmt.Sprint(a.Vector), fmt.Sprint(b.Vector)))
	})
	return kept
}

// A Set answers whether it has a version.
type Set map[string][]Version

// Add puts some in.
func (s Set) Add(versions ...Version) {
	for _, v := range versions {
		s[v.Key] = append(s[v.Key], v)
	}
}

// Has reports whether a version is in it.
func (s Set) Has(v Version) bool { return slices.ContainsFunc(s[v.Key], v.equals) }
