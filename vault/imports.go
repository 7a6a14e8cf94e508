package vault

import "slices"

// An Import notes that a section of a file has been imported. It outlasts its entry, so that a later import
// can tell what has changed on which side. It holds none of the section's text.
type Import struct {
	File string `json:"file"`
	// Section is a hash of the section's place in the file, and Text one of what it said.
	Section string `json:"section"`
	Text    string `json:"text"`
	// Pinned means that the file asked for a pin.
	Pinned  bool   `json:"pinned,omitzero"`
	EntryID string `json:"entry"`
}

// Imports returns the vault's notes of imports. They must not be changed.
func (v *Vault) Imports() []Import { return v.imports }

// ForgetImports drops them all, so that the next import starts afresh.
func (v *Vault) ForgetImports() { v.setImports(nil) }

func (v *Vault) setImports(imports []Import) {
	v.mustBeDraft()
	v.imports = imports
}

// except returns the imports that are not among some others.
func except(imports, others []Import) (rest []Import) {
	if len(imports) == len(others) && (len(imports) == 0 || &imports[0] == &others[0]) {
		return nil // Most writes leave the list alone.
	}
	isOther := make(map[Import]bool, len(others))
	for _, other := range others {
		isOther[other] = true
	}
	return slices.DeleteFunc(slices.Clone(imports), func(i Import) bool { return isOther[i] })
}

// revertImports takes back what a change did to the imports, but for those of the entries that stay as they
// are now.
func (v *Vault) revertImports(c Change, kept []*ConflictError) {
	stays := func(i Import) bool {
		return slices.ContainsFunc(kept, func(k *ConflictError) bool {
			return k.Expected != nil && k.Expected.ID == i.EntryID
		})
	}
	rest := except(v.imports, slices.DeleteFunc(slices.Clone(c.ImportsAdded), stays))
	dropped := slices.DeleteFunc(slices.Clone(c.ImportsDropped), stays)
	v.setImports(slices.Concat(rest, except(dropped, rest)))
}
