//go:build e2e

package e2e

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"mcp-memory/internal/memtest"
)

// notRun has the starts of the commands that cannot run here, and why.
var notRun = map[string]string{
	"go test":                          "it would start this test",
	". .ci/tools":                      "it would start this test",
	"go build":                         "it writes into the clone",
	"go run ./internal/release":        "it writes into the clone; the tests of the packages run it",
	"for tarball in dist/npm":          "it publishes",
	"go run ./internal/bench peers":    "it needs the peers",
	"go run ./internal/bench search":   "it needs the data sets",
	"go run ./internal/bench sessions": "it needs real sessions",
	"go run ./internal/bench hooks":    "it takes minutes",
	"go run ./internal/bench load":     "it takes minutes",
	"go run ./internal/bench sync":     "it takes minutes",
	"npx":                              "it opens a browser; the test of the Inspector runs its command line",
}

// commandsIn returns the lines of a page's shell blocks, in order.
func commandsIn(page string) (commands []string) {
	for _, block := range regexp.MustCompile("(?s)```sh\n(.+?)\n *```").FindAllStringSubmatch(page, -1) {
		for line := range strings.Lines(block[1]) {
			command, _, _ := strings.Cut(line, " # ")
			commands = append(commands, strings.TrimSpace(command))
		}
	}
	return commands
}

// asReader gives the machine what the pages take their reader to have.
func (m machine) asReader() machine {
	m.git("init", "-q")
	m.Write("shop/AGENTS.md", "# Tests\n\nRun them with pnpm.\n")
	m.Write("shop/.cursor/rules/money.mdc", "Prices are integer cents.\n")
	m.Write(".claude/settings.json", `{"autoMemoryDirectory": "~/claude-memory"}`)
	m.Write("claude-memory/deploys.md", "We deploy on Tuesdays.\n")
	m.run("remember", "test-command", "pnpm test")
	m.run("remember", "region", "We deploy the shop to Frankfurt, with hunter2-prod.")

	// Go keeps the developer's own caches.
	var settings map[string]string
	memtest.Decode(m.TB, m.goCommand("env", "-json", "GOROOT", "GOCACHE", "GOMODCACHE", "GOFLAGS"), &settings)
	m = m.online().with("CGO_ENABLED=0", "GOTELEMETRY=off")
	for name, value := range settings {
		m = m.with(name + "=" + value)
	}
	return m
}

func (m machine) follow(command string) {
	cmd := m.command("bash", "-o", "pipefail", "-c", command)
	switch {
	case strings.HasPrefix(command, "go "):
		cmd.Dir = "../.."
	case strings.Contains(command, "cert.pem"):
		m.output(m.command("bash", "-c", `go run "$GOROOT/src/crypto/tls/generate_cert.go" --host localhost`))
		fallthrough
	case command == "mcp-memory ui":
		// Any free port will do, and only on loopback.
		m.listen("bash", "-c", "exec "+strings.Replace(command, " :8750", " 127.0.0.1:0", 1))
		return
	}
	m.output(cmd)
}

func TestTheCommandsInTheDocsRun(t *testing.T) {
	t.Parallel()
	unused := maps.Clone(notRun)
	for _, name := range docPages(t) {
		page := docPage(t, name)
		commands := slices.DeleteFunc(commandsIn(page), func(command string) bool {
			for start := range notRun {
				if strings.HasPrefix(command, start) {
					delete(unused, start)
					return true
				}
			}
			return false
		})
		if len(commands) == 0 {
			continue
		}
		t.Run(name, func(t *testing.T) {
			m := newMachine(t)
			if strings.Contains(page, `{"store": "postgres:`) {
				m = startDatabase(t).machine()
			}
			m = m.asReader()
			for _, command := range commands {
				m.follow(command)
			}
		})
	}
	assert.Empty(t, unused)
}
