package app

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"mcp-memory/budget"
	"mcp-memory/internal/base/advice"
	"mcp-memory/internal/base/config"
	"mcp-memory/internal/project"
	"mcp-memory/internal/service"
	"mcp-memory/internal/storage"
	"mcp-memory/vault"
)

// folders are the stores on this machine's disk.
type folders struct {
	settings                 *config.Settings
	vaults                   *vault.Store
	sessions, tokens, errors *storage.Files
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
		errors:   state("errors"),
		loose:    &storage.Files{Dir: settings.StateDir(), Owns: isLoose},
		history:  storage.NewFileLog(settings.StateDir("history")),
		usage:    storage.NewFileLog(settings.StateDir("usage")),
	}
}

func (f *folders) stores() service.Stores {
	return service.Stores{
		Vaults: f.vaults, Notes: f.notes, Users: f.users,
		Sessions: f.sessions, Tokens: f.tokens, Errors: f.errors, Common: f.loose,
		History: f.history, Usage: f.usage,
		Litter: f.litter, Close: func() {},
	}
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
