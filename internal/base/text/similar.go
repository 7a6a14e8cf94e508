package text

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Similar returns up to three of the names that someone who typed name may have
// meant, likeliest first. The result is never nil.
func Similar(name string, names iter.Seq[string]) []string {
	type candidate struct {
		name     string
		distance int
	}
	var found []candidate
	typed := strings.ToLower(name)
	length := Len(typed)
	slack := min(1+length/4, 4)
	for n := range names {
		other := strings.ToLower(n)
		gap := max(Len(other)-length, length-Len(other))
		switch {
		case n == name:
		case min(len(typed), len(other)) >= 3 && (strings.Contains(other, typed) || strings.Contains(typed, other)):
			found = append(found, candidate{n, gap})
		case gap <= slack:
			if d := levenshtein.ComputeDistance(typed, other); d <= slack && d < length {
				found = append(found, candidate{n, d})
			}
		}
	}
	slices.SortStableFunc(found, func(a, b candidate) int { return cmp.Compare(a.distance, b.distance) })
	similar := []string{}
	for _, c := range found[:min(len(found), 3)] {
		similar = append(similar, c.name)
	}
	return similar
}
