package hosts

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"mcp-memory/internal/storage"
	"mcp-memory/internal/textfile"
)

const backupSuffix = ".mcp-memory.bak"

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
		err = errors.New("it is UTF-16, which the host cannot read; save it as UTF-8")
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
func (f configFile) plan(remove bool) ([]Step, error) {
	edit, verb := f.added, "add"
	if remove {
		edit, verb = f.removed, "remove"
	}
	before, err := readContent(f.path)
	var after, backup content
	if err == nil {
		after, backup, err = edit(before)
	}
	if err != nil {
		ours, _ := f.format.add("") // Nothing in an empty file can be in the way.
		return nil, fmt.Errorf("cannot edit %s: %w\nMend it and try again, or %s this by hand:\n\n%s", f.path, err, verb, ours)
	}
	return replacement(f.path, before, after, backup), nil
}

// added keeps as the backup the latest state of the file that did not have us.
func (f configFile) added(before content) (after, backup content, err error) {
	after = content{true, before.mark, ""}
	if after.text, err = f.format.add(before.text); err != nil {
		return after, backup, err
	}
	backup, _ = readContent(f.path + backupSuffix)
	if !backup.exists || !f.hasUs(before) {
		backup = before
	}
	return after, backup, nil
}

// removed goes back to the backup, or to no file, unless the user has made edits since.
// Cutting our lines out cannot tell whether an empty list around them was the user's.
func (f configFile) removed(before content) (after, backup content, err error) {
	after = before
	if after.text, err = f.format.remove(before.text); err != nil {
		return after, backup, err
	}
	backup, _ = readContent(f.path + backupSuffix) // One that cannot be read restores nothing.
	original := backup
	if f.hasUs(backup) {
		original = content{}
	}
	withUs, err := f.format.add(original.text)
	if again, _ := f.format.remove(withUs); err != nil || after == before || again != after.text {
		return after, before, nil //nolint:nilerr // A backup that does not parse is only of no use.
	}
	if original == backup {
		return original, content{}, nil
	}
	return original, before, nil
}

func (f configFile) hasUs(c content) bool {
	without, err := f.format.remove(c.text)
	return err == nil && without != c.text
}

// replacement returns the step that turns a file from before into after, if they differ.
func replacement(path string, before, after, backup content) []Step {
	if before == after {
		return nil
	}
	what := "edit " + path
	switch {
	case !before.exists:
		what = "create " + path
	case !after.exists:
		what = "delete " + path
	}
	if backup.exists {
		what += " (backup: " + path + backupSuffix + ")"
	}
	// The lines around ours may hold other servers' keys, so the diff shows none.
	diff, _ := udiff.ToUnified(path, path, before.text, udiff.Lines(before.text, after.text), 0)
	return []Step{{what, diff, func(context.Context) error {
		// A running host rewrites its own file from time to time.
		if now, err := readContent(path); err != nil || now != before {
			return errors.New("it has just changed; try again")
		}
		if backup.exists {
			if err := backup.save(path + backupSuffix); err != nil {
				return err
			}
		}
		err := after.save(path)
		if err == nil && !backup.exists {
			_ = os.Remove(path + backupSuffix) // There is none, or it has just been restored.
		}
		return err
	}}}
}

// newline returns the line end that a text uses.
func newline(text string) string {
	if strings.Contains(text, "\r\n") {
		return "\r\n"
	}
	return "\n"
}
