// Package exchange keeps the files through which one person's machines exchange versions, in a folder that another
// program syncs or on a branch of a git remote. It only moves them, and merges nothing.
//
// Each machine writes only in a folder of its own. A file is never changed, and its name has a hash of its content.
// So there is never a conflict, and a file that has arrived in part is recognised.
package exchange

import (
	"bytes"
	"errors"
	"path"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"mcp-memory/internal/base/lazy"
	"mcp-memory/internal/sync/merge"
)

const (
	formatName    = "mcp-memory-sync"
	formatVersion = 2
)

// A Header is what a file says about its collection.
type Header struct {
	Collection string `json:"collection"`
	// Partners are the other collections of the same project.
	Partners []string `json:"partners,omitempty"`
	// Remote, unless empty, is the one by which the project is found. Of all that its collections' files name, the one
	// with the highest Count holds.
	Remote string `json:"remote,omitempty"`
	Count  int    `json:"count,omitzero"`
	// Seen has the Count that some other collections had reached when Remote was set.
	Seen map[string]int `json:"seen,omitempty"`
}

// firstLine is followed by one line for each version.
type firstLine struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
	Header  `json:",embed"`
}

// Content is what a file has.
type Content struct {
	Header
	Versions []merge.Version
	// Format is the version of the file's format.
	Format int
}

// A File is one in the place.
type File struct {
	Machine, Name string
	// Stamp changes when the file does.
	Stamp string
	// Data is nil until [Place.Load] has read it. Err says why it cannot be read.
	Data []byte
	Err  error
}

// fileAt returns the file with some path inside our folder, unless that is not a name that we give.
func fileAt(machine, name, stamp string) (*File, bool) {
	return &File{Machine: machine, Name: name, Stamp: stamp}, filePath().MatchString(machine + "/" + name)
}

// Path is the file's from the top of the place.
func (f *File) Path() string { return path.Join(FolderName, f.Machine, f.Name) }

// Group returns the start of the file's name, which all files of its collection share.
func (f *File) Group() string {
	group, _, _ := strings.Cut(f.Name, ".")
	return group
}

var (
	// ErrLater means that a file is in a format of a later release.
	ErrLater = errors.New("it is from a later version of mcp-memory, so upgrade this one")

	errDamaged = errors.New("it is damaged, or has not arrived whole yet")
)

var (
	filePath = lazy.Regexp(`^[a-z0-9-]+/[a-z0-9-]+\.[0-9a-f]{16}\.jsonl$`)
	notPlain = lazy.Regexp(`[^a-z0-9]+`)
)

// Plain returns as much of a name as every system and syncing program allows in a file's.
func Plain(name string) string {
	const longest = 40
	plain := notPlain().ReplaceAllString(strings.ToLower(name), "-")
	return strings.Trim(plain[max(len(plain)-longest, 0):], "-")
}

// GroupOf returns what the names of a collection's files start with.
func GroupOf(collection string) string {
	return Plain(collection) + "-" + merge.Hash([]byte(collection))[:12]
}

var lenient = json.JoinOptions(jsontext.AllowInvalidUTF8(true), json.Deterministic(true))

// NewFile returns a machine's file with some versions.
func NewFile(machine string, h Header, versions []merge.Version) (_ *File, err error) {
	var data bytes.Buffer
	encoder := jsontext.NewEncoder(&data, lenient)
	err = json.MarshalEncode(encoder, firstLine{formatName, formatVersion, h}, lenient)
	for _, v := range versions {
		err = errors.Join(err, json.MarshalEncode(encoder, v, lenient))
	}
	return &File{Machine: machine, Name: nameOf(h.Collection, data.Bytes()), Data: data.Bytes()}, err
}

func nameOf(collection string, data []byte) string {
	return GroupOf(collection) + "." + merge.Hash(data) + ".jsonl"
}

// Content decodes a file that has been loaded.
func (f *File) Content() (Content, error) {
	if f.Err != nil {
		return Content{}, f.Err
	}
	// A program on the way may have changed the line ends.
	data := bytes.ReplaceAll(bytes.TrimPrefix(f.Data, []byte("\uFEFF")), []byte("\r\n"), []byte("\n"))
	line, rest, _ := bytes.Cut(data, []byte("\n"))
	var first firstLine
	switch err := json.Unmarshal(line, &first); {
	case first.Version > formatVersion:
		return Content{}, ErrLater
	case err != nil || first.Format != formatName || f.Name != nameOf(first.Collection, data):
		return Content{}, errDamaged
	}
	c := Content{Header: first.Header, Format: first.Version}
	for line := range bytes.Lines(rest) {
		var v merge.Version
		if err := json.Unmarshal(line, &v, lenient); err != nil || len(v.Vector) == 0 {
			return Content{}, errDamaged
		}
		c.Versions = append(c.Versions, v)
	}
	return c, nil
}
