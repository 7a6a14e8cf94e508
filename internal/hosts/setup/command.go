package setup

import (
	"debug/buildinfo"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"al.essio.dev/pkg/shellescape"
	"github.com/mattn/go-shellwords"

	"mcp-memory/internal/base/fspath"
	"mcp-memory/internal/base/lazy"
	"mcp-memory/internal/base/text"
)

// powerShellCall runs a program whose name is in quotes.
const powerShellCall = "& "

// commandLine quotes a command for a POSIX shell, or on Windows for PowerShell. There a line that
// needs no quotes suits every shell, since they all take forward slashes.
func commandLine(argv []string, windows bool) string {
	if !windows {
		return shellescape.QuoteCommand(argv)
	}
	var call string
	words := make([]string, len(argv))
	for i, word := range argv {
		words[i] = strings.ReplaceAll(word, `\`, "/")
		// PowerShell makes a list of what has a comma.
		if shellescape.Quote(words[i]) != words[i] || strings.Contains(word, ",") {
			call, words[i] = powerShellCall, "'"+powerShellQuotes.Replace(words[i])+"'"
		}
	}
	return call + strings.Join(words, " ")
}

// PowerShell also ends a string at a typographic quote.
var (
	powerShellQuotes   = strings.NewReplacer("'", "''", "‘", "‘‘", "’", "’’")
	powerShellUnquotes = strings.NewReplacer("''", "'", "‘‘", "‘", "’’", "’")
	powerShellString   = lazy.Regexp(`'(?:[^']|'')*'`)
)

// startsUs tells our server from others, which use names like ours and the same arguments.
func startsUs(argv, ours []string) bool { return len(argv) > 0 && isUs(argv[0], ours[0]) }

// isUs reports whether a program is this one, another build of it, or one that has been
// moved away and left only our exact name.
func isUs(program, ours string) bool {
	if filepath.ToSlash(program) == filepath.ToSlash(ours) {
		return true
	}
	found, err := exec.LookPath(fspath.WithHome(os.ExpandEnv(program)))
	if err != nil {
		name := path.Base(strings.ReplaceAll(program, `\`, "/"))
		return strings.TrimSuffix(strings.ToLower(name), ".exe") == serverName
	}
	build, err := buildinfo.ReadFile(found)
	return fspath.IsSame(found, ours) || err == nil && build.Main.Path == module
}

// module is the name of our Go module, which every build carries.
const module = "mcp-memory"

// A hookLine is the command line of a hook, in a POSIX shell's or PowerShell's quotes.
type hookLine struct {
	// words are those of its first command.
	words []string
	// plain means that it has nothing else, and compound that it runs more commands.
	plain, compound bool
}

func parseHookLine(line string) hookLine {
	if rest, powerShell := strings.CutPrefix(line, powerShellCall); powerShell {
		line = powerShellString().ReplaceAllStringFunc(rest, func(quoted string) string {
			return shellescape.Quote(powerShellUnquotes.Replace(quoted[1 : len(quoted)-1]))
		})
	}
	// A backslash is a part of a Windows path far more often than an escape.
	line = strings.ReplaceAll(line, `\`, "/")
	parser := shellwords.NewParser()
	variables, words, _ := parser.ParseWithEnvs(line) // What does not parse has no words.
	rest := ""
	if parser.Position >= 0 {
		rest = string([]rune(line)[min(parser.Position, text.Len(line)):])
	}
	return hookLine{
		words:    words,
		plain:    rest == "" && len(variables) == 0,
		compound: strings.ContainsAny(rest, "|;") || strings.Contains(rest, "&&"),
	}
}

// withUsersFlags returns our command, followed by the flags that a user has added to
// the old one.
func withUsersFlags(ours, old []string) []string {
	if len(old) >= len(ours) && slices.Equal(old[:len(ours)], ours) {
		return old
	}
	argv, ownHome := slices.Clone(ours), slices.Contains(ours, "--home")
	for i := 1; i < len(old); i++ {
		switch word := old[i]; {
		case ownHome && word == "--home":
			i++
		case ownHome && strings.HasPrefix(word, "--home="):
		case (i == 1 || strings.HasPrefix(word, "--")) && slices.Contains(ours, word):
		default:
			argv = append(argv, word)
		}
	}
	return argv
}
