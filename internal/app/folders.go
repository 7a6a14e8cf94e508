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

// inFolders returns the stores on this machine's disk.
func inFolders(settings *config.Settings, now func() time.Time) service.Stores {
	isJSON := func(name string) bool { return strings.HasSuffix(name, ".json") }
	isCommon := func(name string) bool { return name == project.File || name == service.PurgesFile }
	sessions := &storage.Files{Dir: settings.StateDir("sessions"), OneLock: true, Owns: isJSON}
	tokens := &storage.Files{Dir: settings.StateDir("tokens"), OneLock: true, Owns: isJSON}
	common := &storage.Files{Dir: settings.StateDir(), Owns: isCommon}
	history, usage := storage.NewFileLog(settings.StateDir("history")), storage.NewFileLog(settings.StateDir("usage"))
	vaults, notes := vault.Open(settings.StorageRoot), &notesFolders{settings: settings}
	return service.Stores{
		Vaults: vaults, Notes: notes.of, Users: notes.users, Projects: project.Open(settings, now),
		Sessions: session.NewStore(sessions, now), Tokens: token.NewStore(tokens), Common: common,
		History: history, Usage: usage, Close: func() {},
		Folders: func(ctx context.Context) []*storage.Files {
			all := []*storage.Files{vaults.Documents().(*storage.Files), sessions, tokens, common}
			return append(append(all, &history.Files, &usage.Files), notes.all(ctx)...)
		},
	}
}

// notesFolders has one store of notes for each user, since writers queue in their store.
type notesFolders struct {
	settings *config.Settings
	byUser   sync.Map
}

func (f *notesFolders) all(ctx context.Context) (all []*storage.Files) {
	users, _ := f.users(ctx) // Whoever wants their notes meets the same failure.
	for _, user := range users {
		if notes, err := f.of(user); err == nil {
			all = append(all, notes.Documents().(*storage.Files))
		}
	}
	return all
}

func (f *notesFolders) usersDir() string { return filepath.Join(f.settings.Dir, "users") }

func (f *notesFolders) of(user string) (*budget.Store, error) {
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

func (f *notesFolders) users(context.Context) ([]string, error) {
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
