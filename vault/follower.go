package vault

import "slices"

// A follower keeps an index of texts at a vault's state, at the cost of only what has changed.
type follower struct {
	// records is the state that is indexed, and docs has the numbers that the index has given them.
	records []*record
	docs    []int32
	// places leads from those numbers back to places in records.
	places []int32
}

// follow adds to the index the records that a vault has gained, and removes those that it has lost.
func (f *follower) follow(v *Vault, add func(*record) (doc int), remove func(doc int)) {
	// Each finished state has a slice of records of its own.
	if !v.isDraft() && v.Len() == len(f.records) && v.Len() > 0 && &f.records[0] == &v.records[0] {
		return
	}
	// Most writes add to the end.
	same := 0
	for same < min(len(f.records), v.Len()) && f.records[same] == v.records[same] {
		same++
	}
	old := make(map[*record]int32, len(f.records)-same)
	for at := same; at < len(f.records); at++ {
		old[f.records[at]] = f.docs[at]
	}
	f.docs = f.docs[:same]
	for _, r := range v.records[same:] {
		doc, kept := old[r]
		if delete(old, r); !kept {
			doc = int32(add(r))
			f.places = append(f.places, make([]int32, int(doc)+1-len(f.places))...)
		}
		f.places[doc], f.docs = int32(len(f.docs)), append(f.docs, doc)
	}
	for _, doc := range old {
		remove(int(doc))
	}
	if f.records = v.records; v.isDraft() {
		f.records = slices.Clone(v.records) // A draft's own may still change.
	}
}

func (f *follower) record(doc int) *record { return f.records[f.places[doc]] }
