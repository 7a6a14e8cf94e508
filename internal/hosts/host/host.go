// Package host is the table of agent hosts: each one's files, events, form of reply, cap and
// session. Setup, the hook, doctor and the server all read it, so a new host is one more row.
package host

import (
	"slices"
	"strings"

	"mcp-memory/internal/base/text"
	"mcp-memory/internal/hosts/transcript"
)

// A Host is configured through files. DSH, which has a command and a bundle for it, is not one.
type Host struct {
	Name string
	// Dir exists where the host has been run, and Program, unless empty, is on the PATH where it is installed.
	Dir     Path
	Program string
	// Client is a part of the name that it gives an MCP server, in lower case.
	Client string
	Server Server
	Hooks  Hooks
	Allow  Allow
	Plugin Plugin
	// Next says what the user must do for a change to take effect.
	Next      string
	Session   Session
	OwnMemory OwnMemory
	Past      Past
}

// A Plugin is our package for the host's own installer, which a user may have instead of a set-up. It is zero if
// there is none.
type Plugin struct {
	// IsInstalled looks at the host's settings.
	IsInstalled func() bool
	// Removal is the step with which the user takes it out.
	Removal string
	// ToolPrefix starts the names that the host gives to the plugin's tools.
	ToolPrefix string
}

// A Past says where the host keeps its past sessions. It is zero if we cannot read them.
type Past struct {
	Dir    Path
	Reader transcript.Reader
}

// A Server says how the host lists MCP servers.
type Server struct {
	// File is JSON, or TOML if its name says so.
	File Path
	// Usual, unless nil, is where File is on most machines. An earlier setup may have edited that one.
	Usual Path
	// List is the member that holds the servers.
	List string
	// Kind is the entry's type.
	Kind string
	// OneList means that the arguments are in the entry's command.
	OneList bool
	// ListsTools means that the entry must say which of its tools the host may use.
	ListsTools bool
	// AlwaysLoad keeps the host from hiding the tools behind a search.
	AlwaysLoad bool
	// Flags follow the serve command.
	Flags []string
}

// An Allow says how the host is told to run our tools without asking. It is zero if no file can.
type Allow struct {
	// File is the server's own if it is nil.
	File Path
	// At is a JSON pointer. One that ends in "-" is a list that gets Value, and one with no
	// leading slash is a member of the server's entry.
	At    string
	Value any
	// Also, unless nil, goes into a list that overrules At, if the file has that list.
	Also *Allow
}

// Hooks say how the host lets a program add to the model's context. It may have no Events.
type Hooks struct {
	File   Path
	Events []Event
	// Plugin, unless empty, is the source of a File that sends the events, with PluginCommand
	// where the hook's command goes.
	Plugin string
	// Grouped means that an event's list holds groups of handlers.
	Grouped bool
	// Versioned means that the file needs a "version".
	Versioned bool
	// TakesArgs means that a handler may have "args", and then runs in no shell. Other hosts use
	// PowerShell on Windows.
	TakesArgs bool
	// Trusted means that the user must trust each hook, which the server's file then records.
	Trusted bool
	// FailsClosed means that the host refuses a call whose hook fails, so the command must succeed even if our
	// program is gone.
	FailsClosed bool
	// Switch is the setting with which the user can turn all hooks off.
	Switch Switch
	// YieldsTo names a host whose own hooks may run beside these. While that one is set up, these stay silent.
	YieldsTo string

	// Form is that of a reply.
	Form Form
	// KeepsBlock means that a resumed session still has the blocks that it was given.
	KeepsBlock bool
	// Escapes means that the model gets < and > as HTML entities.
	Escapes bool
	// Fits, unless nil, reports whether the host takes a text whole.
	Fits func(string) bool
	// DropsBlock means that the reply to /clear is lost, and that only the transcript shows compaction.
	DropsBlock bool
	// NoExitCode means that only a command's output tells whether it has failed.
	NoExitCode bool
	// HidesRefusals means that the model calls tools from a script, which may never print why one was refused.
	HidesRefusals bool
	// ReadsByShell means that the agent has no tool for reading a file.
	ReadsByShell bool
}

