package vault_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"mcp-memory/vault"
)

// pluginFile is laid out as dsh-task-memory writes one. Every later version must open it.
const pluginFile = `{
  "taskId": "shop",
  "title": "商城 <b>&",
  "updatedAt": 1750000000000,
  "entries": [
    {
      "id": "m_0123456789ab",
      "key": "stack",
      "content": "Go 和 PostgreSQL",
      "tags": [
        "db"
      ],
      "pinned": true,
      "createdAt": 1740000000000,
      "updatedAt": 1750000000000
    }
  ]
}
`

func TestThePluginsFileIsWrittenBackByteForByte(t *testing.T) {
	v, err := vault.Parse([]byte(pluginFile))
	require.NoError(t, err)
	data, err := v.MarshalJSON()
	require.NoError(t, err)
	assert.Equal(t, pluginFile, string(data)) //nolint:testifylint // The layout is the point.
}

func TestFilesAsPeopleSaveThemLoadAlike(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(pluginFile)
	require.NoError(t, err)
	clean, err := vault.Parse([]byte(pluginFile))
	require.NoError(t, err)
	for name, content := range map[string]string{
		"BOM":            "\ufeff" + pluginFile,
		"UTF-16":         utf16,
		"CRLF":           strings.ReplaceAll(pluginFile, "\n", "\r\n"),
		"trailing comma": strings.Replace(pluginFile, "    }\n", "    },\n", 1),
		"comment":        "// mine\n" + pluginFile,
		"another taskId": strings.Replace(pluginFile, `"shop"`, `"other"`, 1),
	} {
		s := newShop(t)
		s.write(content)
		assert.Equal(t, slices.Collect(clean.All()), slices.Collect(s.load().All()), name)
		assert.Equal(t, "shop", s.load().ID(), name)
	}
}

func TestWhatAPersonAddsSurvivesARewrite(t *testing.T) {
	s := newShop(t)
	s.write(`{"owner": {"big": 12345678901234567890}, // ask first
		"entries": [{"key": "a", "content": "by hand", "source": "wiki"}]}`)
	before, _ := s.load().Get("a")
	s.fill("b")

	assert.True(t, json.Valid([]byte(s.read())), "the plugin reads only strict JSON")
	for _, kept := range []string{
		`"big": 12345678901234567890`, `"source": "wiki"`, "ask first", `"id": "` + before.ID, `"tags": []`,
	} {
		assert.Contains(t, s.read(), kept)
	}
}

func TestADamagedFileIsNamedAndNeverOverwritten(t *testing.T) {
	for content, want := range map[string]string{
		`{"entries":[`:                    "line 1: the file ends in the middle",
		"":                                "line 1: the file is empty",
		"{\n\"entries\": {}}":             "line 2: entries must be a list",
		"{\"entries\": [\n{\"key\": 1}]}": "line 2: entries/0/key must be text",
		"{\"entries\": [\n{}]}":           `line 2: entry 1 needs a "key"`,
		`{"entries": [{"key": "a", "Key": "b"}]}`:   `line 1: "Key" appears twice`,
		"{\"entries\": [\n7]}":                      "line 2: entries/0 must be an object",
		"{\"entries\": [{\n\"updatedAt\": \"x\"}]}": "line 2: entries/0/updatedAt must be a number",
		`{"entires": []}`:                           `line 1: there is no "entries" list`,
		`{"entries": [], "entries": []}`:            `line 1: "entries" appears twice`,
		"{\n\n\"title\": \"\xba\xba\"}":             "line 3: this is not UTF-8 text",
		"null":                                      "line 1: the file must be an object",
		strings.Repeat("[", 200000):                 "line 1: values are nested more than 10000 deep",
	} {
		s := newShop(t)
		s.write(content)
		_, err := s.put(vault.Fact{Key: "k", Content: "x"}, vault.Limit{Max: 5})
		assert.ErrorContains(t, err, s.file+": "+want) //nolint:testifylint // The other cases still tell something.
		assert.Equal(t, content, s.read())
	}
}

func TestADamagedVaultIsListedBesideTheOthers(t *testing.T) {
	s := newShop(t)
	s.fill("a")
	require.NoError(t, os.WriteFile(filepath.Join(filepath.Dir(s.file), "broken.json"), []byte("{"), 0o600))
	list, err := s.store.List(t.Context())
	require.NoError(t, err)
	require.Len(t, list, 2)
	assert.ErrorContains(t, list[0].Err, "broken.json") //nolint:testifylint // It is a value here.
	assert.Equal(t, vault.Summary{ID: "shop", Title: "shop", Count: 1, UpdatedAt: noon.UnixMilli()}, list[1])
}

func TestAnOutsideEditOfTheSameSizeShowsAtOnce(t *testing.T) {
	s := newShop(t)
	s.fill("k")
	for i, word := range slices.Repeat([]string{"apple", "melon", "about"}, 20) {
		old, _ := s.load().Get("k")
		s.write(strings.Replace(s.read(), old.Content, word+" k", 1))
		require.Len(t, s.load().Search(vault.Query{Text: word, Limit: 1}), 1, "edit %d", i)
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		pluginFile, `{"entries":[{"key":"a","content":"\ud800","x":[1,],},],} // c`,
		`{"entries":[{"key":"a","content":"b","createdAt":1e300}]}`,
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		v, err := vault.Parse(data)
		if err != nil {
			return
		}
		written, err := v.MarshalJSON()
		require.NoError(t, err)
		require.True(t, json.Valid(written))
		again, err := vault.Parse(written)
		require.NoError(t, err)
		rewritten, err := again.MarshalJSON()
		require.NoError(t, err)
		assert.Equal(t, string(written), string(rewritten))
	})
}

func TestAPersonsOwnUseOfAnOptionalNameIsKept(t *testing.T) {
	for _, own := range []string{`"sortsAt": "top"`, `"sortsAt": 3`, `"sortsAt": null`, `"SortsAt": 1900000000000`} {
		s := newShop(t)
		s.write(`{"entries": [{"key": "a", "content": "x", ` + own +
			`}, {"key": "ahead", "content": "x", "updatedAt": 1800000000000}]}`)
		s.fill("a")
		assert.Contains(t, s.read(), own)
		reread, err := vault.Parse([]byte(s.read()))
		require.NoError(t, err)
		assert.Equal(t, []string{"a"}, keysOf(reread.Top(1)), "ours is kept too")
	}
}
