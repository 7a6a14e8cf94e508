package hook_test

import (
	"cmp"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/internal/dev/memtest"
	"mcp-memory/internal/project/scope"
	"mcp-memory/internal/service"
	"mcp-memory/internal/upkeep/review"
	"mcp-memory/vault"
)

// A guarded is a memory in which one entry has some patterns.
type guarded struct{ memtest.Memory }

func avoiding(t *testing.T, patterns ...string) guarded {
	g := guarded{memtest.NewHome(t).Open("task=shop")}
	_, err := g.Remember(t.Context(), g.Here(), vault.Fact{Key: "care", Content: "That broke main.", Avoid: patterns})
	require.NoError(t, err)
	return g
}

func command(line string) args { return args{"tool_name": "Bash", "tool_input": args{"command": line}} }

func edit(path string) args { return args{"tool_name": "Edit", "tool_input": args{"file_path": path}} }

// reason returns why a call is held that comes right after the last, or "".
func (g guarded) reason(call ...args) string {
	var reply struct {
		HookSpecificOutput struct{ PermissionDecisionReason string }
	}
	memtest.Decode(g.TB, cmp.Or(replyOf(g.Memory, "claude-code", "PreToolUse", call...), "{}"), &reply)
	return reply.HookSpecificOutput.PermissionDecisionReason
}

// holds reports whether a call is held that comes in a later message.
func (g guarded) holds(call ...args) bool {
	g.Clock.Advance(time.Minute)
	return g.reason(call...) != ""
}

func (g guarded) prompt(said string) {
	replyOf(g.Memory, "claude-code", "UserPromptSubmit", args{"prompt": said})
}

func TestAHoldComesOnceInATurnForEachAgent(t *testing.T) {
	g, push := avoiding(t, "run git push --force"), command("git push --force")
	assert.False(t, g.holds(command("git push")))
	assert.Regexp(t, "(?s)That broke main.*repeat the call", g.reason(push))
	assert.Empty(t, g.reason(push), "the repeat runs at once")
	assert.False(t, g.holds(command("git push --force origin")), "the entry rests")
	assert.True(t, g.holds(push, args{"agent_id": "helper"}))
	assert.True(t, g.holds(push, args{"session_id": "other"}))

	g.prompt("go on")
	assert.True(t, g.holds(push))
	replyOf(g.Memory, "claude-code", "SessionStart", args{"source": "compact"})
	assert.True(t, g.holds(push))
}

func TestCallsThatCameWithAHeldOneAreHeldToo(t *testing.T) {
	g, push, deploy := avoiding(t, "run git push --force"), command("git push --force"), command("make deploy")
	g.Clock.Stop()
	require.True(t, g.holds(push))
	assert.Contains(t, g.reason(deploy), "sent along")
	assert.Contains(t, g.reason(edit("a.go")), "sent along")
	assert.Empty(t, g.reason(args{"tool_name": "Read", "tool_input": args{"file_path": "a.go"}}))
	assert.Empty(t, g.reason(push))
	assert.Empty(t, g.reason(deploy))
}

func TestNoPromptSparesAHold(t *testing.T) {
	g := avoiding(t, "run git push")
	for _, prompt := range []string{"push it", "先不要 push"} {
		g.prompt(prompt)
		assert.True(t, g.holds(command("git push")), prompt)
	}
}

func TestACheckCountsUntilItFailsOrAFileIsEdited(t *testing.T) {
	g, check := avoiding(t, "run git commit before make check"), command("make check")
	commitIsHeld := func() bool {
		g.prompt("go on")
		return g.holds(command("git commit -m x"))
	}
	assert.True(t, commitIsHeld())
	g.holds(check)
	assert.False(t, commitIsHeld())
	g.holds(edit("a.go"))
	assert.True(t, commitIsHeld())
	g.holds(check)
	replyOf(g.Memory, "claude-code", "PostToolUseFailure", check, args{"error": "Exit code 2"})
	assert.True(t, commitIsHeld())
}

func TestAnEditOfTheVaultByHandCountsAtOnceAndAPurgeLeavesNoPattern(t *testing.T) {
	g := avoiding(t, "run deploy-hunter2")
	require.False(t, g.holds(command("ls")))
	g.Write(memtest.VaultFile("shop"), strings.Replace(g.Read(memtest.VaultFile("shop")), "deploy-", "launch-", 1))
	assert.False(t, g.holds(command("deploy-hunter2")))
	assert.True(t, g.holds(command("launch-hunter2")))

	g.Write(".dsh/storages/mcp-memory/cache/patterns-task-blog.json", `{"patterns": ["run launch-hunter2"]}`)
	_, err := g.Purger.Purge(t.Context(), g.Here(), "hunter2", true)
	require.NoError(t, err)
	assert.NotContains(t, fmt.Sprint(g.Files()), "hunter2")
}

