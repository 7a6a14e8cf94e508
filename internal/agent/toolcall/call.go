// Package toolcall reads any host's call of a tool: which command it runs, which files it reads and writes, and whether
// it has failed.
package toolcall

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"mcp-memory/internal/base/fspath"
	"mcp-memory/internal/base/lazy"
	"mcp-memory/internal/match/shell"
)

// These are the tools of all hosts that run a command or write a file, in lower case.
var (
	shells  = strings.Fields("bash powershell pwsh shell run_shell_command run_in_terminal send_to_terminal")
	editors = strings.Fields(`write edit multiedit notebookedit delete apply_patch patch create write_file replace
		create_file replace_string_in_file multi_replace_string_in_file insert_edit_into_file edit_notebook_file
		str_replace_editor`)
)

// Acts reports whether a tool runs a command or writes a file.
func Acts(tool string) bool {
	tool = strings.ToLower(tool)
	return slices.Contains(shells, tool) || slices.Contains(editors, tool)
}

// A Call is what a tool does. Its zero value does nothing that memory cares about.
type Call struct {
	// Line is what it gives to a shell.
	Line    string
	Dialect shell.Dialect
	// Folder, unless empty, is where relative paths start.
	Folder string
	// Files are those that its arguments name, and Edits means that it writes them.
	Files []string
	Edits bool
	// Content tells two edits of the same files apart.
	Content string
	// Failure is the output of a command that has failed. IsGuess means that only the output says so, which is
	// enough to offer a fact, and not to take a step back: a passing test may be named for an error.
	Failure string
	IsGuess bool
	// Refused means that an edit has not been made.
	Refused bool
	// IsPast means that it is from an earlier session, so that its files are no longer as it found them.
	IsPast bool
	// Task is the argument of one of our own tools.
	Task string

	input input
}

// input is what matters of any tool's arguments.
type input struct {
	Edit               edit `json:",embed"`
	NotebookPath, Path Text
	// Edits and Replacements are several in one call.
	Edits, Replacements []edit
	// DirPath and Workdir are where a command runs.
	DirPath, Workdir Text
	TaskID           Text
	// Command is for a shell, or else a patch, as are the other two.
	Command, PatchText, Input Text
}

// Decode returns the call of a tool with some arguments, made in a folder. The dialect is that of the host's shell.
func Decode(tool string, arguments jsontext.Value, folder string, dialect shell.Dialect) Call {
	var in input
	if arguments.Kind() == '"' {
		_ = json.Unmarshal(arguments, &in.Input, Lenient) // A patch may come as plain text.
	} else {
		_ = json.Unmarshal(arguments, &in, Lenient) // What is no object names nothing.
	}
	tool = strings.ToLower(tool)
	c := Call{Folder: folder, Dialect: dialect, Task: strings.TrimSpace(string(in.TaskID)), input: in}
	c.Folder = c.Absolute(string(cmp.Or(in.DirPath, in.Workdir)))
	if tool == "powershell" || tool == "pwsh" {
		c.Dialect = shell.Windows
	}
	if slices.Contains(shells, tool) {
		// A patch may come through the shell too, but a command may also just quote one.
		if c.Line = string(in.Command); !strings.Contains(c.Line, "apply_patch") {
			return c
		}
	}
	if c.Edits = c.Line != "" || slices.Contains(editors, tool) && in.Command != "view"; c.Edits {
		// A model that repeats a call may give its arguments in another order.
		content := arguments.Clone()
		_ = content.Canonicalize(Lenient)
		c.Content = string(content)
	}
	for _, file := range in.files() {
		if file := c.Absolute(string(file)); !slices.Contains(c.Files, file) {
			c.Files = append(c.Files, file)
		}
	}
	return c
}

var patchedFile = lazy.Regexp(`(?m)^\*\*\* (?:(?:Update|Add|Delete) File|Move to): ([^\r\n]+)`)

func (in input) patch() string {
	if patch := string(cmp.Or(in.PatchText, in.Input, in.Command)); strings.Contains(patch, "*** ") {
		return patch
	}
	return ""
}

func (in input) files() (files []Text) {
	if patch := in.patch(); patch != "" {
		for _, match := range patchedFile().FindAllStringSubmatch(patch, -1) {
			files = append(files, Text(strings.TrimSpace(match[1])))
		}
	}
	files = append(files, cmp.Or(in.Edit.FilePath, in.NotebookPath, in.Path))
	for _, replacement := range in.Replacements {
		files = append(files, replacement.FilePath)
	}
	return slices.DeleteFunc(files, func(file Text) bool { return file == "" })
}

// Absolute starts a relative path at the call's folder, or at the home folder.
func (c Call) Absolute(path string) string {
	if path = fspath.WithHome(filepath.FromSlash(path)); !filepath.IsAbs(path) {
		return filepath.Join(c.Folder, path)
	}
	return path
}

// Commands returns those in the call's line.
func (c Call) Commands() []shell.Command {
	if c.Line == "" {
		return nil
	}
	return shell.Commands(c.Line, c.Dialect)
}

// FilesInLine returns the existing files that a command's words name. It is for an agent that reads by the shell.
func (c Call) FilesInLine() (files []string) {
	const mostWords = 50
	for _, command := range c.Commands() {
		for _, word := range command.Words[:min(len(command.Words), mostWords)] {
			files = append(files, c.Absolute(command.Path(word)))
		}
		for _, written := range command.Writes {
			files = append(files, c.Absolute(written))
		}
	}
	return slices.DeleteFunc(slices.Compact(files), func(path string) bool {
		info, err := os.Stat(path)
		return err != nil || info.IsDir()
	})
}
