package vault

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"mcp-memory/internal/base/textfile"
)

// file is the format of a vault. Times are floats because JavaScript's are.
type file struct {
	TaskID    string         `json:"taskId"`
	Title     string         `json:"title"`
	UpdatedAt float64        `json:"updatedAt"`
	Entries   []*fileEntry   `json:"entries,omitzero"`
	Imports   []Import       `json:"mcp-memory:imports,omitempty"`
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
		id: cmp.Or(id, f.TaskID),
		header: Header{
			Exists: true, Title: f.Title, UpdatedAt: int64(f.UpdatedAt), Unknown: withComments(f.Unknown, doc.Comments),
		},
		records: make([]*record, len(f.Entries)),
		imports: f.Imports,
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
		if stored == nil || strings.TrimSpace(stored.Key) == "" || !stored.has("content") {
			return nil, doc.ErrorIn(fmt.Sprint("/entries/", i),
				fmt.Sprintf(`entry %d needs a "key" and a "content"`, i+1))
		}
		entry := stored.completed(v.header.UpdatedAt)
		if r := known[entry.ID]; r != nil && r.equal(&stored.Entry) {
			v.records[i] = r
			delete(known, entry.ID)
		} else {
			v.records[i] = stored.derive()
		}
	}
	return v, nil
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
