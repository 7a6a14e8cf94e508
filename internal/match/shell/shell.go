// Package shell finds the commands in a line that an agent gives to Bash, PowerShell or cmd, and the files that
// they write. It runs nothing and expands nothing.
package shell

import (
	"path"
	"slices"
	"strings"
)

// A Command is one program with its arguments. Quoted sentences, heredocs and comments are none.
type Command struct {
	// Words are without their quotes. There are none in a line such as "> file".
	Words []string
	// Writes are the files to which it is redirected, or which it edits as tee, cp and sed -i do. They have forward
	// slashes. A relative one starts at the line's first folder, also after a cd.
	Writes []string
	// folder is where it runs, from the line's first folder.
	folder string
	// subshells has the places in the line where those start that it is inside, the outermost first.
	subshells []uint
}

// Path returns the path that one of the command's words stands for, in the form of Writes.
func (c Command) Path(word string) string { return from(c.folder, word) }

// Folder returns where the command works, in the same form: where it runs, or where -C sends git or make.
func (c Command) Folder() string {
	at := slices.Index(c.Words, "-C")
	if at == 1 && len(c.Words) > 2 && slices.Contains([]string{"git", "make"}, Program(c.Words[0])) {
		return c.Path(c.Words[2])
	}
	return c.Path(".")
}

// A Dialect is the syntax of a line.
type Dialect int

// The dialects. A line that is no valid Bash is read as one of Windows.
const (
	Bash Dialect = iota
	// Windows stands for PowerShell and cmd, in their ordinary forms.
	Windows
)

// maxDepth bounds shells inside shells.
const maxDepth = 4

// Commands returns those of a line in the order in which they start, also from inside sh -c and $(…).
func Commands(line string, dialect Dialect) []Command { return commands(line, dialect, "", 0) }

func commands(line string, dialect Dialect, folder string, depth int) (all []Command) {
	found, isBash := []Command(nil), false
	if dialect == Bash {
		found, isBash = parseBash(line)
	}
	if !isBash {
		found = splitWindows(line)
	}
	// Each subshell has a folder of its own, and an earlier one for "cd -".
	folders := map[uint][2]string{0: {folder, folder}}
	for _, c := range found {
		shell := uint(0)
		for _, inner := range c.subshells {
			if _, known := folders[inner]; !known {
				folders[inner] = folders[shell]
			}
			shell = inner
		}
		folder, earlier := folders[shell][0], folders[shell][1]
		c.Writes, c.folder = append(c.Writes, editedBy(c)...), folder
		for i, file := range c.Writes {
			c.Writes[i] = from(folder, file)
		}
		all = append(all, c)
		if inner, dialect := innerLine(c); inner != "" && depth < maxDepth {
			all = append(all, commands(inner, dialect, folder, depth+1)...)
		}
		switch to, moves := c.destination(); {
		case moves && to == "-":
			folders[shell] = [2]string{earlier, folder}
		case moves:
			folders[shell] = [2]string{from(folder, to), folder}
		}
	}
	return all
}

// destination returns the folder that a command moves the shell to, or "-" for the one before.
func (c Command) destination() (folder string, moves bool) {
	if len(c.Words) == 0 {
		return "", false
	}
	program := Program(c.Words[0])
	if program == "popd" {
		return "-", true
	}
	moves = len(c.Words) > 1 && slices.Contains([]string{"cd", "pushd", "set-location"}, program)
	return c.Words[len(c.Words)-1], moves
}

func from(folder, file string) string {
	file = strings.ReplaceAll(file, `\`, "/")
	if strings.HasPrefix(file, "/") || strings.HasPrefix(file, "~") || strings.Index(file, ":") == 1 {
		return file
	}
	return path.Join(folder, file)
}

// Program returns the name by which a word's program is known: in lower case, and without its folder, its
// extension on Windows, or a version.
func Program(word string) string {
	name := strings.ToLower(word[strings.LastIndexAny(word, `/\`)+1:])
	if at := strings.LastIndexByte(name, '@'); at > 0 {
		name = name[:at]
	}
	for _, extension := range []string{".exe", ".cmd", ".bat", ".ps1"} {
		name = strings.TrimSuffix(name, extension)
	}
	// "python" is not "python3" on every machine, so people tell those two apart.
	if plain := strings.TrimRight(name, "0123456789."); plain == "pip" {
		return plain
	} else if plain == "python" && strings.HasPrefix(name, "python3") {
		return "python3"
	}
	return name
}

// IsOption reports whether a word is one, as opposed to a plain word or a quoted sentence.
func IsOption(word string) bool {
	name, _, _ := strings.Cut(word, "=")
	return len(word) > 1 && word[0] == '-' && !strings.ContainsAny(name, " \n")
}

// innerLine returns the line that a command gives to another shell, or "".
func innerLine(c Command) (string, Dialect) {
	for _, start := range c.Starts() {
		arguments := c.Words[start+1:]
		after := func(isFlag func(string) bool) []string {
			if at := slices.IndexFunc(arguments, isFlag); at >= 0 {
				return arguments[at+1:]
			}
			return nil
		}
		switch Program(c.Words[start]) {
		case "sh", "bash", "zsh", "dash", "ksh":
			rest := after(func(w string) bool { return IsOption(w) && w[1] != '-' && strings.Contains(w, "c") })
			return strings.Join(rest[:min(len(rest), 1)], ""), Bash
		case "eval":
			return strings.Join(arguments, " "), Bash
		case "pwsh", "powershell", "cmd":
			flags := []string{"-c", "-command", "/c", "//c", "/k"}
			return strings.Join(after(func(w string) bool { return slices.Contains(flags, strings.ToLower(w)) }), " "),
				Windows
		}
	}
	return "", Bash
}
