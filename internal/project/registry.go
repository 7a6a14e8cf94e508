package project

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"mcp-memory/internal/base/advice"
	"mcp-memory/internal/base/config"
	"mcp-memory/internal/project/git"
	"mcp-memory/internal/storage"
)

// File is the name of the document that has the records. Beside it is an equal copy, which ends in .bak.
const File = "projects.json"

// ErrUnreadable means that nobody can tell which projects are off or excluded. Models then get nothing, and sync
// sends nothing.
var ErrUnreadable = errors.New("the record of your projects cannot be used")

// A Registry keeps the Records of one home folder. It is safe for concurrent use.
type Registry struct {
	settings *config.Settings
	now      func() time.Time
	file     storage.State[Records]
	cache    *storage.Cache[*Records]
}

// Open returns the registry for some settings. It creates nothing.
func Open(settings *config.Settings, now func() time.Time) *Registry {
	r := &Registry{settings: settings, now: now}
	r.file.Store = &storage.Files{Dir: settings.StateDir()}
	r.cache = storage.NewCache(r.file.Store, 0, func(_ string, doc storage.Document, _ *Records) (*Records, error) {
		if !doc.Exists {
			return nil, nil
		}
		return r.decode(doc)
	})
	return r
}

func (r *Registry) decode(doc storage.Document) (*Records, error) {
	rs, err := r.file.Decode(doc)
	rs.offUnlessSet = r.settings.IsOffUnlessSet()
	if err == nil && (rs.Projects == nil || slices.Contains(rs.Projects, nil)) {
		err = errors.New(`it has no list of "projects"`)
	}
	return &rs, err
}

// Load returns the records as they are now. They are empty, and not nil, after an error.
func (r *Registry) Load(ctx context.Context) (*Records, error) {
	rs, err := r.cache.Load(ctx, File)
	switch {
	case err != nil:
		return &Records{}, r.unreadable(err)
	case rs != nil:
		return rs, nil
	case !r.hasReleasedFiles():
		return &Records{}, nil
	}
	if rs, err = r.change(ctx, func(*Records) error { return nil }); err != nil && !errors.Is(err, ErrUnreadable) {
		return r.migrate(ctx) // A home folder that cannot be written can still be read.
	}
	return rs, err
}

// unreadable hides the type of its cause: where a vault is damaged, a model still gets the notes.
func (r *Registry) unreadable(cause error) error {
	why, fix := advice.Split(cause)
	if fix == "" {
		fix = fmt.Sprintf("copy %s over %s. If that is gone too, run `mcp-memory sync --remove`, delete the file, "+
			"and give your projects their links, modes and exclusions again",
			r.file.Locate(File+storage.BackupSuffix), File)
	}
	return advice.Errorf("%w: %s", ErrUnreadable, why).Fix("%s", fix)
}

// Change lets a function edit the records, with other writers locked out.
func (r *Registry) Change(ctx context.Context, edit func(*Records) error) error {
	_, err := r.change(ctx, edit)
	return err
}

func (r *Registry) change(ctx context.Context, edit func(*Records) error) (rs *Records, err error) {
	_, err = r.file.Update(ctx, File, storage.Version{}, func(doc storage.Document) (_ storage.Revision, err error) {
		if !doc.Exists {
			if rs, err = r.migrate(ctx); err == nil {
				rs.survey(r.now().UTC())
			}
		} else if rs, err = r.decode(doc); err != nil {
			err = r.unreadable(&storage.DamagedError{Location: r.file.Locate(File), Err: err})
		}
		if err == nil {
			err = edit(rs)
		}
		if err != nil {
			return storage.Revision{}, err
		}
		data, err := r.file.Encode(*rs)
		if err != nil || bytes.Equal(data, doc.Data) {
			return storage.Revision{}, err
		}
		return storage.Revision{Data: data, Backup: data}, nil
	})
	if err != nil {
		return &Records{}, err
	}
	return rs, r.retireReleasedFiles(ctx)
}

// Update lets a function edit the project of a worktree, which gets a record and a mark if it has none.
func (r *Registry) Update(ctx context.Context, w git.Worktree, edit func(*Records, *Project) error) error {
	return r.Change(ctx, func(rs *Records) error { return edit(rs, rs.Identify(w).save(r.now().UTC())) })
}

// Keep records what a view has found out, with what the caller has added to its tasks and branches. It returns the
// view as it is then. Most views have nothing new, and then it writes nothing.
func (r *Registry) Keep(ctx context.Context, v View) (View, error) {
	isStale := v.isStale()
	if !isStale && v.Records.find(v.displaces) == nil {
		return v, nil
	}
	rs, err := r.change(ctx, func(rs *Records) error {
		fresh := rs.Identify(v.Worktree)
		if !isStale {
			fresh.endOthersVisits(r.now().UTC())
			return nil
		}
		p := fresh.save(r.now().UTC())
		p.Take(v.Task, true)
		for _, task := range v.Subtasks {
			p.Take(task, false)
		}
		for _, branch := range v.Branches {
			p.AddBranch(branch)
		}
		return nil
	})
	if err != nil {
		return v, err
	}
	return rs.Identify(v.Worktree), nil
}

// Survey looks at every project's repository, and returns the records with what has changed there.
func (r *Registry) Survey(ctx context.Context) (*Records, error) {
	return r.change(ctx, func(rs *Records) error {
		rs.survey(r.now().UTC())
		return nil
	})
}
