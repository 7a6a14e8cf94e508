package exchange

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"mcp-memory/internal/advice"
	"mcp-memory/internal/config"
	"mcp-memory/internal/detach"
	"mcp-memory/internal/text"
)

// Branch is the only one of a remote that we read or write.
const Branch = "mcp-memory"

const (
	branchRef = "refs/heads/" + Branch
	// fetched is where the remote's branch is kept in the working copy.
	fetched = "refs/remotes/place/" + Branch
	gitWait = 2 * time.Minute
)

// ErrBehind means that the remote has not taken a push, most often because another machine's came first.
var ErrBehind = errors.New("the remote has refused the push")

// OnRemote returns the place on a git remote. Its working copy in a folder holds nothing that the next sync could
// not make again.
func OnRemote(address, workingCopy string) Place { return remote{address, workingCopy} }

type remote struct{ address, dir string }

func (r remote) Check(ctx context.Context) (hasOthers bool, _ error) {
	if err := r.prepare(ctx); err != nil {
		return false, err
	}
	heads, err := r.git(ctx, "ls-remote", "--heads", "--", r.address)
	return strings.Count(heads, "refs/heads/") > strings.Count(heads+"\n", branchRef+"\n"), r.unreachable(err)
}

func (r remote) unreachable(err error) error {
	if err == nil {
		return nil
	}
	return advice.Errorf("cannot reach the remote: %w", err).Fix("check the network, and that git can reach it " +
		"without asking for anything, by an SSH agent or a credential helper")
}

// prepare makes the working copy afresh if a kill has left it unusable.
func (r remote) prepare(ctx context.Context) error {
	_, err := os.Stat(filepath.Join(r.dir, ".git", "HEAD"))
	locks, _ := filepath.Glob(filepath.Join(r.dir, ".git", "*.lock"))
	if err == nil && len(locks) == 0 {
		return nil
	}
	if err := errors.Join(os.RemoveAll(r.dir), os.MkdirAll(r.dir, 0o700)); err != nil {
		return err
	}
	_, err = r.git(ctx, "init", "--quiet", "--template=")
	return err
}

func (r remote) Open(ctx context.Context) (Folder, error) {
	if err := r.prepare(ctx); err != nil {
		return "", err
	}
	// With a pattern, a branch that is missing is no error. The plus sign follows a forced push.
	_, err := r.git(ctx, "fetch", "--quiet", "--prune", "--no-tags", "--", r.address, "+"+branchRef+"*:"+fetched+"*")
	if err != nil {
		return "", r.unreachable(err)
	}
	steps := [][]string{{"reset", "--quiet", "--hard", fetched}, {"clean", "-qfdx"}}
	if _, err := r.git(ctx, "rev-parse", "--quiet", "--verify", fetched); err != nil {
		steps = [][]string{{"update-ref", "-d", "HEAD"}, {"read-tree", "--empty"}, {"clean", "-qfdx"}}
	}
	return Folder(filepath.Join(r.dir, FolderName)), r.all(ctx, steps...)
}

func (r remote) Send(ctx context.Context) error {
	if changed, err := r.git(ctx, "status", "--porcelain", "--ignored"); changed == "" {
		return err
	}
	err := r.all(ctx, []string{"add", "--all", "--force"}, []string{"commit", "--quiet", "--message", "Sync memory"})
	if err != nil {
		return err
	}
	if _, err := r.git(ctx, "push", "--quiet", "--", r.address, "HEAD:"+branchRef); err != nil {
		return advice.Errorf("%w: %w", ErrBehind, err).Fix("check that you may push to its branch " + Branch)
	}
	return nil
}

// all runs commands in the working copy. If one fails, the next sync starts with a new copy.
func (r remote) all(ctx context.Context, commands ...[]string) error {
	for _, command := range commands {
		if _, err := r.git(ctx, command...); err != nil {
			return errors.Join(err, os.RemoveAll(r.dir))
		}
	}
	return nil
}

// ownSettings keep the user's hooks, signing and line ends out of the working copy. Their credentials still apply.
var ownSettings = []string{
	"core.hooksPath=" + os.DevNull, "core.fsmonitor=false", "core.autocrlf=false", "core.symlinks=false",
	"core.longpaths=true", "core.askPass=", "commit.gpgSign=false", "push.gpgSign=false", "gc.autoDetach=false",
	"maintenance.autoDetach=false", "user.name=mcp-memory", "user.email=mcp-memory@localhost",
}

func (r remote) git(ctx context.Context, arguments ...string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, gitWait)
	defer cancel()
	// The folder may be inside another repository, which must never be taken for ours.
	options := []string{"--git-dir", filepath.Join(r.dir, ".git"), "--work-tree", r.dir}
	for _, setting := range ownSettings {
		options = append(options, "-c", setting)
	}
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, "git", append(options, arguments...)...)
	cmd.Dir, cmd.Stderr, cmd.WaitDelay = r.dir, &stderr, time.Second
	cmd.Env = append(slices.DeleteFunc(os.Environ(), isAnotherRepositorys),
		"GIT_TERMINAL_PROMPT=0", "GCM_INTERACTIVE=never", "SSH_ASKPASS_REQUIRE=never", "GIT_ASKPASS=", "SSH_ASKPASS=")
	// Without a terminal, ssh cannot ask for a passphrase either.
	detach.FromTerminal(cmd)
	output, err := cmd.Output()
	if err != nil && stderr.Len() > 0 {
		err = fmt.Errorf("git says: %s", text.Cut(text.OneLine(config.HidePasswords(stderr.String())), 400))
	}
	return strings.TrimSpace(string(output)), err
}

// isAnotherRepositorys tells the variables that git sets for its hooks, from which we may be run.
func isAnotherRepositorys(variable string) bool {
	name, _, _ := strings.Cut(variable, "=")
	return slices.Contains([]string{"GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY"}, name)
}
