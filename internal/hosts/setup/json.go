package setup

import (
	"errors"
	"reflect"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"mcp-memory/internal/hosts/host"
)

// A jsonFormat is the parts that we have in a JSON file.
type jsonFormat []jsonPart

type jsonPart interface {
	add(*document) error
	remove(*document)
}

func (f jsonFormat) add(text string) (string, error) {
	d, err := parseDocument(text)
	for _, part := range f {
		if err == nil {
			err = part.add(d)
		}
	}
	if err != nil {
		return "", err
	}
	return d.String(), nil
}

func (f jsonFormat) remove(text string) (string, error) {
	d, err := parseDocument(text)
	if err != nil {
		return "", err
	}
	before := d.String()
	for _, part := range f {
		part.remove(d)
	}
	if d.String() == before {
		return text, nil
	}
	return d.String(), nil
}

func (f jsonFormat) command(text string) ([]string, error) {
	d, err := parseDocument(text)
	if server, ok := f[0].(jsonServer); ok && err == nil {
		if argv, _ := server.current(d); startsUs(argv, server.argv) {
			return argv, nil
		}
	}
	return nil, err
}

var errNameTaken = errors.New(`another server is named "` + serverName + `" there`)

// A jsonServer is our entry in a list of servers.
type jsonServer struct {
	argv []string
	host.Server
}

func (s jsonServer) pointer() string { return "/" + s.List + "/" + serverName }

func (s jsonServer) current(d *document) (argv []string, found bool) {
	var command string
	if d.get(s.pointer()+"/command", &command) {
		d.get(s.pointer()+"/args", &argv)
		return append([]string{command}, argv...), true
	}
	d.get(s.pointer()+"/command", &argv)
	return argv, d.get(s.pointer(), new(jsontext.Value))
}

func (s jsonServer) add(d *document) error {
	old, found := s.current(d)
	if found && !startsUs(old, s.argv) {
		return errNameTaken
	}
	argv := withUsersFlags(s.argv, old)
	entry := struct {
		Type       string   `json:"type,omitempty"`
		Command    any      `json:"command"`
		Args       []string `json:"args,omitempty"`
		AlwaysLoad bool     `json:"alwaysLoad,omitzero"`
		Tools      []string `json:"tools,omitempty"`
	}{s.Kind, argv[0], argv[1:], s.AlwaysLoad, nil}
	if s.ListsTools {
		entry.Tools = []string{"*"}
	}
	if s.OneList {
		entry.Command, entry.Args = argv, nil
	}
	switch {
	case !found:
		return d.set(s.pointer(), entry)
	case slices.Equal(argv, old):
		return nil
	case entry.Args != nil && !slices.Equal(argv[1:], old[1:]):
		if err := d.set(s.pointer()+"/args", entry.Args); err != nil {
			return err
		}
	}
	return d.set(s.pointer()+"/command", entry.Command)
}

func (s jsonServer) remove(d *document) {
	if argv, _ := s.current(d); startsUs(argv, s.argv) {
		d.delete(s.pointer())
	}
}

// A jsonGrant is the value that lets the host run our tools without asking.
type jsonGrant struct {
	// pointer ends in "-" for an element of a list.
	pointer string
	value   any
	// needsList means that it is left out of a file without its list.
	needsList bool
}

// find returns the grant's place, or "".
func (g jsonGrant) find(d *document) string {
	candidates := []string{g.pointer}
	if list, name := split(g.pointer); name == "-" {
		candidates = d.elements(list)
	}
	for _, pointer := range candidates {
		var found any
		if d.get(pointer, &found) && reflect.DeepEqual(found, g.value) {
			return pointer
		}
	}
	return ""
}

func (g jsonGrant) add(d *document) error {
	parent, name := split(g.pointer)
	// In a table of patterns the last match wins, and a string stands for the one pattern "*".
	if strings.HasSuffix(name, "*") {
		var forAll string
		if d.get(parent, &forAll) && forAll != "" {
			return errors.Join(d.set(parent, map[string]string{"*": forAll}), d.set(g.pointer, g.value))
		}
		if d.get(g.pointer, new(any)) && !d.isLast(g.pointer) {
			d.delete(g.pointer)
		}
	}
	if g.find(d) != "" || g.needsList && !d.get(parent, new([]any)) {
		return nil
	}
	return d.set(g.pointer, g.value)
}

func (g jsonGrant) remove(d *document) {
	if pointer := g.find(d); pointer != "" {
		d.delete(pointer)
	}
}
