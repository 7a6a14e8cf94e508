package fspath

import (
	"io/fs"
	"os"
	"path"
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"
)

// spellings caches the results of [Spelled], which otherwise lists every folder above a project in
// each call. It is never refreshed: a folder whose name changes only in case keeps its old
// spelling, and so its task, until the process ends.
var spellings sync.Map

// Spelled returns a real path in the letter case that it has on disk. Only macOS needs this: on
// Windows [Real] has done it, and on Linux another case is another path.
func Spelled(path string) string {
	if runtime.GOOS != "darwin" {
		return path
	}
	known, ok := spellings.Load(path)
	if !ok {
		known = "/" + asOnDisk(os.DirFS("/"), path)
		spellings.Store(path, known)
	}
	return known.(string)
}

// asOnDisk spells a path that exists as its folders list it, on a disk that ignores case
// and the composition of accents.
func asOnDisk(disk fs.FS, typed string) (listed string) {
	for name := range strings.SplitSeq(strings.Trim(typed, "/"), "/") {
		entries, _ := fs.ReadDir(disk, path.Join(".", listed)) // What cannot be listed stays as typed.
		exact := slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == name })
		alike := slices.IndexFunc(entries, func(e fs.DirEntry) bool {
			return strings.EqualFold(norm.NFC.String(e.Name()), norm.NFC.String(name))
		})
		if !exact && alike >= 0 {
			name = entries[alike].Name()
		}
		listed = path.Join(listed, name)
	}
	return listed
}
