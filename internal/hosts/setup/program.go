package setup

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"mcp-memory/internal/base/advice"
	"mcp-memory/internal/base/fspath"
	"mcp-memory/internal/base/lazy"
	"mcp-memory/internal/storage"
)

// cacheFolder matches the folders that npx, other package managers, plugin stores and `go run` empty or replace
// without notice.
var cacheFolder = lazy.Regexp(`(?i)/(node_modules|\.?caches?|go-build\d*)/`)

// isInCache ignores the path of the home folder itself: if that looks like a cache, a copy below it is no safer.
func isInCache(program, home string) bool {
	return cacheFolder().MatchString(filepath.ToSlash(strings.TrimPrefix(program, home)))
}

// lastingCopy is where a program from a cache is copied to. It is not under AppData on Windows, of which a host
// that is an MSIX package sees a private version.
func (m Machine) lastingCopy() string {
	name := serverName
	if m.windows {
		name += ".exe"
	}
	return filepath.Join(m.home, ".local", "share", serverName, name)
}

// copyIsDue reports whether the lasting copy is needed, and is missing or of another build.
func (m Machine) copyIsDue() bool {
	if m.cached == "" {
		return false
	}
	ours, _ := os.ReadFile(m.cached) // Copying reports this failure.
	copied, err := os.ReadFile(m.program)
	return err != nil || !bytes.Equal(ours, copied)
}

// planProgram has what a set-up needs whatever the host.
func (m Machine) planProgram() (plan Plan) {
	plan.Remarks = m.unseenSettings()
	if !m.copyIsDue() {
		return plan
	}
	plan.Steps = []Step{{
		What: "copy this program out of its cache, to " + m.program,
		Do:   func(context.Context) error { return copyProgram(m.cached, m.program) },
	}}
	// npx puts its cache on the PATH for this one command.
	if found, err := exec.LookPath(serverName); err != nil || isInCache(found, m.home) {
		const hint = "So that you and your agents can type `mcp-memory`, add %s to your PATH."
		plan.Remarks = append(plan.Remarks, fmt.Sprintf(hint, filepath.Dir(m.program)))
	}
	return plan
}

// copyProgram replaces a program in one step, so that a hook never starts half of one. Servers that run the old one
// go on until their session ends.
func copyProgram(from, to string) error {
	data, err := os.ReadFile(from)
	if err == nil {
		err = os.MkdirAll(filepath.Dir(to), 0o700)
	}
	if err != nil {
		return err
	}
	removeLeftovers(to)
	if err := storage.WriteOver(to, data, 0o700); err == nil || !fspath.Exists(to) {
		return err
	}
	// Windows cannot replace a program that is running, but can rename it.
	old := to + "." + rand.Text() + leftoverSuffix
	if err := os.Rename(to, old); err != nil {
		return err
	}
	if err := storage.WriteOver(to, data, 0o700); err != nil {
		return errors.Join(err, os.Rename(old, to))
	}
	return nil
}

const leftoverSuffix = ".leftover"

// removeLeftovers deletes what earlier upgrades had to leave. One that is still running stays until the next.
func removeLeftovers(program string) {
	folder, name := filepath.Split(program)
	for _, pattern := range []string{name + ".*" + leftoverSuffix, "." + name + "[0-9]*"} {
		files, _ := fs.Glob(os.DirFS(folder), pattern) // The patterns are valid.
		for _, file := range files {
			_ = os.Remove(filepath.Join(folder, file))
		}
	}
}

// planCopysRemoval deletes the lasting copy, whichever program is running.
func (m Machine) planCopysRemoval() (plan Plan) {
	program := m.lastingCopy()
	folder := filepath.Dir(program)
	if !fspath.Exists(folder) {
		return plan
	}
	plan.Steps = []Step{{What: "delete " + program, Do: func(context.Context) error {
		removeLeftovers(program)
		if err := os.Remove(program); err != nil && fspath.Exists(program) {
			return advice.Errorf("%w", err).Fix("close the hosts, which may be running it, and delete %s", folder)
		}
		removeEmptyFolders(folder, m.home)
		return nil
	}}}
	return plan
}
