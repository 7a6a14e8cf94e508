package setup

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"mcp-memory/internal/hosts/host"
)

// jsonHooks are our handlers of a host's events.
type jsonHooks struct {
	host.Hooks
	argv    []string
	windows bool
	// noShell asks for handlers with "args" on every system.
	noShell bool
}

type hookHandler struct {
	Type    string   `json:"type"`
	Command string   `json:"command"`
	Args    []string `json:"args,omitempty"`
	Matcher string   `json:"matcher,omitempty"`
}

// handler keeps to a command line where it can, since older hosts know no other form.
func (h jsonHooks) handler(argv []string) hookHandler {
	line := commandLine(argv, h.windows)
	// On Windows such a host uses bash or PowerShell, and no quotes suit both.
	if h.noShell || h.TakesArgs && h.windows && strings.HasPrefix(line, powerShellCall) {
		return hookHandler{Type: "command", Command: argv[0], Args: argv[1:]}
	}
	return hookHandler{Type: "command", Command: h.guarded(line)}
}

// guard returns what stands around the command line for a host that refuses a call whose hook fails.
func (h jsonHooks) guard() (before, after string) {
	switch {
	case !h.FailsClosed:
		return "", ""
	case h.windows && h.Form == host.CursorsForm:
		return "try { ", " } catch { '" + host.CursorsPass + "' }; exit 0"
	case h.windows:
		return "try { ", " } catch {}; exit 0"
	case h.Form == host.CursorsForm:
		return "", " || echo '" + host.CursorsPass + "'"
	}
	return "", " || true"
}

func (h jsonHooks) guarded(line string) string {
	before, after := h.guard()
	return before + line + after
}

func (h jsonHooks) unguarded(line string) string {
	before, after := h.guard()
	if inner, ok := strings.CutSuffix(line, after); ok {
		return strings.TrimPrefix(inner, before)
	}
	return line
}

func (h jsonHooks) entry(event host.Event) any {
	handler, matcher := h.handler(h.argv), strings.Join(event.Tools, "|")
	if !h.Grouped {
		handler.Matcher = matcher
		return handler
	}
	return struct {
		Matcher string        `json:"matcher,omitempty"`
		Hooks   []hookHandler `json:"hooks"`
	}{matcher, []hookHandler{handler}}
}

type foundHook struct {
	pointer string
	hookHandler
	hookLine
}

// find returns our handlers of an event.
func (h jsonHooks) find(d *document, event string) (ours []foundHook) {
	for _, pointer := range h.handlers(d, event) {
		found := foundHook{pointer: pointer}
		d.get(pointer+"/command", &found.Command)
		found.hookLine = parseHookLine(h.unguarded(found.Command))
		if d.get(pointer+"/args", &found.Args) {
			found.hookLine = hookLine{words: append([]string{found.Command}, found.Args...), plain: true}
		}
		if slices.Contains(found.words, "hook") && startsUs(found.words, h.argv) {
			ours = append(ours, found)
		}
	}
	return ours
}

func (h jsonHooks) handlers(d *document, event string) (pointers []string) {
	entries := d.elements("/hooks/" + event)
	if !h.Grouped {
		return entries
	}
	for _, group := range entries {
		pointers = append(pointers, d.elements(group+"/hooks")...)
	}
	return pointers
}

// upgraded returns our handler, with the flags that a user has added to the old one.
// A line that they have added more to stays as it is.
func (h jsonHooks) upgraded(old foundHook) hookHandler {
	ours := h.handler(h.argv)
	line := h.unguarded(old.Command)
	switch isCurrent := strings.HasPrefix(line+" ", h.unguarded(ours.Command)+" "); {
	case !old.plain:
		return old.hookHandler
	case isCurrent && old.Args == nil && ours.Args == nil:
		return hookHandler{Command: h.guarded(line)}
	}
	argv := h.withUsersFlags(old)
	if old.Args != nil {
		return hookHandler{Command: argv[0], Args: argv[1:]}
	}
	return h.handler(argv)
}

func (h jsonHooks) withUsersFlags(old foundHook) []string {
	words := slices.DeleteFunc(slices.Clone(old.words), func(word string) bool { return word == "hook" })
	if at := slices.Index(words, "--host"); at >= 0 {
		words = slices.Delete(words, at, min(at+2, len(words)))
	}
	return withUsersFlags(h.argv, words)
}

func (h jsonHooks) upgrade(d *document, old foundHook) (err error) {
	now := h.upgraded(old)
	if now.Command != old.Command {
		err = d.set(old.pointer+"/command", now.Command)
	}
	if !slices.Equal(now.Args, old.Args) {
		err = errors.Join(err, d.set(old.pointer+"/args", now.Args))
	}
	return err
}

// handlerOf returns our handler for one of the Events, by its place among them. Those with the same name have
// their handlers in the same order, whatever the user has made of their matchers.
func (h jsonHooks) handlerOf(d *document, i int) (_ foundHook, found bool) {
	name, earlier := h.Events[i].Name, 0
	for _, event := range h.Events[:i] {
		if event.Name == name {
			earlier++
		}
	}
	if ours := h.find(d, name); earlier < len(ours) {
		return ours[earlier], true
	}
	return foundHook{}, false
}

// inheriting returns the hooks with the flags that the user has added to the first, so that a new one reaches the
// same memory.
func (h jsonHooks) inheriting(d *document) jsonHooks {
	if first, found := h.handlerOf(d, 0); found && first.plain {
		h.argv = h.withUsersFlags(first)
	}
	return h
}

// add appends, since a host may know a hook that the user trusts by its place.
func (h jsonHooks) add(d *document) (err error) {
	// Other hooks need the version too, so it is never removed.
	if h.Versioned && !d.get("/version", new(jsontext.Value)) {
		err = d.set("/version", 1)
	}
	for i, event := range h.Events {
		if ours, found := h.handlerOf(d, i); found {
			err = cmp.Or(err, h.upgrade(d, ours))
		} else {
			err = cmp.Or(err, d.set("/hooks/"+event.Name+"/-", h.inheriting(d).entry(event)))
		}
	}
	return err
}

func (h jsonHooks) remove(d *document) {
	for _, event := range h.Events {
		for _, found := range slices.Backward(h.find(d, event.Name)) {
			if found.compound {
				continue
			}
			// A group is no more than its handlers.
			list, _ := split(found.pointer)
			if group, _ := split(list); h.Grouped && len(d.elements(list)) == 1 {
				found.pointer = group
			}
			d.delete(found.pointer)
		}
	}
}
