//go:build e2e

package e2e

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestThePublicPackagesWorkFromAnotherModule(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	root, err := filepath.Abs("../../..")
	require.NoError(t, err)
	own := strings.Replace(docPage(t, "go.mod"), "module mcp-memory", "module outside", 1)
	m.Write("shop/go.mod", own+fmt.Sprintf("require mcp-memory v0.0.0\nreplace mcp-memory => %q\n", root))
	m.Write("shop/go.sum", docPage(t, "go.sum"))
	m.Write("shop/main.go", docPage(t, "internal/dev/e2e/testdata/outside/main.go"))
	assert.Equal(t, "USER.md 2 content true give the fact to store", m.goCommand("-C", m.dir, "run", "."))

	for _, name := range []string{"./vault", "./budget"} {
		// Only an alias may name an internal package.
		signatures := regexp.MustCompile(`(?m)^(func .*|\t\w+ +[^=/\n]*)$`).FindAllString(m.goCommand("doc",
			"-all", name), -1)
		require.NotEmpty(t, signatures)
		assert.NotRegexp(t, `\b(storage|guard|advice|textfile|search|text)\.[A-Z]`, strings.Join(signatures, "\n"))
	}
}
