package scope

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

// spellings spares each call the listing of every folder above its project.
var spellings sync.Map

// spelled corrects the letter case of a real path. On Windows [realPath] has done so, and
// on Linux case counts.
func spelled(path string) string {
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
