// Package cli is the command line. Each command decodes its arguments, makes a call
// into the service, and words the outcome for a person or, with --json, a program.
package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/alecthomas/kong"

	"mcp-memory/internal/app"
	"mcp-memory/internal/base/config"
	"mcp-memory/internal/hosts/host"
	"mcp-memory/internal/hosts/learn"
	"mcp-memory/internal/hosts/setup"
	"mcp-memory/internal/project/scope"
	"mcp-memory/internal/service"
)

type commands struct {
	config.Settings `embed:"" group:"Settings"`

	Serve  serveCommand  `cmd:"" group:"Hosts" default:"withargs" help:"Serve MCP on stdio (default), or over HTTP."`
	Setup  setupCommand  `cmd:"" group:"Hosts" help:"Add mcp-memory to a host, or list the hosts."`
	Hook   hookCommand   `cmd:"" group:"Hosts" help:"Answer a host's hook event, given on stdin."`
	Doctor doctorCommand `cmd:"" group:"Hosts" help:"Check the settings, the files, the hosts and the server."`
	Token  tokenCommand  `cmd:"" group:"Hosts" help:"Manage the tokens of the HTTP server."`

	Remember rememberCommand `cmd:"" group:"Vaults" help:"Store a fact in this task."`
	Rules    rulesCommand    `cmd:"" group:"Vaults" help:"List the rules, try one, or replay it on past sessions."`
	Recall   recallCommand   `cmd:"" group:"Vaults" help:"Print the entry with a key."`
	Search   searchCommand   `cmd:"" group:"Vaults" help:"Find entries, best first."`
	List     listCommand     `cmd:"" group:"Vaults" help:"List all entries, pinned and then newest."`
	Forget   forgetCommand   `cmd:"" group:"Vaults" help:"Delete the entry with a key."`
	Pin      pinCommand      `cmd:"" group:"Vaults" help:"Show an entry first, and never evict it."`
	Unpin    unpinCommand    `cmd:"" group:"Vaults" help:"Take an entry's pin away."`
	Rename   renameCommand   `cmd:"" group:"Vaults" help:"Change an entry's key."`
	Confirm  confirmCommand  `cmd:"" group:"Vaults" help:"Say that entries still hold, which dates them today."`
	Review   reviewCommand   `cmd:"" group:"Vaults" help:"List the entries that may be out of date."`
	Stats    statsCommand    `cmd:"" group:"Vaults" help:"Count what memory has done in this task in 30 days."`
	Clear    clearCommand    `cmd:"" group:"Vaults" help:"Delete all entries of this task."`
	Tasks    tasksCommand    `cmd:"" group:"Vaults" help:"List the tasks."`
	Link     linkCommand     `cmd:"" group:"Vaults" help:"Tie this project to a task, or let it read another."`
	SetMode  modeCommand     `cmd:"" name:"mode" group:"Vaults" help:"Turn memory on, read-only or off here."`
	Share    shareCommand    `cmd:"" group:"Vaults" help:"Move entries to files in the project, to share through git."`
	Trust    trustCommand    `cmd:"" group:"Vaults" help:"Let models see the facts that this project shares."`
	Index    indexCommand    `cmd:"" group:"Vaults" help:"Get the vectors for search by meaning ahead of time."`

	Notes   notesCommand   `cmd:"" group:"Memory" help:"List or edit the notes that show in every task."`
	Context contextCommand `cmd:"" group:"Memory" help:"Print the memory block, as the model sees it."`
	History historyCommand `cmd:"" group:"Memory" help:"List the changes to this task and the notes."`
	Undo    undoCommand    `cmd:"" group:"Memory" help:"Take back a change."`
	Purge   purgeCommand   `cmd:"" group:"Memory" help:"Find every copy of a text, and erase it for good."`
	Export  exportCommand  `cmd:"" group:"Memory" help:"Write this task, or everything, to stdout."`
	Learn   learnCommand   `cmd:"" group:"Memory" help:"Print a digest of past sessions, for a model to learn from."`
	Import  importCommand  `cmd:"" group:"Memory" help:"Add Markdown, an export or another tool's memory."`
	Sync    syncCommand    `cmd:"" group:"Memory" help:"Keep memory the same on your machines."`
	UI      uiCommand      `cmd:"" group:"Memory" name:"ui" help:"Browse and edit memory in a web page."`

	Version    versionCommand    `cmd:"" help:"Print the version."`
	Completion completionCommand `cmd:"" help:"Print the script for a shell's tab completion."`
}

const description = `Long-term memory for AI agents, over MCP.

Examples:

	mcp-memory setup claude-code
	mcp-memory remember test-command "Run the tests with pnpm test"
	mcp-memory search how do I test`

