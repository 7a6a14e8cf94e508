package vault

import "slices"

// A Layer is one of the vaults that a reader sees together.
type Layer struct {
	Vault *Vault
	// From, unless empty, is the other task whose vault it is. Its entries come after the reader's own, and its
	// hand-offs are left out.
	From string
}

// Of returns a vault that has some entries, is in no store and cannot be written.
func Of(entries []Entry) *Vault {
	v := &Vault{index: &index{}}
	for _, e := range entries {
		v.records = append(v.records, newRecord(e))
	}
	return v
}

// Stack returns one vault that has the entries of all layers, and cannot be written. An entry hides those
// of later layers that have its key. The vault has the ID and the title of own, which is among the layers.
func Stack(own *Vault, layers ...Layer) *Vault {
	layers = slices.DeleteFunc(slices.Clone(layers), func(l Layer) bool { return l.Vault.Len() == 0 })
	if len(layers) == 0 || len(layers) == 1 && layers[0].Vault == own {
		return own
	}
	// The stack borrows an index that outlasts this call. A vault without a file is not cached, so its own would not.
	stack := &Vault{id: own.id, header: own.header, index: layers[0].Vault.index, foreign: map[string]string{}}
	if own.Exists() {
		stack.index = own.index
	}
	// Only the earlier layers' keys are looked up, so the last layer's need no place here.
	taken := map[string]bool{}
	for i, layer := range layers {
		for _, r := range layer.Vault.records {
			if taken[r.canonicalKey] || layer.From != "" && r.IsHandoff() {
				continue
			}
			if stack.records = append(stack.records, r); layer.From != "" {
				stack.foreign[r.canonicalKey] = layer.From
			}
		}
		if i < len(layers)-1 {
			for _, r := range layer.Vault.records {
				taken[r.canonicalKey] = true
			}
		}
	}
	return stack
}

// From returns the other task that has the entry with a key, in a vault that [Stack] has made. It is "" for the
// reader's own entries.
func (v *Vault) From(key string) string { return v.foreign[canonical(key)] }

func (v *Vault) isForeign(r *record) bool { return v.foreign[r.canonicalKey] != "" }
