//go:build e2e

package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/internal/dev/memtest"
)

const (
	drive = "wine/drive_c/"
	// windowsProgram has what each shell takes for its own.
	windowsProgram = `C:\Program Files\O'Neil 的 $tools, ’x\mcp-memory.exe`
)

// A windows is the Windows build under Wine, in the folder C:\src\商店.
type windows struct{ machine }

func newWindows(t *testing.T) windows {
	m := newMachine(t)
	m = m.with("WINEPREFIX="+m.Path("wine"), "WINEDEBUG=-all", "WINEDLLOVERRIDES=mscoree,mshtml=", "LANG=C.UTF-8")
	// Wine keeps its server's socket in TMPDIR. If that is empty, no program finds the server that is started here.
	m = m.with("TMPDIR=" + m.in("tmp").dir)
	// A server that outlives each program would hold their pipes open, and start slowly for each.
	require.NoError(t, os.Mkdir(m.Path("wine"), 0o700))
	require.NoError(t, m.command("wineserver", "--persistent").Run())
	t.Cleanup(func() {
		for _, flag := range words("--kill", "--wait") {
			assert.NoError(t, m.command("wineserver", flag).Run(), "the server is still there to be stopped")
		}
	})
	require.NoError(t, m.command("wine", "wineboot", "--init").Run())

	source, err := filepath.Abs("testdata/bcryptprimitives.c")
	require.NoError(t, err)
	m.output(m.command("x86_64-w64-mingw32-gcc", "-shared", source, "-ladvapi32",
		"-o", m.Path(drive+"windows/system32/bcryptprimitives.dll")))
	program := m.Path(drive + strings.ReplaceAll(strings.TrimPrefix(windowsProgram, `C:\`), `\`, "/"))
	build := exec.Command("go", "build", "-o", program, "../../../cmd/mcp-memory")
	build.Env = append(os.Environ(), "GOOS=windows", "GOARCH=amd64", "CGO_ENABLED=0")
	m.output(build)
	m.Write(drive+"src/商店/.git/HEAD", "ref: refs/heads/main\n")
	m.Write(drive+"src/商店/源码/订单.go", "func checkOrder() {}\n")
	return windows{m.in(drive + "src/商店")}
}

func (w windows) start(stdin string, argv ...string) string {
	w.Helper()
	cmd := w.command("wine", argv...)
	cmd.Stdin = strings.NewReader(stdin)
	return w.output(cmd)
}

func (w windows) run(arguments ...string) string {
	w.Helper()
	return w.start("", append(words(windowsProgram), arguments...)...)
}

// file returns the one file that matches a pattern in the user's profile.
func (w windows) file(pattern string) string {
	found, err := filepath.Glob(w.Path(drive + "users/*/" + pattern))
	require.NoError(w, err)
	require.Len(w, found, 1, pattern)
	return w.Read(strings.TrimPrefix(found[0], w.Root))
}

func TestTheWindowsBuild(t *testing.T) {
	t.Parallel()
	w := newWindows(t)
	w.checkCommands()
	w.checkClaudeCodesHook()
	w.checkPowerShellsHooks()
	w.checkWriters()
	w.checkSync()
	w.checkUpgrade()
}

func (w windows) checkCommands() {
	assert.Contains(w, w.run("remember", "订单", `源码\订单.go 里的 checkOrder 必须加锁。`), "商店-")
	below := windows{w.in(drive + "src/商店/源码")}
	assert.Contains(w, below.run("search", "加锁"), "checkOrder")
	w.run("rename", "订单", "下单")
	w.run("undo")
	assert.Contains(w, w.file(".dsh/storages/task-memory/商店-*.json"), `"path": "源码/订单.go"`)
	w.Write(drive+"src/商店/源码/订单.go", "func lockOrder() {}\r\n")
	assert.Contains(w, w.run("context"), "必须加锁。 [gone: checkOrder]")
	assert.NotContains(w, w.run("doctor"), "fault ")
}

type handler struct {
	Command string
	Args    []string
}

func (w windows) checkClaudeCodesHook() {
	w.run("setup", "claude-code", "--allow")
	assert.Contains(w, w.run("setup", "claude-code"), "Nothing needs to change")
	var settings struct {
		Hooks struct{ PostToolUse []struct{ Hooks []handler } }
	}
	memtest.Decode(w.TB, w.file(".claude/settings.json"), &settings)
	hook := settings.Hooks.PostToolUse[0].Hooks[0]
	event := memtest.Encode(w.TB, args{
		"hook_event_name": "PostToolUse", "session_id": "s", "cwd": `c:\SRC\商店`,
		"tool_name": "Read", "tool_input": args{"file_path": `C:\src\商店\源码\订单.go`},
	})
	assert.Contains(w, w.start("\uFEFF"+event+"\r\n", append(words(hook.Command), hook.Args...)...), "必须加锁")
	assert.Contains(w, w.run("doctor"), "its hook last ran")
	assert.Contains(w, w.run("setup", "claude-code", "--remove"), "delete")
}

// parseCommand prints the words of a command line, as far as they are constants.
const parseCommand = `$problems = $null
	$tree = [System.Management.Automation.Language.Parser]::ParseInput($env:LINE, [ref]$null, [ref]$problems)
	if ($problems) { throw $problems }
	$tree.Find({ $args[0] -is [System.Management.Automation.Language.CommandAst] }, $true).CommandElements |
		ForEach-Object { $_.SafeGetValue() }`

func (w windows) checkPowerShellsHooks() {
	for host, file := range map[string]string{
		"codex": ".codex/hooks.json", "gemini": ".gemini/settings.json",
		"cursor": ".cursor/hooks.json", "vscode": ".copilot/hooks/mcp-memory.json",
	} {
		w.run("setup", host)
		assert.Contains(w, w.run("setup", host), "Nothing needs to change")
		lines := captures(`"command": (".* hook --host .*")`, w.file(file))
		require.Len(w, lines, 1, host)
		var line string
		memtest.Decode(w.TB, lines[0], &line)
		shell := w.with("LINE="+line, "POWERSHELL_TELEMETRY_OPTOUT=1", "POWERSHELL_UPDATECHECK=Off")
		parsed := w.output(shell.command("pwsh", "-NoProfile", "-Command", parseCommand))
		want := words(strings.ReplaceAll(windowsProgram, `\`, "/"), "hook", "--host", host)
		assert.Equal(w, want, strings.Split(parsed, "\n"))
		if host == "gemini" { // The program is not at that path here, and the hook must succeed all the same.
			w.output(shell.command("pwsh", "-NoProfile", "-Command", line))
		}
	}
}

func (w windows) checkWriters() {
	const writers, each = 4, 50
	var working sync.WaitGroup
	for i := range writers + 1 {
		c := w.connect(w.command("wine", windowsProgram, "serve", "--task", "busy"), args{})
		working.Go(func() {
			for n := range each {
				if i == writers {
					c.Must("memory_search", args{"query": "x"})
				} else {
					c.Remember(fmt.Sprint("key-", i, "-", n), "x")
				}
			}
		})
	}
	working.Wait()
	assert.Equal(w, writers*each, strings.Count(w.file(".dsh/storages/task-memory/busy.json"), `"key":`))
}

// checkSync has the Windows build meet a Linux machine in a folder. Each sends its write with no command.
func (w windows) checkSync() {
	linux, place := newClone(w.TB.(*testing.T), "work", "LINUXFACT"), w.Path(drive+"同步")
	linux.run("remember", "zsh", "LINUXFACT", "--task", "*")
	linux.run("sync", "--to", place)
	w.run("sync", "--to", `C:\同步`)
	assert.Equal(w, "LINUXFACT", w.run("recall", "zsh"))

	w.run("remember", "pwsh", "WINDOWSFACT", "--task", "named")
	require.Eventually(w, func() bool {
		linux.hook(args{"hook_event_name": "SessionStart"})
		return strings.Contains(linux.run("context", "--task", "named"), "WINDOWSFACT")
	}, 2*time.Minute, 100*time.Millisecond)
	w.run("sync", "--remove")
}

// checkUpgrade replaces the copy that setup has made of a program in a cache, while a server runs that copy.
func (w windows) checkUpgrade() {
	const cached, inProfile = "_npx/node_modules/mcp-memory.exe", ".local/share/mcp-memory/mcp-memory.exe"
	program := w.Read(drive + strings.ReplaceAll(strings.TrimPrefix(windowsProgram, `C:\`), `\`, "/"))
	w.Write(drive+cached, program)
	copied := captures(`out of its cache, to (.*\.exe)`, w.start("", `C:/`+cached, "setup", "--all"))
	require.Len(w, copied, 1)
	server := w.connect(w.command("wine", copied[0], "serve", "--task", "upgrade"), args{})

	w.Write(drive+cached, program+"a later version")
	w.start("", `C:/`+cached, "setup", "--all")
	assert.True(w, strings.HasSuffix(w.file(inProfile), "a later version"))
	server.Remember("still", "The old server goes on.")
	assert.Equal(w, "The old server goes on.", w.start("", copied[0], "recall", "still", "--task", "upgrade"))

	require.NoError(w, server.Close())
	w.start("", `C:/`+cached, "setup", "--all", "--remove")
	left, err := filepath.Glob(w.Path(drive + "users/*/.local"))
	require.NoError(w, err)
	assert.Empty(w, left)
}
