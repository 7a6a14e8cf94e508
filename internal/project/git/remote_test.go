package git

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestARemoteIsTheSameByAnyProtocolAndHasNoCredentials(t *testing.T) {
	for want, addresses := range map[string][]string{
		"github.com/team/shop": {
			"git@github.com:Team/shop.git", "https://me:p@ss/word@github.com/team/shop/", "github.com:/team/shop",
			"ssh://git@ssh.github.com:443/team/shop.git", "git://github.com/team/shop.git/",
		},
		"dev.azure.com/org/商店/web": {
			"git@ssh.dev.azure.com:v3/org/商店/web", "https://org@dev.azure.com/org/%E5%95%86%E5%BA%97/_git/web",
		},
	} {
		for _, address := range addresses {
			assert.Equal(t, want, written(address, ""), address)
		}
	}
	base := t.TempDir()
	assert.Equal(t, written(base+"/shop.git", ""), written("../shop.git", base+"/clone"))
}

func FuzzARemoteNeverKeepsItsPassword(f *testing.F) {
	f.Add("p@ss/w#rd", "git@example.com:team/shop.git")
	f.Fuzz(func(t *testing.T, password, address string) {
		assert.Equal(t, "example.com/shop", written("https://ana:"+password+"@example.com/shop.git", "/"))
		assert.NotPanics(t, func() { written(address, "/") })
	})
}

func written(address, base string) string { return canonicalRemote(address, base, strings.Clone) }

func TestAnOriginIsWhatItsAliasResolvesTo(t *testing.T) {
	root := layOut(t, map[string]string{
		".gitconfig": "[url \"https://example.com/\"]\ninsteadOf = ex:\n[url \"git@work:t/\"]\ninsteadOf = ex:our/\n" +
			"[url \"https://mirror.example/https://example.com/\"]\ninsteadOf = https://example.com/\n",
		".ssh/config": "\uFEFFMatch exec \"true\"\r\n  HostName wrong\r\nHost *\r\nInclude conf.d/*\r\n" +
			"Host !other w* # At the office\r\n\tHostName=Example.com\r\n",
		".ssh/conf.d/more": "host \"example.com-2\" example\n  hostname example.com\n",
	})
	t.Setenv("HOME", root)
	t.Setenv("USERPROFILE", root)
	for _, address := range []string{
		"ex:t/shop", "ex:our/shop", "git@work:t/shop.git", "ssh://git@WORK:22/t/shop", "git@example.com-2:t/shop",
		"https://example.com/t/shop",
	} {
		w := Worktree{CommonDir: filepath.Join(root, "shop", ".git")}
		assert.Equal(t, "example.com/t/shop", w.OriginAt(address).Resolved, address)
	}
	assert.Equal(t, "work/t/shop", originOf("https://work/t/shop", nil, "").Resolved, "an alias is only for SSH")
}
