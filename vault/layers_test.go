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
		return Layer{Origin: origin, Vault: Of(entries)}
	}
	v := Stack(layer("shared", "a"), layer("", "a", "b"), layer("empty"), layer("api", "b", "c"), layer("*", "c", "d"))
	origins := map[string]string{}
	for _, hit := range v.Search(Query{Text: "zebra"}) {
		origins[hit.Entry.Key] = v.Origin(hit.Entry.Key)
		assert.Equal(t, "zebra of "+v.Origin(hit.Entry.Key), hit.Entry.Content)
	}
	assert.Equal(t, map[string]string{"a": "shared", "b": "", "c": "api", "d": "*"}, origins)
}

func TestKeysWhoseChecksumsCollideAreNoLookAlikes(t *testing.T) {
	v := Of([]Entry{{Key: "plumless", Content: "Apples are red"}, {Key: "buckeroo", Content: "Deploy on Friday"}})
	assert.Empty(t, v.Similar("buckeroo"))
}
