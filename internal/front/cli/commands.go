package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"mcp-memory/internal/base/config"
	"mcp-memory/internal/hosts/host"
	"mcp-memory/internal/hosts/learn"
	"mcp-memory/internal/hosts/setup"
)

type commonFlags struct {
	config.Settings `embed:"" group:"Settings"`
}

type command struct {
	name, group, help string
	// flags is the struct that gets its arguments, and that runs it.
	flags any
}

// The groups. Plain --help shows only the first.
const (
	everyday    = "Everyday"
	forEntries  = "Entries"
	forProjects = "Projects"
	forAll      = "All of memory"
	forHosts    = "Hosts"
)

func commands() []command {
	return []command{
		{"setup", everyday, "Add mcp-memory to a host, or list the hosts.", &setupCommand{}},
		{"learn", everyday, "Print a digest of past sessions, for your agent to learn from.", &learnCommand{}},
		{"rules", everyday, "List the rules, try one, or replay it on past sessions.", &rulesCommand{}},
		{"remember", everyday, "Store a fact or a rule in this project.", &rememberCommand{}},
		{"search", everyday, "Find entries, best first.", &searchCommand{}},
		{"forget", everyday, "Delete the entry with a key.", &forgetCommand{}},
		{"undo", everyday, "Take back a change.", &undoCommand{}},
		{"ui", everyday, "Browse and edit memory in a web page.", &uiCommand{}},
		{"doctor", everyday, "Check the settings, the files, the hosts and the server.", &doctorCommand{}},

		{"list", forEntries, "List all entries, pinned and then newest.", &listCommand{}},
		{"recall", forEntries, "Print the entry with a key.", &recallCommand{}},
		{"pin", forEntries, "Show an entry first, and never evict it.", &pinCommand{}},
		{"unpin", forEntries, "Take an entry's pin away.", &unpinCommand{}},
		{"rename", forEntries, "Change an entry's key.", &renameCommand{}},
		{"review", forEntries, "List the entries that may be out of date.", &reviewCommand{}},
		{"confirm", forEntries, "Say that entries still hold, which dates them today.", &confirmCommand{}},
		{"share", forEntries, "Move entries to files in the project, to share through git.", &shareCommand{}},

		{"tasks", forProjects, "List the projects, and the tasks that you have named.", &tasksCommand{}},
		{"context", forProjects, "Print the memory block, as the model sees it.", &contextCommand{}},
		{"stats", forProjects, "Count what memory has done in this project in 30 days.", &statsCommand{}},
		{"history", forProjects, "List the changes to this project and the notes.", &historyCommand{}},
		{"link", forProjects, "Tie this project to a named task, or let it read another.", &linkCommand{}},
		{"mode", forProjects, "Turn memory on, read-only or off here.", &modeCommand{}},
		{"trust", forProjects, "Let models see the facts that this project shares.", &trustCommand{}},
		{"clear", forProjects, "Delete all entries of this project.", &clearCommand{}},

		{"notes", forAll, "List or edit the notes that show in every project.", &notesCommand{}},
		{"import", forAll, "Add Markdown, an export or another tool's memory.", &importCommand{}},
		{"export", forAll, "Write this project, or everything, to stdout.", &exportCommand{}},
		{"sync", forAll, "Keep memory the same on your machines.", &syncCommand{}},
		{"purge", forAll, "Find every copy of a text, and erase it for good.", &purgeCommand{}},
		{"index", forAll, "Get the vectors for search by meaning ahead of time.", &indexCommand{}},

		{"serve", forHosts, "Serve MCP on stdio (default), or over HTTP.", &serveCommand{}},
		{"hook", forHosts, "Answer a host's hook event, given on stdin.", &hookCommand{}},
		{"token", forHosts, "Manage the tokens of the HTTP server.", &tokenCommand{}},
		{"completion", forHosts, "Print the script for a shell's tab completion.", &completionCommand{}},
		{"version", forHosts, "Print the version.", &versionCommand{}},
	}
}

// newParser returns a parser for a command line. Where that starts with a command, it builds only that one: all of them
// would take a quarter of a hook's time.
func newParser(root *commonFlags, args []string, printer kong.HelpPrinter) *kong.Kong {
	options := []kong.Option{
		kong.Name("mcp-memory"), kong.Help(printer),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, FlagsLast: true, NoExpandSubcommands: true}),
		kong.Vars{
			"hosts": strings.Join(setup.Names(), ", "), "hookHosts": strings.Join(host.Names(host.WithHooks()), ", "),
			"pastHosts": strings.Join(learn.Hosts(), ", "),
		},
	}
	all := commands()
	if at := slices.IndexFunc(all, func(c command) bool { return len(args) > 0 && c.name == args[0] }); at >= 0 {
		all = all[at : at+1]
	}
	for _, c := range all {
		var tags []string
		if c.name == "serve" {
			tags = []string{`default:"withargs"`}
		}
		options = append(options, kong.DynamicCommand(c.name, c.help, c.group, c.flags, tags...))
	}
	return kong.Must(root, options...)
}

const overview = `Usage: mcp-memory <command> [flags]

Long-term memory for AI agents. To start, run "mcp-memory setup --all --allow",
and tell your agent: run mcp-memory learn and do what it says.

%s

"mcp-memory COMMAND --help" says more about one.
"mcp-memory help all" lists the other commands, and the settings.
`

// help shows the everyday commands, or one command with its own flags.
func help(options kong.HelpOptions, parsed *kong.Context) error {
	if parsed.Selected() == nil {
		var rows [][]string
		for _, c := range commands() {
			if c.group == everyday {
				rows = append(rows, []string{c.name, c.help})
			}
		}
		_, err := fmt.Fprintf(parsed.Stdout, overview, indented("  ", table(rows)))
		return err
	}
	for _, flag := range parsed.Model.Flags {
		flag.Hidden = flag.Name != "task"
	}
	parsed.Selected().Group = nil // Its subcommands would stand under that heading.
	defer fmt.Fprintln(parsed.Stdout, "\nEvery command also takes the settings that \"mcp-memory help all\" lists.")
	return kong.DefaultHelpPrinter(options, parsed)
}
