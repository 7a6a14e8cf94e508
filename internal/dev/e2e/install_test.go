//go:build e2e

package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// goCommand runs Go in the project's root, with the developer's own caches.
func (m machine) goCommand(arguments ...string) string {
	cmd := exec.Command("go", arguments...)
	cmd.Dir, cmd.Env = "../../..", append(os.Environ(), "CGO_ENABLED=0", "GOBIN="+m.Path("my bin"))
	return m.output(cmd)
}

// goInstall builds the real program, and returns its path. It links faster without debug information.
func (m machine) goInstall(flags ...string) string {
	m.goCommand(slices.Concat(words("install"), flags, words("-ldflags=-w", "./cmd/mcp-memory"))...)
	return m.Path("my bin/mcp-memory")
}

// install puts the real program on the machine, and returns its path. Some tests need it because the test
// binary is larger, and opens more files.
func (m machine) install() string {
	return m.place(once(m.TB, "program", buildProgram), "my bin")
}

func buildProgram(m machine) string { return m.goInstall() }

// place gives a program a path in a folder of the machine, which the test may rename or replace. It makes a
// hard link, since a fresh copy cannot be run while another test's new child process still has it open.
func (m machine) place(program, folder string) string {
	path := filepath.Join(m.in(folder).dir, filepath.Base(program))
	require.NoError(m, os.Link(program, path))
	return path
}

var networkVariable = regexp.MustCompile(
	`(?i)^(npm_config_\w+|\w+_proxy|NODE_EXTRA_CA_CERTS|SSL_CERT_\w+|REQUESTS_CA_BUNDLE|HF_\w+)=`)

// online passes on what a program needs to reach package registries and downloaded models.
func (m machine) online() machine {
	for _, variable := range os.Environ() {
		if networkVariable.MatchString(variable) {
			m = m.with(variable)
		}
	}
	return m
}

func TestAnArchiveAndGoInstallEachDoTheMainJob(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	m.output(m.command("tar", "xf", dist(t, "mcp-memory_linux_"+runtime.GOARCH+".tar.gz")))
	unpacked := filepath.Join(m.dir, "mcp-memory")
	assert.Regexp(t, `^mcp-memory 9\.8\.7 \(commit [0-9a-f]{12}`, m.output(m.command(unpacked, "version")))

	writer := m.connect(m.command(unpacked), args{})
	writer.Remember("region", "We deploy to Frankfurt.")
	require.NoError(t, writer.Close())
	assert.Equal(t, []string{"region"}, m.connect(m.command(m.install()), args{}).Found("frankfurt"))
}

func TestARealModelFindsAnEntryThatSharesNoWordWithTheQuery(t *testing.T) {
	t.Parallel()
	const model = "Xenova/all-MiniLM-L6-v2"
	script, err := filepath.Abs("embeddings_server.py")
	require.NoError(t, err)
	m := newMachine(t)
	url, _, _ := m.online().listen("python3", script, model)
	keywords, blend := m.serve(), m.serve("--embeddings-url", url, "--embeddings-model", model)
	keywords.Remember("commute", "Ana drives her car to the office.")
	keywords.Remember("allergy", "Bo gets sick from peanuts.")
	keywords.Remember("ci", "The pipeline caches Go modules.")
	m.run("index", "--embeddings-url", url, "--embeddings-model", model)

	assert.Empty(t, keywords.Found("automobile travel"))
	assert.Equal(t, []string{"commute"}, blend.Found("automobile travel"))
	assert.Empty(t, blend.Found("medieval cathedral architecture"))
}
