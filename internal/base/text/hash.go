package text

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"hash/fnv"
)

// Digest returns the first n bytes of a text's SHA-256, in hexadecimal.
func Digest(s string, n int) string {
	sum := sha256.Sum256([]byte(s))
	return hex.EncodeToString(sum[:n])
}

// Sum is a quick hash, for texts that nobody gains by making collide.
func Sum(s string) uint64 {
	sum := fnv.New64a()
	sum.Write([]byte(s))
	return sum.Sum64()
}

// Random returns n random bytes, in hexadecimal.
func Random(n int) string { return Digest(rand.Text(), n) }
