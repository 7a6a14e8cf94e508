package harness

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"mcp-memory/vault"
)

// Fact returns the nth of a fixed series of entries, with 200 characters of content. Its
// words come from a vocabulary of 5,000, as unevenly as in real text, but for the first,
// which no other entry has.
func Fact(n int) vault.Entry {
	words := rand.NewZipf(rand.New(rand.NewPCG(1, uint64(n))), 1.1, 2, 4999)
	content := OwnWord(n)
	for len(content) < 200 {
		content += " " + word(int(words.Uint64()), 2)
	}
	time := int64(1_750_000_000_000 + n)
	return vault.Entry{
		ID: fmt.Sprintf("m_%012x", n), Key: fmt.Sprint("fact-", n), Content: content[:199] + ".",
		Tags: []string{}, CreatedAt: time, UpdatedAt: time,
	}
}

// Facts returns the first n entries of the series.
func Facts(n int) []vault.Entry {
	facts := make([]vault.Entry, n)
	for i := range facts {
		facts[i] = Fact(i)
	}
	return facts
}

// OwnWord returns the word that only the nth entry has.
func OwnWord(n int) string { return "q" + word(n, 4) + "x" }

// word spells a number in at least some syllables.
func word(n, syllables int) string {
	const consonants, vowels = "bdfgklmnprtvz", "aiou"
	var b strings.Builder
	for ; n > 0 || syllables > 0; syllables-- {
		b.WriteByte(consonants[n%len(consonants)])
		n /= len(consonants)
		b.WriteByte(vowels[n%len(vowels)])
		n /= len(vowels)
	}
	return b.String()
}
