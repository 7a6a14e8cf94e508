package vault

import (
	"bytes"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"mcp-memory/internal/base/text"
)

// millis is a time in Unix milliseconds. In JSON it may be a float, because JavaScript's is.
type millis int64

func (m *millis) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	if dec.PeekKind() != '0' {
		return json.UnmarshalDecode(dec, new(float64)) // It says what is wrong, and passes null.
	}
	number, err := dec.ReadValue()
	if err != nil {
		return err
	}
	f, err := strconv.ParseFloat(string(number), 64)
	*m = millis(f)
	return err
}

// An instant is millis in an optional field, where a number of seconds is not ours.
type instant int64

func (t *instant) UnmarshalJSON(data []byte) error {
	const year1973 = 1e11
	err := json.Unmarshal(data, (*int64)(t))
	if err == nil && *t < year1973 {
		return errors.New("not a time in milliseconds")
	}
	return err
}

// aside is the prefix under which we store an optional field when a person has used its name for something else.
const aside = "mcp-memory:"

// A fileEntry is an entry as it was found, which may lack fields.
type fileEntry struct {
	// The vault keeps this very record, which saves copying it.
	record
	// found has a bit for each of fields that was there, and not null.
	found uint32
}

func (e *fileEntry) has(name string) bool {
	return e.found&(1<<slices.IndexFunc(fields, func(f field) bool { return f.name == name })) != 0
}

// fieldNamed returns a place in fields, or -1. Someone who types "Pinned" or "updated_at"
// means the field that we know.
func fieldNamed(name string) int {
	if at := slices.IndexFunc(fields, func(f field) bool { return f.name == name }); at >= 0 {
		return at
	}
	plain := strings.NewReplacer("_", "", "-", "").Replace(name)
	return slices.IndexFunc(fields, func(f field) bool {
		if f.has(optional) {
			return name == aside+f.name
		}
		return strings.EqualFold(f.name, plain)
	})
}

func (e *fileEntry) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	if dec.PeekKind() != '{' {
		return json.UnmarshalDecode(dec, &struct{}{}) // It says what is wrong, and passes null.
	}
	var unknown []member
	_, err := dec.ReadToken()
	for err == nil && dec.PeekKind() == '"' {
		quoted, _ := dec.ReadValue() // A failure shows again in the next read.
		name := nameOf(quoted)
		if at := fieldNamed(name); at >= 0 && !fields[at].has(optional) {
			err = e.readField(dec, at)
			continue
		}
		var value jsontext.Value
		if value, err = dec.ReadValue(); err == nil && !e.takeOptional(name, value) {
			unknown = append(unknown, member{name, jsontext.Value(compact(value.Clone()))})
		}
	}
	e.unknown = objectOf(unknown)
	if err == nil {
		_, err = dec.ReadToken()
	}
	return err
}

// nameOf unquotes a field's name. For one of ours it allocates nothing, which speeds up parsing by a tenth.
func nameOf(quoted jsontext.Value) string {
	for i := range fields {
		if name := fields[i].name; len(quoted) == len(name)+2 && string(quoted[1:len(name)+1]) == name {
			return name
		}
	}
	name, _ := jsontext.AppendUnquote(nil, quoted) // What is not UTF-8 is replaced.
	return string(name)
}

func (e *fileEntry) readField(dec *jsontext.Decoder, at int) error {
	if e.found&(1<<at) != 0 {
		return &jsontext.SyntacticError{
			ByteOffset: dec.InputOffset(), JSONPointer: dec.StackPointer(), Err: jsontext.ErrDuplicateName,
		}
	}
	if dec.PeekKind() != 'n' {
		e.found |= 1 << at
	}
	return json.UnmarshalDecode(dec, fields[at].at(&e.Entry))
}

// takeOptional reads a value into an optional field, if it is one that we could have written.
func (e *fileEntry) takeOptional(name string, value jsontext.Value) bool {
	at := fieldNamed(name)
	if at < 0 || !fields[at].isZero(&e.Entry) {
		return false
	}
	f := fields[at]
	err := json.Unmarshal(value, f.at(&e.Entry), lenient)
	// What would not be written back the same way is someone else's.
	if err != nil || !sameJSON(value, marshal(f.at(&e.Entry))) {
		f.value(&e.Entry).SetZero()
	}
	return !f.isZero(&e.Entry)
}

func sameJSON(a, b jsontext.Value) bool {
	a, b = a.Clone(), b.Clone()
	return a.Canonicalize(lenient) == nil && b.Canonicalize(lenient) == nil && bytes.Equal(a, b)
}

// completed fills in what a person left out, the same way on every read.
func (e *fileEntry) completed(vaultTime int64) Entry {
	e.Key, e.Tags = strings.TrimSpace(e.Key), cleanTags(e.Tags)
	switch created, updated := e.has("createdAt"), e.has("updatedAt"); {
	case !created && !updated:
		e.CreatedAt, e.UpdatedAt = vaultTime, vaultTime
	case !created:
		e.CreatedAt = e.UpdatedAt
	case !updated:
		e.UpdatedAt = e.CreatedAt
	}
	e.dropStaleExpiry()
	if e.ID == "" {
		e.ID = "m_" + text.Digest(e.Key, 6)
	}
	return e.Entry
}

// UnmarshalJSON implements json.Unmarshaler.
func (e *Entry) UnmarshalJSON(data []byte) error {
	var stored fileEntry
	if err := json.Unmarshal(data, &stored, lenient); err != nil {
		return err
	}
	*e = stored.completed(0)
	return nil
}

// marshal returns an object of the fields that have a trait, and of some that are not ours.
func (e *Entry) marshal(wanted trait, others []member) []byte {
	data := append(make([]byte, 0, len(e.Content)+200), '{')
	for _, f := range fields {
		if !f.has(wanted) || f.has(optional) && f.isZero(e) {
			continue
		}
		name := f.name
		if slices.ContainsFunc(others, func(m member) bool { return m.name == name }) {
			name = aside + name
		}
		data = append(appendValue(appendName(data, name), f.at(e)), ',')
	}
	for _, m := range others {
		data = append(append(appendName(data, m.name), m.value...), ',')
	}
	return append(data[:len(data)-1], '}')
}

func appendName(data []byte, name string) []byte { return append(appendValue(data, &name), ':') }

// appendValue writes the commonest types itself, since starting an encoder for each would take half as long again.
func appendValue(data []byte, pointer any) []byte {
	switch value := pointer.(type) {
	case *string:
		data, _ = jsontext.AppendQuote(data, *value) // What is not UTF-8 is replaced.
		return data
	case *bool:
		return strconv.AppendBool(data, *value)
	case *millis:
		return strconv.AppendInt(data, int64(*value), 10)
	}
	return append(data, marshal(pointer)...)
}

// MarshalJSON implements json.Marshaler.
func (e Entry) MarshalJSON() ([]byte, error) {
	return e.marshal(0, membersOf(e.unknown)), nil
}

// MarshalBrief returns a JSON object of the fields that are of use to a model.
func (e Entry) MarshalBrief() []byte { return e.marshal(brief, nil) }
