package e2e

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/internal/dev/memtest"
)

// The functions here use what every release but the first has stored. The ones that store it are in
// record_test.go. The project "api" has an origin, and the project "wiki" has none.

const (
	apiOrigin       = "https://example.com/team/api.git"
	stagingQuestion = "Which port does the staging database use?"
	moneyQuestion   = "Are prices and money in cents?"
)

// repository returns the machine in a folder that looks like a clone. An empty origin is none.
func (m machine) repository(folder, origin string) machine {
	m.Write(folder+"/.git/HEAD", "ref: refs/heads/main\n")
	if origin != "" {
		m.Write(folder+"/.git/config", "[remote \"origin\"]\n\turl = "+origin+"\n")
	}
	return m.in(folder)
}

// startEvent and promptEvent are what a host sends to its hook from the machine's folder.
func (m machine) startEvent(session, source string) args {
	return args{
		"hook_event_name": "SessionStart", "session_id": session, "source": source, "cwd": m.dir,
		"transcript_path": m.Path("transcript"),
	}
}

func (m machine) promptEvent(name, session, prompt string) args {
	return args{
		"hook_event_name": name, "session_id": session, "prompt": prompt, "cwd": m.dir,
		"transcript_path": m.Path("transcript"),
	}
}

func useReleasedProjects(m machine) {
	useEntryFields(m.in("api"))
	useHookSessions(m.in("api"))
	usePlacesAndLook(m)
	useOrder(m.with("MCP_MEMORY_TASK=clock", "MCP_MEMORY_USER=traveller"))
	useTrust(m)
	useShare(m.in("wiki"))
}

func useEntryFields(api machine) {
	var listed struct {
		Entries []struct {
			Key  string
			Used int
		}
	}
	memtest.Decode(api.TB, api.run("list", "--json"), &listed)
	uses := map[string]int{}
	for _, e := range listed.Entries {
		uses[e.Key] = e.Used
	}
	assert.Equal(api, 1, uses["login"], "the use count")

	assert.Contains(api, api.run("context"), "No releases.")
	later := api.with(startVariable + "=2099-02-02T00:00:00Z")
	assert.NotContains(api, later.run("context"), "No releases.", "the expiry")

	assert.Contains(api, api.serve().Try("memory_recall", args{"key": "auth"}).Text(), "guards every route",
		"a replaced key leads to the entry that replaces it")

	assert.NotContains(api, api.run("context"), "[gone")
	api.Write("api/src/auth.go", "func verifyToken() {}\n")
	assert.Contains(api, api.run("context"), "[gone: checkToken]", "the files that an entry names")
}

func useHookSessions(api machine) {
	ask := func(session, prompt string) string {
		return api.hook(api.promptEvent("UserPromptSubmit", session, prompt))
	}
	assert.Empty(api, ask("shown", moneyQuestion), "what was in the session's block")
	assert.Empty(api, ask("shown", stagingQuestion), "what was offered to the session")
	assert.Contains(api, ask("new", moneyQuestion), "cents")
	assert.Contains(api, ask("new", stagingQuestion), "5544")

	subagent := args{
		"hook_event_name": "SubagentStart", "session_id": "wandering", "agent_id": "child", "cwd": api.Path("wiki"),
	}
	assert.Contains(api, api.hook(subagent, "--host", "codex"), "[taskId: api]", "the folder that the session began in")

	greet := func(session string) string {
		return api.hook(api.promptEvent("BeforeAgent", session, "hello"), "--host", "gemini")
	}
	assert.Contains(api, greet("cleared"), "[taskId: api]", "the block that is owed")
	assert.Empty(api, greet("compacted"), "the block was given after the transcript's last compaction")

	assert.Equal(api, "blog", api.with("CLAUDE_CODE_SESSION_ID=first").serve().Task(), "the session's successor")
}

func usePlacesAndLook(m machine) {
	assert.Contains(m, m.repository("second clone", apiOrigin).run("context"), "mcp-memory link api",
		"the remote of a task's place")

	page, _, _ := m.listen("mcp-memory", "ui")
	assert.Regexp(m, `"folder":"~[/\\]+wiki"`, memtest.Post(m.TB, page+"api/tasks", args{}, nil).Body,
		"the folder and the machine of a task's place")
	assert.Contains(m, memtest.Post(m.TB, page+"api/look", args{}, nil).Body, `{"language":"zh","theme":"dark"}`)
}

// useOrder checks that the last write counts as the latest, though the earlier ones have later times.
func useOrder(m machine) {
	block := m.run("context", "--inject-limit", "1", "--inject-key-chars", "0")
	assert.Contains(m, block, "Written last.", "an entry's sortsAt")
	assert.NotContains(m, block, "Written first.")

	m.run("undo")
	assert.Equal(m, map[string]string{"first": "Written first."}, m.stored("clock"), "a record's sortsAt")
	assert.Contains(m, m.run("notes"), "Written second.")
}

// useTrust checks that a project that a release has trusted stays trusted, also after the list is rewritten.
func useTrust(m machine) {
	check := func(when string) {
		assert.Contains(m, m.in("api").run("context"), "shared): We deploy to Oslo.", "with an origin, %s", when)
		assert.Contains(m, m.in("wiki").run("context"), "shared): Pages are Markdown.", "without one, %s", when)
	}
	check("as it was stored")
	m.repository("another", "").run("trust")
	check("after another project is trusted")

	assert.NotContains(m, m.repository("api", "https://example.com/stranger/api.git").run("context"), "Oslo",
		"the trust is for the origin that was stored")
}

func useShare(wiki machine) {
	wiki.run("undo")
	assert.NoFileExists(wiki, wiki.Path("wiki/.mcp-memory/format.md"))
	assert.Equal(wiki, map[string]string{"format": "Pages are Markdown."}, wiki.stored("wiki"), "the share is undone")
}

func TestNoReleaseHasAPathOrANameOfTheMachineThatRecordedIt(t *testing.T) {
	t.Parallel()
	for _, r := range releases(t) {
		files, err := os.ReadDir(r.path(""))
		require.NoError(t, err)
		for _, file := range files {
			recorded := strings.ReplaceAll(r.read(file.Name()), `"machine": "desktop"`, "")
			assert.NotRegexp(t, `"(folder|checkout|machine)": ?"[^{]|/tmp/`, recorded, r.path(file.Name()))
		}
	}
}
