package e2e

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"mcp-memory/internal/agent"
	"mcp-memory/internal/agent/toolcall"
	"mcp-memory/internal/app"
	"mcp-memory/internal/base/config"
	"mcp-memory/internal/dev/memtest"
	"mcp-memory/internal/project/scope"
	"mcp-memory/internal/service/token"
	"mcp-memory/vault"
)

func TestNoEntryCrossesATaskUnlessTheUserHasLetIt(t *testing.T) {
	t.Parallel()
	for seed := range uint64(6) {
		checkIsolation(t, seed, "")
	}
}

// A world is the real service beside a plain model of who may do what. Each text names the vault that it is for.
type world struct {
	memtest.Home
	*rand.Rand
	memory *app.App
	tasks  []string
	reads  map[string][]string
	modes  map[string]config.Mode
}

func pick[T any](w world, items ...T) T { return items[w.IntN(len(items))] }

// checkIsolation takes random steps on a store, which is files if it is "". Each seed has tasks of its own.
func checkIsolation(t *testing.T, seed uint64, store string) {
	w := world{Home: memtest.NewHome(t), Rand: rand.New(rand.NewPCG(seed, 1))}
	w.reads, w.modes = map[string][]string{}, map[string]config.Mode{}
	settings := &config.Settings{Home: w.Path(".dsh"), Store: store, User: "owner"}
	require.NoError(t, settings.Resolve("home", "store", "user"))
	var err error
	w.memory, err = app.Open(settings, time.Now)
	require.NoError(t, err)
	defer w.memory.Close()
	for i := range 4 {
		task := fmt.Sprintf("t%d.%d", seed, i)
		w.Write(task+"/.git/HEAD", "ref: refs/heads/main\n")
		_, _, err := w.memory.Link(t.Context(), scope.Caller{}, w.Path(task), false, task)
		require.NoError(t, err)
		w.tasks = append(w.tasks, task)
	}
	for step := range 120 {
		switch c, home := w.caller(step); w.IntN(6) {
		case 0:
			w.configure()
		case 1, 2, 3:
			w.write(c, home)
		default:
			w.read(c, home)
		}
	}
	w.checkVaults()
}

func (w world) configure() {
	task, other, owner := pick(w, w.tasks...), pick(w, w.tasks...), scope.Caller{ByHand: true}
	owner.Folder = w.Path(task)
	if task == other {
		a, err := w.memory.Resolve(w.Context(), owner)
		require.NoError(w, err)
		w.modes[task] = pick(w, config.On, config.On, config.ReadOnly, config.Off)
		require.NoError(w, w.memory.SetMode(w.Context(), a, w.modes[task]))
		return
	}
	reads := !slices.Contains(w.reads[task], other)
	_, _, err := w.memory.SetReads(w.Context(), owner, other, reads)
	require.NoError(w, err)
	w.reads[task] = slices.DeleteFunc(append(w.reads[task], other),
		func(id string) bool { return id == other && !reads })
}

// caller returns a model in some task's project, or a token's holder with no project.
func (w world) caller(step int) (c scope.Caller, home string) {
	c.Session.ID, c.Task = fmt.Sprint(w.tasks[0], step), pick(w, append(w.tasks, vault.Everywhere)...)
	if w.IntN(2) == 0 {
		home = pick(w, w.tasks...)
		c.Folder, c.Task = w.Path(home), pick(w, home, home, c.Task)
		return c, home
	}
	c.Remote, c.Grant = true, &token.Grant{
		User: pick(w, "ana", "bo"), ReadOnly: w.IntN(4) == 0, Notes: w.IntN(2) == 0,
		Tasks: pick(w, nil, w.tasks[:1], w.tasks[1:3]),
	}
	return c, ""
}

// vaultOf names the vault that a caller reaches under a task's ID, or is "" if it may not.
func (w world) vaultOf(c scope.Caller, task string) string {
	limited := c.Grant != nil && c.Grant.Tasks != nil
	switch {
	case task == vault.Everywhere && c.Grant == nil:
		return "*owner"
	case task == vault.Everywhere && (!limited || c.Grant.Notes):
		return "*" + c.Grant.User
	case limited && !slices.Contains(c.Grant.Tasks, task) || w.modes[task] == config.Off:
		return ""
	}
	return task
}

func (w world) write(c scope.Caller, home string) {
	target := w.vaultOf(c, c.Task)
	allowed := target != "" && (c.Grant == nil || !c.Grant.ReadOnly)
	for _, task := range []string{home, c.Task} {
		allowed = allowed && (w.modes[task] == "" || w.modes[task] == config.On)
	}
	p, err := w.memory.Locate(w.Context(), c)
	if err == nil {
		_, err = w.memory.Remember(w.Context(), p, vault.Fact{
			Key: fmt.Sprint("k", w.IntN(12)), Content: fmt.Sprintf("zebra <%s> %d", target, w.Int32()),
			Replaces: []string{fmt.Sprint("k", w.IntN(12))}, Paths: []string{"*.go"},
			Avoid: []string{"run zap", "edit *.go"},
		})
	}
	require.Equal(w, allowed, err == nil, "%+v: %v", c, err)
}

func vaultsIn(text string) (names []string) {
	for _, match := range regexp.MustCompile(`zebra <(.*?)>`).FindAllStringSubmatch(text, -1) {
		names = append(names, match[1])
	}
	return names
}

func (w world) read(c scope.Caller, home string) {
	var allowed []string
	if w.vaultOf(c, c.Task) != "" && w.modes[home] != config.Off {
		for _, task := range append([]string{c.Task, vault.Everywhere}, w.reads[c.Task]...) {
			allowed = append(allowed, w.vaultOf(c, task))
		}
	}
	// A refusal gives no text, which is all that matters here.
	file := w.Path(pick(w, w.tasks...) + "/a.go")
	var replies []string
	for _, moment := range []agent.Moment{agent.BeforeTool, agent.AfterTool, agent.Start} {
		call := toolcall.Call{Line: "zap", Files: []string{file}, Edits: true}
		reply, _ := w.memory.Agent.Handle(w.Context(), agent.Event{Moment: moment, Caller: c, Call: call})
		replies = append(replies, reply.Text)
	}
	shown := strings.Join(replies, "\n")
	if p, err := w.memory.Locate(w.Context(), c); err == nil {
		found, err := w.memory.Search(w.Context(), p, "zebra", 100)
		require.NoError(w, err)
		require.GreaterOrEqual(w, len(found.Hits), p.Own.Len())
		shown += fmt.Sprint(found.Hits)
	}
	require.Subset(w, allowed, vaultsIn(shown), "%+v", c)
}

// checkVaults finds each text in the vault that it names.
func (w world) checkVaults() {
	export, err := w.memory.ExportAll(w.Context())
	require.NoError(w, err)
	vaults := map[string]*vault.Vault{}
	for _, v := range export.Tasks {
		vaults[v.ID()] = v
	}
	for _, theirs := range export.UserTasks {
		vaults["*"+theirs.User] = theirs.Task
	}
	require.Greater(w, len(vaults), 2)
	for name, v := range vaults {
		for e := range v.All() {
			require.True(w, strings.HasPrefix(e.Content, "zebra <"+name+">"), "%s has %s", name, e.Content)
		}
	}
}
