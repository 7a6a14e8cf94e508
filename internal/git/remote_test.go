package git

import (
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
			assert.Equal(t, want, canonicalRemote(address, ""), address)
		}
	}
	base := t.TempDir()
	assert.Equal(t, canonicalRemote(base+"/shop.git", ""), canonicalRemote("../shop.git", base+"/clone"))
}

func FuzzARemoteNeverKeepsItsPassword(f *testing.F) {
	f.Add("p@ss/w#rd", "git@example.com:team/shop.git")
	f.Fuzz(func(t *testing.T, password, address string) {
		assert.Equal(t, "example.com/shop", canonicalRemote("https://ana:"+password+"@example.com/shop.git", "/"))
		assert.NotPanics(t, func() { canonicalRemote(address, "/") })
	})
}