// A Form is the shape of a hook's reply.
type Form int

// The forms, each named for the first host that had it.
const (
	ClaudesForm Form = iota
	GeminisForm
	CursorsForm
	// CopilotsForm also has what VS Code's older runtime reads, since both load the same hooks.
	CopilotsForm
)

// CursorsPass lets a call go on. Cursor refuses one whose hook says nothing, and still asks its user after this.
const CursorsPass = `{"permission":"allow"}`

// An Event is the host's name for a moment. Several may have one name, each for other tools.
type Event struct {
	Name   string
	Moment Moment
	// Tools, unless empty, are those for which it matters.
	Tools []string
}

// A Moment is when a hook runs.
type Moment int

// The moments are named as in package agent, to which Subagent and Delegation are a Start. The zero Moment is none.
const (
	Start Moment = iota + 1
	Prompt
	AfterTool
	Subagent
	// Delegation is before the tool that starts a subagent, whose arguments the reply replaces.
	Delegation
	BeforeTool
	AfterWrite
	Stop
)

// A Session says how the host tells its conversations apart.
type Session struct {
	// Meta names the fields of a request's _meta that may have the session's ID.
	Meta []string
	// Turn is the field of _meta that names a subagent's parent.
	Turn string
	// Variable has the ID that the session had when the server started. Only the hook learns
	// a later one, and finds the host's process in ProcessVariable.
	Variable, ProcessVariable string
	// Project has the variables that name the project's folder to a hook, better than its event does.
	Project []string
	// Wanders means that a tool's event has the folder of its command, which may be another project's.
	Wanders bool
	// OwnSubagents means that a subagent's ID is that of a session of its own, which can bind a task.
	OwnSubagents bool
	// MayBeNested means that an agent may run the host from its shell. The variables that it passes on then describe
	// the outer one's session.
	MayBeNested bool
}

// Named returns the host with a name.
func Named(name string) (Host, bool) {
	at := slices.IndexFunc(All, func(h Host) bool { return h.Name == name })
	if at < 0 {
		return Host{}, false
	}
	return All[at], true
}

// Names returns those of some hosts.
func Names(hosts []Host) []string { return text.Each(hosts, func(h Host) string { return h.Name }) }

// WithHooks returns the hosts that have hooks.
func WithHooks() []Host {
	return slices.DeleteFunc(slices.Clone(All), func(h Host) bool { return !h.HasHooks() })
}

// HasHooks reports whether the host runs hooks.
func (h Host) HasHooks() bool { return len(h.Hooks.Events) > 0 }

// MomentOf takes any host's name for an event, since some hosts run another's hooks. Those
// ignore its matcher, so it is false for a tool that does not matter.
func (h Host) MomentOf(event, tool string) (moment Moment, matters bool) {
	for _, candidate := range append([]Host{h}, All...) {
		for _, e := range candidate.Hooks.Events {
			if !strings.EqualFold(e.Name, event) {
				continue
			}
			if moment = e.Moment; moment == AfterTool && IsOurWrite(tool) {
				return AfterWrite, true
			}
			if e.Tools == nil || slices.Contains(e.Tools, tool) {
				return moment, true
			}
		}
		if moment != 0 {
			break
		}
	}
	return moment, false
}

// OfClient returns the host that an MCP client is, or else the zero Host.
func OfClient(client string) Host {
	for _, h := range All {
		if h.Client != "" && strings.Contains(strings.ToLower(client), h.Client) {
			return h
		}
	}
	return Host{}
}

// A Switch is a setting in a file of JSON or TOML. It is zero if the host has none.
type Switch struct {
	File Path
	// Name has a dot between its parts, and Off is its value while hooks are off.
	Name string
	Off  bool
}

// IsOff looks at the file.
func (s Switch) IsOff() bool {
	if s.File == nil {
		return false
	}
	value := readSettings(s.File()).Get(s.Name)
	return value.IsBool() && value.Bool() == s.Off
}
