package e2e

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/internal/dev/memtest"
	"mcp-memory/internal/dev/sample"
	"mcp-memory/vault"
)

// stored returns a task's content by key, as a new process sees it.
func (m machine) stored(task string) map[string]string {
	var list struct{ Entries []vault.Entry }
	memtest.Decode(m.TB, m.run("list", "--json", "--task", task), &list)
	contents := map[string]string{}
	for _, e := range list.Entries {
		contents[e.Key] = e.Content
	}
	return contents
}

func TestPipelinedCallsTakeEffectInOrderAlsoAfterTheInputEnds(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	c := m.serve()
	for i := range 50 {
		require.NoError(t,
			c.Send("tools/call", args{"name": "memory_bind_task", "arguments": args{"taskId": fmt.Sprint("t", i%2)}}))
		require.NoError(t, c.Send("tools/call", args{
			"name": "memory_remember", "arguments": args{"key": fmt.Sprint("k", i), "content": "x"},
		}))
		require.NoError(t, c.Send("prompts/get", args{"name": "task_memory"}))
	}
	require.NoError(t, c.In.Close())
	for i := range 150 {
		reply, err := c.Receive()
		require.NoError(t, err)
		require.Contains(t, string(reply.Result), fmt.Sprint("t", i/3%2))
		if i%3 > 0 {
			require.Contains(t, string(reply.Result), fmt.Sprint("k", i/3))
		}
	}
	require.NoError(t, c.Cmd.Wait())
	assert.Len(t, m.stored("t0"), 25)
	assert.Len(t, m.stored("t1"), 25)
}

func TestFourServersWritingAtOnceLoseNothing(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	var servers sync.WaitGroup
	for server := range 4 {
		c := m.serve("--task", "shop")
		servers.Go(func() {
			for i := range 100 {
				r, err := c.Call("memory_remember", args{"key": fmt.Sprint(server, "-", i), "content": "x"})
				assert.True(t, err == nil && !r.IsError, "%v %s", err, r.Text())
			}
		})
	}
	servers.Wait()
	assert.Len(t, m.stored("shop"), 400)
}

func TestAKilledServerHasLostNoAcknowledgedWrite(t *testing.T) {
	t.Parallel()
	killRepeatedly(t, 20)
}

// killRepeatedly has two servers at a time write until they are killed, at random moments.
func killRepeatedly(t *testing.T, kills int) {
	m, random := newMachine(t), rand.New(rand.NewPCG(3, 3))
	for round := range kills / 2 {
		task := fmt.Sprint("t", round/10)
		var acknowledged [2][]string
		var servers sync.WaitGroup
		for i, c := range []client{
			m.serve("--task", task, "--max-entries", "99999"), m.serve("--task", task, "--max-entries", "99999"),
		} {
			life := time.Duration(random.IntN(15000)) * time.Microsecond
			servers.Go(func() {
				defer c.Close()
				for n := 0; ; n++ {
					key := fmt.Sprint(round, "-", i, "-", n)
					r, err := c.Call("memory_remember", args{"key": key, "content": key})
					if err != nil || !assert.False(t, r.IsError, r.Text()) {
						return
					}
					acknowledged[i] = append(acknowledged[i], key)
					if n == 0 {
						time.AfterFunc(life, func() { _ = c.Cmd.Process.Kill() })
					}
				}
			})
		}
		servers.Wait()
		stored, err := vault.Open(m.Path(".dsh/storages/task-memory")).Load(t.Context(), task)
		require.NoError(t, err)
		for _, keys := range acknowledged {
			require.NotEmpty(t, keys, "the last kill has left no lock behind")
			for _, key := range keys {
				entry, _ := stored.Get(key)
				require.Equal(t, key, entry.Content)
			}
		}
	}
}

func TestAnEditByHandAndAnAgentsWriteBothSurvive(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	c := m.serve("--task", "shop")
	c.Must("memory", args{"content": "one"})
	c.Remember("a", "agent")
	m.Write(memtest.MemoryFile, m.Read(memtest.MemoryFile)+"§\nby hand\n")
	m.Write(memtest.VaultFile("shop"),
		strings.Replace(m.Read(memtest.VaultFile("shop")), "[\n", `[{"key": "b", "content": "by hand"},`, 1))

	c.Must("memory", args{"old_text": "one", "content": "two"})
	c.Remember("a", "again")
	assert.Equal(t, "two\n§\nby hand\n", m.Read(memtest.MemoryFile))
	assert.Equal(t, map[string]string{"a": "again", "b": "by hand"}, m.stored("shop"))
}

func TestSeveralServersActLikeOneSimpleMemory(t *testing.T) {
	t.Parallel()
	m, random := newMachine(t), rand.New(rand.NewPCG(4, 4))
	const limit = 5
	servers := []client{m.serve("--max-entries=5"), m.serve("--max-entries=5"), m.serve("--max-entries=5")}
	// The reference keeps each task's facts from the oldest to the newest.
	type fact struct{ key, content string }
	reference := map[string][]fact{}

	for step := range 600 {
		c, task, key := servers[random.IntN(3)], fmt.Sprint("t", random.IntN(2)), fmt.Sprint("k", random.IntN(8))
		var others []fact
		var content string
		for _, f := range reference[task] {
			if f.key == key {
				content = f.content
			} else {
				others = append(others, f)
			}
		}
		switch choice := random.IntN(40); {
		case choice < 16:
			others = append(others, fact{key, sample.OwnWord(step)})
			reference[task] = others[max(len(others)-limit, 0):]
			r := c.Must("memory_remember", args{"taskId": task, "key": key, "content": sample.OwnWord(step)})
			require.EqualValues(t, len(others)-len(reference[task]), r["evicted"])
		case choice < 21:
			require.Equal(t, content != "", c.Must("memory_forget", args{"taskId": task, "key": key})["deleted"])
			reference[task] = others
		case choice < 22:
			require.EqualValues(t, len(reference[task]),
				c.Must("memory_clear_task", args{"taskId": task, "confirm": true})["cleared"])
			delete(reference, task)
		case content == "":
			require.Equal(t, false, c.Must("memory_recall", args{"taskId": task, "key": key})["found"])
		default:
			best := c.Must("memory_search", args{"taskId": task, "query": content})["hits"].([]any)[0].(args)
			require.Equal(t, fact{key, content}, fact{best["key"].(string), best["content"].(string)})
		}
	}
}

func TestOldTemporaryFilesAreSweptAtStart(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	const old, recent = ".dsh/memories/MEMORY.md.12.tmp", ".dsh/memories/MEMORY.md.13.tmp"
	m.Write(old, "")
	m.Write(recent, "")
	require.NoError(t, os.Chtimes(m.Path(old), time.Time{}, time.Now().Add(-2*time.Hour)))
	require.NoError(t, m.serve().Close())
	assert.Equal(t, map[string]string{recent: ""}, m.Files())
}
