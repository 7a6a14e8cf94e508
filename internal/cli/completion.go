package cli

import (
	"os"

	"github.com/alecthomas/kong"
	"github.com/willabides/kongplete"
)

// complete answers a shell that asks for completions, and exits. Each script below
// asks by running the program with the line so far in COMP_LINE.
func complete(parser *kong.Kong) {
	if os.Getenv("COMP_LINE") != "" {
		kongplete.Complete(parser)
	}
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
	return examples(`eval "$(mcp-memory completion bash)"`, "mcp-memory completion powershell | Out-String | Invoke-Expression")
}

func (c *completionCommand) Run() error { return say(completionScripts[c.Shell]) }
