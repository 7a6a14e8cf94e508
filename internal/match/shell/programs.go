package shell

import (
	"path"
	"slices"
	"strings"
)

// wrappers run the program that follows them, or that follows one of their subcommands. An empty subcommand
// means that the program may come at once.
var wrappers = map[string][]string{
	"sudo": {""}, "doas": {""}, "env": {""}, "time": {""}, "timeout": {""}, "nice": {""}, "nohup": {""}, "exec": {""},
	"command": {""}, "xargs": {""}, "watch": {""}, "stdbuf": {""}, "call": {""}, "start": {""}, "wsl": {""},
	"cross-env": {""}, "npx": {""}, "pnpx": {""}, "bunx": {""}, "uvx": {""}, "corepack": {""},
	"npm": {"exec", "x"}, "pnpm": {"exec", "dlx", ""}, "yarn": {"exec", "dlx", ""}, "bun": {"x"},
	"uv": {"run"}, "poetry": {"run"}, "pipenv": {"run"}, "pdm": {"run"}, "pipx": {"run"}, "conda": {"run"},
	"bundle": {"exec"}, "mise": {"exec", "x"}, "go": {"tool"},
	"python": {"-m", ""}, "python3": {"-m", ""}, "py": {"-m", ""}, "sh": {""}, "bash": {""}, "zsh": {""}, "node": {""},
}

// Starts returns the places of the words that may be the command's program: the first, and those that known
// wrappers run.
func (c Command) Starts() (starts []int) {
	if len(c.Words) == 0 {
		return nil
	}
	for starts = []int{0}; ; {
		known := len(starts)
		for _, start := range starts {
			starts = append(starts, c.wrappedBy(start)...)
		}
		slices.Sort(starts)
		if starts = slices.Compact(starts); len(starts) == known || len(starts) > maxStarts {
			return starts
		}
	}
}

// maxStarts is more than any real command has.
const maxStarts = 16

// wrappedBy returns the places of the words that the program at one place may run.
func (c Command) wrappedBy(start int) (places []int) {
	program := Program(c.Words[start])
	subcommands := wrappers[program]
	runsNext := slices.Contains(subcommands, "")
	for at := start + 1; at < len(c.Words) && subcommands != nil; at++ {
		word, mayBeValue := c.Words[at], IsOption(c.Words[at-1]) && !strings.Contains(c.Words[at-1], "=")
		switch {
		case program == "command" && strings.EqualFold(word, "-v"):
			return nil
		case word != "" && slices.Contains(subcommands, word):
			runsNext, places = true, nil
		case IsOption(word) || isSetting(word):
		case runsNext && mayBeValue && c.Words[at-1] != "-m" && c.Words[at-1] != "--":
			places = append(places, at)
		case runsNext:
			return append(places, at)
		case !mayBeValue:
			return nil
		}
	}
	return places
}

// isSetting tells what stands between a wrapper and its program: NAME=value, a time such as 30s, or a {}.
func isSetting(word string) bool {
	return word == "" || word == "{}" || strings.Contains(word, "=") || '0' <= word[0] && word[0] <= '9'
}

// closed has the programs whose arguments are never a command: those that only print or look things up, and
// well-known tools with subcommands of their own, as in "git rm -f".
var closed = strings.Fields(`echo printf print which whereis where type man info help tldr whatis apropos history alias
	grep egrep fgrep rg ag ack findstr cat less head tail ls dir wc sed awk jq pgrep pkill ps test [ : true false
	write-host write-output get-command get-help select-string sh bash zsh
	git gh uv hg jj svn cargo make pip pip3 brew apt apt-get aws gcloud gsutil az helm terraform`)

// MayPassOn reports whether a command's program could run the rest of its words as a command, as rtk and ssh do,
// although it is no wrapper that we know.
func (c Command) MayPassOn() bool {
	for _, start := range c.Starts() {
		switch program := Program(c.Words[start]); {
		case slices.Contains(closed, program):
			return false
		case program == "docker" || program == "podman" || program == "kubectl":
			return slices.Contains(c.Words, "exec") || slices.Contains(c.Words, "run")
		}
	}
	starts := c.Starts()
	return len(starts) > 0 && wrappers[Program(c.Words[starts[len(starts)-1]])] == nil
}

// editedBy returns the files that a command's program writes.
func editedBy(c Command) []string {
	for _, start := range c.Starts() {
		switch arguments := c.Words[start+1:]; Program(c.Words[start]) {
		case "tee":
			return slices.DeleteFunc(slices.Clone(arguments), IsOption)
		case "sed", "gsed", "perl":
			return editedInPlace(arguments)
		case "cp", "mv", "copy-item", "move-item":
			return copiedTo(slices.DeleteFunc(slices.Clone(arguments), IsOption))
		case "set-content", "add-content", "out-file", "tee-object":
			return pathArgument(arguments)
		}
	}
	return nil
}

// copiedTo returns the files that a copy or a move makes. Its last path may be a file's or a folder's.
func copiedTo(paths []string) (files []string) {
	if len(paths) < 2 {
		return nil
	}
	sources, target := paths[:len(paths)-1], paths[len(paths)-1]
	if len(sources) == 1 && !strings.HasSuffix(target, "/") && target != "." {
		return []string{target}
	}
	for _, source := range sources {
		files = append(files, path.Join(target, path.Base(source)))
	}
	return files
}

// editedInPlace returns the files of sed or perl, if it has the option -i.
func editedInPlace(arguments []string) (files []string) {
	var inPlace, hasScript bool
	for at := 0; at < len(arguments); at++ {
		word := arguments[at]
		switch isShort := IsOption(word) && word[1] != '-'; {
		case word == "": // On macOS, -i takes an empty suffix.
		case slices.Contains([]string{"-e", "-f", "--expression", "--file"}, word):
			hasScript = true
			at++
		case isShort || strings.HasPrefix(word, "--"):
			inPlace = inPlace || strings.HasPrefix(word, "--in-place") ||
				isShort && !strings.ContainsAny(word[1:2], "MmI") && strings.Contains(word, "i") // Those take a name.
		case !hasScript:
			hasScript = true
		default:
			files = append(files, word)
		}
	}
	if !inPlace {
		return nil
	}
	return files
}

// pathArgument returns the path that one of PowerShell's cmdlets is given, by name or as the first plain word.
func pathArgument(arguments []string) []string {
	takesNoValue := []string{"-append", "-force", "-nonewline"}
	for at, word := range arguments[:max(len(arguments)-1, 0)] {
		if IsOption(word) && strings.HasSuffix(strings.ToLower(word), "path") {
			return arguments[at+1 : at+2]
		}
	}
	for at, word := range arguments {
		isValue := at > 0 && IsOption(arguments[at-1]) &&
			!slices.Contains(takesNoValue, strings.ToLower(arguments[at-1]))
		if !IsOption(word) && !isValue {
			return []string{word}
		}
	}
	return nil
}

var lookers = strings.Fields(`cd ls cat head tail grep rg find echo pwd which wc sort sed awk true less tree file jq tee
	nl uniq cut tr dir type where findstr get-content get-childitem select-string select-object`)

// OnlyLooks reports whether a command only shows something, and so neither causes nor cures an error.
func (c Command) OnlyLooks() bool {
	switch n := len(c.Words); {
	case n == 0 || n > 1 && slices.Contains([]string{"--version", "-version", "--help"}, c.Words[n-1]):
		return true
	case n > 1 && c.Words[0] == "git":
		return slices.Contains([]string{"status", "diff", "log", "show"}, c.Words[1])
	}
	return slices.Contains(lookers, Program(c.Words[0]))
}
