package vault

import (
	"slices"
)

// A Change is what one update did to a vault. It holds enough to be reverted.
type Change struct {
	Before Header `json:"before"`
	After  Header `json:"after"`
	Edits  []Edit `json:"edits"`
	// These are the notes of imports that it has added and dropped.
	ImportsAdded   []Import `json:"importsAdded,omitempty"`
	ImportsDropped []Import `json:"importsDropped,omitempty"`
}

// A Header is all of a vault but its entries.
type Header struct {
	Exists    bool   `json:"exists"`
	Title     string `json:"title,omitempty"`
	UpdatedAt int64  `json:"updatedAt,omitzero"`
	// Unknown is a JSON object of the fields that this version does not know.
	Unknown string `json:"unknown,omitempty"`
}

// An Edit adds, replaces or removes the entry at one place.
type Edit struct {
	Index  int    `json:"index"`
	Before *Entry `json:"before,omitempty"`
	After  *Entry `json:"after,omitempty"`
}

// IsZero reports whether the update left the vault as it was.
func (c Change) IsZero() bool {
	return len(c.Edits)+len(c.ImportsAdded)+len(c.ImportsDropped) == 0 && c.Before == c.After
}

func (v *Vault) insert(at int, e Entry) {
	e.vouchForExpiry()
	v.log(Edit{Index: at, After: &e})
	v.records = slices.Insert(v.records, at, newRecord(e))
}

func (v *Vault) replace(at int, e Entry) {
	e.vouchForExpiry()
	v.log(Edit{Index: at, Before: new(v.records[at].Entry), After: &e})
	v.records[at] = newRecord(e)
}

func (v *Vault) remove(at int) {
	v.log(Edit{Index: at, Before: new(v.records[at].Entry)})
	v.records = slices.Delete(v.records, at, at+1)
}

// removeIf goes from the end, so that clearing a vault moves no entry.
func (v *Vault) removeIf(test func(*record) bool) (removed []Entry) {
	for at := v.Len() - 1; at >= 0; at-- {
		if r := v.records[at]; test(r) {
			removed = append(removed, r.Entry)
			v.remove(at)
		}
	}
	slices.Reverse(removed)
	return removed
}

func (v *Vault) isDraft() bool { return v.edits != nil }

// mustBeDraft comes before every change, so that none reaches a vault that readers share.
func (v *Vault) mustBeDraft() {
	if !v.isDraft() {
		panic("vault: changed outside Store.Update")
	}
}

func (v *Vault) log(e Edit) {
	v.mustBeDraft()
	v.edits = append(v.edits, e)
}

func (v *Vault) setHeader(h Header) {
	v.mustBeDraft()
	v.header = h
}
