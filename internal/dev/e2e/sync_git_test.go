//go:build e2e

package e2e

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/internal/dev/memtest"
	"mcp-memory/vault"
)

// A gitPlace is a bare repository, on a machine of its own.
type gitPlace struct{ machine }

func newGitPlace(t *testing.T, options ...string) gitPlace {
	place := gitPlace{newMachine(t).in("memory.git")}
	place.git(append(words("init", "-q", "--bare"), options...)...)
	return place
}

func (p gitPlace) has(text string) bool {
	return p.command("git", "grep", "-q", text, "mcp-memory").Run() == nil
}

func (m machine) script(name, body string) string {
	m.Write(name, "#!/bin/sh\n"+body+"\n")
	require.NoError(m, os.Chmod(m.Path(name), 0o700))
	return m.Path(name)
}

// throughSSH returns the machine with a stand-in for ssh, which runs some lines and then serves a local path.
func (m machine) throughSSH(lines string) machine {
	m.Write(".gitconfig", "[ssh]\nvariant = simple\n[core]\nsshCommand = "+m.script("ssh", lines+"\nexec sh -c \"$2\""))
	return m
}

func TestNoSettingOfGitsKeepsTheBytesFromThePlace(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct{ config, attributes, variable, format, hook string }{
		"untracked files hidden": {config: "[status]\nshowUntrackedFiles = no"},
		"line ends":              {config: "[core]\nsafecrlf = true\nautocrlf = true", attributes: "* text eol=crlf"},
		"a filter": {
			config: "[filter \"x\"]\nclean = tr a-z A-Z\nsmudge = false\nrequired", attributes: "*.jsonl filter=x",
		},
		"signing":            {config: "[commit]\ngpgSign\n[push]\ngpgSign\n[gpg]\nprogram = false"},
		"a SHA-256 remote":   {format: "sha256"},
		"SHA-256 by default": {variable: "GIT_DEFAULT_HASH=sha256"},
		"a check of the committer": {
			config: "[user]\nname = Ana\nemail = ana@example.com",
			hook:   `read old new ref; test "$(git log -1 --format=%ce $new)" = ana@example.com`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			place := newGitPlace(t, "--object-format="+cmp.Or(c.format, "sha1"))
			place.script("memory.git/hooks/pre-receive", c.hook)
			var homes []machine
			for _, key := range words("first", "second") {
				m := newMachine(t).with(cmp.Or(c.variable, "A=b"), "MCP_MEMORY_TASK=shop")
				m.Write(".gitconfig", c.config+"\n")
				m.Write(".config/git/attributes", c.attributes+"\n")
				m.run("remember", key, "text of the "+key)
				assert.Contains(t, m.run("sync", "--to", place.dir), "Synced. Changes sent: 1.")
				assert.True(t, place.has("text of the "+key))
				homes = append(homes, m)
			}
			homes[0].run("sync")
			assert.Len(t, homes[0].stored("shop"), 2)
		})
	}
}

func TestOurCopyOfTheRemoteIsMadeAgainWhenItIsDamaged(t *testing.T) {
	t.Parallel()
	const copied = ".dsh/storages/mcp-memory/cache/sync.git/"
	place, m := newGitPlace(t), newMachine(t)
	m.run("sync", "--to", place.dir)
	for i, damage := range []func(){
		func() {},
		func() { m.Write(copied+"refs/remotes/place/mcp-memory.lock", "") },
		func() { m.Write(copied+"refs/heads/mcp-memory.lock", "") },
		func() { m.Write(copied+"HEAD", "") },
		func() { require.NoError(t, os.RemoveAll(m.Path(copied+"objects"))) },
		func() { require.NoError(t, os.RemoveAll(m.Path(copied+".."))) },
	} {
		damage()
		// A write by hand starts no sync in the background.
		m.WriteVault(fmt.Sprint("task", i), []vault.Entry{{Key: "k", Content: fmt.Sprint("text", i)}})
		m.run("sync")
		assert.True(t, place.has(fmt.Sprint("text", i)), i)
	}
}

func TestAnSSHThatHangsHoldsUpNothing(t *testing.T) {
	t.Parallel()
	place, m := newGitPlace(t), newMachine(t)
	hang := m.script("hang", "sleep 600; true")
	m = m.throughSSH("test -e " + m.Path("down") + " && " + hang)
	m.run("remember", "db", "it opens to hunter2-prod")
	m.run("sync", "--to", "server:"+place.dir)
	m.Write("down", "")
	for i := range 4 {
		m.hook(m.startEvent(fmt.Sprint(i), "startup"))
	}
	require.Eventually(t, func() bool {
		return m.countProcesses("sync .*--home="+m.Root) == 2 && m.countProcesses(hang) == 1
	}, time.Minute, 50*time.Millisecond, "one runs, and one waits")

	// Had these waited for the syncs, those would have noted their failure.
	assert.Contains(t, m.refusal("purge", "hunter2", "--yes"), "does not answer")
	m.run("sync", "--remove")
	assert.NotContains(t, m.Read(".dsh/storages/mcp-memory/sync/state.json"), "failure")
	require.Eventually(t, func() bool { return !m.isSyncing() && m.countProcesses(hang) == 0 }, 30*time.Second,
		50*time.Millisecond)
}

