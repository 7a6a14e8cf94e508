package checkout_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/internal/dev/memtest"
	"mcp-memory/internal/project/checkout"
	"mcp-memory/vault"
)

func project(t *testing.T) (memtest.Home, func(folder string) *checkout.Checkout) {
	h := memtest.NewHome(t)
	for path, content := range map[string]string{
		"shop/src/auth.go": "func checkToken() {} // As GitHub\nconst MAX_AGE = 1", "shop/src/util.go": "",
		"shop/Makefile":   "",
		"shop/web/app.ts": "",
		"shop/文档/说明.md":   "", "shop/my docs/a b.md": "", "shop/docs/部署.md": "", "outside.go": "func checkToken() {}",
	} {
		h.Write(path, content)
	}
	require.NoError(t, os.Symlink(h.Path("outside.go"), h.Path("shop/link.go")))
	return h, func(folder string) *checkout.Checkout {
		c, err := checkout.Open(h.Path("shop"), h.Path("shop/"+folder))
		require.NoError(t, err)
		t.Cleanup(c.Close)
		return c
	}
}

func TestOnlyPathsThatExistInTheProjectAreNoted(t *testing.T) {
	h, open := project(t)
	for text, want := range map[string]string{
		"See src/auth.go:12.": "src/auth.go", `(in .\src\auth.go)`: "src/auth.go", "逻辑在src/auth.go里面。": "src/auth.go",
		"见 文档/说明.md，": "文档/说明.md", "`my docs/a b.md`": "my docs/a b.md", "The Makefile has it": "Makefile",
		"部署步骤见docs/部署.md和文档/说明.md里面": "docs/部署.md 文档/说明.md",
		"all of src/":      "src",
		"app.ts starts it": "web/app.ts", h.Path("shop/src/auth.go"): "src/auth.go",
		"GET /src/auth.go or https://x.com/src/auth.go gives application/json, say the docs": "",
		"../../outside.go, link.go, " + h.Path("outside.go"):                                 "",
		"we will add src/new.go and docs/新功能.md":                                             "",
		"@src/auth.go--the gate":                                                             "src/auth.go",
	} {
		var paths []string
		for _, file := range open("web").Note(text).Files {
			paths = append(paths, file.Path)
		}
		assert.Equal(t, want, strings.Join(paths, " "), text)
	}
}

func TestARenameIsGoneAndAnEditIsNot(t *testing.T) {
	h, open := project(t)
	e := vault.Entry{Content: "checkToken() in src/auth.go uses MAX_AGE, not GitHub. Also src/util.go."}
	e.Files = open("").Note(e.Content).Files
	assert.Equal(t, []vault.File{
		{Path: "src/auth.go", Names: []string{"checkToken", "MAX_AGE"}}, {Path: "src/util.go"},
	}, e.Files)

	h.Write("shop/src/auth.go", "// edited\r\nfunc checkToken(s string) {}")
	h.Write("shop/src/util.go", "const MAX_AGE = 2")
	assert.Empty(t, open("").Gone(e), "a name may move among the entry's files")
	h.Write("shop/src/auth.go", "func checkTokenTwice() {}")
	assert.Equal(t, []string{"checkToken"}, open("").Gone(e))
	require.NoError(t, os.Remove(h.Path("shop/src/auth.go")))
	assert.Equal(t, []string{"src/auth.go"}, open("").Gone(e))

	e.Content = "rewritten over HTTP"
	assert.Empty(t, open("").Gone(e))
}

func TestAGuessNeedsAFolderOfTheProject(t *testing.T) {
	_, open := project(t)
	assert.Equal(t, []string{"src/old.go"},
		open("").MayBeGone("src/old.go，见src/auth.go里, not lib/x.go, /api/a.json or text/html"))
}

func TestAFileIsNamedByItsPathItsClassOrASmallFolder(t *testing.T) {
	h, open := project(t)
	for i := range 30 {
		h.Write(fmt.Sprint("shop/web/pages/", i, ".ts"), "")
	}
	for _, c := range []struct {
		file, text string
		named      bool
	}{
		{"src/auth.go", "见src/auth.go。", true}, {"src/auth.go", `in .\src\auth.go:12`, true},
		{"src/auth.go", "auth.go checks it", true},
		{"web/order.service.ts", "OrderService retries", true}, {"src/new.go", "all in src/ is generated", true},
		{"Makefile", "See the Makefile.", true}, {"web/pages/index.ts", "pages/index.ts is the start", true},
		{"src/auth.go", "lib/auth.go, oauth.go and auth.go.bak", false}, {"src/new.go", "src/auth.go is old", false},
		{"web/pages/1.ts", "web/ and web/pages/ are large", false}, {"web/pages/index.ts", "index.ts has all", false},
		{"文档/部署.md", "步骤见文档/部署.md里", true}, {"app/[id]/page.tsx", "See app/[id]/page.tsx.", true},
		{"my docs/a b.md", "`my docs/a b.md`", true}, {"src/new.go", "src/下面都是生成的", true},
		{"src/订单.py", "src/退款订单.py 要加锁", false}, {"src/new.go", "src/[id]/a.go", false},
		{"src/auth.go", "/home/a/shop/src/auth.go", true}, {"hosts.txt", "/etc/hosts.txt", false},
		{"bin/test", "test it", false}, {"src/new.go", "the src of it", false},
	} {
		assert.Equal(t, c.named, checkout.NewTarget(c.file, open("")).NamedBy(vault.Entry{Content: c.text}) > 0, "%v",
			c)
	}
}

func TestAnEntryNamesTheFileThatItMeantWhenItWasWritten(t *testing.T) {
	h, open := project(t)
	h.Write("shop/web/src/auth.go", "")
	e := vault.Entry{Content: "src/auth.go owns the pool"}
	e.Files = open("web").Note(e.Content).Files
	assert.Positive(t, checkout.NewTarget("web/src/auth.go", open("")).NamedBy(e))
	assert.Zero(t, checkout.NewTarget("src/auth.go", open("")).NamedBy(e))
}