func TestNothingIsHeldWhenThatIsOffOrWithoutASession(t *testing.T) {
	g := avoiding(t, "run tsc")
	assert.False(t, g.holds(command("tsc"), args{"session_id": ""}))
	assert.False(t, guarded{g.Open("task=shop", "hold-actions=false")}.holds(command("tsc")))
}

func TestEachHostGetsARefusalInItsOwnForm(t *testing.T) {
	g, run := avoiding(t, "run tsc", "edit gen/**"), args{"command": "npx tsc"}
	const nested = `"permissionDecision":"deny","permissionDecisionReason":"Not run`
	files := args{"replacements": []args{{"filePath": "a.go"}, {"filePath": "gen/a.go"}}}
	for i, c := range []struct {
		host, event, tool string
		input             args
		want              string
	}{
		{"codex", "PreToolUse", "apply_patch", args{"command": "*** Add File: gen/a.go"}, nested},
		{"codex", "PreToolUse", "Bash", run, `"additionalContext":"Not run.*` + nested},
		{"vscode", "PreToolUse", "send_to_terminal", run, nested},
		{"gemini", "BeforeTool", "run_shell_command", run, `^{"decision":"deny","reason":"Not run`},
		{"cursor", "preToolUse", "Shell", run, `^{"agent_message":"Not run.*"permission":"deny","user_message":"Not`},
		{"cursor", "preToolUse", "Shell", args{"command": "ls"}, `^{"permission":"allow"}`},
		{"vscode", "PreToolUse", "multi_replace_string_in_file", files, nested},
		{"vscode", "PreToolUse", "read_file", args{"filePath": "gen/a.go"}, "^$"},
		{"claude-code", "PreToolUse", "PowerShell", args{"command": `Set-Content -Path gen\a.go x`}, nested},
	} {
		assert.Regexp(t, c.want, replyOf(g.Memory, c.host, c.event, used(c.tool, c.input, nil),
			args{"session_id": fmt.Sprint(i)}), "%v", c)
	}
}

func TestStatsCountHoldsAndReviewListsThoseMadeInVain(t *testing.T) {
	g, tsc := avoiding(t, "run tsc"), command("tsc")
	replyOf(g.Memory, "claude-code", "SessionStart")
	require.True(t, g.holds(tsc))
	for range 5 {
		assert.Empty(t, review.Findings(t.Context(), g.Service, g.Here()))
		g.prompt("go on")
		require.True(t, g.holds(tsc))
		require.False(t, g.holds(tsc))
	}
	stats := g.Stats(t.Context(), g.Here())
	assert.Equal(t, []int{1, 6, 1}, []int{stats.Sessions, stats.Held, stats.Heeded})
	assert.Equal(t, []service.EntryCount{{Key: "care", Count: 6}}, stats.Entries)
	assert.Equal(t, review.Overridden, review.Findings(t.Context(), g.Service, g.Here())[0].Kind)

	g.Clock.Advance(31 * 24 * time.Hour)
	assert.Zero(t, g.Stats(t.Context(), g.Here()).Held)
}

func TestAnEntryOfAnotherTaskCountsAsUsedThere(t *testing.T) {
	g := guarded{memtest.NewHome(t).Open("task=shop")}
	everywhere := func() scope.Scope { return g.At(g.Owner.In(vault.Everywhere)) }
	for _, fact := range []vault.Fact{
		{Key: "care", Content: "That broke main.", Avoid: []string{"run tsc"}}, {Key: "zsh", Content: "Quote it."},
		{Key: "idle", Content: "Nobody opens this."},
	} {
		_, err := g.Remember(t.Context(), everywhere(), fact)
		require.NoError(t, err)
	}
	for range 6 {
		g.Clock.Advance(20 * 24 * time.Hour)
		g.prompt("go on")
		require.True(t, g.holds(command("tsc")))
		require.False(t, g.holds(command("tsc")))
		_, err := g.Recall(t.Context(), g.Here(), "zsh")
		require.NoError(t, err)
	}
	require.EventuallyWithT(t, func(c *assert.CollectT) {
		var findings []string
		for _, f := range review.Findings(t.Context(), g.Service, everywhere()) {
			findings = append(findings, string(f.Kind)+" "+f.Keys[0])
		}
		assert.Equal(c, []string{"overridden care", "unused idle"}, findings)
	}, 10*time.Second, time.Millisecond)
}
