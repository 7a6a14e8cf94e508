package e2e

import (
	"bytes"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/internal/dev/memtest"
	"mcp-memory/internal/dev/processtest"
	"mcp-memory/internal/front/cli"
)

var update = flag.Bool("update", false, "rewrite the snapshots and screenshots")

// The test binary goes on the PATH as mcp-memory, so with -race the detector covers the servers too.
func TestMain(m *testing.M) {
	testscript.Main(suite{m}, map[string]func(){"mcp-memory": func() { os.Exit(cli.Main(os.Args[1:], clock())) }})
}

// A suite runs the tests, and then removes what they have shared.
type suite struct{ *testing.M }

func (s suite) Run() int {
	defer afterAll.run()
	return s.M.Run()
}

// afterAll has the cleanups that wait for the end of all tests.
var afterAll cleanups

type cleanups struct {
	mu  sync.Mutex
	all []func()
}

func (c *cleanups) add(fn func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.all = append(c.all, fn)
}

func (c *cleanups) run() {
	for _, fn := range slices.Backward(c.all) {
		fn()
	}
}

const (
	// startVariable, if set, is the time at which a program under test takes itself to start.
	startVariable = "TEST_CLOCK_START"
	// stoppedVariable, if set, is the time at which its clock stands still.
	stoppedVariable = "TEST_CLOCK_STOPPED"
)

func clock() func() time.Time {
	if stopped, err := time.Parse(time.RFC3339, os.Getenv(stoppedVariable)); err == nil {
		return func() time.Time { return stopped }
	}
	start, err := time.Parse(time.RFC3339, os.Getenv(startVariable))
	if err != nil {
		return time.Now
	}
	behind := time.Since(start)
	return func() time.Time { return time.Now().Add(-behind) }
}

type args = processtest.Args

// A machine is a scratch home folder, with a project folder in which programs start.
type machine struct {
	memtest.Home
	dir string
	env []string
}

func newMachine(t testing.TB) machine {
	m := machine{Home: memtest.NewHome(t)}
	m.env = homeVariables(m.Root)
	for _, name := range []string{"PATH", "SYSTEMROOT", "TMP", "TMPDIR", "GOCOVERDIR", "NODE_COMPILE_CACHE"} {
		m.env = append(m.env, name+"="+os.Getenv(name))
	}
	t.Cleanup(m.endSync)
	return m.in("shop")
}

// isSyncing reports whether a process in the background syncs the machine's home.
func (m machine) isSyncing() bool { return m.countProcesses("sync .*--home="+m.Root) > 0 }

func (m machine) countProcesses(pattern string) int {
	found, _ := exec.Command("pgrep", "-f", pattern).Output()
	return len(strings.Fields(string(found)))
}

// endSync keeps a sync in the background from outlasting the home folder.
func (m machine) endSync() {
	if _, err := os.Stat(m.Path(".dsh/storages/mcp-memory/sync")); err == nil {
		_ = m.command("mcp-memory", "sync", "--remove").Run() // It fails if sync is off already.
		assert.Eventually(m, func() bool { return !m.isSyncing() }, time.Minute, 50*time.Millisecond)
	}
}

func homeVariables(home string) []string {
	return []string{
		"HOME=" + home, "USERPROFILE=" + home, "TZ=UTC", "APPDATA=" + filepath.Join(home, ".config"),
		"GORACE=atexit_sleep_ms=0 halt_on_error=1",
	}
}

// in returns the machine in another folder of its home.
func (m machine) in(folder string) machine {
	m.dir = m.Path(folder)
	require.NoError(m, os.MkdirAll(m.dir, 0o700))
	return m
}

func (m machine) with(variables ...string) machine {
	m.env = slices.Concat(m.env, variables)
	return m
}

func (m machine) command(name string, arguments ...string) *exec.Cmd {
	cmd := exec.Command(name, arguments...)
	cmd.Dir, cmd.Env = m.dir, m.env
	m.Cleanup(func() {
		if cmd.Process != nil && cmd.ProcessState == nil {
			_ = cmd.Process.Kill()
			_, _ = cmd.Process.Wait()
		}
	})
	return cmd
}

// output runs a command that must succeed.
func (m machine) output(cmd *exec.Cmd) string {
	m.Helper()
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	stdout, err := cmd.Output()
	require.NoError(m, err, "%s\n%s%s", cmd, stdout, &stderr)
	return strings.TrimSpace(string(stdout))
}

func (m machine) run(arguments ...string) string {
	m.Helper()
	return m.output(m.command("mcp-memory", arguments...))
}

func (m machine) pipe(stdin string, arguments ...string) string {
	m.Helper()
	cmd := m.command("mcp-memory", arguments...)
	cmd.Stdin = strings.NewReader(stdin)
	return m.output(cmd)
}

func (m machine) git(arguments ...string) {
	m.output(m.command("git",
		append([]string{"-c", "user.name=test", "-c", "user.email=test@example.com"}, arguments...)...))
}

// listen starts a program that prints a URL.
func (m machine) listen(name string, arguments ...string) (url string, cmd *exec.Cmd, log *memtest.Log) {
	cmd, log = m.command(name, arguments...), &memtest.Log{}
	url, err := processtest.StartListening(cmd, log)
	require.NoError(m, err)
	return url, cmd, log
}
