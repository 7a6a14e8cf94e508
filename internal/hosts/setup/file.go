package setup

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"mcp-memory/internal/base/advice"
	"mcp-memory/internal/base/fspath"
	"mcp-memory/internal/base/textfile"
	"mcp-memory/internal/storage"
)

const (
	// backupSuffix marks a file's first state, which is never replaced.
	backupSuffix = ".mcp-memory.bak"
	// latestSuffix marks its state before a later setup, where that is another.
	latestSuffix = ".mcp-memory.latest.bak"
)

// A format edits the text of one kind of file. Empty text is a file that is missing.
type format interface {
	add(text string) (string, error)
	remove(text string) (string, error)
	// command returns what the file starts under our name, or nil.
	command(text string) ([]string, error)
}

type configFile struct {
	path   string
	format format
	// allowing is the format with what lets the host run our tools without asking.
	allowing format
	// hostsFolders stay when a removal leaves them empty. Any other was made for our file.
	hostsFolders []string
}

// content is a file's text, without the byte order mark that it may have.
type content struct {
	exists     bool
	mark, text string
}

func readContent(path string) (content, error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return content{}, nil
	}
	if err != nil {
		return content{}, err
	}
	decoded, err := textfile.Decode(data)
	mark, same := strings.CutSuffix(string(data), string(decoded))
	if err == nil && !same {
		err = advice.New("it is UTF-16, which the host cannot read", "save it as UTF-8")
	}
	return content{true, mark, string(decoded)}, err
}

func (c content) save(path string) error {
	if !c.exists {
		return os.Remove(path)
	}
	return storage.WriteFile(path, []byte(c.mark+c.text))
}

func (f configFile) command() ([]string, error) {
	c, err := readContent(f.path)
	if err != nil {
		return nil, err
	}
	return f.format.command(c.text)
}

// plan returns the step that adds or removes our lines, if one is needed.
func (f configFile) plan(req Request) ([]Step, error) {
	if !req.Allow && !req.Remove {
		f.allowing = f.format
	}
	edit, verb := f.adding, "add"
	if req.Remove {
		edit, verb = f.removing, "remove"
	}
	before, err := readContent(f.path)
	var change fileChange
	if err == nil {
		change, err = edit(before)
	}
	if err == nil && change.after != before && before.exists && !isWritable(f.path) {
		err = errors.New("it is read-only, or a link into a folder that is")
	}
	// A broken file that never had us is no business of a removal from all hosts.
	if err != nil && req.Remove && req.isForAll && before.exists && !strings.Contains(before.text, serverName) {
		return nil, nil
	}
	if err != nil {
		ours, _ := f.allowing.add("") // Nothing in an empty file can be in the way.
		if errors.Is(err, errTOMLShape) {
			ours = inlineTOML(ours)
		}
		return nil, fmt.Errorf("cannot edit %s: %w\nMend it and try again, or %s this by hand:\n\n%s", f.path,
			err, verb, ours)
	}
	change.hostsFolders = f.hostsFolders
	steps := change.steps()
	if req.Remove && req.isForAll {
		steps = append(steps, change.droppingBackups()...)
	}
	return steps, nil
}

// isWritable is false for a file that a tool such as Nix manages.
func isWritable(path string) bool {
	path = fspath.Real(path)
	for _, each := range []string{path, filepath.Dir(path)} {
		// Windows marks folders as read-only for other reasons.
		info, err := os.Stat(each)
		if err == nil && info.Mode()&0o200 == 0 && (each == path || runtime.GOOS != "windows") {
			return false
		}
	}
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	return err == nil && file.Close() == nil
}

func (f configFile) adding(before content) (fileChange, error) {
	text, err := f.allowing.add(before.text)
	change := fileChange{path: f.path, before: before, after: content{true, before.mark, text}}
	first, _ := readContent(f.path + backupSuffix)
	change.keepsLatest = before.exists && first.exists && first != before && !has(f.format, before)
	return change, err
}

// removing goes back to the backup, or to no file, unless the user has made edits since.
// Cutting our lines out cannot tell whether an empty list around them was the user's.
func (f configFile) removing(before content) (fileChange, error) {
	backup, _ := readContent(f.path + backupSuffix) // One that cannot be read restores nothing.
	original, _ := readContent(f.path + latestSuffix)
	// A backup that has us is from an upgrade of a file that we made.
	if !original.exists && !has(f.format, backup) {
		original = backup
	}
	// A grant that is there without us is the user's own.
	if !has(f.format, before) {
		f.allowing = f.format
	}
	change := fileChange{path: f.path, before: before, after: before, dropsLatest: true}
	var err error
	if change.after.text, err = f.allowing.remove(before.text); err != nil || change.after == before {
		return change, err
	}
	// A link is the user's, and deleting it would leave our lines in its target.
	_, notLink := os.Readlink(f.path)
	if f.onlyWeChangedIt(original, change.after) && (original.exists || notLink != nil) {
		change.after, change.restores = original, original == backup || f.isOnlyOurs(backup)
	}
	return change, nil
}

// onlyWeChangedIt reports whether adding and then removing our lines leads from one state to the other.
func (f configFile) onlyWeChangedIt(original, now content) bool {
	return slices.ContainsFunc([]format{f.format, f.allowing}, func(added format) bool {
		withUs, addErr := added.add(original.text)
		withoutUs, removeErr := f.allowing.remove(withUs)
		return addErr == nil && removeErr == nil && withoutUs == now.text
	})
}

func (f configFile) isOnlyOurs(c content) bool {
	without, err := f.allowing.remove(c.text)
	return err == nil && f.onlyWeChangedIt(content{}, content{text: without})
}

// has reports whether a file has any of a format's lines.
func has(f format, c content) bool {
	without, err := f.remove(c.text)
	return err == nil && without != c.text
}

// lacksGrant reports whether --allow would add anything.
func (f configFile) lacksGrant() bool {
	c, _ := readContent(f.path) // A file that cannot be read is reported elsewhere.
	plain, _ := f.format.add(c.text)
	allowing, _ := f.allowing.add(c.text)
	return plain != allowing
}

// newline returns the line end that a text uses.
func newline(text string) string {
	if strings.Contains(text, "\r\n") {
		return "\r\n"
	}
	return "\n"
}
