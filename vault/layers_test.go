package vault

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAnEarlierLayerHidesTheKeysOfLaterOnes(t *testing.T) {
	layer := func(origin string, keys ...string) Layer {
		var entries []Entry
		for _, key := range keys {
			entries = append(entries, Entry{Key: key, Content: "zebra of " + origin})
		}
		return Layer{From: origin, Vault: Of(entries)}
	}
	own := layer("", "a", "b")
	v := Stack(own.Vault, layer("shared", "a"), own, layer("empty"), layer("api", "b", "c"), layer("*", "c", "d"))
	origins := map[string]string{}
	for _, hit := range v.Search(Query{Text: "zebra"}) {
		origins[hit.Entry.Key] = v.From(hit.Entry.Key)
		assert.Equal(t, "zebra of "+v.From(hit.Entry.Key), hit.Entry.Content)
	}
	assert.Equal(t, map[string]string{"a": "shared", "b": "", "c": "api", "d": "*"}, origins)
}
