package service

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"mcp-memory/budget"
	"mcp-memory/internal/advice"
	"mcp-memory/internal/config"
	"mcp-memory/internal/scope"
	"mcp-memory/internal/storage"
	"mcp-memory/internal/storage/postgres"
	"mcp-memory/vault"
)

// stores are the places where things are kept: files, or a database.
type stores struct {
	vaults *vault.Store
	// notes returns a user's notes, and users lists those who have some. The owner
	// is the user "".
	notes func(user string) (*budget.Store, error)
	users func(context.Context) ([]string, error)

	sessions, tokens storage.Store
	history          storage.Log
	// links name local folders, so they are always a file.
	links storage.Store
	// leftBehind, beside a database, is the files that were in use before it.
	leftBehind *stores
	close      func()
}

var errNoUser = advice.New("in a database the notes belong to a user", "set --user, or use a token that has one")

func openStores(settings *config.Settings) (stores, error) {
	limits := budget.Limits{Memory: settings.MemoryCharLimit, User: settings.UserCharLimit}
	links := &storage.Files{Dir: settings.StateDir(), Owns: func(name string) bool { return name == scope.LinksFile }}
	if settings.Store == "" {
		return fileStores(settings, limits, links), nil
	}
	db, err := postgres.Open(settings.Store)
	if err != nil {
		return stores{}, err
	}
	const notesPrefix = "notes/"
	return stores{
		vaults: vault.NewStore(db.Collection("vaults")),
		notes: func(user string) (*budget.Store, error) {
			if user == "" {
				return nil, errNoUser
			}
			return budget.NewStore(db.Collection(notesPrefix+user), limits), nil
		},
		users:    func(ctx context.Context) ([]string, error) { return db.Collections(ctx, notesPrefix) },
		sessions: db.Collection("sessions"),
		tokens:   db.Collection("tokens"),
		history:  db.Log(),
		links:    links,
		close:    db.Close,

		leftBehind: new(fileStores(settings, limits, links)),
	}, nil
}

func fileStores(settings *config.Settings, limits budget.Limits, links storage.Store) stores {
	state := func(name string) storage.Store {
		return &storage.Files{Dir: settings.StateDir(name), OneLock: true, Owns: func(name string) bool { return strings.HasSuffix(name, ".json") }}
	}
	usersDir := filepath.Join(settings.Dir, "users")
	// One store for each user, since writers queue in their store.
	var byUser sync.Map
	byUser.Store("", budget.Open(settings.Dir, limits))
	return stores{
		vaults: vault.Open(settings.StorageRoot),
		notes: func(user string) (*budget.Store, error) {
			if user != "" && (strings.Trim(user, ".") == "" || !filepath.IsLocal(user)) {
				return nil, advice.New("this user's name cannot be a folder's", "choose another")
			}
			notes, _ := byUser.LoadOrStore(user, budget.Open(filepath.Join(usersDir, user), limits))
			return notes.(*budget.Store), nil
		},
		users: func(context.Context) ([]string, error) {
			folders, err := os.ReadDir(usersDir)
			if errors.Is(err, fs.ErrNotExist) {
				err = nil
			}
			var users []string
			if _, missing := os.Stat(settings.Dir); !errors.Is(missing, fs.ErrNotExist) {
				users = []string{""}
			}
			for _, folder := range folders {
				// Stat follows a link to a folder.
				if info, err := os.Stat(filepath.Join(usersDir, folder.Name())); err == nil && info.IsDir() {
					users = append(users, folder.Name())
				}
			}
			return users, err
		},
		sessions: state("sessions"),
		tokens:   state("tokens"),
		history:  storage.NewFileLog(settings.StateDir("history")),
		links:    links,
		close:    func() {},
	}
}

// folders returns the stores that are folders on this machine.
func (s stores) folders(ctx context.Context) []*storage.Files {
	all := []any{s.vaults.Documents(), s.sessions, s.tokens, s.links}
	if log, ok := s.history.(*storage.FileLog); ok {
		all = append(all, &log.Files)
		users, _ := s.users(ctx) // Folders that cannot be listed cannot be tidied either.
		for _, user := range users {
			if notes, err := s.notes(user); err == nil {
				all = append(all, notes.Documents())
			}
		}
	}
	var folders []*storage.Files
	for _, store := range all {
		if files, ok := store.(*storage.Files); ok {
			folders = append(folders, files)
		}
	}
	return folders
}
