// Package exchange keeps the files through which one person's machines exchange versions, in a folder that another
// program syncs or on a branch of a git remote. It only moves them, and merges nothing.
//
// Each machine writes only in a folder of its own. A file is never changed, and its name has a hash of its content.
// So there is never a conflict, and a file that has arrived in part is recognised.
package exchange

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"mcp-memory/internal/merge"
)

const (
	formatName    = "mcp-memory-sync"
	formatVersion = 1
)

// A header is a file's first line. Each further line is a version.
type header struct {
	Format     string `json:"format"`
	Version    int    `json:"version"`
	Collection string `json:"collection"`
}

var (
	// ErrLater means that a file is in a format of a later release.
	ErrLater = errors.New("it is from a later version of mcp-memory, so upgrade this one")

	errDamaged = errors.New("it is damaged, or has not arrived whole yet")
)

var names = sync.OnceValue(func() (p struct{ file, unsafe *regexp.Regexp }) {
	p.file = regexp.MustCompile(`^([a-z0-9-]+)\.([0-9a-f]{16})\.jsonl$`)
	p.unsafe = regexp.MustCompile(`[^a-z0-9]+`)
	return p
})

// Plain returns as much of a name as every system and syncing program allows in a file's.
func Plain(name string) string {
	const longest = 40
	plain := names().unsafe.ReplaceAllString(strings.ToLower(name), "-")
	return strings.Trim(plain[max(len(plain)-longest, 0):], "-")
}

// GroupOf returns what the names of a collection's files start with.
func GroupOf(collection string) string {
	return Plain(collection) + "-" + hashOf([]byte(collection))[:12]
}

func hashOf(data []byte) string { return fmt.Sprintf("%.8x", sha256.Sum256(data)) }

var lenient = json.JoinOptions(jsontext.AllowInvalidUTF8(true), json.Deterministic(true))

func encode(collection string, versions []merge.Version) (name string, _ []byte, err error) {
	var data bytes.Buffer
	encoder := jsontext.NewEncoder(&data, lenient)
	err = json.MarshalEncode(encoder, header{formatName, formatVersion, collection})
	for _, v := range versions {
		err = errors.Join(err, json.MarshalEncode(encoder, v, lenient))
	}
	return GroupOf(collection) + "." + hashOf(data.Bytes()) + ".jsonl", data.Bytes(), err
}

func decode(name string, data []byte) (collection string, versions []merge.Version, _ error) {
	// A program on the way may have changed the line ends.
	data = bytes.ReplaceAll(bytes.TrimPrefix(data, []byte("\uFEFF")), []byte("\r\n"), []byte("\n"))
	first, rest, _ := bytes.Cut(data, []byte("\n"))
	var h header
	switch err := json.Unmarshal(first, &h); {
	case h.Version > formatVersion:
		return "", nil, ErrLater
	case err != nil || h.Format != formatName || name != GroupOf(h.Collection)+"."+hashOf(data)+".jsonl":
		return "", nil, errDamaged
	}
	for line := range bytes.Lines(rest) {
		var v merge.Version
		if err := json.Unmarshal(line, &v, lenient); err != nil || len(v.Vector) == 0 {
			return "", nil, errDamaged
		}
		versions = append(versions, v)
	}
	return h.Collection, versions, nil
}
