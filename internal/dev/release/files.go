package main

import (
	"archive/tar"
	"bytes"
	"embed"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zip"
)

// A file has no time, owner or other trace of the machine that has made it.
type file struct {
	data       []byte
	executable bool
}

func (f file) mode() fs.FileMode {
	if f.executable {
		return 0o755
	}
	return 0o644
}

// files are the content of a folder or an archive, by paths with slashes.
type files map[string]file

type object = map[string]any

// archiveTime dates every file in an archive. A zip cannot have an earlier year.
var archiveTime = time.Date(1980, 1, 2, 0, 0, 0, 0, time.UTC)

//go:embed assets
var assets embed.FS

func asset(name string, executable bool) file {
	return file{must(assets.ReadFile("assets/" + name)), executable}
}

func jsonFile(value any) file {
	return file{data: append(must(json.Marshal(value, json.Deterministic(true), jsontext.WithIndent("  "))), '\n')}
}

// must is for work in memory on our own data, where an error is a bug.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// readSource returns the manual and the other files that an archive has beside the program.
func readSource(project fs.FS) (files, error) {
	names, err := fs.Glob(project, "docs/*.*")
	source := files{}
	for _, name := range append(names, "LICENSE", "README.md", "README.zh.md", "SECURITY.md", "dsh/bridge.cordis.yml") {
		if err == nil {
			var data []byte
			data, err = fs.ReadFile(project, name)
			source[name] = file{data: data}
		}
	}
	return source, err
}

// with returns the files together with others.
func (f files) with(others ...files) files {
	all := files{}
	for _, some := range append(others, f) {
		maps.Copy(all, some)
	}
	return all
}

// in returns the files moved into a folder.
func (f files) in(folder string) files {
	moved := files{}
	for name, content := range f {
		moved[path.Join(folder, name)] = content
	}
	return moved
}

func (f files) only(name string) files { return files{name: f[name]} }

func (f files) tarGzip() file {
	var out bytes.Buffer
	compressed := gzip.NewWriter(&out)
	archive := tar.NewWriter(compressed)
	for _, name := range slices.Sorted(maps.Keys(f)) {
		size := int64(len(f[name].data))
		header := tar.Header{Name: name, Mode: int64(f[name].mode()), Size: size, ModTime: archiveTime}
		must(0, archive.WriteHeader(&header))
		must(archive.Write(f[name].data))
	}
	must(0, errors.Join(archive.Close(), compressed.Close()))
	return file{data: out.Bytes()}
}

func (f files) zip() file {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, name := range slices.Sorted(maps.Keys(f)) {
		header := zip.FileHeader{Name: name, Method: zip.Deflate, Modified: archiveTime}
		header.SetMode(f[name].mode())
		must(must(archive.CreateHeader(&header)).Write(f[name].data))
	}
	must(0, archive.Close())
	return file{data: out.Bytes()}
}

func (f files) write(dir string) (err error) {
	for name, content := range f {
		target := filepath.Join(dir, name)
		err = errors.Join(err, os.MkdirAll(filepath.Dir(target), 0o755),
			os.WriteFile(target, content.data, content.mode()))
	}
	return err
}
