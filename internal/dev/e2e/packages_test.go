//go:build e2e

package e2e

import (
	"archive/zip"
	"crypto/sha512"
	"encoding/base64"
	"encoding/json"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/internal/dev/memtest"
)

const npmName = "@acme/memory"

func buildRelease(m machine) string { return m.releaseFrom("../../..") }

// releaseFrom builds a release of the source in a folder, with some more variables.
func (m machine) releaseFrom(source string, variables ...string) string {
	cmd := exec.Command("go", "run", "-trimpath", "./internal/dev/release", "--out", m.Path("dist"),
		"--version", "9.8.7", "--arch", runtime.GOARCH, "--name", npmName, "--owner", "acme")
	cmd.Dir, cmd.Env = source, slices.Concat(os.Environ(), words("CGO_ENABLED=0"), variables)
	m.output(cmd)
	return m.Path("dist")
}

// dist returns a path in a release, which no test may change.
func dist(t testing.TB, name string) string {
	return filepath.Join(once(t, "release", buildRelease), name)
}

// withoutGo takes Go and the test's own mcp-memory off the PATH.
func (m machine) withoutGo() machine {
	path := slices.DeleteFunc(filepath.SplitList(os.Getenv("PATH")), func(dir string) bool {
		return slices.ContainsFunc(words("go", "mcp-memory"), func(name string) bool {
			_, err := os.Stat(filepath.Join(dir, name))
			return err == nil
		})
	})
	return m.with("PATH=" + strings.Join(path, string(filepath.ListSeparator)))
}

// withRegistry points npm at a registry that has only the release's packages.
func (m machine) withRegistry() machine {
	routes := http.NewServeMux()
	server := httptest.NewServer(routes)
	m.Cleanup(server.Close)
	routes.Handle("/-/", http.StripPrefix("/-/", http.FileServer(http.Dir(dist(m.TB, "npm")))))
	routes.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		file := strings.NewReplacer("/@", "", "/", "-").Replace(r.URL.Path) + "-9.8.7.tgz"
		tarball, err := os.ReadFile(dist(m.TB, "npm/"+file))
		if err != nil {
			http.NotFound(w, r)
			return
		}
		manifest, sum := m.manifestOf(file), sha512.Sum512(tarball)
		manifest["dist"] = args{
			"tarball": server.URL + "/-/" + file, "integrity": "sha512-" + base64.StdEncoding.EncodeToString(sum[:]),
		}
		assert.NoError(m, json.NewEncoder(w).Encode(args{
			"name": manifest["name"], "dist-tags": args{"latest": "9.8.7"}, "versions": args{"9.8.7": manifest},
		}))
	})
	return m.with("npm_config_registry="+server.URL, "npm_config_audit=false", "npm_config_update_notifier=false")
}

func (m machine) manifestOf(tarball string) (manifest args) {
	data, err := exec.Command("tar", "xOf", dist(m.TB, "npm/"+tarball), "package/package.json").Output()
	assert.NoError(m, err)
	assert.NoError(m, json.Unmarshal(data, &manifest))
	return manifest
}

// getsBlockOfferAndHold stores facts with the test's own program, and checks that each reaches the model once.
func (a hosted) getsBlockOfferAndHold(first ...step) (requests []string) {
	a.in("shop/gen").Write(".dsh/mcp-memory.json", onlyTheNewest)
	a.run("remember", "staging", "The staging database listens on port 5544, says OFFERFACT.")
	a.run("remember", "stamps", "Leave stamps to make, says HOLDFACT.", "--avoid", "run touch gen/stamp")
	a.run("remember", "newest", "This one is in the block, says BLOCKFACT.")
	requests = a.session(stagingQuestion, append(first, a.shell("touch gen/stamp"))...)
	assert.NotContains(a, requests[0], "HOLDFACT")
	for _, fact := range words("BLOCKFACT", "OFFERFACT", "HOLDFACT") {
		assert.Equal(a, 1, strings.Count(requests[len(requests)-1], fact), "%s\n%s", fact, a.model.printed)
	}
	assert.Empty(a, a.made())
	return requests
}

