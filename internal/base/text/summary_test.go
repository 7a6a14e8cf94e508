package text

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestTheFirstSentenceIsProse(t *testing.T) {
	for markdown, want := range map[string]string{
		"Use v1.2 of it, e.g. in\nCI. Not later.":               "Use v1.2 of it, e.g. in CI.",
		"# Title\n```\na --> b\n```\n| a | b |\n\n先写测试。再写代码。":   "先写测试。",
		"┌──┐\n│ api │\n└──┘\n\n- The first item\n- The second": "The first item",
		"Run `go test ./... -race` first. Then lint.":           "Run `go test ./... -race` first.",
		"## Ports\n| api | 80 |":                                "Ports",
		"    x := 1\n":                                          "",
		"Note. The cache is warm. More.":                        "Note. The cache is warm.",
	} {
		assert.Equal(t, want, FirstSentence(markdown))
	}
}
