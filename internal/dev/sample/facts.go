// Package sample has the invented facts and projects that tests and benchmarks work on.
package sample

import (
	"fmt"
	"math/rand/v2"

	"mcp-memory/vault"
)

// Fact returns the nth of a fixed series of entries, with 200 characters of content. Its
// words come from a vocabulary of 5,000, as unevenly as in real text, but for the first,
// which no other entry has.
func Fact(n int) vault.Entry {
	words := rand.NewZipf(rand.New(rand.NewPCG(1, uint64(n))), 1.1, 2, 4999)
	content := OwnWord(n)
	for len(content) < 200 {
		content += " " + Word(words.Uint64())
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

// Word returns a word of the vocabulary, in which 0 is the commonest.
func Word(rank uint64) string { return word(rank, 3, 9) }

// OwnWord returns the word that only the nth entry has.
func OwnWord(n int) string { return word(1<<32+uint64(n), 10, 10) }

// word returns the same random letters for the same number.
func word(n uint64, shortest, longest int) string {
	random := rand.New(rand.NewPCG(2, n))
	letters := make([]byte, shortest+random.IntN(longest-shortest+1))
	for i := range letters {
		letters[i] = byte('a' + random.IntN(26))
	}
	return string(letters)
}
