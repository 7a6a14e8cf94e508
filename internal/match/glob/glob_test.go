package glob

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAPatternCoversWhatItsWriterMeant(t *testing.T) {
	for pattern, files := range map[string][2]string{
		"*.ts": {"a/b/c.ts", "c.tsx"}, "**/*.{ts,tsx}": {"c.tsx", "c.js"}, "Makefile": {"api/Makefile", "Makefile.in"},
		"api/gen": {"api/gen/a/b.go", "api/gen.go"}, "gen/": {"api/gen/b.go", "general/b.go"},
		"./a.go": {"a.go", "api/a.go"}, "/a.go": {"a.go", "api/a.go"}, "src/*": {"src/a.go", "src/deep/a.go"},
		"app/[id]/*.tsx": {"app/[id]/page.tsx", "app/x/page.tsx"}, Clean(`"文档\**"`): {"文档/说明.md", "说明.md"},
		Under("web", "*.ts"): {"web/src/a.ts", "api/a.ts"},
	} {
		assert.True(t, Match(pattern, files[0]), pattern)
		assert.False(t, Match(pattern, files[1]), pattern)
	}
	assert.True(t, MatchAny([]string{"*.ts", "!*.test.ts"}, "a.ts"))
	assert.False(t, MatchAny([]string{"*.ts", "!*.test.ts"}, "a.test.ts"))
}
