// Package transfer writes memory out, and reads it in from our own files and from
// those of other memory tools.
package transfer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"mcp-memory/budget"
	"mcp-memory/internal/base/text"
	"mcp-memory/internal/service"
	"mcp-memory/vault"
)

const (
	formatName    = "mcp-memory"
	formatVersion = 1
)

// An Export is memory on its way out.
type Export struct {
	// All means that it has every task, and the notes.
	All       bool
	Tasks     []*vault.Vault
	Notes     []Notes
	UserTasks []UserTask[*vault.Vault]
	// SharedLeftOut counts the facts that are files of the project, and so in no export.
	SharedLeftOut int
	// Strays describes the files that lie among ours, such as conflict copies. Unreadable has the failures of the
	// vaults and notes that are left out.
	Strays     []error
	Unreadable error
}

// ExportAll returns every task and everyone's notes. One bad file does not keep the others from a backup.
func ExportAll(ctx context.Context, stores service.Stores) (e Export, _ error) {
	tasks, err := stores.Vaults.List(ctx)
	names, _ := stores.Vaults.Names(ctx) // It can fail only as the listing above has.
	users, usersErr := stores.Users(ctx)
	for _, task := range tasks {
		if _, stray := errors.AsType[*vault.StrayError](task.Err); stray {
			e.Strays = append(e.Strays, task.Err)
		}
	}
	slices.Sort(names)
	for _, name := range names {
		v, err := stores.Vaults.Load(ctx, name)
		switch _, user := vault.SplitName(name); {
		case err != nil:
			e.Unreadable = errors.Join(e.Unreadable, err)
		case user == "":
			e.Tasks = append(e.Tasks, v)
		default:
			e.UserTasks = append(e.UserTasks, UserTask[*vault.Vault]{user, v})
		}
	}
	for _, user := range users {
		e.addNotes(ctx, stores, user)
	}
	e.All = true
	return e, errors.Join(err, usersErr)
}

func (e *Export) addNotes(ctx context.Context, stores service.Stores, user string) {
	store, err := stores.Notes(user)
	if e.Unreadable = errors.Join(e.Unreadable, err); err != nil {
		return
	}
	e.Strays = append(e.Strays, store.Strays()...)
	for _, target := range budget.Targets() {
		notes, err := store.Load(ctx, target)
		if e.Unreadable = errors.Join(e.Unreadable, err); len(notes.Entries) > 0 {
			e.Notes = append(e.Notes, Notes{user, target, notes.Entries})
		}
	}
}

// A UserTask is the task * of another user than the owner.
type UserTask[Task any] struct {
	User string `json:"user"`
	Task Task   `json:"task"`
}

// Notes are the entries of one notes file.
type Notes struct {
	// User is empty for the owner.
	User    string        `json:"user,omitempty"`
	Target  budget.Target `json:"target"`
	Entries []string      `json:"entries"`
}

// exportFile is the JSON form of an Export. Each task is a vault's file.
type exportFile[Task any] struct {
	Format    string           `json:"format"`
	Version   int              `json:"version"`
	All       bool             `json:"all"`
	Tasks     []Task           `json:"tasks"`
	Notes     []Notes          `json:"notes"`
	UserTasks []UserTask[Task] `json:"userTasks,omitempty"`
}

// JSON returns the form that [Read] takes back whole.
func (e Export) JSON() (string, error) {
	file := exportFile[*vault.Vault]{formatName, formatVersion, e.All, e.Tasks, e.Notes, e.UserTasks}
	data, err := json.Marshal(file, jsontext.WithIndent("  "), jsontext.AllowInvalidUTF8(true))
	return string(data), err
}

// Markdown returns a form for people to read. Stored text goes into code spans
// and blocks, so that it stays text.
func (e Export) Markdown() string {
	out := &strings.Builder{}
	var tasks []UserTask[*vault.Vault]
	for _, v := range e.Tasks {
		tasks = append(tasks, UserTask[*vault.Vault]{Task: v})
	}
	for _, task := range append(tasks, e.UserTasks...) {
		v := task.Task
		fmt.Fprintf(out, "# Task %s\n\n", strings.TrimSuffix(span(v.ID())+" of "+task.User, " of "))
		if v.Title() != v.ID() {
			fmt.Fprintf(out, "Title: %s\n\n", span(v.Title()))
		}
		for entry := range v.All() {
			updated := time.UnixMilli(entry.UpdatedAt).UTC().Format("2006-01-02 15:04 UTC")
			fmt.Fprintf(out, "## %s\n\nUpdated %s\n\n%s", span(entry.Key), updated, block(entry.Describe()))
		}
	}
	if e.SharedLeftOut > 0 {
		fmt.Fprintf(out, "Left out: %s that the project shares in `.mcp-memory/`.\n\n", text.Entries(e.SharedLeftOut))
	}
	for _, notes := range e.Notes {
		fmt.Fprintf(out, "# %s of %s\n\n", notes.Target.FileName(), cmp.Or(notes.User, "the owner"))
		for _, entry := range notes.Entries {
			fmt.Fprint(out, block(entry))
		}
	}
	return strings.TrimSpace(out.String())
}

func span(s string) string {
	ticks := fence(s, "`")
	if len(ticks) > 1 {
		return ticks + " " + text.OneLine(s) + " " + ticks
	}
	return ticks + text.OneLine(s) + ticks
}

func block(s string) string {
	ticks := fence(s, "```")
	return ticks + "text\n" + s + "\n" + ticks + "\n\n"
}

// fence lengthens a run of backticks until s does not have it.
func fence(s, ticks string) string {
	for strings.Contains(s, ticks) {
		ticks += "`"
	}
	return ticks
}
