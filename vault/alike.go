package vault

import (
	"cmp"
	"runtime"
	"slices"
	"strings"
	"time"
	"unicode"

	"mcp-memory/internal/match/likeness"
)

const (
	maxSimilar = 3
	maxNewer   = 2
	// smallVault is the size up to which each change makes all look-alikes be found afresh, so
	// that equal states give equal answers. In a larger one a change hardly moves a word's weight.
	smallVault = 1000
	// oftenAsked is more entries than a command or a hook shows, so only a server asks about that many.
	oftenAsked = 64
)

type alikeIndex struct {
	follower
	texts likeness.Index
	// newer has the later look-alikes of the documents that have been asked about.
	newer map[int][]int
	// added has the documents that newer does not know yet.
	added []int
	// latest is the greatest creation time or sort key of any document.
	latest int64
	// asked counts the calls of [Vault.Newer].
	asked int
}

func (x *alikeIndex) add(r *record) int {
	doc := x.texts.Add(likeness.Document{
		Label: r.label(), Body: r.body(), Marks: []string{r.Content, plainKey(r.Key)},
	})
	x.latest = max(x.latest, r.CreatedAt, r.sortsAt)
	if len(x.newer) > 0 {
		x.added = append(x.added, doc)
	}
	return doc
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

func (x *alikeIndex) remove(doc int) {
	x.texts.Remove(doc)
	delete(x.newer, doc)
}

func (x *alikeIndex) renew() bool {
	wasteful := x.texts.Wasteful()
	if wasteful {
		*x = alikeIndex{}
	}
	return wasteful
}

// lockAlike returns the index of look-alikes, at the vault's state. The vault must not be empty.
func (v *Vault) lockAlike() (x *alikeIndex, unlock func()) {
	v.index.mu.Lock()
	x = &v.index.alike
	if x.records == nil {
		size := 0
		for _, r := range v.records {
			size += len(r.Key) + len(r.Content)
		}
		x.texts.Grow(v.Len(), size)
	}
	if x.sync(v, ofLikeness, x) {
		x.forgetOutdated()
	}
	return x, v.index.mu.Unlock
}

// forgetOutdated drops from newer what a change may have made wrong: in a large vault, the answers for
// the look-alikes of each added entry.
func (x *alikeIndex) forgetOutdated() {
	if len(x.records) <= smallVault || len(x.added) > smallVault {
		x.newer, x.added = nil, nil
	}
	for _, doc := range x.added {
		for _, m := range x.texts.Earlier(doc, func(int) bool { return true }) {
			delete(x.newer, m.Doc)
		}
	}
	x.added = nil
}

// Similar returns up to three entries that the one with a key may repeat or contradict.
func (v *Vault) Similar(key string) (similar []Entry) {
	at := v.find(key)
	if at < 0 || v.records[at].IsHandoff() {
		return nil
	}
	x, unlock := v.lockAlike()
	defer unlock()
	matches := x.texts.Earlier(int(x.docs[at]), func(doc int) bool { return !x.record(doc).IsHandoff() })
	for _, m := range matches[:min(len(matches), maxSimilar)] {
		similar = append(similar, x.record(m.Doc).Entry)
	}
	return similar
}

// Newer returns the keys of up to two look-alikes that were created after the last write of
// the entry with a key, and have not expired. They may have outdated it.
func (v *Vault) Newer(key string, now time.Time) (keys []string) {
	at := v.find(key)
	if at < 0 || v.records[at].IsHandoff() {
		return nil
	}
	x, unlock := v.lockAlike()
	defer unlock()
	if x.asked++; x.asked == oftenAsked && v.Len() > smallVault {
		go v.index.findAllNewer()
	}
	for _, doc := range x.later(int(x.docs[at])) {
		if r := x.record(doc); len(keys) < maxNewer && !r.Expired(now) && !keptBoth(v.records[at], r) {
			keys = append(keys, r.Key)
		}
	}
	return keys
}

// findAllNewer fills newer in the background, since finding one entry's look-alikes takes longer than all the rest of
// a recall. It takes the lock for one entry at a time, so that calls go on meanwhile.
func (x *index) findAllNewer() {
	for at, more := 0, true; more; at++ {
		x.mu.Lock()
		if more = at < len(x.alike.docs); more {
			x.alike.later(int(x.alike.docs[at]))
		}
		x.mu.Unlock()
		runtime.Gosched()
	}
}

// Rivals is for an entry that was imported or has had its text changed, and has not been confirmed since. It
// returns the keys of up to two look-alikes that were last written no later. It may contradict them.
func (v *Vault) Rivals(key string, now time.Time) (keys []string) {
	at := v.find(key)
	if at < 0 || !v.records[at].unchecked || !v.records[at].Offerable(now) {
		return nil
	}
	x, unlock := v.lockAlike()
	defer unlock()
	e := v.records[at]
	for _, m := range x.texts.Rivals(int(x.docs[at]), func(doc int) bool {
		other := x.record(doc)
		return other.UpdatedAt <= e.UpdatedAt && other.Offerable(now) && other.canonicalKey != e.canonicalKey
	}) {
		if other := x.record(m.Doc); !keptBoth(e, other) {
			keys = append(keys, other.Key)
		}
	}
	return keys[:min(len(keys), maxNewer)]
}

// later returns the look-alikes that came after a document.
func (x *alikeIndex) later(doc int) []int {
	if x.record(doc).UpdatedAt >= x.latest {
		return nil
	}
	docs, known := x.newer[doc]
	if known && !slices.ContainsFunc(docs, x.texts.Removed) {
		return docs
	}
	docs = nil
	for _, m := range x.texts.Later(doc, maxSimilar, x.cameAfter) {
		docs = append(docs, m.Doc)
	}
	if x.newer == nil {
		x.newer = map[int][]int{}
	}
	x.newer[doc] = docs
	return docs
}

// cameAfter reports whether one document was created after another's last write.
func (x *alikeIndex) cameAfter(later, earlier int) bool {
	l, e := x.record(later), x.record(earlier)
	// If the earlier one has a time in the future, the times mislead. The sort keys and the order in the file decide.
	inSpiteOfClock := l.CreatedAt == l.UpdatedAt && l.sortsAt > e.Order() && x.places[later] > x.places[earlier]
	return (l.CreatedAt > e.UpdatedAt || inSpiteOfClock) && !l.IsHandoff() && l.canonicalKey != e.canonicalKey
}
