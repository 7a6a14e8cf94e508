package web_test

import (
	"fmt"
	"net/http"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/internal/app"
	"mcp-memory/internal/dev/memtest"
	"mcp-memory/internal/dev/processtest"
	"mcp-memory/internal/front/web"
	"mcp-memory/internal/upkeep/review"
)

type args = memtest.Args

func serve(m memtest.Memory) (page string) {
	urls, done := make(chan string), make(chan error)
	go func() {
		open := func() (*app.App, error) { return app.Open(m.Settings(), m.Now) }
		done <- web.Serve(m.Context(), m.App, open, m.Owner, 0, func(url string) error {
			urls <- url
			return nil
		})
	}()
	m.Cleanup(func() {
		http.DefaultClient.CloseIdleConnections()
		require.NoError(m, <-done)
	})
	return <-urls
}

func TestThePageLetsInOnlyItself(t *testing.T) {
	page := serve(memtest.NewHome(t).Open())
	root := page[:strings.LastIndex(strings.TrimSuffix(page, "/"), "/")]
	write := args{"key": "k", "content": "x"}
	for name, resp := range map[string]processtest.Response{
		"no secret":      memtest.Post(t, root+"/api/remember", write, nil),
		"a wrong secret": memtest.Post(t, root+"/WRONG/api/remember", write, nil),
		"another origin": memtest.Post(t, page+"api/remember", write, http.Header{"Origin": {"http://127.0.0.1:1"}}),
		"another host":   memtest.Post(t, page+"api/remember", write, http.Header{"Host": {"site.example"}}),
	} {
		assert.Equal(t, http.StatusForbidden, resp.Status, name)
	}
	resp := memtest.Post(t, page+"api/remember", write, http.Header{"Origin": {root}})
	assert.Equal(t, http.StatusOK, resp.Status)
	assert.Contains(t, resp.Header.Get("Content-Security-Policy"), "default-src 'none'")
	assert.Contains(t, memtest.Post(t, page+"api/remember", write, nil).Body, `"kind":"taken"`,
		"an add never overwrites")
}

func TestThePagesVersionFollowsAnEditByHand(t *testing.T) {
	m := memtest.NewHome(t).Open("task=shop")
	m.Put("k", "before")
	page := serve(m)
	ask := func(call string) string { return memtest.Post(t, page+"api/"+call, args{"limit": 5}, nil).Body }
	version := ask("version")
	assert.Equal(t, version, ask("version"))
	m.Write(memtest.VaultFile("shop"), strings.Replace(m.Read(memtest.VaultFile("shop")), "before", "after", 1))
	assert.NotEqual(t, version, ask("version"))
	assert.Contains(t, ask("entries"), `"content":"after"`)
	assert.Contains(t, ask("block"), "after")
	assert.Contains(t, ask("history"), `"content":"before"`)
}

func TestEachKindOfFindingHasANameAndAReasonInEachLanguage(t *testing.T) {
	for _, file := range []string{"static/en.js", "static/zh.js"} {
		words, err := os.ReadFile(file)
		require.NoError(t, err)
		for _, kind := range review.Kinds {
			for _, list := range []string{"kinds", "reasons"} {
				assert.Regexp(t, fmt.Sprintf(`\n  %s: {(\n    .*)*\n    '?%s'?: `, list, kind), string(words), file)
			}
		}
	}
}
