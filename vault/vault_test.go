package vault_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/vault"
)

var noon = time.Date(2026, 1, 1, 12, 0, 0, 0, time.UTC)

// A shop is one task's vault in a scratch folder.
type shop struct {
	*testing.T
	store *vault.Store
	file  string
}

func newShop(t *testing.T) shop {
	dir := t.TempDir()
	return shop{t, vault.Open(dir), filepath.Join(dir, "shop.json")}
}

func (s shop) put(fact vault.Fact, limit vault.Limit) (stored vault.Stored, err error) {
	_, err = s.store.Update(s.Context(), "shop", func(v *vault.Vault) (err error) {
		stored, err = v.Put(fact, noon, limit)
		return err
	})
	return stored, err
}

// fill stores keys in order. One that ends in ! is pinned.
func (s shop) fill(keys ...string) {
	for _, key := range keys {
		_, err := s.put(vault.Fact{Key: key, Content: "about " + key, Pinned: new(strings.HasSuffix(key, "!"))},
			vault.Limit{Max: 1000})
		require.NoError(s, err)
	}
}

func (s shop) load() *vault.Vault {
	v, err := s.store.Load(s.Context(), "shop")
	require.NoError(s, err)
	return v
}

func (s shop) keys() []string { return keysOf(slices.Collect(s.load().All())) }

func (s shop) write(content string) { require.NoError(s, os.WriteFile(s.file, []byte(content), 0o600)) }

func (s shop) read() string {
	data, err := os.ReadFile(s.file)
	require.NoError(s, err)
	return string(data)
}

func keysOf(entries []vault.Entry) (keys []string) {
	for _, e := range entries {
		keys = append(keys, e.Key)
	}
	return keys
}

func TestAnExistingKeyKeepsWhatIsOmitted(t *testing.T) {
	s, limit := newShop(t), vault.Limit{Max: 5}
	first, err := s.put(vault.Fact{
		Key: " café ", Content: " one ", Tags: []string{" Go", "go", "DB", ""}, Pinned: new(true),
	}, limit)
	require.NoError(t, err)
	assert.Regexp(t, `^m_[0-9a-f]{12}$`, first.Entry.ID)

	second, err := s.put(vault.Fact{Key: "cafe\u0301", Content: "two"}, limit)
	require.NoError(t, err)
	assert.Equal(t, "one", second.Previous.Content)
	assert.EqualExportedValues(t, vault.Entry{
		ID: first.Entry.ID, Key: "café", Content: "two", Tags: []string{"go", "db"}, Pinned: true,
		CreatedAt: first.Entry.CreatedAt, UpdatedAt: first.Entry.UpdatedAt + 1,
	}, second.Entry)

	third, err := s.put(vault.Fact{Key: "café", Content: "three", Tags: []string{}, Pinned: new(false)}, limit)
	require.NoError(t, err)
	assert.Empty(t, third.Entry.Tags)
	assert.False(t, third.Entry.Pinned)
}

func TestEviction(t *testing.T) {
	for name, c := range map[string]struct {
		before, put, after string
		limit              vault.Limit
	}{
		"the oldest goes":                       {"a b c", "d", "b c d", vault.Limit{Max: 3}},
		"an update makes an entry new":          {"a b c a", "d", "a c d", vault.Limit{Max: 3}},
		"pinned entries are never evicted":      {"a! b! c", "d", "a! b! d", vault.Limit{Max: 3}},
		"a lower limit shrinks the vault":       {"a b c d", "e", "d e", vault.Limit{Max: 2}},
		"an update shrinks it as far as it can": {"a! b! c d", "c", "a! b! c", vault.Limit{Max: 1}},
		"a default limit never shrinks it":      {"a b c d", "e", "b c d e", vault.Limit{Max: 2, Default: true}},
		"nor does it on an update":              {"a b c d", "a", "a b c d", vault.Limit{Max: 2, Default: true}},
	} {
		t.Run(name, func(t *testing.T) {
			s := newShop(t)
			s.fill(strings.Fields(c.before)...)
			before := s.keys()
			stored, err := s.put(vault.Fact{Key: c.put, Content: "new"}, c.limit)
			require.NoError(t, err)
			assert.Equal(t, strings.Fields(c.after), s.keys())
			assert.ElementsMatch(t, slices.DeleteFunc(before, func(key string) bool {
				return slices.Contains(s.keys(), key)
			}), keysOf(stored.Evicted))
		})
	}
}

func TestANewKeyIsRefusedWhenPinsFillTheVault(t *testing.T) {
	s := newShop(t)
	s.fill("a!", "b!", "c")
	before := s.read()
	_, err := s.put(vault.Fact{Key: "d", Content: "new"}, vault.Limit{Max: 2})
	assert.Equal(t, &vault.FullError{Pinned: 2, Max: 2}, err)
	assert.Equal(t, before, s.read())
}

