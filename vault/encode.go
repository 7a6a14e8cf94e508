package vault

import (
	"bytes"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"mcp-memory/internal/storage"
)

// MarshalJSON returns the content of the vault's file.
func (v *Vault) MarshalJSON() ([]byte, error) {
	rev, err := v.encode()
	return storage.Whole(rev).Data, err
}

// encode returns the vault's file. It encodes afresh only the entries that have changed.
func (v *Vault) encode() (storage.Revision, error) {
	header, err := json.Marshal(file{
		TaskID: v.id, Title: v.Title(), UpdatedAt: float64(v.header.UpdatedAt),
		Unknown: jsontext.Value(v.header.Unknown),
	}, layout(v.header.Unknown, ""), lenient)
	if err != nil {
		return storage.Revision{}, err
	}
	head := string(bytes.TrimSpace(header[:len(header)-1])) + ",\n  \"entries\": ["
	if v.Len() == 0 {
		return storage.Revision{Data: []byte(head + "]\n}\n")}, nil
	}
	const tail = "\n  ]\n}\n"
	pieces := func(yield func(string) bool) {
		separator := head
		for _, r := range v.records {
			before, content, after := r.pieces()
			if !yield(separator) || !yield(before) || !yield(content) || !yield(after) {
				return
			}
			separator = ","
		}
		yield(tail)
	}
	size := 0
	for piece := range pieces {
		size += len(piece)
	}
	return storage.InPieces(pieces, size), nil
}

// pieces returns a record's part of the file. Most contents need no escapes, and so no second copy.
func (r *record) pieces() (before, content, after string) {
	r.encodeOnce.Do(func() {
		const indent = "    "
		whole := "\n" + indent + string(marshal(r.Entry, layout(r.unknown, indent)))
		r.encoded, r.contentAt = whole, int32(len(whole))
		if before, after, found := strings.Cut(whole, r.Content); found && after != "" {
			r.encoded, r.contentAt = before+after, int32(len(before))
		}
	})
	if int(r.contentAt) == len(r.encoded) {
		return r.encoded, "", ""
	}
	return r.encoded[:r.contentAt], r.Content, r.encoded[r.contentAt:]
}
