package cli

import (
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/alecthomas/kong"

	"mcp-memory/internal/base/text"
)

// complete answers a shell that asks for completions, and reports whether one did. Each
// script below asks by running the program with the line so far in COMP_LINE.
func complete() bool {
	line := os.Getenv("COMP_LINE")
	if line == "" {
		return false
	}
	if point, err := strconv.Atoi(os.Getenv("COMP_POINT")); err == nil {
		line = text.Head(line, point)
	}
	for _, word := range completions(newParser(&commonFlags{}, nil, help).Model.Node, line) {
		fmt.Println(word)
	}
	return true
}

// completions returns the words that the last one of a line may become.
func completions(command *kong.Node, line string) []string {
	words := strings.Fields(strings.ReplaceAll(line, "=", " ") + "|")
	typed := strings.TrimSuffix(words[len(words)-1], "|")
	var awaited *kong.Flag
	for _, word := range words[min(1, len(words)-1) : len(words)-1] {
		isValue := awaited != nil
		awaited = flagWithValue(command, word)
		at := slices.IndexFunc(command.Children, func(c *kong.Node) bool { return c.Name == word })
		if at >= 0 && !isValue {
			command = command.Children[at]
		}
	}
	return slices.DeleteFunc(candidates(command, awaited, typed), func(word string) bool {
		return word == "" || !strings.HasPrefix(word, typed)
	})
}

func flagsOf(command *kong.Node) []*kong.Flag { return slices.Concat(command.AllFlags(true)...) }

func flagWithValue(command *kong.Node, word string) *kong.Flag {
	for _, flag := range flagsOf(command) {
		if word == "--"+flag.Name && !flag.IsBool() {
			return flag
		}
	}
	return nil
}

func candidates(command *kong.Node, awaited *kong.Flag, typed string) (words []string) {
	switch {
	case awaited != nil:
		return awaited.EnumSlice()
	case strings.HasPrefix(typed, "-"):
		for _, flag := range flagsOf(command) {
			words = append(words, "--"+flag.Name)
		}
	case len(command.Positional) > 0:
		return command.Positional[0].EnumSlice()
	default:
		for _, child := range command.Children {
			words = append(words, child.Name)
		}
	}
	return words
}

var completionScripts = map[string]string{
	"bash": `complete -o default -C mcp-memory mcp-memory`,
	"zsh":  "autoload -U +X bashcompinit && bashcompinit\ncomplete -o default -C mcp-memory mcp-memory",
	"fish": `complete -c mcp-memory -a '(COMP_LINE=(commandline -cp) mcp-memory)'`,
	"powershell": `Register-ArgumentCompleter -Native -CommandName mcp-memory -ScriptBlock {
    param($word, $command, $cursor)
    $end = $cursor - $command.Extent.StartOffset
    $env:COMP_LINE = "$command".PadRight($end).Substring(0, $end)
    try { mcp-memory } finally { Remove-Item Env:COMP_LINE }
}`,
}

type completionCommand struct {
	Shell string `arg:"" enum:"bash,zsh,fish,powershell" help:"bash, zsh, fish or powershell."`
}

func (completionCommand) Help() string {
	return examples(`eval "$(mcp-memory completion bash)"`,
		"mcp-memory completion powershell | Out-String | Invoke-Expression")
}

func (c *completionCommand) Run() error { return say(completionScripts[c.Shell]) }
