package app

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"mcp-memory/budget"
	"mcp-memory/internal/agent/session"
	"mcp-memory/internal/base/advice"
	"mcp-memory/internal/base/config"
	"mcp-memory/internal/project"
	"mcp-memory/internal/service"
	"mcp-memory/internal/service/token"
	"mcp-memory/internal/storage"
	"mcp-memory/vault"
)

// folders are the stores on this machine's disk.
type folders struct {
	settings         *config.Settings
	vaults           *vault.Store
	sessions, tokens *storage.Files
	// loose has the single documents at the top of the state folder.
	loose          *storage.Files
	history, usage *storage.FileLog
	// byUser has one store of notes for each user, since writers queue in their store.
	byUser sync.Map
}

func newFolders(settings *config.Settings) *folders {
	state := func(name string) *storage.Files {
		isJSON := func(name string) bool { return strings.HasSuffix(name, ".json") }
		return &storage.Files{Dir: settings.StateDir(name), OneLock: true, Owns: isJSON}
	}
	isLoose := func(name string) bool { return name == project.File || name == service.PurgesFile }
	return &folders{
		settings: settings,
		vaults:   vault.Open(settings.StorageRoot),
		sessions: state("sessions"),
		tokens:   state("tokens"),
		loose:    &storage.Files{Dir: settings.StateDir(), Owns: isLoose},
		history:  storage.NewFileLog(settings.StateDir("history")),
		usage:    storage.NewFileLog(settings.StateDir("usage")),
	}
}

func (f *folders) stores(now func() time.Time) service.Stores {
	return service.Stores{
		Vaults: f.vaults, Notes: f.notes, Users: f.users, Projects: project.Open(f.settings, now),
		Sessions: session.NewStore(f.sessions, now), Tokens: token.NewStore(f.tokens), Common: f.loose,
		History: f.history, Usage: f.usage, Folders: f.all, Close: func() {},
	}
}

func (f *folders) all(ctx context.Context) []*storage.Files {
	all := []*storage.Files{
		f.vaults.Documents().(*storage.Files), f.sessions, f.tokens, f.loose, &f.history.Files, &f.usage.Files,
	}
	users, _ := f.users(ctx) // Whoever wants their notes meets the same failure.
	for _, user := range users {
		if notes, err := f.notes(user); err == nil {
			all = append(all, notes.Documents().(*storage.Files))
		}
	}
	return all
}

func (f *folders) usersDir() string { return filepath.Join(f.settings.Dir, "users") }

func (f *folders) notes(user string) (*budget.Store, error) {
	dir := f.settings.Dir
	if user != "" {
		if strings.Trim(user, ".") == "" || !filepath.IsLocal(user) {
			return nil, advice.New("this user's name cannot be a folder's", "choose another")
		}
		dir = filepath.Join(f.usersDir(), user)
	}
	notes, _ := f.byUser.LoadOrStore(user, budget.Open(dir, limits(f.settings)))
	return notes.(*budget.Store), nil
}

func (f *folders) users(context.Context) ([]string, error) {
	if _, err := os.Stat(f.settings.Dir); errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	users := []string{""}
	entries, err := os.ReadDir(f.usersDir())
	if errors.Is(err, fs.ErrNotExist) {
		return users, nil
	}
	for _, entry := range entries {
		// Stat follows a link to a folder.
		if info, err := os.Stat(filepath.Join(f.usersDir(), entry.Name())); err == nil && info.IsDir() {
			users = append(users, entry.Name())
		}
	}
	return users, err
}
