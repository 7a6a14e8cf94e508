package cli

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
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
	bar := progress{out: &out, name: "shop"}
	bar.end()
	require.Empty(t, out.String())
	bar.show(1, 4)
	bar.show(4, 4)
	bar.end()
	assert.Regexp(t, `^\rshop  25% \|█{10} {30}\| \(1/4\)\rshop 100% .*\n$`, out.String())
}

func TestATableLinesUpChineseAndKeepsControlCodesOut(t *testing.T) {
	assert.Equal(t, "商城    1\n\\u001b  2", table([][]string{{"商城", "1"}, {"\x1b", "2"}}))
}
