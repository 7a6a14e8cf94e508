package setup

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/tailscale/hujson"

	"mcp-memory/internal/base/lazy"
	"mcp-memory/internal/base/textfile"
)

// A document is a JSON file that can be edited without disturbing its comments, order
// or layout. Its places are JSON pointers.
type document struct {
	root            hujson.Value
	newline, indent string
}

var (
	firstIndent  = lazy.Regexp(`\n([ \t]+)"`)
	onlyComments = lazy.Regexp(`^(\s|//[^\n]*(\n|$)|/\*([^*]|\*+[^*/])*\*+/)*$`)
)

func parseDocument(text string) (*document, error) {
	d := &document{newline: newline(text), indent: "  "}
	if strings.TrimSpace(text) == "" {
		text = "{}" + d.newline
	} else if onlyComments().MatchString(text) {
		text += d.newline + "{}" + d.newline
	}
	if m := firstIndent().FindStringSubmatch(text); m != nil {
		d.indent = m[1]
	}
	// This also refuses a name that appears twice, of which hosts read the last.
	file, err := textfile.ParseJSON([]byte(text))
	if err == nil {
		err = file.Unmarshal(new(map[string]jsontext.Value))
	}
	if err == nil {
		d.root, err = textfile.ParseTree([]byte(text))
	}
	return d, err
}

func (d *document) String() string { return string(d.root.Pack()) }

// get reads the value at a place into v, and reports whether there is one of that type.
func (d *document) get(pointer string, v any) bool {
	found := d.root.Find(pointer)
	if found == nil {
		return false
	}
	standard := found.Clone()
	standard.Standardize()
	return json.Unmarshal(standard.Pack(), v, jsontext.AllowInvalidUTF8(true)) == nil
}

// set replaces or adds a member of an object or, under the name "-", appends to a list.
// It adds the objects and lists that lead there.
func (d *document) set(pointer string, value any) error {
	parentPointer, name := split(pointer)
	parent := d.root.Find(parentPointer)
	switch {
	case parent == nil && name == "-":
		return d.set(parentPointer, []any{value})
	case parent == nil:
		return d.set(parentPointer, map[string]any{name: value})
	}
	margin := strings.Repeat(d.indent, strings.Count(pointer, "/"))
	encoded, err := json.Marshal(value, jsontext.WithIndent(d.indent), jsontext.WithIndentPrefix(margin))
	if err != nil {
		return err
	}
	fresh, err := hujson.Parse(bytes.ReplaceAll(encoded, []byte("\n"), []byte(d.newline)))
	if err != nil {
		return err
	}
	if old := d.root.Find(pointer); old != nil {
		old.Value = fresh.Value
		return nil
	}
	items, closing := itemsOf(parent)
	if closing == nil || (parent.Value.Kind() == '[') != (name == "-") {
		return fmt.Errorf("%s is not of the expected type", cmp.Or(strings.TrimPrefix(parentPointer, "/"), "the file"))
	}
	// Comments before the closing bracket stay with the item that they follow.
	comments := bytes.TrimRight(*closing, blank)
	before := slices.Concat(comments, []byte(d.newline+margin))
	*closing = (*closing)[len(comments):]
	if len(items) == 0 && !bytes.Contains(*closing, []byte("\n")) {
		*closing = []byte(d.newline + strings.TrimPrefix(margin, d.indent))
	}
	if len(items) > 0 && items[len(items)-1].last.AfterExtra != nil {
		fresh.AfterExtra = []byte{} // This is how hujson keeps a trailing comma.
	}
	switch container := parent.Value.(type) {
	case *hujson.Object:
		fresh.BeforeExtra = []byte(" ")
		container.Members = append(container.Members, hujson.ObjectMember{
			Name: hujson.Value{BeforeExtra: before, Value: hujson.String(name)}, Value: fresh,
		})
	case *hujson.Array:
		fresh.BeforeExtra = before
		container.Elements = append(container.Elements, fresh)
	}
	return nil
}

// delete removes a value, and the objects and lists that this leaves empty. The comments
// around it stay.
func (d *document) delete(pointer string) {
	parentPointer, _ := split(pointer)
	parent, target := d.root.Find(parentPointer), d.root.Find(pointer)
	items, closing := itemsOf(parent)
	at := slices.IndexFunc(items, func(i item) bool { return i.last == target })
	following := closing
	if at+1 < len(items) {
		following = &items[at+1].first.BeforeExtra
	} else if at > 0 {
		switch previous := items[at-1].last; {
		case target.AfterExtra == nil:
			*closing, previous.AfterExtra = slices.Concat(previous.AfterExtra, *closing), nil
		case previous.AfterExtra == nil:
			previous.AfterExtra = []byte{}
		}
	}
	comments := bytes.TrimRight(slices.Concat(items[at].first.BeforeExtra, target.AfterExtra), blank)
	if len(comments) > 0 {
		if !bytes.HasSuffix(comments, []byte("*/")) &&
			!bytes.HasPrefix(bytes.TrimLeft(*following, " \t\r"), []byte("\n")) {
			comments = append(comments, d.newline...)
		}
		*following = slices.Concat(comments, *following)
	}
	switch container := parent.Value.(type) {
	case *hujson.Object:
		container.Members = slices.Delete(container.Members, at, at+1)
	case *hujson.Array:
		container.Elements = slices.Delete(container.Elements, at, at+1)
	}
	if len(items) == 1 && len(bytes.Trim(*closing, blank)) == 0 {
		*closing = nil
		if parentPointer != "" {
			d.delete(parentPointer)
		}
	}
}

const blank = " \t\r\n"

// An item is a member of an object, from its name to its value, or an element of a list.
type item struct{ first, last *hujson.Value }

// itemsOf also returns what stands before the closing bracket, or nil for a plain value.
func itemsOf(v *hujson.Value) (items []item, closing *hujson.Extra) {
	switch container := v.Value.(type) {
	case *hujson.Object:
		for i := range container.Members {
			items = append(items, item{&container.Members[i].Name, &container.Members[i].Value})
		}
		return items, &container.AfterExtra
	case *hujson.Array:
		for i := range container.Elements {
			items = append(items, item{&container.Elements[i], &container.Elements[i]})
		}
		return items, &container.AfterExtra
	}
	return nil, nil
}

func split(pointer string) (parent, name string) {
	at := strings.LastIndex(pointer, "/")
	return pointer[:at], pointer[at+1:]
}

// elements returns the places of a list's elements.
func (d *document) elements(list string) (pointers []string) {
	var items []jsontext.Value
	d.get(list, &items)
	for i := range items {
		pointers = append(pointers, fmt.Sprint(list, "/", i))
	}
	return pointers
}

// isLast reports whether a value that exists is the last in its object or list.
func (d *document) isLast(pointer string) bool {
	parent, _ := split(pointer)
	items, _ := itemsOf(d.root.Find(parent))
	return items[len(items)-1].last == d.root.Find(pointer)
}

func readDocument(path string) (content, *document, error) {
	file, err := readContent(path)
	if err != nil {
		return file, nil, err
	}
	d, err := parseDocument(file.text)
	return file, d, err
}
