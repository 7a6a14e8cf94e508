package vault_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/vault"
)

var roomy = vault.Limit{Max: 100}

func (s shop) must(fact vault.Fact) vault.Stored {
	stored, err := s.put(fact, roomy)
	require.NoError(s, err)
	return stored
}

func TestReplacingIsOneChangeThatPassesOnThePinAndTheKeys(t *testing.T) {
	s := newShop(t)
	s.fill("first!", "other")
	s.must(vault.Fact{Key: "second", Content: "x", Replaces: []string{"first!"}})
	before := s.read()
	var stored vault.Stored
	change := s.update(func(v *vault.Vault) (err error) {
		stored, err = v.Put(vault.Fact{Key: "third", Content: "y", Replaces: []string{"second", "none", "third"}},
			noon, vault.Limit{Max: 2})
		return err
	})
	assert.Equal(t, []string{"other", "third"}, s.keys(), "it made its own room")
	assert.Equal(t, []string{"none"}, stored.Unknown)
	assert.True(t, stored.Entry.Pinned)
	assert.Equal(t, []string{"first!", "second"}, s.must(vault.Fact{Key: "third", Content: "y"}).Entry.Replaces)
	successor, _ := s.load().Successor("first!")
	assert.Equal(t, "third", successor.Key)
	assert.Equal(t, "third", s.load().Search(vault.Query{Text: "second"})[0].Entry.Key)

	s.update(reverting(change))
	_, entries, _ := strings.Cut(before, `"entries"`)
	assert.Contains(t, s.read(), entries)
}

func TestAnExpiredEntryIsEvictedFirstUnlessPinned(t *testing.T) {
	s, past := newShop(t), noon.UnixMilli()-1
	s.fill("oldest")
	s.must(vault.Fact{Key: "pinned", Content: "x", ExpiresAt: past, Pinned: new(true)})
	s.must(vault.Fact{Key: "expired", Content: "x", ExpiresAt: past})
	stored, err := s.put(vault.Fact{Key: "new", Content: "x"}, vault.Limit{Max: 3})
	require.NoError(t, err)
	assert.Equal(t, []string{"expired"}, keysOf(stored.Evicted))
}

func TestAnExpiryIsTheEndOfADay(t *testing.T) {
	shanghai := noon.In(time.FixedZone("", 8*3600))
	for given, want := range map[string]string{
		"2027-01-31": "2027-01-31", " 14D ": "2026-01-15", "2 weeks": "2026-01-15", "3天": "2026-01-04",
	} {
		at, err := vault.ParseExpiry(given, shanghai)
		require.NoError(t, err, given)
		assert.Equal(t, want+" 23:59:59", time.UnixMilli(at).In(shanghai.Location()).Format(time.DateTime))
	}
	for _, bad := range []string{"soon", "14", "0d", "-3d", "2027-02-30", "31/01/2027", "99999999999999d", "1m"} {
		_, err := vault.ParseExpiry(bad, noon)
		require.ErrorContains(t, err, "such as 2027-01-31 or 14d", bad)
	}
}

// newer returns the keys of the entries that outdate one.
func (s shop) newer(key string) []string {
	e, ok := s.load().Get(key)
	require.True(s, ok)
	return keysOf(s.load().Newer([]vault.Entry{e}, noon)[0])
}

func TestOnlyARewriteOrAConfirmationClearsNewer(t *testing.T) {
	s := newShop(t)
	region := s.must(vault.Fact{Key: "region", Content: "We deploy the shop to Frankfurt."}).Entry
	s.must(vault.Fact{Key: "handoff/main", Content: "We deploy the shop to Frankfurt."})
	fact := vault.Fact{Key: "deploy-target", Content: "The shop now deploys to Dublin."}
	similar, outdatesFirst := s.load().Similar(fact)
	require.Equal(t, []string{"region"}, keysOf(similar))
	require.True(t, outdatesFirst)
	fact.Outdates = &similar[0]
	s.must(fact)
	assert.Empty(t, s.newer("deploy-target"))
	twin := region
	twin.ID, twin.Key = "m_twin", "twin"
	for _, newer := range s.load().Newer([]vault.Entry{region, twin}, noon) {
		assert.Equal(t, []string{"deploy-target"}, keysOf(newer), "also of two with one text and time")
	}
	_, err := s.amend(region, func(f *vault.Fact) { f.Key, f.Pinned = "place", new(true) })
	require.NoError(t, err)
	assert.Equal(t, []string{"deploy-target"}, s.newer("place"))
	s.update(func(v *vault.Vault) error {
		v.Confirm("place", nil, noon.Add(2*time.Hour))
		return nil
	})
	assert.Empty(t, s.newer("place"))
}

func TestEqualContentOrAlmostTheSameKeyAlwaysCounts(t *testing.T) {
	s := newShop(t)
	s.must(vault.Fact{Key: "Test_Command", Content: "pnpm"})
	s.must(vault.Fact{Key: "a", Content: "it is so"})
	similar, outdatesFirst := s.load().Similar(vault.Fact{Key: "testcommand", Content: "it is so"})
	assert.ElementsMatch(t, []string{"Test_Command", "a"}, keysOf(similar))
	assert.False(t, outdatesFirst, "it tells of no change")
}

func TestConflictCopiesOfOneMachineAreNoLookAlikes(t *testing.T) {
	v := vault.Of([]vault.Entry{
		{Key: "region (office-laptop 3f2a)", Content: "Frankfurt"},
		{Key: "colour (office-laptop 3f2a)", Content: "teal", CreatedAt: 9},
	})
	assert.Empty(t, v.LookAlikes(noon))
}

func TestAPersonsOwnFieldsOfTheNewNamesSurviveOurs(t *testing.T) {
	s := newShop(t)
	s.write(`{"entries": [{"key": "old", "content": "x"},
		{"key": "a", "content": "x", "files": ["a.go"], "replaces": "b", "expiresAt": 1700000000}]}`)
	entry, _ := s.load().Get("a")
	assert.False(t, entry.Expired(noon))
	noted := &vault.Noted{Files: []vault.File{{Path: "b.go"}}}
	s.must(vault.Fact{Key: "a", Content: "y", Replaces: []string{"old"}, ExpiresAt: noon.UnixMilli(), Files: noted})

	assert.Regexp(t, `(?s)"files": \[\s*"a.go".*"replaces": "b".*"expiresAt": 1700000000\b`, s.read())
	reread, err := vault.Parse([]byte(s.read()))
	require.NoError(t, err)
	entry, _ = reread.Get("a")
	assert.Equal(t, []any{[]string{"old"}, noted.Files, true}, []any{entry.Replaces, entry.Files, entry.Expired(noon)})
}

func FuzzAnExpiryIsRefusedOrIsTheEndOfADay(f *testing.F) {
	f.Add("2027-01-31")
	f.Add("14 d")
	f.Fuzz(func(t *testing.T, s string) {
		if at, err := vault.ParseExpiry(s, noon); err == nil && strings.TrimSpace(s) != "" {
			assert.Equal(t, "00:00:00", time.UnixMilli(at+1).In(noon.Location()).Format(time.TimeOnly))
		}
	})
}
