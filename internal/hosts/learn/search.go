package learn

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"mcp-memory/internal/base/guard"
	"mcp-memory/internal/base/quote"
	"mcp-memory/internal/base/text"
	"mcp-memory/internal/hosts/transcript"
	"mcp-memory/vault"
)

// A Hit is a turn that matches a query.
type Hit struct {
	// Text is as it was, but for credentials. Of a huge one it is the part around the match.
	Text string `json:"text"`
	// Who is "user", "agent" or "command".
	Who     string `json:"who"`
	Day     string `json:"day"`
	Host    string `json:"host"`
	Session string `json:"session"`
	// Excerpt is the part that matched.
	Excerpt string `json:"-"`

	at time.Time
	// matched is the length of the query's stems that it has. Long words are the rare ones.
	matched int
}

const (
	// mostCandidates bounds the turns that are kept for ranking.
	mostCandidates = 300
	// longestHit is in bytes.
	longestHit = 64 << 10
)

// Search returns the best turns for a query. A quick test for the query's stems picks the candidates, which are then
// ranked as a vault's entries are.
func (p *Past) Search(ctx context.Context, query string, limit int) ([]Hit, error) {
	stems := stemsOf(query)
	if len(stems) == 0 {
		return nil, errors.New("a search of past sessions needs some words")
	}
	most := max(mostCandidates, limit)
	var candidates []Hit
	sieve := func(_ file, turn transcript.Turn) (Hit, bool) { return candidate(turn, stems) }
	err := scan(ctx, p, sieve, func(f file, hits []Hit) {
		for _, hit := range hits {
			hit.Host, hit.Session = f.host.Name, f.ID
			candidates = append(candidates, hit)
		}
		if len(candidates) > 2*most {
			candidates = best(candidates, most)
		}
	})
	return ranked(best(candidates, most), query, limit), err
}

// stemsOf returns the starts of a query's words, which other forms of those words have too.
func stemsOf(query string) (stems []string) {
	for word := range text.WordsOf(query) {
		stems = append(stems, text.Head(word, max(text.Len(word)-len("ing"), 4)))
	}
	return stems
}

func candidate(turn transcript.Turn, stems []string) (Hit, bool) {
	hit, lower, first := Hit{at: turn.At}, strings.ToLower(turn.Text), 0
	for _, stem := range stems {
		if at := strings.Index(lower, stem); at >= 0 {
			hit.matched, first = hit.matched+len(stem), max(first, at)
		}
	}
	if hit.matched == 0 {
		return hit, false
	}
	hit.Text = turn.Text
	if len(hit.Text) > longestHit {
		// A cut could halve a credential, which would then go unnoticed.
		around := guard.Redact(hit.Text)
		around = around[min(max(first-guard.MaxContent/2, 0), len(around)):]
		hit.Text = text.Ellipsis + text.Cut(strings.ToValidUTF8(around, ""), guard.MaxContent)
	}
	hit.Text = strings.Clone(hit.Text)
	hit.Who = cmp.Or(map[transcript.Kind]string{transcript.Answered: "agent", transcript.Ran: "command"}[turn.Kind],
		"user")
	return hit, true
}

// best keeps those that have most of the query, and of these the latest.
func best(hits []Hit, n int) []Hit {
	slices.SortStableFunc(hits, func(a, b Hit) int { return cmp.Or(b.matched-a.matched, b.at.Compare(a.at)) })
	return slices.Clone(hits[:min(len(hits), n)])
}

func ranked(candidates []Hit, query string, limit int) []Hit {
	var entries []vault.Entry
	seen := map[string]bool{}
	for i, c := range candidates {
		// A command that was run a hundred times is one hit.
		if candidates[i].Text = masked(c.Text); !seen[c.Text] {
			e := vault.Entry{ID: strconv.Itoa(i), Content: candidates[i].Text, UpdatedAt: c.at.UnixMilli()}
			entries = append(entries, e)
		}
		seen[c.Text] = true
	}
	hits := []Hit{}
	for _, found := range vault.Of(entries).Search(vault.Query{Text: query, Limit: limit}) {
		i, _ := strconv.Atoi(found.Entry.ID) // It was made above.
		hit := candidates[i]
		hit.Excerpt, hit.Day = quote.Excerpt("", hit.Text, found.Excerpt), text.Day(hit.at.UnixMilli())
		hits = append(hits, hit)
	}
	return hits
}
