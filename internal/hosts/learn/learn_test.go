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
)

type args = memtest.Args

// A project has past sessions of Claude Code.
type project struct{ memtest.Memory }

func newProject(t *testing.T) project {
	p := project{memtest.NewHome(t).Open()}
	p.Write("shop/.git/HEAD", "ref: refs/heads/main\n")
	return p
}

// session writes one that starts on a day of October. A turn is a prompt, "edit FILE", "agent: WORDS", or
// "$ COMMAND => OUTPUT", where an output that starts with "Exit code" is a failure's. Sessions that have the same
// origin share their turns' IDs, and one whose name starts with "bot" is headless.
func (p project) session(name, origin, folder string, day int, turns ...string) {
	var lines []string
	entrypoint := map[bool]string{true: "sdk-cli", false: "cli"}[strings.HasPrefix(name, "bot")]
	add := func(kind string, content any) {
		lines = append(lines, memtest.Encode(p.TB, args{
			"type": kind, "uuid": fmt.Sprint(origin, len(lines)), "cwd": p.Path(folder),
			"message": args{"content": content}, "entrypoint": entrypoint,
			"timestamp": time.Date(2026, 10, day, 12, 0, 0, 0, time.Local),
		}))
	}
	for i, turn := range turns {
		command, output, isCommand := strings.Cut(strings.TrimPrefix(turn, "$ "), " => ")
		id := fmt.Sprint(origin, i)
		call := args{"id": id, "name": "Bash", "input": args{"command": command}}
		switch verb, rest, _ := strings.Cut(turn, " "); {
		case verb == "edit":
			call["name"], call["input"] = "Write", args{"file_path": p.Path(folder + "/" + rest)}
		case verb == "agent:":
			add("assistant", []args{{"type": "text", "text": rest}})
			continue
		case !isCommand:
			add("user", turn)
			continue
		}
		add("assistant", []args{call})
		add("user", []args{{"tool_use_id": id, "content": output, "is_error": strings.HasPrefix(output, "Exit code")}})
	}
	p.Write(".claude/projects/any/"+name+".jsonl", strings.Join(lines, "\n"))
}

func (p project) digest(page, maxChars int) learn.Digest {
	d, err := learn.DigestOf(p.Context(), p.Service, p.Here(), learn.Filter{}, page, maxChars)
	require.NoError(p, err)
	return d
}

const (
	noTarget = "make: *** No rule to make target 'lint'."
	linting  = "$ make lint => Exit code 2\n" + noTarget
)

func TestAnErrorCountsOnceForEachSessionThatReallyHadIt(t *testing.T) {
	p := newProject(t)
	p.session("a", "a", "shop", 1, linting, linting, "$ ls => Makefile", "$ make lint-go => ok")
	p.session("fork", "a", "shop", 2, linting)
	p.session("b", "b", "shop/gone/since", 3, "$ make lint | tail => "+noTarget,
		"$ go vet => Exit code 1\nno Go files in x")
	p.session("c", "c", "blog", 4, linting)
	p.session("d", "d", "shop", 5, "$ mcp-memory learn | tail => "+noTarget, "$ cat notes | tail => "+noTarget)
	d := p.digest(1, learn.DefaultMaxChars)
	assert.Equal(t, map[string]int{"claude-code": 4}, d.Sessions)
	assert.EqualExportedValues(t, []learn.Failure{
		{Error: noTarget, Sessions: 2, Command: "make lint", Then: "make lint-go", Day: "2026-10-03"},
	}, d.Failures)

	p.Put("lint", `On "No rule to make target 'lint'", run make lint-go.`)
	assert.Empty(t, p.digest(1, learn.DefaultMaxChars).Failures, "memory answers it")
}

func TestABypassOrARerunIsNoCure(t *testing.T) {
	p := newProject(t)
	for day, name := range []string{"a", "b"} {
		p.session(name, name, "shop", day+1,
			"$ git commit -m x => Exit code 1\nerror: the pre-commit hook has refused",
			"$ git commit --no-verify -m x => ok", linting, "$ make lint | head => some lines")
	}
	failures := p.digest(1, learn.DefaultMaxChars).Failures
	require.Len(t, failures, 2)
	assert.Empty(t, failures[0].Then+failures[1].Then)
}

