package embeddings

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"math"
	"slices"
)

// A vector keeps a direction in one signed byte per dimension, which ranks as well
// as floats do in a quarter of the memory.
type vector struct {
	values []byte
	length float64
}

func newVector(values []byte) vector {
	v := vector{values: values}
	v.length = math.Sqrt(v.dot(v))
	return v
}

func quantize(floats []float64) vector {
	largest := max(slices.Max(floats), -slices.Min(floats), math.SmallestNonzeroFloat64)
	values := make([]byte, len(floats))
	for i, f := range floats {
		values[i] = byte(int8(math.Round(f / largest * math.MaxInt8)))
	}
	return newVector(values)
}

func (v vector) dot(w vector) float64 {
	sum := 0
	for i, value := range v.values {
		sum += int(int8(value)) * int(int8(w.values[i]))
	}
	return float64(sum)
}

func (v vector) cosine(w vector) float64 { return v.dot(w) / max(v.length*w.length, 1) }

// A digest stands for a text in the cache, which holds no text itself.
type digest [16]byte

func digestOf(s string) digest {
	sum := sha256.Sum256([]byte(s))
	return digest(sum[:])
}

// A table has vectors of one size.
type table map[digest]vector

// magic starts a table's file. Then come the size of a vector in four bytes, and
// each digest with its vector.
const magic = "mcp-memory vectors 1\n"

// size returns the number of dimensions, or 0 for an empty table.
func (t table) size() int {
	for _, v := range t {
		return len(v.values)
	}
	return 0
}

func (t table) encode() []byte {
	data := binary.LittleEndian.AppendUint32([]byte(magic), uint32(t.size()))
	data = slices.Grow(data, len(t)*(len(digest{})+t.size()))
	for d, v := range t {
		data = append(append(data, d[:]...), v.values...)
	}
	return data
}

// decodeTable reads a damaged file as empty: it is only a cache.
func decodeTable(data []byte) table {
	t := table{}
	data, ok := bytes.CutPrefix(data, []byte(magic))
	if !ok || len(data) < 4 {
		return t
	}
	width := len(digest{}) + int(binary.LittleEndian.Uint32(data))
	data = data[4:]
	if len(data)%width == 0 {
		for row := range slices.Chunk(data, width) {
			t[digest(row)] = newVector(row[len(digest{}):])
		}
	}
	return t
}