func TestBadFactsAreRefused(t *testing.T) {
	var tags []string
	for i := range 33 {
		tags = append(tags, fmt.Sprint(i))
	}
	for want, fact := range map[string]vault.Fact{
		"key is empty":            {Key: " ", Content: "x"},
		"content is empty":        {Key: "k", Content: "\n"},
		"the limit is 120":        {Key: strings.Repeat("汉", 121), Content: "x"},
		"the limit is 10,000":     {Key: "k", Content: strings.Repeat("汉", 10001)},
		"the limit is 32":         {Key: "k", Content: "x", Tags: tags},
		"a tag holds what looks":  {Key: "k", Content: "x", Tags: []string{"AKIA" + "QWERTYUIOP123456"}},
		"key holds the invisible": {Key: "a\u202eb", Content: "x"},
	} {
		s := newShop(t)
		_, err := s.put(fact, vault.Limit{Max: 1})
		require.ErrorContains(t, err, want)
		assert.NoFileExists(t, s.file)
	}
}

func TestRevertRefusesAnEntryThatHasChangedSince(t *testing.T) {
	s := newShop(t)
	change, err := s.store.Update(t.Context(), "shop", func(v *vault.Vault) error {
		_, err := v.Put(vault.Fact{Key: "a", Content: "mine"}, noon, vault.Limit{Max: 5})
		return err
	})
	require.NoError(t, err)
	s.fill("a")

	_, err = s.store.Update(t.Context(), "shop", reverting(change))
	var conflict *vault.ConflictError
	require.ErrorAs(t, err, &conflict)
	assert.Equal(t, "mine", conflict.Expected.Content)
	assert.Equal(t, "about a", conflict.Found.Content)
}

func TestRevertSeesAKeyThatAPersonHasPutBack(t *testing.T) {
	s := newShop(t)
	s.fill("a")
	change, err := s.store.Update(t.Context(), "shop", func(v *vault.Vault) error {
		v.Forget("a", noon)
		return nil
	})
	require.NoError(t, err)
	s.write(strings.Replace(s.read(), "[]", `[{"key": "a", "content": "by hand"}]`, 1))

	_, err = s.store.Update(t.Context(), "shop", reverting(change))
	assert.ErrorAs(t, err, new(*vault.ConflictError))
}

func TestRevertRefusesATitleThatHasChangedSince(t *testing.T) {
	s := newShop(t)
	var changes []vault.Change
	for _, title := range []string{"A", "B", "C"} {
		change, err := s.store.Update(t.Context(), "shop", func(v *vault.Vault) error {
			return v.SetTitle(title, noon)
		})
		require.NoError(t, err)
		changes = append(changes, change)
	}
	_, err := s.store.Update(t.Context(), "shop", reverting(changes[1]))
	assert.ErrorAs(t, err, new(*vault.ConflictError))
}

func (s shop) update(fn func(*vault.Vault) error) vault.Change {
	change, err := s.store.Update(s.Context(), "shop", fn)
	require.NoError(s, err)
	return change
}

func TestARevertLeavesWhatHasChangedSince(t *testing.T) {
	s := newShop(t)
	s.fill("a", "b")
	cleared := s.update(func(v *vault.Vault) error {
		v.Delete()
		return nil
	})
	s.fill("b")
	s.update(func(v *vault.Vault) error {
		kept, err := v.Revert(cleared, noon)
		require.Len(t, kept, 1)
		assert.Equal(t, "b", kept[0].Key)
		return err
	})
	assert.Equal(t, []string{"a", "b"}, s.keys())
}

func TestAMergeNeitherOverwritesNorEvicts(t *testing.T) {
	s := newShop(t)
	s.fill("same", "other")
	source, err := vault.Parse([]byte(`{"own": 1, "entries": [{"key": "same", "content": "about same"},
		{"key": "other", "content": "x"}, {"key": "new", "content": "x"}, {"key": "surplus", "content": "x"}]}`))
	require.NoError(t, err)
	planned := s.load().Draft().Merge(source.Source(), noon, vault.Limit{Max: 3})
	s.update(func(v *vault.Vault) error {
		assert.Equal(t, planned, v.Merge(source.Source(), noon, vault.Limit{Max: 3}))
		return nil
	})
	assert.Equal(t, []int{1, 1, 2}, []int{planned.Added, planned.Present, len(planned.Skipped)})
	assert.Equal(t, []string{"same", "other", "new"}, s.keys())
	assert.Contains(t, s.read(), `"own": 1`)
}

func TestAPurgeLooksInEveryField(t *testing.T) {
	s := newShop(t)
	s.write(`{"title": "Hunter2", "own": "Hunter2", "kept": 1, "entries": [
		{"key": "a", "content": "x", "tags": ["Hunter2"]},
		{"key": "b", "content": "x", "own": {"in": "Hunter2"}}, {"key": "c", "content": "hunter2"}]}`)
	keys, inHeader := s.load().Find("Hunter2")
	assert.True(t, inHeader)
	assert.Equal(t, []string{"a", "b"}, keys)
	change := s.update(func(v *vault.Vault) error {
		v.Purge("Hunter2", noon)
		return nil
	})
	assert.NotContains(t, s.read(), "Hunter2")
	assert.Contains(t, s.read(), `"kept": 1`)
	assert.True(t, change.Purge("Hunter2"))
	assert.Empty(t, change.Edits)
}
