//go:build e2e

package e2e

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"mcp-memory/internal/dev/memtest"
)

// notRun has the starts of the commands that cannot run here, and why.
var notRun = map[string]string{
	"for tarball in dist/npm":              "it publishes",
	"go test ./...":                        "it would start this test",
	"go test -run '^$' -bench":             "it is a step of its own in CI",
	". .ci/tools":                          "it would start this test",
	"go run ./internal/dev/release":        "the tests of the packages run it",
	"go run ./internal/dev/bench search":   "it needs the data sets",
	"go run ./internal/dev/bench sessions": "it needs real sessions",
	"npx":                                  "it opens a browser; the test of the Inspector runs its command line",
}

// shortened has flags that let a benchmark end soon. They take the place of those that the page gives it.
var shortened = map[string]string{
	"peers": "--sizes 50 --rounds 3", "hooks": "--most 500 --rounds 1", "load": "--clients 4 --vaults 8 --rounds 2",
	"sync": "--vaults 2",
}

// An example is a page's block of commands, with the output that the page shows right after it.
type example struct {
	commands []string
	output   string
}

func examplesIn(page string) (examples []example) {
	blocks := regexp.MustCompile("(?s)```sh\n(.+?)\n *```(?:\n\n```text\n(.+?)\n```)?")
	for _, block := range blocks.FindAllStringSubmatch(page, -1) {
		e := example{output: block[2]}
		for line := range strings.Lines(block[1]) {
			command, _, _ := strings.Cut(line, " # ")
			e.commands = append(e.commands, strings.TrimSpace(command))
		}
		examples = append(examples, e)
	}
	return examples
}

// varying matches what differs between runs: hashes, days, and the spaces that line them up.
var varying = regexp.MustCompile(`\b[0-9a-f]{8}\b|\d{4}-\d\d-\d\d| +`)

// asReader gives the machine what the pages take their reader to have.
func (m machine) asReader() machine {
	m.git("init", "-q")
	m.git("remote", "add", "origin", "git@example.com:team/shop.git")
	m.in("backend").git("init", "-q")
	m.Write("shop/AGENTS.md", "# Tests\n\nRun them with pnpm.\n")
	m.Write("shop/.cursor/rules/money.mdc", "Prices are integer cents.\n")
	m.Write(".claude/settings.json", `{"autoMemoryDirectory": "~/claude-memory"}`)
	m.Write("claude-memory/deploys.md", "We deploy on Tuesdays.\n")
	m.run("remember", "test-command", "pnpm test")
	m.run("remember", "region", "We deploy the shop to Frankfurt.")
	m.run("notes", "add", "The VPN opens to hunter2-prod.")

	// Go keeps the developer's own caches.
	var settings map[string]string
	memtest.Decode(m.TB, m.goCommand("env", "-json", "GOROOT", "GOCACHE", "GOMODCACHE", "GOFLAGS"), &settings)
	m = m.online().with("CGO_ENABLED=0", "GOTELEMETRY=off")
	for name, value := range settings {
		m = m.with(name + "=" + value)
	}
	return m
}

// follow runs a command as its reader would, and returns its output.
func (m machine) follow(command string) string {
	benchmark := regexp.MustCompile(`^go run ./internal/dev/bench (\w+) ./mcp-memory`)
	if bench := benchmark.FindStringSubmatch(command); bench != nil {
		command = fmt.Sprintf("go run ./internal/dev/bench %s %q %s", bench[1], once(m.TB, "program", buildProgram),
			shortened[bench[1]])
	}
	command = strings.Replace(command, "go build", "go build -ldflags=-w -o ~", 1) // Not into the clone.
	cmd := m.command("bash", "-o", "pipefail", "-c", command)
	switch {
	case strings.HasPrefix(command, "go "):
		cmd.Dir = "../../.."
		// Each links a program, and several pages have the same ones.
		return once(m.TB, command, func(machine) string { return m.output(cmd) })
	case strings.Contains(command, "cert.pem"):
		m.output(m.command("bash", "-c", `go run "$GOROOT/src/crypto/tls/generate_cert.go" --host localhost`))
		fallthrough
	case command == "mcp-memory ui":
		// Any free port will do, and only on loopback.
		m.listen("bash", "-c", "exec "+strings.Replace(command, " :8750", " 127.0.0.1:0", 1))
		return ""
	}
	return m.output(cmd)
}

func TestTheCommandsInTheDocsRunAndPrintWhatIsShown(t *testing.T) {
	t.Parallel()
	unused := maps.Clone(notRun)
	cannotRun := func(command string) bool {
		for start := range notRun {
			if strings.HasPrefix(command, start) {
				delete(unused, start)
				return true
			}
		}
		return false
	}
	for _, name := range docPages(t) {
		page := docPage(t, name)
		examples := examplesIn(page)
		for i, e := range examples {
			examples[i].commands = slices.DeleteFunc(e.commands, cannotRun)
		}
		if len(examples) == 0 {
			continue
		}
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			m := newMachine(t)
			if strings.Contains(page, `{"store": "postgres:`) {
				m = startDatabase(t).machine()
			}
			m = m.asReader()
			for _, e := range examples {
				var printed []string
				for _, command := range e.commands {
					printed = append(printed, m.follow(command))
				}
				assert.Contains(t, varying.ReplaceAllString(strings.Join(printed, "\n"), " "),
					varying.ReplaceAllString(e.output, " "))
			}
		})
	}
	assert.Empty(t, unused)
}
