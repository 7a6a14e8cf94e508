package vault_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/vault"
)

// amend changes an entry as a person would who has seen it.
func (s shop) amend(seen vault.Entry, change func(f *vault.Fact)) (e vault.Entry, err error) {
	f := seen.AsFact()
	change(&f)
	s.update(func(v *vault.Vault) error {
		e, err = v.Amend(seen, f, noon.Add(time.Hour))
		return nil
	})
	return e, err
}

func renamed(key string) func(*vault.Fact) { return func(f *vault.Fact) { f.Key = key } }

func reverting(change vault.Change) func(*vault.Vault) error {
	return func(v *vault.Vault) error {
		_, err := v.Revert(change, noon)
		return err
	}
}

func TestAnAmendmentKeepsWhatOthersHaveDoneSince(t *testing.T) {
	s := newShop(t)
	seen := s.must(vault.Fact{Key: "k", Content: "old", Tags: []string{"mine", "theirs", "both"}}).Entry
	since := s.must(vault.Fact{Key: "k", Content: "new", Tags: []string{"mine", "both", "added"}, Pinned: new(true)})

	e, err := s.amend(seen, func(f *vault.Fact) { f.Key, f.Tags = "renamed", []string{"theirs", "both", "typed"} })
	require.NoError(t, err)
	assert.Equal(t, []string{"both", "typed", "added"}, e.Tags)
	assert.Equal(t, "new", e.Content)
	assert.True(t, e.Pinned)
	assert.Equal(t, since.Entry.UpdatedAt, e.UpdatedAt, "only a text dates it")
	assert.Equal(t, []string{"renamed"}, s.keys())
}

func TestAnAmendmentThatWouldLoseATextIsRefused(t *testing.T) {
	s := newShop(t)
	seen := s.must(vault.Fact{Key: "k", Content: "old"}).Entry
	s.must(vault.Fact{Key: "k", Content: "theirs"})
	s.fill("other")
	before := s.read()

	var conflict *vault.ConflictError
	_, err := s.amend(seen, func(f *vault.Fact) { f.Content = "mine" })
	require.ErrorAs(t, err, &conflict)
	assert.Equal(t, "theirs", conflict.Found.Content)
	var taken *vault.TakenError
	_, err = s.amend(seen, renamed("other"))
	require.ErrorAs(t, err, &taken)
	s.update(func(v *vault.Vault) error {
		require.ErrorAs(t, v.Discard(seen, noon), &conflict)
		return nil
	})
	assert.Equal(t, before, s.read())
}

func TestDiscardingOneOfTwoTwinsCanBeUndone(t *testing.T) {
	s := newShop(t)
	s.write(`{"entries": [{"key": "k", "content": "first"}, {"key": "k", "content": "second"}]}`)
	twins := slices.Collect(s.load().All())
	change := s.update(func(v *vault.Vault) error { return v.Discard(twins[1], noon) })
	assert.Equal(t, twins[:1], slices.Collect(s.load().All()))
	s.update(reverting(change))
	assert.Equal(t, twins, slices.Collect(s.load().All()))
}

func TestARenameCannotMakeAContentACredential(t *testing.T) {
	s := newShop(t)
	seen := s.must(vault.Fact{Key: "thing", Content: "Zx9Qw3rT7yUi0PaSd4Fg6HjK"}).Entry
	_, err := s.amend(seen, renamed("api_token"))
	require.ErrorContains(t, err, "looks like")
	assert.Equal(t, []string{"thing"}, s.keys())
}

func TestAnEntryThatWasPutBackByHandIsNotDoubledByUndo(t *testing.T) {
	s := newShop(t)
	s.fill("a")
	seen, _ := s.load().Get("a")
	change := s.update(func(v *vault.Vault) error { return v.Discard(seen, noon) })
	pasted, err := seen.MarshalJSON()
	require.NoError(t, err)
	s.write(strings.Replace(s.read(), "[]", "["+string(pasted)+"]", 1))
	s.update(func(v *vault.Vault) error {
		require.Error(t, reverting(change)(v))
		return nil
	})
	assert.Equal(t, []string{"a"}, s.keys())
}

func TestAnAmendmentKeepsWhereTheEntryWasWritten(t *testing.T) {
	seen := vault.Entry{ID: "1", Key: "k", Content: "tpyo", Branch: "feat", Folder: "api"}
	fact := vault.Fact{Key: "k", Content: "typo", Files: &vault.Noted{Branch: "main"}}
	e, err := vault.Of([]vault.Entry{seen}).Draft().Amend(seen, fact, time.Now())
	require.NoError(t, err)
	assert.Equal(t, "feat api", e.Branch+" "+e.Folder)
}

func TestAFactThatOutlivesAPinnedRuleStaysAFact(t *testing.T) {
	fact := vault.Entry{ID: "1", Key: "fact", Content: "a"}
	rule := vault.Entry{ID: "2", Key: "rule", Content: "b", Rule: true, Pinned: true}
	v := vault.Of([]vault.Entry{fact, rule}).Draft()
	require.NoError(t, v.Supersede(fact, rule, time.Now()))
	kept, _ := v.Get("fact")
	assert.False(t, kept.Rule || kept.Pinned)
	assert.Equal(t, []string{"rule"}, kept.Replaces)
}
