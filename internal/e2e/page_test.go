package e2e

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestThePageLetsInOnlyItself(t *testing.T) {
	page, _, _ := newMachine(t).listen("mcp-memory", "ui")
	root := page[:strings.LastIndex(strings.TrimSuffix(page, "/"), "/")]
	write := args{"key": "k", "content": "x"}
	for name, resp := range map[string]response{
		"no secret":      post(t, root+"/api/remember", write, nil),
		"a wrong secret": post(t, root+"/WRONG/api/remember", write, nil),
		"another origin": post(t, page+"api/remember", write, http.Header{"Origin": {"http://127.0.0.1:1"}}),
		"another host":   post(t, page+"api/remember", write, http.Header{"Host": {"site.example"}}),
	} {
		assert.Equal(t, http.StatusForbidden, resp.status, name)
	}
	resp := post(t, page+"api/remember", write, http.Header{"Origin": {root}})
	assert.Equal(t, http.StatusOK, resp.status)
	assert.Contains(t, resp.header.Get("Content-Security-Policy"), "default-src 'none'")
	assert.Equal(t, http.StatusConflict, post(t, page+"api/remember", write, nil).status, "an add never overwrites")
}
