// Release builds the archives for every platform, and their checksums. Run it in the
// project's root:
//
//	go run ./internal/release [--out dist] [--version 1.2.3] [--arch amd64,arm64]
package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

func main() {
	out := flag.String("out", "dist", "the folder for the archives")
	version := flag.String("version", "", "the version to stamp, if not the one in the source")
	archs := flag.String("arch", "amd64,arm64", "the processors to build for")
	flag.Parse()
	if err := release(*out, *version, strings.Split(*archs, ",")); err != nil {
		log.Fatal(err)
	}
}

func release(out, version string, archs []string) error {
	if err := os.MkdirAll(out, 0o755); err != nil {
		return err
	}
	var sums []byte
	for _, system := range []string{"linux", "darwin", "windows"} {
		for _, arch := range archs {
			name, pack := fmt.Sprintf("mcp-memory_%s_%s.tar.gz", system, arch), packTar
			if system == "windows" {
				name, pack = fmt.Sprintf("mcp-memory_%s_%s.zip", system, arch), packZip
			}
			archive, err := build(system, arch, version, pack)
			if err == nil {
				err = os.WriteFile(filepath.Join(out, name), archive, 0o644)
			}
			if err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
			fmt.Println(filepath.Join(out, name))
			sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(archive), name)
		}
	}
	return os.WriteFile(filepath.Join(out, "SHA256SUMS"), sums, 0o644)
}

// build returns the archive of one platform.
func build(system, arch, version string, pack func(w io.Writer, dir string) error) ([]byte, error) {
	dir, err := os.MkdirTemp("", "mcp-memory-release")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	linker := "-s -w"
	if version != "" {
		linker += " -X mcp-memory/internal/cli.version=" + version
	}
	cmd := exec.Command("go", "build", "-trimpath", "-buildvcs=auto", "-ldflags", linker, "-o", dir, "./cmd/mcp-memory")
	cmd.Env, cmd.Stderr = append(os.Environ(), "GOOS="+system, "GOARCH="+arch, "CGO_ENABLED=0"), os.Stderr
	err = errors.Join(cmd.Run(), os.CopyFS(filepath.Join(dir, "docs"), os.DirFS("docs")),
		os.Mkdir(filepath.Join(dir, "dsh"), 0o755))
	for _, name := range []string{"LICENSE", "README.md", "README.zh.md", "SECURITY.md", "dsh/bridge.cordis.yml"} {
		data, readErr := os.ReadFile(name)
		err = errors.Join(err, readErr, os.WriteFile(filepath.Join(dir, name), data, 0o644))
	}
	var archive bytes.Buffer
	if err == nil {
		err = pack(&archive, dir)
	}
	return archive.Bytes(), err
}

func packTar(w io.Writer, dir string) error {
	compressed := gzip.NewWriter(w)
	archive := tar.NewWriter(compressed)
	return errors.Join(archive.AddFS(os.DirFS(dir)), archive.Close(), compressed.Close())
}

func packZip(w io.Writer, dir string) error {
	archive := zip.NewWriter(w)
	return errors.Join(archive.AddFS(os.DirFS(dir)), archive.Close())
}
