package vault

import (
	"bytes"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// MarshalJSON returns the content of the vault's file.
func (v *Vault) MarshalJSON() ([]byte, error) { return v.appendFile(nil) }

// appendFile encodes afresh only the entries that have changed.
func (v *Vault) appendFile(data []byte) ([]byte, error) {
	header, err := json.Marshal(file{
		TaskID: v.id, Title: v.Title(), UpdatedAt: float64(v.header.UpdatedAt),
		Imports: v.imports, Unknown: jsontext.Value(v.header.Unknown),
	}, layout(v.header.Unknown, ""), lenient)
	if err != nil {
		return nil, err
	}
	data = append(append(data, bytes.TrimSpace(header[:len(header)-1])...), ",\n  \"entries\": ["...)
	if v.Len() == 0 {
		return append(data, "]\n}\n"...), nil
	}
	const usualEntry = 400
	data = slices.Grow(data, v.Len()*usualEntry)
	for _, r := range v.records {
		data = append(append(data, r.encode()...), ',')
	}
	return append(data[:len(data)-1], "\n  ]\n}\n"...), nil
}

// encode returns a record's part of the file.
func (r *record) encode() string {
	r.encodeOnce.Do(func() {
		const indent = "    "
		r.encoded = "\n" + indent + string(marshal(r.Entry, layout(r.unknown, indent)))
	})
	return r.encoded
}
