package host

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEachRowIsComplete(t *testing.T) {
	for _, h := range All {
		require.NotNil(t, h.Dir, h.Name)
		require.NotNil(t, h.Server.File, h.Name)
		assert.NotEmpty(t, h.Next, h.Name)
		assert.Equal(t, h.HasHooks(), h.Hooks.File != nil, h.Name)
	}
}

func TestACapCountsAsItsHostDoes(t *testing.T) {
	assert.Equal(t, []bool{true, false}, []bool{characters(2)("汉字"), characters(2)("😀x")})
	assert.Equal(t, []bool{true, false}, []bool{tokens(2)("abcd汉"), tokens(2)("汉字文")})
}

func TestClaudeCodesNameForAProject(t *testing.T) {
	assert.Equal(t, "-a-my-app-----", claudeCodesName("/a/my_app.商店😀"))
	assert.Equal(t, "-"+strings.Repeat("a", 199)+"-feo44x", claudeCodesName("/"+strings.Repeat("a", 250)))
}
