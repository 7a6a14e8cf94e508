package vault

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"mcp-memory/internal/textfile"
)

// file is the format of a vault. Times are floats because JavaScript's are.
type file struct {
	TaskID    string         `json:"taskId"`
	Title     string         `json:"title"`
	UpdatedAt float64        `json:"updatedAt"`
	Entries   []fileEntry    `json:"entries,omitzero"`
	Unknown   jsontext.Value `json:",embed"`
}

type fileEntry struct {
	ID        string         `json:"id"`
	Key       string         `json:"key"`
	Content   *string        `json:"content"`
	Tags      []string       `json:"tags"`
	Pinned    bool           `json:"pinned"`
	CreatedAt *float64       `json:"createdAt"`
	UpdatedAt *float64       `json:"updatedAt"`
	SortsAt   float64        `json:"sortsAt,omitzero"`
	Unknown   jsontext.Value `json:",embed"`
}

// Someone who types "Pinned" or "updated_at" means the field that we know.
var anySpelling = json.MatchCaseInsensitiveNames(true)

// Parse reads the content of a vault file that is in no store. The vault has the
// ID that the file gives itself.
func Parse(data []byte) (*Vault, error) {
	return parse("", data, &Vault{index: &index{}})
}

// parse reads a vault file. It takes over previous's index, and its records where
// they are unchanged.
func parse(id string, data []byte, previous *Vault) (*Vault, error) {
	doc, err := textfile.ParseJSON(data)
	if err != nil {
		return nil, err
	}
	var f file
	if err := doc.Unmarshal(&f, anySpelling); err != nil {
		return nil, err
	}
	if f.Entries == nil && len(f.Unknown) > 0 {
		return nil, doc.ErrorIn("", `there is no "entries" list`)
	}
	v := &Vault{
		id:      cmp.Or(id, f.TaskID),
		header:  Header{Exists: true, Title: f.Title, UpdatedAt: int64(f.UpdatedAt), Unknown: withComments(f.Unknown, doc.Comments)},
		records: make([]*record, len(f.Entries)),
		index:   previous.index,
	}
	if v.header.Title == id {
		v.header.Title = ""
	}
	known := make(map[string]*record, previous.Len())
	for _, r := range previous.records {
		known[r.ID] = r
	}
	for i, stored := range f.Entries {
		if strings.TrimSpace(stored.Key) == "" || stored.Content == nil {
			return nil, doc.ErrorIn(fmt.Sprint("/entries/", i), fmt.Sprintf(`entry %d needs a "key" and a "content"`, i+1))
		}
		entry := stored.entry(v.header.UpdatedAt)
		if r := known[entry.ID]; r != nil && r.equal(entry) {
			v.records[i] = r
			delete(known, entry.ID)
		} else {
			v.records[i] = newRecord(entry)
		}
		v.keyHashes = append(v.keyHashes, hashKey(v.records[i].canonicalKey))
	}
	return v, nil
}

// entry fills in what a person left out, the same way on every read.
func (f fileEntry) entry(vaultTime int64) Entry {
	e := Entry{
		ID: f.ID, Key: strings.TrimSpace(f.Key), Content: *cmp.Or(f.Content, new("")),
		Tags: cleanTags(f.Tags), Pinned: f.Pinned, sortsAt: int64(f.SortsAt), unknown: compact(f.Unknown),
	}
	fallback := float64(vaultTime)
	e.CreatedAt = int64(*cmp.Or(f.CreatedAt, f.UpdatedAt, &fallback))
	e.UpdatedAt = int64(*cmp.Or(f.UpdatedAt, f.CreatedAt, &fallback))
	if e.ID == "" {
		sum := sha256.Sum256([]byte(e.Key))
		e.ID = "m_" + hex.EncodeToString(sum[:6])
	}
	return e
}

func (e Entry) equal(other Entry) bool {
	return e.ID == other.ID && e.Key == other.Key && e.Says(other) &&
		e.CreatedAt == other.CreatedAt && e.UpdatedAt == other.UpdatedAt && e.sortsAt == other.sortsAt && e.unknown == other.unknown
}

// withComments moves a file's comments into a field, since the plugin can read
// only strict JSON.
func withComments(unknown jsontext.Value, comments []string) string {
	if len(comments) == 0 {
		return compact(unknown)
	}
	var fields struct {
		Comments []any          `json:"movedComments"`
		Rest     jsontext.Value `json:",embed"`
	}
	_ = json.Unmarshal(unknown, &fields, lenient) // With no unknown fields there is nothing to read.
	for _, comment := range comments {
		fields.Comments = append(fields.Comments, comment)
	}
	return string(marshal(fields))
}

func compact(object jsontext.Value) string {
	if len(object) == 0 {
		return ""
	}
	_ = object.Compact(lenient) // It has just been parsed.
	return string(object)
}

var lenient = jsontext.AllowInvalidUTF8(true)

// marshal encodes this package's own types, which cannot fail.
func marshal(v any, opts ...json.Options) []byte {
	data, err := json.Marshal(v, append(opts, lenient)...)
	if err != nil {
		panic(err)
	}
	return data
}

// layout indents a value, unless its unknown fields might nest so deep that the
// indentation would dwarf them.
func layout(unknown, prefix string) json.Options {
	if strings.Count(unknown, "[")+strings.Count(unknown, "{") > 1000 {
		return jsontext.Multiline(false)
	}
	return json.JoinOptions(jsontext.WithIndent("  "), jsontext.WithIndentPrefix(prefix))
}

// MarshalJSON returns the content of the vault's file.
func (v *Vault) MarshalJSON() ([]byte, error) { return v.encode(nil) }

// encode reuses a buffer, and encodes afresh only the entries that have changed.
func (v *Vault) encode(buffer []byte) ([]byte, error) {
	const indent = "\n    "
	header := file{TaskID: v.id, Title: v.Title(), UpdatedAt: float64(v.header.UpdatedAt), Unknown: jsontext.Value(v.header.Unknown)}
	head, err := json.Marshal(header, layout(v.header.Unknown, ""), lenient)
	if err != nil {
		return nil, err
	}
	size := len(head) + len(`, "entries": [ ] }`) + 2*len(indent)
	for _, r := range v.records {
		r.encodeOnce.Do(func() { r.encoded = slices.Clone(marshal(r.stored(), layout(r.unknown, indent[1:]))) })
		size += len(indent) + len(r.encoded) + 1
	}
	data := append(slices.Grow(buffer[:0], size), bytes.TrimSpace(head[:len(head)-1])...)
	data = append(data, ",\n  \"entries\": ["...)
	for _, r := range v.records {
		data = append(append(append(data, indent...), r.encoded...), ',')
	}
	if v.Len() > 0 {
		data = append(data[:len(data)-1], "\n  "...)
	}
	return append(data, "]\n}\n"...), nil
}

func (e Entry) stored() fileEntry {
	return fileEntry{e.ID, e.Key, &e.Content, e.Tags, e.Pinned, new(float64(e.CreatedAt)), new(float64(e.UpdatedAt)), float64(e.sortsAt), jsontext.Value(e.unknown)}
}

// MarshalJSON implements json.Marshaler.
func (e Entry) MarshalJSON() ([]byte, error) { return json.Marshal(e.stored(), lenient) }

// UnmarshalJSON implements json.Unmarshaler.
func (e *Entry) UnmarshalJSON(data []byte) error {
	var stored fileEntry
	if err := json.Unmarshal(data, &stored, anySpelling, lenient); err != nil {
		return err
	}
	*e = stored.entry(0)
	return nil
}
