//go:build e2e

package e2e

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// followUps has a word that nothing else has. The other fact takes its place in the block.
var followUps = [][]string{
	{"remember", "stamp", "Stamp each edit, says STEPFACT.", "--avoid", "edit src/** without run touch stamp"},
	{"remember", "newest", "This one is in the block."},
}

const afterEdit, beforeCommit, atTheEnd = "before you commit or finish", "Not run: mcp-memory", "This is mcp-memory"

func TestAStepThatIsLeftUndoneSendsATurnBackOnce(t *testing.T) {
	eachAgent(t, func(t *testing.T, a hosted) {
		a.setUp()
		for _, command := range followUps {
			a.run(command...)
		}
		write := func(name string) step { return a.write(a.Path("shop/src/" + name)) }
		ending := func(string) turn { return turn{text: "done"} }

		// This model never complies, and edits again after it is sent back.
		commit := a.shell("git commit -m x")
		requests := a.session("hello", write("a.go"), commit, commit, write("b.go"), ending, write("c.go"))
		require.Len(t, requests, 7)
		assert.NotContains(t, requests[0], afterEdit)
		assert.Contains(t, requests[1], afterEdit)
		assert.Regexp(t, "(?s)"+beforeCommit+".*STEPFACT.*src/a.go", requests[2])
		assert.NotContains(t, requests[4], atTheEnd)
		assert.Regexp(t, "(?s)"+atTheEnd+".*STEPFACT.*src/b.go", requests[5])

		assert.Len(t, a.session("hello", write("d.go"), a.shell("touch stamp")), 3, "the work was done")
	}, claudeCode, codex, gemini, openCode2, copilot)
}

func TestInDSHAStepThatIsLeftUndoneSendsATurnBackOnce(t *testing.T) {
	t.Parallel()
	d := newDSH(t)
	d.machine = d.in("shop")
	d.Write("dsh home/mcp-memory.json", onlyTheNewest)
	for _, command := range followUps {
		d.run(command...)
	}
	d.run("setup", "dsh", "--profile", "web", "--allow")
	d.start()
	write := func(name string) toolCall { return toolCall{"write", args{"file_path": "src/" + name, "content": "x"}} }
	bash := func(line string) toolCall { return toolCall{"bash", args{"command": line, "description": "x"}} }

	session := d.newSession("shop")
	steps := d.begin(session, "hello", write("a.go"), bash("git commit -m x"), bash("git commit -m x"), write("b.go"))()
	require.Len(t, steps, 6)
	assert.Contains(t, steps[1].text("user"), afterEdit)
	assert.Regexp(t, "(?s)"+beforeCommit+".*STEPFACT", steps[2].text("tool"))
	assert.NotContains(t, steps[4].text("user"), atTheEnd)
	assert.Contains(t, steps[5].text("user"), atTheEnd)

	assert.Len(t, d.begin(d.newSession("shop"), "hello", write("c.go"), bash("touch stamp"))(), 3, "the work was done")
}