func TestNpxSetsUpEveryHostAndItsCacheMayGo(t *testing.T) {
	t.Parallel()
	a := newAgent(t, claudeCode)
	a.machine = a.withoutGo().withRegistry()
	// DSH's installer needs a real registry, and has a test of its own.
	a.machine = a.with("DSH_HOME=" + a.Path("elsewhere"))
	a.Write("elsewhere/profiles/desktop/package.json", "{}")
	a.Write(".cursor/mcp.json", `{"mcpServers": {}}`)
	before := a.Read(".claude/settings.json")
	npx := func(arguments ...string) string {
		return a.output(a.machine.command("npx", append(words("--yes", npmName), arguments...)...))
	}

	said := npx("setup", "--all", "--allow", "--home", a.Path(".dsh"))
	for _, name := range words("the program", "claude-code", "codex", "cursor", "gemini", "opencode", "copilot") {
		assert.Contains(t, said, name+"\n  Done")
	}
	assert.NotContains(t, said, "vscode")
	assert.NotRegexp(t, "node|npx", a.Read(".claude/settings.json")+a.Read(".claude.json"))
	require.NoError(t, os.RemoveAll(a.Path(".npm")))
	a.machine = a.with("DSH_HOME=")
	requests := a.getsBlockOfferAndHold(a.memory("memory_current_task", args{}))
	assert.Contains(t, requests[1], "shop-")

	a.machine = a.with("DSH_HOME=" + a.Path("elsewhere"))
	npx("setup", "--all", "--remove", "--home", a.Path(".dsh"))
	assert.Equal(t, before, a.Read(".claude/settings.json"))
	require.NoError(t, fs.WalkDir(os.DirFS(a.Root), ".", func(name string, _ fs.DirEntry, err error) error {
		if slices.Contains(words(".npm", ".dsh", ".cache", "shop/.git"), name) {
			return fs.SkipDir
		}
		assert.NotContains(t, name, "mcp-memory")
		return err
	}))
}

func TestThePluginAloneServesClaudeCodeAndBesideSetupNothingComesTwice(t *testing.T) {
	t.Parallel()
	a := newAgent(t, claudeCode)
	a.machine = a.withoutGo()
	for _, path := range words("claude-plugin", "claude-plugin/mcp-memory") {
		a.output(a.machine.command("claude", "plugin", "validate", "--strict", dist(t, path)))
	}
	a.Write(".claude/settings.json", `{"permissions": {"allow": ["Bash", "mcp__plugin_mcp-memory_mcp-memory"]}}`)
	a.output(a.machine.command("claude", "plugin", "marketplace", "add", dist(t, "claude-plugin")))
	a.output(a.machine.command("claude", "plugin", "install", "mcp-memory@acme"))
	assert.Contains(t, a.run("doctor"), "claude-code is set up")

	const plugins = "mcp__plugin_mcp-memory_mcp-memory__"
	a.agentHost.command = words("claude", "--output-format", "stream-json", "--verbose", "-p")
	saving := calling(plugins+"memory_remember", args{"key": "tabs", "content": "Indent with tabs.", "rule": true})
	a.getsBlockOfferAndHold(saving)
	assert.Contains(t, a.model.printed, "new rule tabs")
	results := map[string]string{"learn": "past sessions", "review --for-model": "memory of task shop"}
	for command, want := range results {
		name, _, _ := strings.Cut(command, " ")
		requests := a.session("/mcp-memory:"+name, a.shell("mcp-memory "+command))
		assert.Contains(t, requests[0], "Run `mcp-memory "+command+"`")
		assert.Contains(t, strings.TrimPrefix(requests[1], requests[0][:len(requests[0])/2]), want)
		assert.NotContains(t, requests[1], "command not found")
	}

	a.setUpBy(a.install(), a.name)
	a.getsBlockOfferAndHold()
	assert.Contains(t, a.model.printed, "mcp__mcp-memory__memory_recall")
	assert.NotContains(t, a.model.printed, plugins)
	assert.NotContains(t, a.model.printed, `"status":"failed"`)
}

func TestTheTarballAloneServesDSHAndBesideSetupNothingComesTwice(t *testing.T) {
	t.Parallel()
	a := newAgent(t, headlessDSH)
	a.machine = a.withoutGo()
	add := words("plugin", "--profile", "headless", "add", dist(t, "npm/acme-dsh-memory-9.8.7.tgz"))
	a.output(a.machine.command("dsh", add...))
	requests := a.getsBlockOfferAndHold(a.shell("mcp-memory version"))
	assert.Contains(t, requests[1], "mcp-memory 9.8.7")
	assert.Contains(t, a.run("setup", "dsh"), "brings its own program")

	assert.Contains(t, a.run("setup", "dsh", "--remove"), "remove @acme/dsh-memory")
	a.setUpBy(a.install(), a.name)
	a.output(a.machine.command("dsh", add...))
	a.getsBlockOfferAndHold()
}

