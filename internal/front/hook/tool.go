package hook

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"mcp-memory/internal/base/text"
	"mcp-memory/internal/hosts/host"
	"mcp-memory/internal/match/likeness"
	"mcp-memory/internal/project/checkout"
	"mcp-memory/internal/service"
)

// A toolInput is what matters of any tool's arguments, which need not be an object.
type toolInput struct {
	FilePath, NotebookPath, Path loose
	// Replacements are those of an edit of several files.
	Replacements []struct{ FilePath loose }
	// DirPath and Workdir are where a command runs.
	DirPath, Workdir loose
	// TaskID is an argument of our own tools.
	TaskID loose
	// Command is for a shell, or else a patch, as are the other two.
	Command, PatchText, Input loose
}

// A toolResult is a command's output, in any host's form.
type toolResult struct {
	Output, Stdout, Stderr, LLMContent, TextResultForLLM loose
	ExitCode                                             *float64
}

func (e event) input() (input toolInput) {
	if e.ToolInput.Kind() == '"' {
		_ = decode(e.ToolInput, &input.Input) // A patch may come as plain text.
	} else {
		_ = decode(e.ToolInput, &input) // What is no object names nothing.
	}
	return input
}

// files returns those that a tool's arguments name.
func (input toolInput) files() (files []string) {
	files = patchedFiles(string(cmp.Or(input.PatchText, input.Input, input.Command)))
	if file := cmp.Or(input.FilePath, input.NotebookPath, input.Path); file != "" {
		files = append(files, string(file))
	}
	for _, replacement := range input.Replacements {
		if file := string(replacement.FilePath); file != "" && !slices.Contains(files, file) {
			files = append(files, file)
		}
	}
	return files
}

// action returns what a tool is about to do, and reports whether that is to run a command or to write files.
func (e event) action(h host.Host) (_ service.Action, acts bool) {
	dialect, isShell := h.DialectOf(e.ToolName)
	if !isShell && !host.IsEditor(e.ToolName) {
		return service.Action{}, false
	}
	input := e.input()
	e.Cwd = e.absolute(string(cmp.Or(input.DirPath, input.Workdir)))[0]
	action := service.Action{Dialect: dialect, Folder: e.Cwd}
	if isShell {
		action.Command = string(input.Command)
	} else {
		// A model that repeats a call may give its arguments in another order.
		content := e.ToolInput.Clone()
		_ = content.Canonicalize(lenient)
		action.Content = string(content)
	}
	// A patch may come through the shell too, but a command may also just quote one.
	if !isShell || strings.Contains(action.Command, "apply_patch") {
		action.Files = e.absolute(input.files()...)
	}
	return action, true
}

// occasion returns the files that a tool has used, and its output if it is a command that has failed.
func (e event) occasion(h host.Hooks) service.Occasion {
	input := e.input()
	command := string(input.Command)
	if files := input.files(); files != nil {
		return service.Occasion{Paths: e.absolute(files...)}
	}
	o := service.Occasion{Command: command, Output: string(cmp.Or(e.Error, e.ErrorMessage))}
	if o.Output == "" && command != "" {
		o.Output = e.failure(h, command)
	}
	if h.ReadsByShell {
		if cd := patterns().folder.FindStringSubmatch(command); cd != nil {
			e.Cwd = e.absolute(strings.Trim(cd[1], `"'`))[0]
		}
		o.Paths = slices.DeleteFunc(e.absolute(wordsOf(command)...), func(path string) bool {
			info, err := os.Stat(path)
			return err != nil || info.IsDir()
		})
	}
	return o
}

type expressions struct{ patched, exitCode, completed, reader, separator, quoted, folder *regexp.Regexp }

var patterns = sync.OnceValue(func() (p expressions) {
	p.completed = regexp.MustCompile(`with exit code -?[1-9]\d*>\s*$`)
	p.patched = regexp.MustCompile(`(?m)^\*\*\* (?:(?:Update|Add|Delete) File|Move to): ([^\r\n]+)`)
	p.exitCode = regexp.MustCompile(`(?m)^Exit Code: -?[1-9]`)
	p.reader = regexp.MustCompile(
		`^\s*(?:$|(?:cd|ls|echo|cat|sed|head|tail|nl|rg|grep|Get-Content|Select-String|git ` +
			`(?:diff|show|log|status))\b)`)
	p.separator = regexp.MustCompile(`&&|\|\||[;\n]`)
	p.quoted = regexp.MustCompile(`'[^']*'|"[^"]*"`)
	p.folder = regexp.MustCompile(`^\s*cd ("[^"]+"|'[^']+'|[^\s;&]+) *(?:&&|;)`)
	return p
})

func patchedFiles(patch string) (files []string) {
	if !strings.Contains(patch, "*** ") {
		return nil
	}
	for _, match := range patterns().patched.FindAllStringSubmatch(patch, -1) {
		files = append(files, strings.TrimSpace(match[1]))
	}
	return files
}

// wordsOf returns those of a command that could be paths. A long one has a file's content after them.
func wordsOf(command string) []string {
	const start = 1000
	return checkout.Paths(strings.ReplaceAll(text.Head(command, start), "'", `"`))
}

// failure returns a command's output, if it has failed.
func (e event) failure(h host.Hooks, command string) string {
	result := e.result()
	output := string(result.Output + result.Stdout + result.Stderr + result.LLMContent + result.TextResultForLLM)
	var failed bool
	switch gist := likeness.Gist(output); {
	case result.ExitCode != nil:
		failed = *result.ExitCode != 0
	case result.TextResultForLLM != "":
		failed = patterns().completed.MatchString(gist)
	case h.NoExitCode:
		// A file that is being read may quote any error.
		failed = likeness.SoundsLikeFailure(gist) && !onlyReads(command)
	default:
		failed = patterns().exitCode.MatchString(gist)
	}
	if !failed {
		return ""
	}
	return cmp.Or(output, "failed")
}

func onlyReads(command string) bool {
	steps := patterns().separator.Split(patterns().quoted.ReplaceAllString(command, "x"), -1)
	return !slices.ContainsFunc(steps, func(step string) bool { return !patterns().reader.MatchString(step) })
}

func (e event) result() (r toolResult) {
	response := e.ToolResponse
	if e.ToolResult != nil {
		response = e.ToolResult
	}
	if e.ToolOutput != "" {
		response = jsontext.Value(e.ToolOutput)
	}
	// What has another form has no output.
	if response.Kind() == '"' {
		_ = decode(response, &r.Output)
	} else {
		_ = decode(response, &r)
	}
	return r
}

func decode(value jsontext.Value, into any) error { return json.Unmarshal(value, into, lenient) }

// absolute starts relative paths from the event's folder, which follows the agent's shell.
func (e event) absolute(written ...string) (paths []string) {
	for _, path := range written {
		if path = filepath.FromSlash(path); !filepath.IsAbs(path) {
			path = filepath.Join(e.folder(), path)
		}
		paths = append(paths, path)
	}
	return paths
}