func TestNoPartOfACredentialIsShown(t *testing.T) {
	p := newProject(t)
	key := "-----BEGIN RSA PRIVATE KEY-----\n" + strings.Repeat("MIIEowIBAAKCAQEAhunter2x\n", 20) +
		"-----END RSA PRIVATE KEY-----"
	turns := []string{"agent: Here it is:\n" + key, "No, never print a key"}
	for i, line := range []string{
		"PGPASSWORD=hunter2 psql", "mysql -u root -phunter2", "curl -u bob:hunter2 localhost",
		"sshpass -p hunter2 ssh db", "mvn -Ddb.password=hunter2", "psql postgres://app:hunter2@db/app",
		"echo the password is hunter2", "echo 密码：hunter2",
	} {
		turns = append(turns, "$ "+line+" => ok", "No, never do "+strings.Repeat("so ", i+1))
	}
	p.session("a", "a", "shop", 1, turns...)
	d := p.digest(1, learn.DefaultMaxChars)
	assert.Len(t, d.Said, 9)
	assert.NotContains(t, d.Text(), "hunter2")
}

func TestAProgramsPromptsAndAnEditorsSelectionAreNotTheUsersWords(t *testing.T) {
	p := newProject(t)
	for i := range 6 {
		name := fmt.Sprint("bot", i)
		p.session(name, name, "shop", 1, "Never modify files. Review the change "+strings.Repeat("x", i))
	}
	p.session("a", "a", "shop", 2,
		"# Context from my IDE setup:\n\n## Active selection:\nNever use var.\n\n## My request:\nAlways use const.")
	d := p.digest(1, learn.DefaultMaxChars)
	require.Len(t, d.Said, 1)
	assert.Equal(t, "Always use const.", d.Said[0].Text)
	assert.Equal(t, 6, d.Automated)
}

func TestOnlyWhatTheUserTypedAndMayLastIsShown(t *testing.T) {
	p := newProject(t)
	p.session("a", "a", "shop", 1, "add a cart", "yes",
		"<system-reminder>Never use tabs.</system-reminder>commit and push",
		"From the long-term memory of task shop:\n- Always use pnpm.", "以后都用 "+memtest.Token+" 部署")
	p.session("b", "b", "shop", 2, "Yes!", "Commit and push.", "$ npm i => ok", "no, mail ana@example.com instead")
	var said []string
	for _, s := range p.digest(1, learn.DefaultMaxChars).Said {
		said = append(said, fmt.Sprint(s.Count, " ", s.Text, " / ", s.After))
	}
	require.Len(t, said, 3)
	assert.Regexp(t, `^1 以后都用 \[.*\] 部署`, said[0])
	assert.Equal(t, []string{"2 Commit and push. / ", "1 no, mail [address] instead / $ npm i"}, said[1:])
}

func TestPagesKeepTheirLimitAndLeaveNothingOut(t *testing.T) {
	const limit, count = 4000, 20
	p := newProject(t)
	var prompts []string
	for i := range count {
		prompts = append(prompts, "Never use "+strings.Repeat("汉", 1+i*28))
	}
	p.session("a", "a", "shop", 1, prompts...)
	p.Write(".claude/projects/any/broken.jsonl", "not JSON")
	first, seen := p.digest(1, limit), 0
	assert.Regexp(t, "(?s)--page 2.*broken.jsonl", first.Text())
	for page := range first.Pages {
		d := p.digest(page+1, limit)
		assert.LessOrEqual(t, len(d.Text()), limit, "hosts count bytes")
		seen += len(d.Said)
	}
	assert.Equal(t, count, seen)
	_, err := learn.DigestOf(t.Context(), p.Service, p.Here(), learn.Filter{}, first.Pages+1, limit)
	assert.ErrorContains(t, err, "no page")
}

func TestASearchFindsWordsAndCommandsFromSomeDayOn(t *testing.T) {
	p := newProject(t)
	p.session("a", "a", "shop", 1, "We dropped Redis, 因为内存太贵.", "$ redis-cli ping => PONG", "unrelated")
	p.session("b", "b", "shop", 9, "redis has the key "+memtest.Token)
	search := func(query string, since time.Time) []learn.Hit {
		past, err := learn.OfTask(t.Context(), p.Service, p.Here(), learn.Filter{Since: since})
		require.NoError(t, err)
		hits, err := past.Search(t.Context(), query, 10)
		require.NoError(t, err)
		return hits
	}
	hits := search("why did we drop redis", time.Time{})
	require.Len(t, hits, 3)
	assert.Equal(t, "We dropped Redis, 因为内存太贵. 2026-10-01 a", hits[0].Text+" "+hits[0].Day+" "+hits[0].Session)
	assert.NotContains(t, fmt.Sprint(hits), memtest.Token)
	assert.Len(t, search("内存", time.Time{}), 1)
	assert.Len(t, search("redis", time.Date(2026, 10, 5, 0, 0, 0, 0, time.UTC)), 1)

	remote := p.Here()
	remote.Caller.Remote = true
	_, err := learn.OfTask(t.Context(), p.Service, remote, learn.Filter{})
	assert.ErrorContains(t, err, "HTTP")
}
