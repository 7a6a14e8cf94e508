// Package cli is the command line. Each command decodes its arguments, makes a call
// into the service, and words the outcome for a person or, with --json, a program.
package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/alecthomas/kong"

	"mcp-memory/internal/app"
	"mcp-memory/internal/base/config"
	"mcp-memory/internal/base/fspath"
	"mcp-memory/internal/project/scope"
	"mcp-memory/internal/service"
)

// Main runs a command line with a clock, and returns the exit code.
func Main(args []string, now func() time.Time) (code int) {
	if complete() {
		return 0
	}
	printer := help
	if slices.Equal(args, []string{"help", "all"}) {
		args, printer = args[:1], kong.DefaultHelpPrinter
	}
	if len(args) > 0 && args[0] == "help" {
		args = append(slices.Clone(args[1:]), "--help")
	}
	if slices.Equal(args, []string{"--version"}) {
		args = []string{"version"}
	}
	var root commonFlags
	parsed, err := newParser(&root, args, printer).Parse(args)
	if isHook(args, parsed, err) {
		defer neverBlock(&code)
	}
	if err != nil {
		err = withHint(err)
	} else {
		err = run(root.Settings, parsed, now)
	}
	if err != nil {
		warn("mcp-memory: " + err.Error())
		return 1
	}
	return 0
}

func run(flags config.Settings, parsed *kong.Context, now func() time.Time) error {
	e := &env{ctx: context.Background(), now: now, flags: flags, given: givenFlags(parsed)}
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
	return fspath.Absolute(cmp.Or(e.settings.Cwd, "."), "")
}

// unchanged words the failure of a command that writes.
func unchanged(err error) error {
	if err == nil || service.MayHaveChanged(err) {
		return err
	}
	return fmt.Errorf("nothing was changed: %w", err)
}
