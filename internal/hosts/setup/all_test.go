package setup

import (
	"errors"
	"io/fs"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// newCached returns a machine with no host on its PATH, whose program is in npx's cache.
func newCached(t *testing.T) scratch {
	s := newScratch(t)
	t.Setenv("PATH", s.Path("bin"))
	s.machine.program, s.machine.cached = s.machine.lastingCopy(), s.install(".npm/_npx/1/node_modules/p/mcp-memory")
	return s
}

// runAll returns the names of the parts that have changed something.
func (s scratch) runAll(req Request) (changed []string, err error) {
	parts, err := s.machine.PlanAll(req)
	for _, part := range parts {
		if err = errors.Join(err, part.Err); part.Err == nil && len(part.Steps) > 0 {
			changed = append(changed, part.Name)
			for _, step := range part.Steps {
				require.NoError(s, step.Do(s.Context()))
			}
		}
	}
	return changed, err
}

func (s scratch) paths() (all []string) {
	require.NoError(s, fs.WalkDir(os.DirFS(s.Root), ".", func(name string, _ fs.DirEntry, err error) error {
		all = append(all, name)
		return err
	}))
	return all
}

func TestAllSetsUpWhatIsFoundOnceAndRemovalLeavesNothing(t *testing.T) {
	s := newCached(t)
	s.Write(".claude.json", `{"numStartups": 1}`)
	s.Write(".claude/settings.json", `{}`)
	s.Write(".gemini/config/mcp_config.json", `{"mcpServers": {}}`)
	vscode := s.Path(".config/Code/User")
	require.NoError(t, os.MkdirAll(vscode, 0o700))
	before := s.paths()

	changed, err := s.runAll(Request{Allow: true})
	require.NoError(t, err)
	assert.Equal(t, []string{"the program", "claude-code", "vscode", "antigravity"}, changed)
	assert.Contains(t, s.Read(".gemini/config/mcp_config.json"), ".local")
	changed, err = s.runAll(Request{Allow: true})
	require.NoError(t, err)
	assert.Empty(t, changed, "VS Code's hooks in ~/.copilot are no sign of Copilot CLI")

	s.Write(".claude.json", s.Read(".claude.json")[:1]+`"theme": "dark", `+s.Read(".claude.json")[1:])
	_, err = s.runAll(Request{Remove: true})
	require.NoError(t, err)
	assert.Equal(t, before, s.paths())
	assert.JSONEq(t, `{"theme": "dark", "numStartups": 1}`, s.Read(".claude.json"))
}

func TestOneHostsBrokenFileHoldsUpNoOther(t *testing.T) {
	s := newCached(t)
	s.Write(".codex/config.toml", "[broken")
	s.Write(".cursor/mcp.json", "{}")
	changed, err := s.runAll(Request{})
	require.ErrorContains(t, err, "config.toml")
	assert.Equal(t, []string{"the program", "cursor"}, changed)
}

func TestAllWithNoHostSaysSo(t *testing.T) {
	_, err := newCached(t).runAll(Request{})
	assert.ErrorContains(t, err, "no host was found")
}

func TestACopyOfAnotherVersionIsReportedAndReplaced(t *testing.T) {
	s := newCached(t)
	require.NoError(t, s.run(Request{Host: "cursor"}))
	warnings := func() (all []string) {
		for _, status := range s.machine.Survey() {
			all = append(all, sentences(status.Warnings)...)
		}
		return all
	}
	assert.Empty(t, warnings())
	require.NoError(t, os.WriteFile(s.machine.cached, []byte("later"), 0o600))
	require.Len(t, warnings(), 1)
	assert.Contains(t, warnings()[0], "another version")

	require.NoError(t, s.run(Request{Host: "cursor"}))
	copied, err := os.ReadFile(s.machine.program)
	require.NoError(t, err)
	assert.Equal(t, "later", string(copied))
}

func TestCachesAreToldFromLastingPlaces(t *testing.T) {
	for program, want := range map[string]bool{
		"/home/cache/.npm/_npx/1f/node_modules/p/mcp-memory":        true,
		"/home/cache/.claude/plugins/cache/acme/p/1/bin/mcp-memory": true,
		"/home/cache/Library/Caches/go-build/1f/mcp-memory":         true,
		"/tmp/go-build123/b001/exe/mcp-memory":                      true,
		"/home/cache/go/bin/mcp-memory":                             false,
		"/opt/cached/mcp-memory":                                    false,
	} {
		assert.Equal(t, want, isInCache(program, "/home/cache"), program)
	}
}

func TestRemovalFollowsALinkAndPassesOverABrokenFileThatNeverHadUs(t *testing.T) {
	s := newCached(t)
	require.NoError(t, s.run(Request{Host: "cursor"}))
	s.Write("dotfiles/mcp.json", s.Read(".cursor/mcp.json"))
	require.NoError(t, os.Remove(s.Path(".cursor/mcp.json")))
	if os.Symlink(s.Path("dotfiles/mcp.json"), s.Path(".cursor/mcp.json")) != nil {
		t.Skip("this system gives no right to make links")
	}
	s.Write(".gemini/settings.json", "{bad")
	_, err := s.runAll(Request{Remove: true})
	require.NoError(t, err)
	assert.NotContains(t, s.Read(".cursor/mcp.json"), "mcp-memory")
	assert.NoFileExists(t, s.machine.program)
}

func TestTheCopyStaysForAHostThatOnlyItsUserCanChange(t *testing.T) {
	s := newCached(t)
	const profile = ".dsh/profiles/desktop/"
	s.Write(profile+"package.json", `{"dsh": {"profile": {"bundles": ["dsh-mcp-memory"]}}}`)
	require.NoError(t, s.run(Request{Host: "dsh"}))
	require.NoError(t, os.CopyFS(s.Path(profile+"node_modules/dsh-mcp-memory"), os.DirFS(s.Path(profile+bundleName))))
	_, err := s.runAll(Request{Remove: true})
	require.NoError(t, err)
	assert.FileExists(t, s.machine.program)
}
