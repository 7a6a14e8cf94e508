// Package host is the table of agent hosts: each one's files, events, form of reply, cap and
// session. Setup, the hook, doctor and the server all read it, so a new host is one more row.
package host

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// A Host is configured through files. DSH, which has a command and a bundle for it, is not one.
type Host struct {
	Name string
	// Dir exists where the host is installed.
	Dir    Path
	Server Server
	Hooks  Hooks
	// Next says what the user must do for a change to take effect.
	Next    string
	Session Session
}

// A Server says how the host lists MCP servers.
type Server struct {
	// File is JSON, or TOML if its name says so.
	File Path
	// List is the member that holds the servers.
	List string
	// Kind is the entry's type. With "local", the arguments are in its command.
	Kind string
	// AlwaysLoad keeps the host from hiding the tools behind a search.
	AlwaysLoad bool
	// Flags follow the serve command.
	Flags []string
}

// Hooks say how the host lets a program add to the model's context. It may have no Events.
type Hooks struct {
	File   Path
	Events []Event
	// Grouped means that an event's list holds groups of handlers.
	Grouped bool
	// Versioned means that the file needs a "version".
	Versioned bool
	// Bash means that hooks run in bash on Windows too, and not in PowerShell.
	Bash bool
	// FlatReply means {"additional_context": …}, in place of hookSpecificOutput.
	FlatReply bool
	// Fits, unless nil, reports whether the host takes a text whole.
	Fits func(string) bool
}

// An Event is the host's name for a moment.
type Event struct {
	Name   string
	Moment Moment
	// Tools, unless empty, are those after which it matters.
	Tools []string
}

// A Moment is when a hook runs.
type Moment int

// The moments. The zero Moment is none.
const (
	Start Moment = iota + 1
	Prompt
	// File is after a tool has read or written one, and Failure after a command has failed.
	File
	Failure
	Subagent
)

// A Session says how the host tells its conversations apart.
type Session struct {
	// Meta is the field of a request's _meta that has the session's ID.
	Meta string
	// Turn is the field of _meta that names a subagent's parent.
	Turn string
	// Variable has the ID that the session had when the server started. Only the hook learns
	// a later one, and finds the host's process in ProcessVariable.
	Variable, ProcessVariable string
	// Client starts the name of a host that an agent may run from its shell. The variables
	// that such a host passes on describe the outer one's session.
	Client string
}

// Folders are a user's own.
type Folders struct{ Home, Config string }

// A Path finds a file on a machine.
type Path func(Folders) string

var (
	home   Path = func(f Folders) string { return f.Home }
	config Path = func(f Folders) string { return f.Config }
)

func (p Path) in(names ...string) Path {
	return func(f Folders) string { return filepath.Join(p(f), filepath.Join(names...)) }
}

// unless lets a variable name another place.
func (p Path) unless(variable string) Path {
	return func(f Folders) string { return cmp.Or(os.Getenv(variable), p(f)) }
}

// orElse takes another file if this one does not exist.
func (p Path) orElse(other Path) Path {
	return func(f Folders) string {
		if _, err := os.Stat(p(f)); err != nil {
			return other(f)
		}
		return p(f)
	}
}

// Named returns the host with a name.
func Named(name string) (Host, bool) {
	at := slices.IndexFunc(All, func(h Host) bool { return h.Name == name })
	if at < 0 {
		return Host{}, false
	}
	return All[at], true
}

// Names returns the names of all hosts.
func Names() []string { return names(func(Host) bool { return true }) }

// NamesWithHooks returns the names of the hosts that have hooks.
func NamesWithHooks() []string { return names(Host.HasHooks) }

func names(wanted func(Host) bool) (all []string) {
	for _, h := range All {
		if wanted(h) {
			all = append(all, h.Name)
		}
	}
	return all
}

// HasHooks reports whether the host runs hooks.
func (h Host) HasHooks() bool { return len(h.Hooks.Events) > 0 }

// MomentOf takes any host's name for an event, since some hosts run another's hooks. Those
// ignore its matcher, so it is false for a tool that does not matter.
func (h Host) MomentOf(event, tool string) (_ Moment, matters bool) {
	for _, candidate := range append([]Host{h}, All...) {
		for _, e := range candidate.Hooks.Events {
			if strings.EqualFold(e.Name, event) {
				return e.Moment, e.Tools == nil || slices.Contains(e.Tools, tool)
			}
		}
	}
	return 0, false
}

// MayBeNested reports whether a client is a host that an agent may run from its shell.
func MayBeNested(client string) bool {
	return slices.ContainsFunc(All, func(h Host) bool {
		return h.Session.Client != "" && strings.HasPrefix(strings.ToLower(client), h.Session.Client)
	})
}

// characters counts as JavaScript does.
func characters(limit int) func(string) bool {
	return func(s string) bool { return len(utf16.Encode([]rune(s))) <= limit }
}

// tokens takes four ASCII characters for a token, and any other for one.
func tokens(limit int) func(string) bool {
	return func(s string) bool {
		quarters := 0
		for _, r := range s {
			quarters++
			if r >= utf8.RuneSelf {
				quarters += 3
			}
		}
		return quarters/4 <= limit
	}
}
