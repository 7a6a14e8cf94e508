// Package config holds the settings that every command takes.
//
// A setting comes from its flag, else its environment variable, else the settings
// file, else its default.
package config

import (
	"cmp"
	"path/filepath"
)

// Settings carry the tags by which a command line takes them as flags.
// They are complete once [Settings.Resolve] has run.
type Settings struct {
	Home        string `path:"" placeholder:"DIR" help:"Base folder (default: $$DSH_HOME, else ~/.dsh)."`
	StorageRoot string `path:"" placeholder:"DIR" help:"Folder of the vaults (default: <home>/storages/task-memory)."`
	Dir         string `path:"" placeholder:"DIR" help:"Folder of MEMORY.md and USER.md (default: <home>/memories)."`
	Store       string `placeholder:"URL" help:"Keep memory in PostgreSQL: postgres://user@host/database."`
	User        string `placeholder:"NAME" help:"Whose notes to use (default: the owner's)."`

	Task             string `placeholder:"TASK" help:"Use this project's ID or named task, not the folder's."`
	Cwd              string `path:"" placeholder:"DIR" help:"Take the project from this folder."`
	Scope            string `default:"project" help:"What shares memory: project, cwd (a folder) or remote (clones)."`
	Mode             string `default:"on" help:"What a model may do with memory: on, read-only or off."`
	SharedConnection bool   `help:"One connection carries many unnamed sessions."`

	MaxEntries      int `default:"500" min:"1" help:"Entries per vault."`
	MemoryCharLimit int `default:"4000" min:"1" help:"Budget of MEMORY.md, in characters."`
	UserCharLimit   int `default:"1500" min:"1" help:"Budget of USER.md, in characters."`
	RuleCharLimit   int `default:"3000" min:"0" help:"Characters of the rules in the memory block."`

	InjectPrompt        bool `default:"true" negatable:"" help:"Show the project's entries in the memory block."`
	InjectLimit         int  `default:"8" min:"0" help:"Entries in the block."`
	InjectMaxChars      int  `default:"2400" min:"0" help:"Characters of all entries in the block."`
	InjectMaxEntryChars int  `default:"400" min:"1" help:"Characters of one entry in the block."`
	InjectKeyChars      int  `default:"3000" min:"0" help:"Characters of the block's list of keys; 0 for none."`
	RefreshOnWrite      bool `default:"true" negatable:"" help:"If false, a session keeps its block until it binds."`
	RecallOnPrompt      bool `default:"true" negatable:"" help:"Offer entries that clearly match the user's prompt."`
	RecallOnTools       bool `default:"true" negatable:"" help:"Offer entries about a file or a failed command."`
	HoldActions         bool `default:"true" negatable:"" help:"Hold a call that an entry says to avoid, once."`
	SendBack            bool `default:"true" negatable:"" help:"Send a turn back once for a step that is undone."`
	Nudge               bool `default:"true" negatable:"" help:"Ask the model to save a rule that you state."`
	ShowActivity        bool `default:"true" negatable:"" help:"Show the user a line when memory does something."`

	EmbeddingsURL string `name:"embeddings-url" placeholder:"URL" help:"Endpoint that adds search by meaning."`

	EmbeddingsModel          string `placeholder:"NAME" help:"The endpoint's model."`
	EmbeddingsKeyFile        string `path:"" placeholder:"FILE" help:"Its key (or set MCP_MEMORY_EMBEDDINGS_KEY)."`
	EmbeddingsQueryPrefix    string `placeholder:"TEXT" help:"Text that the model wants before a query."`
	EmbeddingsDocumentPrefix string `placeholder:"TEXT" help:"Text that the model wants before an entry."`

	origins     []Origin
	isOffInFile bool
}

// A Mode says what a model may do with memory.
type Mode string

// The modes.
const (
	On       Mode = "on"
	ReadOnly Mode = "read-only"
	Off      Mode = "off"
)

// ModeUnless returns the mode that holds where a project has its own, which may be empty. A flag or a variable is
// for one run, and so overrules the project's. The settings file does not.
func (s *Settings) ModeUnless(projects Mode) Mode {
	if source := s.source("mode"); projects != "" && source != FromFlag && source != FromEnvironment {
		return projects
	}
	return cmp.Or(Mode(s.Mode), On)
}

// IsOffUnlessSet reports whether memory is on only in the projects where the user has turned it on. Only the
// settings file decides that: a flag or a variable for one run must not let sync send all the other projects.
func (s *Settings) IsOffUnlessSet() bool { return s.isOffInFile }

// A Source is where a setting's value came from.
type Source string

// The sources, from the strongest to the weakest.
const (
	FromFlag        Source = "flag"
	FromEnvironment Source = "environment"
	FromFile        Source = "file"
	FromDefault     Source = "default"
)

// An Origin tells a setting's value, fit to be shown, and where it came from.
type Origin struct {
	Flag   string `json:"name"`
	Value  string `json:"value"`
	Source Source `json:"source"`
}

// Origins describes every setting.
func (s *Settings) Origins() []Origin { return s.origins }

// IsDefault reports whether nobody chose a flag's value.
func (s *Settings) IsDefault(flag string) bool { return s.source(flag) == FromDefault }

// IsFlag reports whether a flag was on the command line.
func (s *Settings) IsFlag(flag string) bool { return s.source(flag) == FromFlag }

func (s *Settings) source(flag string) Source {
	for _, o := range s.origins {
		if o.Flag == flag {
			return o.Source
		}
	}
	return ""
}

// File returns the path of the settings file.
func (s *Settings) File() string { return filepath.Join(s.Home, "mcp-memory.json") }

// StateDir returns the folder of the program's own state, or a path inside it.
func (s *Settings) StateDir(inside ...string) string {
	return filepath.Join(append([]string{s.Home, "storages", "mcp-memory"}, inside...)...)
}

// CacheDir returns the folder of all that can be made again, or a path inside it. It may be deleted at any moment.
func (s *Settings) CacheDir(inside ...string) string {
	return filepath.Join(s.StateDir("cache"), filepath.Join(inside...))
}
