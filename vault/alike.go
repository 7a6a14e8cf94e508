package vault

import (
	"cmp"
	"strconv"
	"strings"
	"time"
	"unicode"

	"mcp-memory/internal/match/likeness"
)

// alikeIndex serves look-alikes and offers.
type alikeIndex struct {
	follower
	texts likeness.Index
}

// document leaves out the machine's name that sync has added to the key of a conflict's copy.
func (e Entry) document() likeness.Document {
	marks := []string{e.Content, plainKey(e.Key)}
	if strings.HasSuffix(e.Key, ")") {
		e.Key = asideSuffix().ReplaceAllString(e.Key, "")
	}
	return likeness.Document{Label: e.label(), Body: e.body(), Marks: marks}
}

// plainKey returns a key without case and punctuation, so that "Test_Command" equals "test-command".
// The first byte keeps it from equalling an entry's content.
func plainKey(key string) string {
	plain := strings.Map(func(r rune) rune {
		if unicode.IsPunct(r) && r != '#' || unicode.IsSpace(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, canonical(key))
	return "\x00" + cmp.Or(plain, key)
}

// lockAlike returns the index of look-alikes, at the vault's state.
func (v *Vault) lockAlike() (x *alikeIndex, unlock func()) {
	v.index.mu.Lock()
	if x = &v.index.alike; x.texts.Wasteful() {
		*x = alikeIndex{}
	}
	if size := 0; x.records == nil {
		for _, r := range v.records {
			size += len(r.Key) + len(r.Content)
		}
		x.texts.Grow(size)
	}
	x.follow(v, func(r *record) int { return x.texts.Add(r.document()) }, x.texts.Remove)
	return x, v.index.mu.Unlock
}

// Similar returns up to three of the reader's own entries that a new fact may repeat or contradict, best first. It
// also reports whether the fact has most likely outdated the first.
func (v *Vault) Similar(f Fact) (similar []Entry, outdatesFirst bool) {
	const most = 3
	e := Entry{Key: f.Key, Content: f.Content, Tags: f.Tags}
	if e.IsHandoff() {
		return nil, false
	}
	x, unlock := v.lockAlike()
	defer unlock()
	matches, outdatesFirst := x.texts.Resembling(e.document(), func(doc int) bool {
		return !x.record(doc).IsHandoff() && !v.isForeign(x.record(doc))
	})
	for _, m := range matches[:min(len(matches), most)] {
		similar = append(similar, x.record(m.Doc).Entry)
	}
	return similar, outdatesFirst
}

// revision stands for an entry until it is rewritten or confirmed. It holds none of its text.
func (e Entry) revision() string { return hash(strconv.FormatInt(e.UpdatedAt, 10) + e.Content) }

// Newer returns, for each of some entries, those that were found to outdate it when they were written. It leaves out
// one that has expired, or that a person has said holds beside it.
func (v *Vault) Newer(entries []Entry, now time.Time) [][]Entry {
	newer, places := make([][]Entry, len(entries)), map[string][]int{}
	for i, e := range entries {
		places[e.revision()] = append(places[e.revision()], i)
	}
	for _, r := range v.records {
		if !r.hasOutdated {
			continue
		}
		for _, i := range places[r.outdates] {
			if !r.Expired(now) && !keptBoth(entries[i], r.Entry) {
				newer[i] = append(newer[i], r.Entry)
			}
		}
	}
	return newer
}

// LookAlikes returns the pairs of entries that nobody has yet checked against each other, the older one first.
func (v *Vault) LookAlikes(now time.Time) (pairs [][2]Entry) {
	x, unlock := v.lockAlike()
	defer unlock()
	for at, later := range v.records {
		if !later.Offerable(now) || v.isForeign(later) {
			continue
		}
		for _, m := range x.texts.Rivals(int(x.docs[at]), func(doc int) bool {
			other := x.record(doc)
			return later.isUncheckedAgainst(other) && other.Offerable(now) && !v.isForeign(x.record(doc))
		}) {
			if older := x.record(m.Doc).Entry; !keptBoth(older, later.Entry) {
				pairs = append(pairs, [2]Entry{older, later.Entry})
			}
		}
	}
	return pairs
}

// isUncheckedAgainst reports whether a record got its text after another was last written or confirmed. Two sections of
// imported files do not count: their authors keep those right.
func (r *record) isUncheckedAgainst(other *record) bool {
	if r.canonicalKey == other.canonicalKey || r.ImportedFrom != "" && other.ImportedFrom != "" {
		return false
	}
	return other.UpdatedAt < r.CreatedAt || r.unchecked && other.UpdatedAt <= r.UpdatedAt
}
