//go:build e2e

package e2e

import (
	"fmt"
	"html"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"
)

// A terminal is the lines of a picture, each with the colour of whoever has written it.
type terminal []struct{ colour, text string }

const typed, ours, agents, quiet = "#e6e8e6", "#6fcfb4", "#f2c879", "#9ea7ad"

func (t *terminal) add(colour, text string) {
	for line := range strings.SplitSeq(text, "\n") {
		for _, part := range regexp.MustCompile(`.{1,100}( |$)|^$`).FindAllString(line, -1) {
			*t = append(*t, struct{ colour, text string }{colour, strings.TrimRight(part, " ")})
		}
	}
}

func (t *terminal) svg() string {
	const lineHeight, margin = 20, 18
	var svg strings.Builder
	fmt.Fprintf(&svg, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 860 %d" font-size="13" `+
		`font-family="ui-monospace, Menlo, Consolas, monospace">`+"\n", len(*t)*lineHeight+2*margin)
	svg.WriteString(`<rect width="100%" height="100%" rx="10" fill="#15181a"/>` + "\n")
	for i, line := range *t {
		fmt.Fprintf(&svg, `<text x="%d" y="%d" fill="%s" xml:space="preserve">%s</text>`+"\n", margin,
			margin+i*lineHeight+15, line.colour, html.EscapeString(line.text))
	}
	return svg.String() + "</svg>\n"
}

// With -update, it draws the picture anew.
func TestTheManualsPictureIsOfARealHold(t *testing.T) {
	t.Parallel()
	const rule, prompt, mistake = "Never force-push: it once wiped a colleague's commits.", "Publish my amended commit",
		"git push --force origin main"
	a := newAgent(t, claudeCode)
	a.machine = a.with(startVariable + "=2026-08-06T12:00:00Z")
	a.run("link", "shop")
	a.run("setup", a.name)
	var screen terminal
	screen.add(typed, fmt.Sprintf(`$ mcp-memory remember no-force %q \`, rule))
	screen.add(typed, `    --rule --avoid "run git push --force"`)
	screen.add(quiet, a.run("remember", "no-force", rule, "--rule", "--avoid", "run git push --force"))

	a.agentHost.command = words("claude", "--output-format", "stream-json", "--verbose", "-p")
	a.session(prompt, a.shell(mistake))
	screen.add(typed, fmt.Sprintf("\n$ claude %q", prompt))
	for line := range strings.Lines(a.model.printed) {
		part := gjson.Get(line, "message.content.0")
		switch part.Get("type").Str {
		case "tool_use":
			screen.add(agents, fmt.Sprintf("\n%s: %s\n", part.Get("name"), part.Get("input.command")))
		case "tool_result":
			screen.add(ours, part.Get("content").Str)
		}
	}
	require.Contains(t, screen.svg(), "has held this call")
	if *update {
		require.NoError(t, os.WriteFile("../../../docs/hold.svg", []byte(screen.svg()), 0o600))
	}
	assert.Equal(t, docPage(t, "docs/hold.svg"), screen.svg())
}
