package transfer

import (
	"bytes"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"mcp-memory/budget"
	"mcp-memory/internal/base/lazy"
	"mcp-memory/internal/base/textfile"
	"mcp-memory/internal/project/git"
	"mcp-memory/vault"
)

// Content is memory on its way in.
type Content struct {
	// Format names the kind of file that it came from.
	Format string
	// Whole marks a backup of everything, whose tasks keep their IDs in any case.
	Whole bool
	// Update lets the import change entries that are there.
	Update bool
	Tasks  []Task
	Notes  []Notes
	// Remarks say what the file has that is not memory, and so stays behind.
	Remarks []string
}

// A Task is entries for one vault.
type Task struct {
	// Label is empty where the file names no task.
	Label string
	// User, unless empty, is the one whose task * it is.
	User string
	vault.Source
	// Refused has the parts that cannot be stored.
	Refused []vault.Skipped

	// sections are another tool's entries. They get their keys in [Task.plan].
	sections []section
	// covers has the files and folders that were read whole, so that what they lack is known to be gone.
	covers []string
}

// A File is something to import.
type File struct {
	Name string
	Data []byte
	// Target, if set, says that it is a notes file, and which.
	Target budget.Target
	// ForTask means that it is meant for one task, and so is not taken for notes.
	ForTask bool
	// Modified dates Markdown that has no time of its own, and Now anything else.
	Modified, Now time.Time
	// Project, unless zero, is the checkout into whose task it goes.
	Project git.Worktree

	// path is the file's real one, and empty for stdin.
	path string
	// folder is the real path of the folder that is being imported, if one is.
	folder string
}

// place names the file in the vault's notes of imports. Inside the project it starts at the top, so that it
// holds in every worktree and after a move.
func (f File) place() string {
	inside, err := filepath.Rel(f.Project.Top, f.path)
	switch {
	case f.path == "":
		return stdinName
	case err == nil && filepath.IsLocal(inside):
		return filepath.ToSlash(inside)
	}
	return filepath.ToSlash(f.path)
}

const stdinName = "-"

var (
	// jsonStart allows for comments before the first brace.
	jsonStart = lazy.Regexp(`^(?:\s|//.*|/\*(?s:.*?)\*/)*\{`)
	graphLine = lazy.Regexp(`^\s*\{.*"type"\s*:\s*"(?:entity|relation)"`)

	anySpelling = json.MatchCaseInsensitiveNames(true)
)

// Read tells a file's format from its content, and returns all that is in it or an
// error with a line.
func Read(f File) (Content, error) {
	data, err := textfile.Decode(f.Data)
	if err != nil {
		return Content{}, err
	}
	extension := strings.ToLower(filepath.Ext(f.Name))
	switch {
	case len(bytes.TrimSpace(data)) == 0:
		return Content{}, &textfile.Error{Line: 1, Cause: "the file is empty"}
	case f.Target != "":
		entries, err := budget.Parse(data)
		return Content{Format: notesFormat, Notes: []Notes{{Target: f.Target, Entries: entries}}}, err
	case isMarkdown(f.Name):
		return readMarkdown(f)
	case extension == ".jsonl" || graphLine().Match(data):
		return readGraph(f, data)
	case extension == ".json" || jsonStart().Match(data):
		return readJSON(f, data)
	}
	isText := slices.Contains([]string{"", ".txt", ".bak", filepath.Base(f.Name)}, extension)
	if !isText && !noteMark().Match(data) {
		return Content{}, (&textfile.Error{Line: 1, Cause: "this is neither JSON nor Markdown"}).
			Fix("store it as it is with `mcp-memory remember KEY < FILE`")
	}
	return readMarkdown(f)
}

const notesFormat = "notes file"

func readJSON(f File, data []byte) (Content, error) {
	doc, err := textfile.ParseJSON(data)
	if err != nil {
		return Content{}, err
	}
	var has struct{ Format, Entries, Observations, Sessions jsontext.Value }
	if err := doc.Unmarshal(&has, anySpelling); err != nil {
		return Content{}, err
	}
	switch {
	case has.Entries != nil:
		v, err := vault.Parse(data)
		if err != nil {
			return Content{}, err
		}
		return Content{Format: "vault file", Tasks: []Task{taskOf(v)}}, nil
	case has.Format != nil:
		return readExport(doc)
	case has.Observations != nil && has.Sessions != nil:
		return readEngram(doc, f.Now)
	}
	return Content{}, doc.ErrorIn("",
		"this is not an export of mcp-memory or Engram, a vault file, or a file of server-memory")
}

func readExport(doc textfile.JSON) (Content, error) {
	var file exportFile[jsontext.Value]
	err := doc.Unmarshal(&file, anySpelling, json.RejectUnknownMembers(true))
	if err != nil && file.Version <= formatVersion {
		return Content{}, err
	}
	if file.Format != formatName || file.Version != formatVersion {
		cause := fmt.Sprintf("this program reads version %d of the format %q", formatVersion, formatName)
		return Content{}, doc.ErrorIn("/version", cause).Fix("upgrade mcp-memory")
	}
	content := Content{Format: "mcp-memory export", Whole: file.All, Notes: file.Notes}
	for i, data := range file.Tasks {
		v, err := vault.Parse(data)
		if inner, ok := errors.AsType[*textfile.Error](err); ok {
			inner.Line += doc.ErrorIn(fmt.Sprint("/tasks/", i), "").Line - 1
		}
		if err != nil {
			return Content{}, err
		}
		content.Tasks = append(content.Tasks, taskOf(v))
	}
	for i, theirs := range file.UserTasks {
		v, err := vault.Parse(theirs.Task)
		if _, user := vault.SplitName(vault.NameOf(vault.Everywhere, theirs.User)); err != nil || user == "" {
			return Content{}, doc.ErrorIn(fmt.Sprint("/userTasks/", i), `it needs a "user" that is an ID, and a "task"`)
		}
		content.Tasks = append(content.Tasks, Task{Label: vault.Everywhere, User: theirs.User, Source: v.Source()})
	}
	for i, notes := range file.Notes {
		// A user's folder may have been named by hand.
		user, err := vault.TaskID(notes.User)
		file.Notes[i].User = user
		if notes.User != "" && err != nil || !slices.Contains(budget.Targets(), notes.Target) {
			return Content{}, doc.ErrorIn(fmt.Sprint("/notes/", i),
				`notes need a "target" of memory or user, and a "user" that is an ID`)
		}
	}
	return content, nil
}

func taskOf(v *vault.Vault) Task { return Task{Label: v.ID(), Source: v.Source()} }
