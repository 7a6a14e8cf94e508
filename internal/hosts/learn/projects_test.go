package learn_test

import (
	"errors"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/internal/base/config"
	"mcp-memory/internal/dev/memtest"
	"mcp-memory/internal/hosts/learn"
)

// said returns the sessions that count in a folder, by the word that each has.
func (p project) said(folder string) (words []string) {
	p.Owner.Folder, p.Owner.ByHand = p.Path(folder), true
	past, err := learn.OfTask(p.Context(), p.Service, p.Here(), learn.Filter{})
	require.NoError(p, err)
	hits, err := past.Search(p.Context(), "zebra", 100)
	require.NoError(p, err)
	for _, hit := range hits {
		words = append(words, strings.TrimPrefix(hit.Excerpt, "zebra "))
	}
	slices.Sort(words)
	return words
}

func (p project) ranIn(folder, branch, word string) {
	p.Write(".claude/projects/any/"+word+".jsonl", memtest.Encode(p.TB, args{
		"type": "user", "cwd": p.Path(folder), "gitBranch": branch, "message": args{"content": "zebra " + word},
		"timestamp": time.Now(),
	}))
	require.NoError(p, os.Chtimes(p.Path(".claude/projects/any/"+word+".jsonl"), time.Time{}, p.Now()))
}

func (p project) setOrigin(folder, name string) {
	p.Write(folder+"/.git/config", "[remote \"origin\"]\nurl = git@example.com:team/"+name)
}

func TestSessionsFollowAMoveAndNotTheFolder(t *testing.T) {
	p := newProject(t)
	p.setOrigin("shop", "shop")
	p.Put("k", "v")
	p.ranIn("shop/api", "main", "before")
	require.NoError(t, os.CopyFS(p.Path("moved"), os.DirFS(p.Path("shop"))))
	require.NoError(t, os.RemoveAll(p.Path("shop/.git")))
	assert.Equal(t, []string{"before"}, p.said("moved"))

	p.setOrigin("shop", "another")
	p.ranIn("shop", "main", "later")
	assert.Equal(t, []string{"before"}, p.said("moved"))
	assert.Equal(t, []string{"later"}, p.said("shop"))
}

func TestTheSessionsOfARemovedWorktreeAreTheProjects(t *testing.T) {
	p := newProject(t)
	p.setOrigin("shop", "shop")
	p.Put("k", "v")
	p.Write("shop/.git/refs/heads/feat/login", "")
	p.Write("shop/.git/worktrees/seen/commondir", "../..")
	p.Write("far/away/.git", "gitdir: "+p.Path("shop/.git/worktrees/seen"))
	p.said("far/away")
	require.NoError(t, errors.Join(os.RemoveAll(p.Path("far")), os.RemoveAll(p.Path("shop/.git/worktrees"))))

	p.ranIn("far/away/api", "main", "seen")
	p.ranIn("shop-login", "feat/login", "beside")
	p.ranIn("shop-admin", "main", "stranger")
	p.ranIn("blog", "feat/login", "unrelated")
	for _, name := range []string{"shop", "blog"} {
		start := args{"type": "session_meta", "payload": args{
			"cwd": p.Path(".codex/worktrees/1a2b/shop"),
			"git": args{"repository_url": "https://example.com/team/" + name},
		}}
		said := args{"type": "event_msg", "payload": args{"type": "user_message", "message": "zebra codex-" + name}}
		p.Write(".codex/sessions/rollout-"+name+".jsonl", memtest.Encode(t, start)+"\n"+memtest.Encode(t, said))
	}
	assert.Equal(t, []string{"beside", "codex-shop", "seen"}, p.said("shop"))
}

func TestTheSessionsOfAProjectThatIsOffAreInNoDigest(t *testing.T) {
	p := newProject(t)
	p.setOrigin("work/client", "client")
	p.Owner.Folder, p.Owner.ByHand = p.Path("work/client"), true
	require.NoError(t, p.SetMode(t.Context(), p.Here(), config.Off))
	p.ranIn("work/client/src", "main", "private")
	p.ranIn("work/scratch", "", "open")
	_, err := learn.OfTask(t.Context(), p.Service, p.Here(), learn.Filter{})
	require.ErrorContains(t, err, "memory is off")

	require.NoError(t, os.RemoveAll(p.Path("work/client")))
	assert.Equal(t, []string{"open"}, p.said("work"))
}
