package exchange

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"time"

	"mcp-memory/internal/base/advice"
	"mcp-memory/internal/base/config"
	"mcp-memory/internal/base/detach"
	"mcp-memory/internal/base/text"
	"mcp-memory/internal/project/git"
)

// How long git may take. A first push may be large, and many lines are slower upwards.
const (
	gitWait  = time.Minute
	pushWait = 2 * time.Minute
)

var errNoAnswer = advice.New("the remote does not answer", "check the network")

// ownSettings keep the user's hooks out of our copy, and keep git from waiting for the disk or working on after its
// end. The user's credentials, proxies and rewritten addresses still apply.
var ownSettings = []string{
	"core.hooksPath=" + os.DevNull, "core.askPass=", "core.fsync=none", "core.longpaths=true", "gc.autoDetach=false",
	"maintenance.autoDetach=false",
}

// neverAsk keeps git and ssh from prompting.
var neverAsk = []string{
	"GIT_TERMINAL_PROMPT=0", "GCM_INTERACTIVE=never", "SSH_ASKPASS_REQUIRE=never", "GIT_ASKPASS=", "SSH_ASKPASS=",
}

// git runs a command in our copy. If that takes too long or ctx ends, it is killed with all that it has started.
func (r *remote) git(ctx context.Context, stdin []byte, arguments ...string) ([]byte, error) {
	wait := gitWait
	if arguments[0] == "push" {
		wait = pushWait
	}
	ctx, cancel := context.WithTimeout(ctx, wait)
	defer cancel()
	if err := os.MkdirAll(r.dir, 0o700); err != nil {
		return nil, err
	}

	// The folder may be inside another repository, which must never be taken for ours.
	options := []string{"--git-dir", r.dir}
	for _, setting := range ownSettings {
		options = append(options, "-c", setting)
	}
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, "git", append(options, arguments...)...)
	cmd.Dir, cmd.Stdin, cmd.Stderr, cmd.WaitDelay = r.dir, bytes.NewReader(stdin), &stderr, time.Second
	cmd.Env = slices.Concat(r.variables, git.Environment(), neverAsk)
	// Without a terminal, ssh cannot ask for a passphrase either.
	detach.FromTerminal(cmd)
	cmd.Cancel = func() error { return detach.Kill(cmd.Process) }

	output, err := cmd.Output()
	switch {
	case errors.Is(err, exec.ErrWaitDelay):
		return output, nil // Git has succeeded. An ssh that shares its connection lives on.
	case err != nil && ctx.Err() != nil:
		return nil, errNoAnswer
	case err != nil && stderr.Len() > 0:
		return nil, fmt.Errorf("git says: %s", text.Cut(text.OneLine(config.HidePasswords(stderr.String())), 400))
	}
	return output, err
}
