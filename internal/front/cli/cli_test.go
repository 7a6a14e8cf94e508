package cli

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestCommandsFlagsAndChoicesComplete(t *testing.T) {
	root := newParser(&commonFlags{}, nil, help).Model.Node
	for line, want := range map[string]string{
		"m rem": "remember", "m notes ": "list add replace remove",
		"m notes --target ": "memory user", "m notes --target=u": "user",
		"m list --j": "--json", "m --task notes to": "token", "m completion z": "zsh", "m remember k ": "",
		"m list --max-e": "--max-entries",
	} {
		assert.Equal(t, want, strings.Join(completions(root, line), " "), line)
	}
}

func TestProgressRedrawsOneLine(t *testing.T) {
	var out strings.Builder
	show := progress(&out, "shop")
	show(1, 4)
	show(4, 4)
	assert.Regexp(t, `^shop: 1 of 4\r {12,}\r$`, out.String())
}

func TestATableLinesUpChineseAndKeepsControlCodesOut(t *testing.T) {
	assert.Equal(t, "商城    1\n\\u001b  2", table([][]string{{"商城", "1"}, {"\x1b", "2"}}))
}
