package transfer

import (
	"bytes"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"mcp-memory/budget"
	"mcp-memory/internal/advice"
	"mcp-memory/internal/guard"
	"mcp-memory/internal/text"
	"mcp-memory/internal/textfile"
	"mcp-memory/vault"
)

// Content is memory on its way in.
type Content struct {
	// Format names the kind of file that it came from.
	Format string
	// Whole marks a backup of everything, whose tasks keep their IDs in any case.
	Whole bool
	Tasks []Task
	Notes []Notes
	// Remarks say what the file has that is not memory, and so stays behind.
	Remarks []string
}

// A Task is entries for one vault.
type Task struct {
	// Label is empty where the file names no task.
	Label string
	vault.Source
}

// A File is something to import.
type File struct {
	Name string
	Data []byte
	// Target, if set, says that it is a notes file, and which.
	Target budget.Target
	// ForTask means that it is meant for one task, and so is not taken for notes.
	ForTask bool
	// Now dates entries that have no time of their own.
	Now time.Time
}

var (
	// jsonStart allows for comments before the first brace.
	jsonStart = regexp.MustCompile(`^(?:\s|//.*|/\*(?s:.*?)\*/)*\{`)
	graphLine = regexp.MustCompile(`^\s*\{.*"type"\s*:\s*"(?:entity|relation)"`)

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
		return readNotes(f.Target, data)
	case extension == ".md":
		return readNamedNotes(f, data)
	case extension == ".jsonl" || graphLine.Match(data):
		return readGraph(data, f.Now)
	case extension == ".json" || jsonStart.Match(data):
		return readJSON(f, data)
	}
	return readNamedNotes(f, data)
}

// structure matches what a plain paragraph lacks: a heading, a list, a link, front matter,
// code or an empty line.
var structure = regexp.MustCompile(`(?m)^[ \t]*(#{1,6}\s|[-*+>]\s|\d+[.)]\s|---|===|` + "```" + `|\r?$)|\]\(|\[\[`)

// readNamedNotes wants a sign that a text is notes, which show in every task: a project's
// own Markdown must not end up there.
func readNamedNotes(f File, data []byte) (Content, error) {
	if bytes.HasPrefix(data, []byte("# Task `")) {
		return Content{}, advice.New("this is a Markdown export, which is for reading", "import the JSON one")
	}
	name, target := strings.ToUpper(filepath.Base(f.Name)), budget.Memory
	if strings.HasPrefix(name, "USER") {
		target = budget.User
	}
	marked := slices.ContainsFunc(strings.FieldsFunc(string(data), isLineEnd), func(line string) bool {
		return strings.TrimSpace(line) == "§"
	})
	oneNote := name == strings.ToUpper(target.FileName()) && !structure.Match(bytes.TrimSpace(data))
	switch {
	case !marked && !oneNote:
		return Content{}, &textfile.Error{Line: 1, Cause: "this is neither JSON nor notes joined by §",
			Advice: "store it in one task with `mcp-memory remember KEY < FILE`, " +
				"or pass --target for a note that shows in every task"}
	case f.ForTask:
		return Content{}, advice.New("these are notes, which show in every task", "leave out --task, or pass --target")
	}
	return readNotes(target, data)
}

func isLineEnd(r rune) bool { return r == '\n' || r == '\r' }

func readNotes(target budget.Target, data []byte) (Content, error) {
	entries, err := budget.Parse(data)
	return Content{Format: "notes file", Notes: []Notes{{Target: target, Entries: entries}}}, err
}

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

// keys gives each entry from another tool a key of its own that is not too long. For each
// key that is taken, it has the last number that was put after it.
type keys map[string]int

func (taken keys) next(name string) string {
	// There is room for a mark and a number.
	base := text.OneLine(name)
	if text.Len(base) > guard.MaxKey {
		base = text.Cut(base, guard.MaxKey-10)
	}
	key := base
	for taken[key] > 0 {
		taken[base]++
		key = fmt.Sprintf("%s (%d)", text.Cut(base, guard.MaxKey-10), taken[base])
	}
	taken[key] = 1
	return key
}
