package vault

import "slices"

// A Layer is one of the vaults that a reader sees together.
type Layer struct {
	// Origin says where it comes from. It is empty for the reader's own vault.
	Origin string
	Vault  *Vault
	// Foreign marks another task's vault. Its entries come after the others, and its hand-offs are left out.
	Foreign bool
}

// A stretch is the run of a stack's records that comes from one layer. Its end is the index after its last.
type stretch struct {
	origin  string
	end     int
	foreign bool
}

// Of returns a vault that has some entries, is in no store and cannot be written.
func Of(entries []Entry) *Vault {
	v := &Vault{index: &index{}}
	for _, e := range entries {
		v.push(newRecord(e))
	}
	return v
}

func (v *Vault) push(r *record) {
	v.records, v.keyHashes = append(v.records, r), append(v.keyHashes, hashKey(r.canonicalKey))
}

// Stack returns one vault that has the entries of all layers, and cannot be written. An entry hides those
// of later layers that have its key. The vault has the ID and the title of the reader's own layer, of which
// there must be one.
func Stack(layers ...Layer) *Vault {
	own := layers[slices.IndexFunc(layers, func(l Layer) bool { return l.Origin == "" })].Vault
	layers = slices.DeleteFunc(slices.Clone(layers), func(l Layer) bool { return l.Vault.Len() == 0 })
	if len(layers) == 0 || len(layers) == 1 && layers[0].Vault == own {
		return own
	}
	// The stack borrows an index that outlasts this call. A vault without a file is not cached, so its own would not.
	stack := &Vault{id: own.id, header: own.header, index: layers[0].Vault.index}
	if own.Exists() {
		stack.index = own.index
	}
	hidden := map[string]bool{}
	for i, layer := range layers {
		for at, r := range layer.Vault.records {
			if !hidden[r.canonicalKey] && (!layer.Foreign || !r.IsHandoff()) {
				stack.records = append(stack.records, r)
				stack.keyHashes = append(stack.keyHashes, layer.Vault.keyHashes[at])
			}
		}
		stack.layers = append(stack.layers, stretch{layer.Origin, stack.Len(), layer.Foreign})
		if i < len(layers)-1 {
			for _, r := range layer.Vault.records {
				hidden[r.canonicalKey] = true
			}
		}
	}
	return stack
}

// Origin says from which layer the entry with a key comes, in a vault that [Stack] has made.
func (v *Vault) Origin(key string) string { return v.layerAt(v.find(key)).origin }

// From is Origin for an entry of a foreign layer, and empty for any other.
func (v *Vault) From(key string) string {
	if len(v.layers) == 0 {
		return ""
	}
	return v.foreignAt(v.find(key))
}

func (v *Vault) foreignAt(at int) string {
	if layer := v.layerAt(at); layer.foreign {
		return layer.origin
	}
	return ""
}

func (v *Vault) layerAt(at int) stretch {
	for _, layer := range v.layers {
		if 0 <= at && at < layer.end {
			return layer
		}
	}
	return stretch{}
}

// Join returns the vault with some shared entries, which hide its own of the same keys. That cannot be
// written. It is [Stack] for two layers.
func (v *Vault) Join(shared []Entry) *Vault {
	return Stack(Layer{Origin: "shared", Vault: Of(shared)}, Layer{Vault: v})
}
