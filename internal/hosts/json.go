package hosts

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"mcp-memory/internal/host"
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
	list string
	argv []string
	// kind is the entry's type. OpenCode's, "local", has the arguments in its command.
	kind string
	// alwaysLoad keeps Claude Code from hiding the tools behind a search.
	alwaysLoad bool
}

func (s jsonServer) pointer() string { return "/" + s.list + "/" + serverName }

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
	}{s.kind, argv[0], argv[1:], s.alwaysLoad}
	if s.kind == "local" {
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

// jsonHooks are our handlers of a host's events.
type jsonHooks struct {
	events []host.Event
	argv   []string
	// quote makes a command line for the host's shell.
	quote func(argv []string) string
	// grouped means that an event's list holds groups of handlers, as in Claude Code.
	grouped bool
}

type hookHandler struct {
	Type    string `json:"type"`
	Command string `json:"command"`
}

// find returns our handlers of an event.
func (h jsonHooks) find(d *document, event string) (ours []foundHook) {
	for _, pointer := range h.handlers(d, "/hooks/"+event, h.grouped) {
		found := foundHook{pointer: pointer}
		d.get(pointer+"/command", &found.command)
		found.hookLine = parseHookLine(found.command)
		if slices.Contains(found.words, "hook") && startsUs(found.words, h.argv) {
			ours = append(ours, found)
		}
	}
	return ours
}

type foundHook struct {
	pointer, command string
	hookLine
}

// upgraded returns our command line, with the flags that a user has added to the old one.
// A line that they have added more to stays as it is.
func (h jsonHooks) upgraded(old foundHook) string {
	if !old.plain || strings.HasPrefix(old.command+" ", h.quote(h.argv)+" ") {
		return old.command
	}
	words := slices.DeleteFunc(slices.Clone(old.words), func(word string) bool { return word == "hook" })
	if at := slices.Index(words, "--host"); at >= 0 {
		words = slices.Delete(words, at, min(at+2, len(words)))
	}
	return h.quote(withUsersFlags(h.argv, words))
}

func (h jsonHooks) handlers(d *document, list string, grouped bool) (pointers []string) {
	var items []jsontext.Value
	d.get(list, &items)
	for i := range items {
		if pointer := fmt.Sprint(list, "/", i); grouped {
			pointers = append(pointers, h.handlers(d, pointer+"/hooks", false)...)
		} else {
			pointers = append(pointers, pointer)
		}
	}
	return pointers
}

func (h jsonHooks) entry(event host.Event) any {
	handler := hookHandler{"command", h.quote(h.argv)}
	if !h.grouped {
		return handler
	}
	return struct {
		Matcher string        `json:"matcher,omitempty"`
		Hooks   []hookHandler `json:"hooks"`
	}{strings.Join(event.Tools, "|"), []hookHandler{handler}}
}

func (h jsonHooks) add(d *document) (err error) {
	for _, event := range h.events {
		switch ours := h.find(d, event.Name); {
		case ours == nil:
			err = d.set("/hooks/"+event.Name+"/-", h.entry(event))
		case h.upgraded(ours[0]) != ours[0].command:
			err = d.set(ours[0].pointer+"/command", h.upgraded(ours[0]))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (h jsonHooks) remove(d *document) {
	for _, event := range h.events {
		for _, found := range slices.Backward(h.find(d, event.Name)) {
			if !found.compound {
				d.delete(found.pointer)
			}
		}
	}
}

// jsonVersion is the version that Cursor wants in its hooks file. Other hooks need it
// too, so it is never removed.
type jsonVersion struct{}

func (jsonVersion) add(d *document) error {
	if d.get("/version", new(jsontext.Value)) {
		return nil
	}
	return d.set("/version", 1)
}

func (jsonVersion) remove(*document) {}