func TestTheDesktopBundlesAreValidAndTheirProgramServes(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	for _, system := range words("darwin", "windows", "linux") {
		m = m.in(system)
		bundle := dist(t, "mcp-memory_"+system+"_"+runtime.GOARCH+".mcpb")
		archive, err := zip.OpenReader(bundle)
		require.NoError(t, err)
		require.NoError(t, os.CopyFS(m.dir, archive))
		require.NoError(t, archive.Close())
		m.output(m.command("mcpb", "validate", "manifest.json"))
	}
	var manifest struct {
		Server struct {
			Config handler `json:"mcp_config"`
		}
		Tools []struct{ Name string }
	}
	memtest.Decode(t, m.Read("linux/manifest.json"), &manifest)
	start := manifest.Server.Config
	for i, word := range start.Args {
		start.Args[i] = strings.ReplaceAll(word, "${__dirname}", m.dir)
	}
	require.NoError(t, os.Chmod(filepath.Join(m.dir, "mcp-memory"), 0o600), "Claude Desktop may unpack it so")
	client := m.connect(m.command(start.Command, start.Args...), args{})
	client.Must("memory_remember", args{"taskId": "chat", "key": "region", "content": "Frankfurt"})
	assert.Equal(t, "Frankfurt", m.run("recall", "region", "--task", "chat"))
	assert.Len(t, manifest.Tools, 10)
}

func TestTheRegistrysEntryAndTheNpmPackagesAreValid(t *testing.T) {
	t.Parallel()
	m := newMachine(t).withRegistry()
	var entry args
	var schema jsonschema.Schema
	read := func(path string, into any) {
		data, err := os.ReadFile(path)
		require.NoError(t, err)
		memtest.Decode(t, string(data), into)
	}
	read(dist(t, "server.json"), &entry)
	read(os.Getenv("MCP_REGISTRY_SCHEMA"), &schema)
	resolved, err := schema.Resolve(nil)
	require.NoError(t, err)
	assert.NoError(t, resolved.Validate(entry))
	assert.Equal(t, schema.ID, entry["$schema"])
	assert.Equal(t, entry["name"], m.manifestOf("acme-memory-9.8.7.tgz")["mcpName"])

	tarballs, err := os.ReadDir(dist(t, "npm"))
	require.NoError(t, err)
	require.Len(t, tarballs, 5)
	for _, tarball := range tarballs {
		assert.NotContains(t, m.manifestOf(tarball.Name()), "scripts")
		// Without --force, npm would mind that the registry has this version.
		publishing := m.command("npm", "publish", "--dry-run", "--force", dist(t, "npm/"+tarball.Name()))
		said, err := publishing.CombinedOutput()
		require.NoError(t, err, "%s", said)
		assert.NotContains(t, string(said), "auto-corrected")
	}
}

func TestAMissingBuildGetsOneClearLine(t *testing.T) {
	t.Parallel()
	m := newMachine(t).withRegistry()
	m.output(m.command("npm", "install", "--omit=optional", npmName))
	m.Write("other.cjs", "Object.defineProperty(process, 'platform', {value: 'aix'})")
	m.Write("bin/uname", "#!/bin/sh\necho Linux riscv64")
	require.NoError(t, os.Chmod(m.Path("bin/uname"), 0o700))
	launcher := m.Path("shop/node_modules/.bin/mcp-memory")
	for want, cmd := range map[string]*exec.Cmd{
		"with --include=optional": m.command(launcher, "version"),
		"no build for aix-":       m.command("node", "--require", m.Path("other.cjs"), launcher, "version"),
		"no build for Linux riscv64": m.with("PATH="+m.Path("bin")).
			command(dist(t, "claude-plugin/mcp-memory/bin/mcp-memory"), "version"),
	} {
		said, _ := cmd.CombinedOutput()
		assert.Regexp(t, `^mcp-memory: .*`+want+`.*\n$`, string(said))
		assert.Equal(t, 1, cmd.ProcessState.ExitCode())
	}
}

// The second is built in another folder and time zone. Go takes a package from its cache only if all that goes into
// it is the same, so any trace of the folder would have it compiled anew, with other bytes.
func TestTwoReleasesOfOneCommitHaveTheSameBytes(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	m.output(exec.Command("sh", "-c", `tar -C ../../.. -c --exclude node_modules . | tar -C "$0" -x`, m.dir))
	// CI's own flags must not do the release's work.
	flags := "GOFLAGS=" + strings.ReplaceAll(os.Getenv("GOFLAGS"), "-trimpath", "")
	m.output(m.command("diff", "--recursive", m.releaseFrom(m.dir, flags, "TZ=Asia/Shanghai"), dist(t, "")))
	m = m.in("dist")
	assert.Equal(t, 6, strings.Count(m.output(m.command("sha256sum", "--check", "SHA256SUMS")), ": OK"))
}