func newParser(root *commands) *kong.Kong {
	return kong.Must(root, kong.Name("mcp-memory"), kong.Description(description),
		kong.Vars{
			"hosts": strings.Join(setup.Names(), ", "), "hookHosts": strings.Join(host.NamesWithHooks(), ", "),
			"pastHosts": strings.Join(learn.Hosts(), ", "),
		},
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, FlagsLast: true, NoExpandSubcommands: true}),
		kong.Help(help))
}

// help lists the settings once, in the program's own help, and not under each command.
func help(options kong.HelpOptions, parsed *kong.Context) error {
	if parsed.Selected() == nil {
		return kong.DefaultHelpPrinter(options, parsed)
	}
	for _, flag := range parsed.Model.Flags {
		flag.Hidden = flag.Name != "task"
	}
	defer fmt.Fprintln(parsed.Stdout, "\nEvery command also takes the settings that \"mcp-memory --help\" lists.")
	return kong.DefaultHelpPrinter(options, parsed)
}

// Main runs a command line with a clock, and returns the exit code.
func Main(args []string, now func() time.Time) (code int) {
	var root commands
	parser := newParser(&root)
	if complete(parser) {
		return 0
	}
	if len(args) > 0 && args[0] == "help" {
		args = append(slices.Clone(args[1:]), "--help")
	}
	parsed, err := parser.Parse(args)
	if isHook(args, parsed, err) {
		defer neverBlock(&code)
	}
	if err != nil {
		err = withHint(err)
	} else {
		err = run(&root, parsed, now)
	}
	if err != nil {
		warn("mcp-memory: " + err.Error())
		return 1
	}
	return 0
}

func run(root *commands, parsed *kong.Context, now func() time.Time) error {
	e := &env{ctx: context.Background(), now: now, flags: root.Settings, given: givenFlags(parsed)}
	defer e.close()
	// Only the commands that ask for an env depend on good settings.
	open := sync.OnceValues(func() (*env, error) { return e, e.open() })
	locate := func() (scope.Scope, error) {
		if _, err := open(); err != nil {
			return scope.Scope{}, err
		}
		return e.memory.Locate(e.ctx, e.caller)
	}
	aim := func() (target, error) {
		here, err := locate()
		return target{here}, unchanged(err)
	}
	err := errors.Join(parsed.BindToProvider(open), parsed.BindToProvider(locate), parsed.BindToProvider(aim))
	if err == nil {
		err = parsed.Run(opener(open))
	}
	if e.receipt.Unrecorded != "" {
		warn(e.receipt.Unrecorded)
	}
	for _, notice := range append(e.receipt.Reach(), e.notices...) {
		if slices.Contains(e.given, "json") {
			warn(notice)
		} else {
			err = errors.Join(err, say(notice))
		}
	}
	return err
}

func givenFlags(parsed *kong.Context) (names []string) {
	for _, step := range parsed.Path {
		if step.Flag != nil {
			names = append(names, step.Flag.Name)
		}
	}
	return names
}

// withHint adds the likely cure to a command line that does not parse.
func withHint(err error) error {
	command, hint := "mcp-memory", ""
	bad, ok := errors.AsType[*kong.ParseError](err)
	if ok && bad.Context.Selected() != nil && bad.Context.Selected().Name != "serve" {
		command = bad.Context.Selected().FullPath()
		hint = `quote text that has spaces, put -- before text that starts with a dash, or `
	}
	return fmt.Errorf("%s; %ssee `%s --help`", config.HidePasswords(err.Error()), hint, command)
}

// An opener is for a command that deals with bad settings itself.
type opener func() (*env, error)

// A command that is about one task takes a [scope.Scope] or, if it writes there, a target.
type target struct{ scope.Scope }

// An env is what a command works with.
type env struct {
	ctx context.Context
	// flags are the settings as the command line has them, and given names those that it has set.
	flags    config.Settings
	given    []string
	settings *config.Settings
	memory   *app.App
	caller   scope.Caller
	now      func() time.Time
	receipt  scope.Receipt
	// notices say what other machines have done. They follow the command's own output.
	notices []string
}

// open reads the settings, and opens the memory that they name.
func (e *env) open() (err error) {
	settings := new(e.flags)
	if err := settings.Resolve(e.given...); err != nil {
		return err
	}
	e.settings = settings
	e.caller = scope.Caller{Client: scope.CommandLine, ByHand: true, InProcessFolder: true, Receipt: &e.receipt}
	if e.memory, err = app.Open(settings, e.now); err == nil {
		e.memory.Sync.InBackground = true
	}
	return err
}

func (e *env) close() {
	if e.memory != nil {
		e.memory.Close()
	}
}

// folder returns the folder that the command is about.
func (e *env) folder() (string, error) {
	return config.AbsolutePath(cmp.Or(e.settings.Cwd, "."), "")
}

// unchanged words the failure of a command that writes.
func unchanged(err error) error {
	if err == nil || service.MayHaveChanged(err) {
		return err
	}
	return fmt.Errorf("nothing was changed: %w", err)
}
