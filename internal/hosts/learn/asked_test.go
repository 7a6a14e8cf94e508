package learn_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/internal/dev/memtest"
	"mcp-memory/internal/hosts/learn"
	"mcp-memory/internal/match/avoid"
	"mcp-memory/vault"
)

// askedAfterWork writes a session in which the agent finishes a job, and then answers a prompt.
func (p project) askedAfterWork(day int, prompt string, answer ...string) {
	name := fmt.Sprint("s", day)
	job := []string{"add a feature", fmt.Sprintf("edit src/api/%s.go", name), "agent: Done.", prompt}
	p.session(name, name, "shop", day, append(job, answer...)...)
}

func (p project) asked() []learn.Request { return p.digest(1, learn.DefaultMaxChars).Asked }

func TestOneRequestInAnyWordsMakesOneGroup(t *testing.T) {
	for then, prompts := range map[string][]string{
		"make lint": {
			"run the linter", "你又忘了跑检查", "CI is red again", "lint failed: a.go:3: unused variable x", "and the usual?",
		},
		"CHANGELOG.md": {
			"update the changelog", "变更记录还没写", "users should hear of this", "you forgot the release notes", "还差一步",
		},
	} {
		t.Run(then, func(t *testing.T) {
			p := newProject(t)
			answer := map[bool]string{true: "edit " + then, false: "$ " + then + " => ok"}[strings.Contains(then, ".")]
			for i, prompt := range prompts {
				p.askedAfterWork(i+1, prompt, answer)
			}
			asked := p.asked()
			require.Len(t, asked, 1)
			assert.Equal(t, "5 [src/api/] "+then, fmt.Sprint(asked[0].Sessions, asked[0].After, " ", asked[0].Then))
			assert.Len(t, asked[0].Examples, 2)
			assert.Subset(t, prompts, asked[0].Examples)
		})
	}
}

func TestCommandsAreGroupedByWhatTheyDo(t *testing.T) {
	for then, lines := range map[string][]string{
		"pnpm test":      {"pnpm --filter web test", "pnpm run test", "pnpm test -- cart"},
		"npm run lint":   {"npm run lint", "dir && npm.cmd run lint", "npm --prefix web run lint"},
		"mvn test":       {"mvn test", "java -version && ./mvnw -q test", "mvn test -Dtest=Cart"},
		"./gradlew test": {"./gradlew test", "./gradlew test --info", "gradle test"},
		"cargo fmt":      {"cargo +nightly fmt", "cargo fmt --all", "cargo fmt"},
		"":               {"mvn clean test", "mvn clean package", "mvn clean deploy"},
	} {
		t.Run(lines[0], func(t *testing.T) {
			p := newProject(t)
			for i, line := range lines {
				p.askedAfterWork(i+1, "otra vez lo olvidaste", "$ "+line+" => ok")
			}
			var found []string
			for _, request := range p.asked() {
				found = append(found, request.Then)
			}
			assert.Equal(t, then, strings.Join(found, ""))
		})
	}
}

func TestUnrelatedRequestsMakeNoGroup(t *testing.T) {
	p := newProject(t)
	for i, part := range strings.Fields(`cart login search tax mail price stock order refund coupon
		购物车 登录 搜索 税率 邮件 价格 库存 订单 退款 优惠券`) {
		// The agent takes these steps by itself, after its new edits.
		p.askedAfterWork(i+1, "now rework "+part, "edit src/"+part+".go", "edit CHANGELOG.md", "$ make lint => ok",
			"$ git commit -am x => ok")
	}
	assert.Empty(t, p.asked())
}

func TestARequestThatAPatternAnswersIsLeftOut(t *testing.T) {
	p := newProject(t)
	p.askedAfterWork(1, "run lint", "$ make lint => ok")
	p.askedAfterWork(2, "lint it", "$ make lint => ok")
	require.Len(t, p.asked(), 1)
	_, err := p.Remember(t.Context(), p.Here(),
		vault.Fact{Key: "lint", Content: "Lint.", Avoid: []string{"edit src/** without run make lint"}})
	require.NoError(t, err)
	assert.Empty(t, p.asked())
}

func TestTheNextDigestStartsWhereOneWasDoneAndCountsAllSessions(t *testing.T) {
	p := newProject(t)
	p.Clock.Advance(time.Until(time.Date(2026, 10, 5, 0, 0, 0, 0, time.Local)))
	p.askedAfterWork(1, "run lint", "$ make lint => ok", "Never use tabs.")
	p.askedAfterWork(2, "lint it", "$ make lint => ok")
	require.NoError(t, p.NoteLearned(p.Here()))
	d := p.digest(1, learn.DefaultMaxChars)
	assert.Zero(t, len(d.Asked)+len(d.Said))
	assert.Contains(t, d.Text(), "2026-10-05")

	p.askedAfterWork(9, "lint, please", "$ make lint => ok")
	require.Len(t, p.asked(), 1)
	assert.Equal(t, 3, p.asked()[0].Sessions)

	since := learn.Filter{Since: time.Date(2026, 9, 1, 0, 0, 0, 0, time.Local)}
	d, err := learn.DigestOf(t.Context(), p.Service, p.Here(), since, 1, learn.DefaultMaxChars)
	require.NoError(t, err)
	assert.Contains(t, d.Text(), "Never use tabs.")
}

func TestAReplayCountsWhatWouldHaveSpokenAndWhatTheUserAskedFor(t *testing.T) {
	p := newProject(t)
	p.askedAfterWork(1, "run lint", "$ make lint => ok")
	p.askedAfterWork(2, "go on", "edit src/b.go", "$ make lint => ok", "$ TOKEN="+memtest.Token+" git push -f => ok")
	p.session("done", "done", "shop", 3, "fix it", "edit src/a.go", "$ make lint => ok", "$ git commit -am x => ok")
	p.session("commit", "commit", "shop", 4, "fix it", "edit src/a.go", "$ git commit -am x => ok")
	p.session("other", "other", "blog", 5, "fix it", "edit src/a.go")
	past, err := learn.OfTask(t.Context(), p.Service, p.Here(), learn.Filter{})
	require.NoError(t, err)
	results, err := past.Replay(t.Context(),
		avoid.ParseAll([]string{"edit src/** without run make lint", "run git push --force", "edit gen/**"}))
	require.NoError(t, err)
	var counts []string
	for _, r := range results {
		counts = append(counts, fmt.Sprint(r.Times, r.Sessions, r.Asked))
	}
	assert.Equal(t, []string{"3 3 1", "1 1 0", "0 0 0"}, counts)
	assert.Equal(t, "2026-10-04: after src/a.go, at git commit -am x", results[0].Examples[2])
	assert.NotContains(t, results[1].Examples[0], memtest.Token)
}
