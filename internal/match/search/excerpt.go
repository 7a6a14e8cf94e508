package search

import (
	"strings"
	"unicode"

	"mcp-memory/internal/base/text"
)

// pieceLength is the step, in characters, by which an excerpt can move.
const pieceLength = 40

// Excerpt returns the part of a hit's body, of at most limit characters, that has
// most of the query. An ellipsis marks each end that was cut.
func (r Results) Excerpt(body string, limit int) string {
	if text.Len(body) <= limit {
		return body
	}
	weights := r.termWeights()
	pieces := splitPieces(body)
	found := make([][]*term, len(pieces))
	for i, piece := range pieces {
		tokenize(piece, func(t token) {
			if term := r.index.words[t.text]; weights[term] > 0 {
				found[i] = append(found[i], term)
			}
		})
	}

	// One piece of the excerpt goes to what leads up to the first match.
	width := max(limit/pieceLength-1, 1)
	start, best := 0, 0.0
	for i := range pieces {
		if len(found[i]) == 0 {
			continue
		}
		score, seen := 0.0, map[*term]bool{}
		for _, terms := range found[i:min(i+width, len(found))] {
			for _, t := range terms {
				if !seen[t] {
					seen[t] = true
					score += weights[t]
				}
			}
		}
		if score > best+1e-9 {
			start, best = max(i-1, 0), score
		}
	}
	excerpt := text.Cut(strings.TrimSpace(strings.Join(pieces[start:], "")), limit)
	if start > 0 {
		return text.Ellipsis + excerpt
	}
	return excerpt
}

func (r Results) termWeights() map[*term]float64 {
	weights := map[*term]float64{}
	offer := func(t *term, weight float64) {
		if t != nil {
			weights[t] = max(weights[t], weight*r.index.rarity(min(len(t.postings), r.index.live)))
		}
	}
	for _, c := range r.clauses {
		for _, t := range c.terms {
			offer(t, c.weight)
		}
		for _, v := range c.variants {
			offer(v.term, c.weight*v.weight)
		}
	}
	return weights
}

// splitPieces cuts s into pieces of at most pieceLength characters, between words
// where it can.
func splitPieces(s string) (pieces []string) {
	for s != "" {
		piece := text.Head(s, pieceLength)
		if space := strings.LastIndexFunc(piece, unicode.IsSpace); space > 0 && len(piece) < len(s) {
			piece = piece[:space]
		}
		pieces = append(pieces, piece)
		s = s[len(piece):]
	}
	return pieces
}
