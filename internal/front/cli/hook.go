package cli

import (
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"slices"
	"syscall"

	"github.com/alecthomas/kong"

	"mcp-memory/internal/front/hook"
)

type hookCommand struct{ hook.Options }

func (hookCommand) Help() string {
	return "It always exits 0, so that it never blocks a prompt.\n\n" +
		examples(`echo '{"hook_event_name": "SessionStart", "cwd": "/src/shop"}' | mcp-memory hook`)
}

func (c *hookCommand) Run(open opener) error {
	signal.Ignore(syscall.SIGPIPE)
	// The process is over in a moment, so collecting would only take time.
	debug.SetGCPercent(-1)
	debug.SetMemoryLimit(256 << 20)
	e, err := open()
	return errors.Join(err, hook.Answer(e.ctx, e.memory, c.Options, os.Stdin, os.Stdout))
}

// neverBlock ends the hook with 0, also after a panic: to a host, other codes mean that
// the user's prompt must be stopped or questioned.
func neverBlock(code *int) {
	if failure := recover(); failure != nil {
		fmt.Fprintln(os.Stderr, "mcp-memory:", failure)
	}
	*code = 0
}

// isHook reports whether a command line is the hook's, even if it does not parse.
func isHook(args []string, parsed *kong.Context, err error) bool {
	if bad, ok := errors.AsType[*kong.ParseError](err); ok {
		parsed = bad.Context
	}
	if parsed == nil || parsed.Selected() == nil || err != nil && parsed.Selected().Name == "serve" {
		return slices.Contains(args, "hook")
	}
	return parsed.Selected().Name == "hook"
}