const needsAgent = `test "$SSH_AUTH_SOCK" = /agent || exit 255`

func TestAServerThatLacksTheSSHAgentPushesWithTheHooks(t *testing.T) {
	t.Parallel()
	place, server := newGitPlace(t), newMachine(t).throughSSH(needsAgent)
	hook := server.with("SSH_AUTH_SOCK=/agent")
	hook.run("sync", "--to", "server:"+place.dir)
	server.Write(".dsh/storages/mcp-memory/sync/ssh-agent", "/that of the last login")
	server.serve().Remember("k", "NEWFACT")
	hook.hook(args{
		"hook_event_name": "PostToolUse", "session_id": "s", "cwd": hook.dir,
		"tool_name": "mcp__mcp_memory__memory_remember",
	}, "--host", "codex")
	require.Eventually(t, func() bool { return place.has("NEWFACT") }, time.Minute, 50*time.Millisecond)
}

func TestARuleHoldsAfterAMoveAndOnTheOtherMachine(t *testing.T) {
	t.Parallel()
	desktop, laptop, place := newClone(t, "work", "DESKTOPFACT"), newClone(t, "商店", "LAPTOPFACT"), newGitPlace(t)
	laptop.run("sync", "--to", place.dir)
	desktop.run("remember", "stamps", "Leave stamps to make, says RULEFACT.", "--rule", "--avoid", "run touch stamp")
	desktop.run("sync", "--to", place.dir)
	require.NoError(t, os.Rename(desktop.Path("work"), desktop.Path("renamed")))

	for _, a := range []hosted{desktop.at("renamed"), laptop} {
		// On a busy machine the sync at a session's start may take longer than the start waits.
		synced := func() {
			require.Eventually(t, func() bool { return !a.isSyncing() }, time.Minute, 50*time.Millisecond)
		}
		requests := a.session("hello", after(synced, a.shell("touch stamp")))
		assert.Regexp(t, "(?s)has held this call once.*RULEFACT", requests[len(requests)-1])
		assert.NoFileExists(t, filepath.Join(a.dir, "stamp"))
	}
}

func TestARuleThatIsSharedHoldsWhereItsFileHasNotArrived(t *testing.T) {
	t.Parallel()
	m, sessions := newRepository(t, nil), 0
	holds := func(m machine) bool {
		sessions++
		reply := m.pipe(memtest.Encode(t, args{
			"hook_event_name": "PreToolUse", "session_id": fmt.Sprint(sessions), "cwd": m.dir, "tool_name": "Bash",
			"tool_input": args{"command": "npm install"},
		}), "hook")
		assert.Equal(t, reply != "", strings.Contains(m.run("context"), "Use pnpm"))
		return reply != ""
	}
	m.git("branch", "feat")
	m.git("worktree", "add", "-q", "../two")
	two := m.in("two")
	m.run("remember", "pnpm", "Use pnpm.", "--rule", "--avoid", "run npm install")
	m.run("share", "pnpm")
	assert.True(t, holds(two), "before the commit")
	m.commit()
	m.git("checkout", "-q", "feat")
	assert.True(t, holds(m))
	assert.True(t, holds(two))
	assert.Contains(t, m.refusal("forget", "pnpm"), "has not reached this checkout")

	m.git("checkout", "-q", "main")
	m.git("branch", "has-it")
	m.git("rm", "-q", ".mcp-memory/pnpm.md")
	assert.False(t, holds(m))
	m.commit()
	assert.False(t, holds(two))
	m.git("checkout", "-q", "feat")
	assert.False(t, holds(m))
}

func TestAWriteThroughDSHIsPushedWithTheSSHAgent(t *testing.T) {
	t.Parallel()
	place, d := newGitPlace(t), newDSH(t)
	d.output(d.command(d.install(), "setup", "dsh", "--profile", "web"))
	d.machine = d.throughSSH(needsAgent).with("SSH_AUTH_SOCK=/agent")
	d.run("sync", "--to", "server:"+place.dir)
	require.NoError(t, os.Remove(d.Path("dsh home/storages/mcp-memory/sync/ssh-agent")))
	d.start()
	d.turn(d.newSession("one"), "hello", memoryCall("memory_remember", args{"key": "k", "content": "NEWFACT"}))
	require.Eventually(t, func() bool { return place.has("NEWFACT") }, time.Minute, 50*time.Millisecond)
}
