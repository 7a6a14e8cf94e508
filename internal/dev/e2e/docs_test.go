package e2e

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/internal/dev/memtest"
)

var project = os.DirFS("../../..")

func docPage(t *testing.T, name string) string {
	data, err := fs.ReadFile(project, name)
	require.NoError(t, err)
	return string(data)
}

func docPages(t *testing.T) []string {
	top, _ := fs.Glob(project, "*.md")
	manual, _ := fs.Glob(project, "docs/*.md")
	require.NotEmpty(t, manual)
	return append(top, manual...)
}

// captures returns the first group of each match, sorted and each once.
func captures(pattern, text string) (all []string) {
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		all = append(all, match[1])
	}
	slices.Sort(all)
	return slices.Compact(all)
}

func TestTheToolsPageHasEveryToolArgumentPromptAndResource(t *testing.T) {
	t.Parallel()
	var listed struct {
		Tools []struct {
			Name        string
			InputSchema struct {
				Properties args
				Required   []string
			}
		}
		Prompts   []struct{ Name string }
		Resources []struct{ URI string }
	}
	c, doc := newMachine(t).serve(), docPage(t, "docs/tools.md")
	for _, method := range []string{"tools/list", "prompts/list", "resources/list"} {
		require.NoError(t, c.Request(method, args{}, &listed))
	}
	for _, tool := range listed.Tools {
		var names []string
		for name := range tool.InputSchema.Properties {
			if !slices.Contains(tool.InputSchema.Required, name) {
				name += "?"
			}
			names = append(names, name)
		}
		row := captures("\n\\| `"+tool.Name+"` \\|([^|]*)\\|[^|\n]*\\|", doc)
		require.Len(t, row, 1, tool.Name)
		assert.ElementsMatch(t, names, captures("`(.+?)`", row[0]), tool.Name)
	}
	for _, prompt := range listed.Prompts {
		assert.Contains(t, doc, "`"+prompt.Name+"`")
	}
	for _, resource := range listed.Resources {
		assert.Contains(t, doc, "`"+resource.URI+"`")
	}
}

func TestTheReferencePagesHaveExactlyTheRealFlags(t *testing.T) {
	t.Parallel()
	const flagInHelp, flagInPage = `(?m)^  --(?:\[no-\])?([a-z-]+)`, "`--([a-z-]+)`"
	m := newMachine(t)
	commands, settings, _ := strings.Cut(docPage(t, "docs/commands.md"), "\n## Settings\n")
	assert.Less(t, strings.Count(m.run("--help"), "\n"), 24, "it fits one screen")
	help := m.run("help", "all")
	assert.Equal(t, captures(flagInHelp, help), captures("(?m)^\\| "+flagInPage, settings))
	for _, flag := range regexp.MustCompile(`--([a-z-]+)=(\d+)`).FindAllStringSubmatch(help, -1) {
		assert.Contains(t, settings, "| `--"+flag[1]+"` | "+flag[2]+" |")
	}

	names := captures(`(?m)^  ([a-z]+)  `, help)
	require.Contains(t, names, "remember")
	for _, name := range names {
		own := []string{m.run(name, "--help")}
		for _, part := range map[string][]string{"token": {"add"}, "rules": {"list", "try", "replay"}}[name] {
			own = append(own, m.run(name, part, "--help"))
		}
		row := captures("(?m)^\\|[^|]*`"+name+"[` ][^|]*\\|([^|]*)\\|", commands)
		require.Len(t, row, 1, name)
		flags := slices.DeleteFunc(captures(flagInHelp, strings.Join(own, "\n")), func(flag string) bool {
			return flag == "json" || flag == "task"
		})
		assert.ElementsMatch(t, flags, captures(flagInPage, row[0]), name)
	}
}

func TestLinksInTheDocsLeadSomewhere(t *testing.T) {
	t.Parallel()
	for _, name := range docPages(t) {
		for _, link := range captures(`\]\((.+?)\)`, docPage(t, name)) {
			file, anchor, _ := strings.Cut(link, "#")
			file = path.Join(path.Dir(name), cmp.Or(file, path.Base(name)))
			_, err := fs.Stat(project, file)
			require.NoError(t, err, name)
			if anchor != "" {
				assert.Regexp(t, "(?mi)^#+ "+strings.ReplaceAll(anchor, "-", " ")+"$", docPage(t, file),
					"%s: %s", name, link)
			}
		}
	}
}

func TestTheManualsBlockOfferAndHoldAreReal(t *testing.T) {
	t.Parallel()
	m, page := newMachine(t), docPage(t, "docs/context.md")
	m.Write(memtest.VaultFile("shop"), docPage(t, "internal/dev/e2e/testdata/example.json"))
	m.Write("shop/.git/HEAD", "ref: refs/heads/main\n")
	prompt := args{"hook_event_name": "UserPromptSubmit", "prompt": captures("the prompt `(.+?)`", page)[0]}
	for _, shown := range []string{
		m.run("context", "--task", "shop", "--inject-limit", "3"), m.hook(prompt, "--task", "shop"),
	} {
		assert.Contains(t, page, "```text\n"+shown+"\n```")
		assert.Contains(t, page, fmt.Sprintf("This one has %d characters.", utf8.RuneCountInString(shown)))
	}
	assert.Contains(t, docPage(t, "docs/rules.md"), "```text\n"+m.exampleHold()+"\n```")
}

// exampleHold returns the hold that the example vault gives a forced push.
func (m machine) exampleHold() string {
	var reply struct {
		HookSpecificOutput struct{ PermissionDecisionReason string }
	}
	memtest.Decode(m.TB, m.pipe(memtest.Encode(m.TB, args{
		"hook_event_name": "PreToolUse", "session_id": "s", "tool_name": "Bash",
		"tool_input": args{"command": "git push --force origin main"},
	}), "hook", "--task", "shop"), &reply)
	return reply.HookSpecificOutput.PermissionDecisionReason
}

func TestBothReadmesShowARealBlockAndOfferAndLinkAlike(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	m.Write(memtest.VaultFile("shop"), docPage(t, "internal/dev/e2e/testdata/example.json"))
	failure := args{
		"hook_event_name": "PostToolUseFailure", "tool_name": "Bash", "tool_input": args{"command": "pnpm test"},
		"error": "Error: connect ECONNREFUSED 127.0.0.1:5432",
	}
	shown := m.run("context", "--task", "shop", "--inject-limit", "3") + m.hook(failure, "--task", "shop")
	english, chinese := docPage(t, "README.md"), docPage(t, "README.zh.md")
	const example, link = "(?s)```text\n(.+?)\n```", `\]\(([^R].+?)\)`
	require.Len(t, captures(example, english), 2)
	for _, quoted := range captures(example, english) {
		assert.Contains(t, shown, quoted)
	}
	assert.Equal(t, captures(example, english), captures(example, chinese))
	assert.Equal(t, captures(link, english), captures(link, chinese))
}
