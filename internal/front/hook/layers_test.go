package hook_test

import (
	"fmt"
	"regexp"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/internal/base/config"
	"mcp-memory/internal/dev/memtest"
	"mcp-memory/internal/project/scope"
	"mcp-memory/vault"
)

// A monorepo has three packages. Beside it stand the repositories backend, which the package web reads, and blog.
type monorepo struct {
	memtest.Memory
	sessions int
}

func (r *monorepo) in(folder string) scope.Caller {
	c := scope.Caller{ByHand: true}
	c.Folder = r.Path(folder)
	return c
}

// newMonorepo gives each task a fact under a key of its own, one under the same key as the others, a pattern and a
// hand-off. Each text has its task's name in capitals.
func newMonorepo(t *testing.T) *monorepo {
	r := &monorepo{Memory: memtest.NewHome(t).Open("inject-limit=0", "inject-key-chars=0")}
	for _, repository := range []string{"shop", "backend", "blog"} {
		r.Write(repository+"/.git/HEAD", "ref: refs/heads/main\n")
	}
	for _, task := range [][3]string{
		{"shop", "shop", "ROOT"}, {"backend", "backend", "BACKEND"}, {"blog", "blog", "BLOG"},
		{"shop/web", "web", "WEB"}, {"shop/api", "api", "API"}, {"shop/cli", "cli", "CLI"}, {"blog", "*", "ALL"},
	} {
		folder, id, word := task[0], task[1], task[2]
		r.Write(folder+"/main.go", "")
		if id != vault.Everywhere {
			_, _, err := r.Link(t.Context(), r.Owner, r.Path(folder), folder != id, id)
			require.NoError(t, err)
			_, err = r.ReadProject(t.Context(), r.Owner, r.Path(folder), id)
			require.NoError(t, err)
		}
		for _, fact := range []vault.Fact{
			{Key: "own-" + id, Content: word + " fact", Paths: []string{"**/main.go"}, Avoid: []string{"edit *.go"}},
			{Key: "test-command", Content: word + " tests", Avoid: []string{"run make " + word}},
			{Key: "handoff/main", Content: "unfinished " + word},
		} {
			_, err := r.Remember(t.Context(), r.At(r.in(folder).In(id)), fact)
			require.NoError(t, err)
		}
	}
	_, _, err := r.SetReads(t.Context(), r.in("shop/web"), "backend", true)
	require.NoError(t, err)
	return r
}

// reply returns that to an event in a new session that has started in a folder.
func (r *monorepo) reply(folder, event string, fields args) string {
	r.sessions++
	return replyOf(r.Memory, "claude-code", event, fields,
		args{"cwd": r.Path(folder), "session_id": fmt.Sprint(r.sessions)})
}

func tasksIn(reply string) []string {
	words := regexp.MustCompile(`\b(?:ROOT|BACKEND|BLOG|WEB|API|CLI|ALL)\b`).FindAllString(reply, -1)
	slices.Sort(words)
	return slices.Compact(words)
}

func TestASessionSeesItsOwnFactsAndThoseThatItReads(t *testing.T) {
	r := newMonorepo(t)
	r.Memory = r.Open("inject-limit=8", "inject-key-chars=3000")
	for folder, want := range map[string][]string{
		"shop": {"ALL", "ROOT"}, "shop/api": {"ALL", "API", "ROOT"}, "shop/web": {"ALL", "BACKEND", "ROOT", "WEB"},
		"backend": {"ALL", "BACKEND"},
	} {
		assert.Equal(t, want, tasksIn(r.reply(folder, "SessionStart", nil)), folder)
	}
	block := r.reply("shop/web", "SessionStart", nil)
	assert.Regexp(t, `reads: shop, backend, \*.*WEB tests.*own-backend \([\d-]+, from backend\)`, block)
	assert.NotRegexp(t, "ROOT tests|unfinished (ROOT|BACKEND|ALL)", block)

	web := r.Serve().Session(args{"cwd": r.Path("shop/web")})
	assert.Equal(t, "backend", web.Must("memory_recall", args{"key": "own-backend"})["entry"].(args)["from"])
	assert.Contains(t, web.Must("memory_forget", args{"key": "own-backend"})["notice"], "only reads")
	assert.Contains(t, web.Remember("own-backend", "mine")["notice"], "hides")
	assert.Equal(t, "BACKEND fact", web.Must("memory_recall",
		args{"key": "own-backend", "taskId": "backend"})["entry"].(args)["content"])
}

func TestAFilesOffersAndHoldsComeFromTheTaskThatItBelongsTo(t *testing.T) {
	r := newMonorepo(t)
	for _, c := range []struct {
		session, file string
		want          []string
	}{
		{"shop", "shop/api/main.go", []string{"ALL", "API", "ROOT"}},
		{"shop", "backend/main.go", nil},
		{"shop/web", "shop/web/main.go", []string{"ALL", "ROOT", "WEB"}},
		{"shop/web", "backend/main.go", []string{"BACKEND"}},
		{"shop/web", "blog/main.go", nil},
		{"backend", "shop/web/main.go", nil},
	} {
		call := edit(r.Path(c.file))
		assert.Equal(t, c.want, tasksIn(r.reply(c.session, "PostToolUse", call)), "offers: %v", c)
		assert.Equal(t, c.want, tasksIn(r.reply(c.session, "PreToolUse", call)), "holds: %v", c)
	}
	assert.Empty(t, r.reply("shop/web", "PreToolUse", command("make ROOT")), "its own key hides that entry")
}

func TestAModeBindsModelsAndNotTheUser(t *testing.T) {
	r := newMonorepo(t)
	set := func(mode config.Mode) {
		require.NoError(t, r.SetMode(t.Context(), r.At(r.in("shop")), mode))
	}
	web, blog := r.Serve().Session(args{"cwd": r.Path("shop/web")}), r.Serve().Session(args{"cwd": r.Path("blog")})

	set(config.ReadOnly)
	assert.Contains(t, r.reply("shop/web", "SessionStart", nil), "do not try to save")
	assert.Contains(t, web.Refusal("memory_remember", args{"key": "k", "content": "x", "taskId": "*"}), "read-only")
	assert.Contains(t, web.Refusal("memory", args{"content": "x"}), "read-only")
	assert.Contains(t, blog.Refusal("memory_forget", args{"key": "own-shop", "taskId": "shop"}), "read-only")
	assert.NotEmpty(t, web.Found("fact"))

	set(config.Off)
	assert.Empty(t, r.reply("shop/web", "SessionStart", nil)+r.reply("shop", "PreToolUse", edit("main.go")))
	assert.Empty(t, web.Prompt("memory_context", args{}))
	for _, tool := range []string{"memory_search", "memory_list_tasks", "memory_context"} {
		assert.Contains(t, web.Refusal(tool, args{}), "turned memory off")
	}
	assert.NotEmpty(t, blog.Found("fact"))
	_, err := r.Remember(t.Context(), r.At(r.in("shop")), vault.Fact{Key: "k", Content: "by hand"})
	require.NoError(t, err)

	r.Memory = r.Open("mode=on")
	assert.NotEmpty(t, r.reply("shop", "SessionStart", nil), "the setting is for one run")
}
