package text

import (
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// Fitting returns the first items, as many as fit in size bytes of JSON. The result
// is never nil.
func Fitting[T any](items []T, size int) []T {
	for i, item := range items {
		data, _ := json.Marshal(item, jsontext.AllowInvalidUTF8(true)) // Whoever sends it meets the same error.
		size -= len(data) + 1
		if size < 0 {
			return items[:i]
		}
	}
	return append([]T{}, items...)
}
