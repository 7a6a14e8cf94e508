package project

import (
	"context"
	"errors"
	"maps"
	"os"
	"slices"

	"mcp-memory/internal/base/config"
	"mcp-memory/internal/base/fspath"
)

// A fence takes the place of two files that earlier releases read. Those cannot read the records, and would show and
// send what is off or excluded. The fence's version makes them refuse to sync and to work out a folder's task. They
// still serve a task that is named, and go by the modes in it for that.
type fence struct {
	MovedTo   string                 `json:"movedTo"`
	Modes     map[string]config.Mode `json:"modes,omitempty"`
	TaskModes map[string]config.Mode `json:"taskModes,omitempty"`
}

const fenceVersion = 2

func (rs *Records) fence() fence {
	f := fence{File, map[string]config.Mode{}, map[string]config.Mode{}}
	if rs.find(func(p *Project) bool { return p.Mode != "" }) == nil && len(rs.Tasks) == 0 {
		return f
	}
	tasks := slices.Collect(maps.Keys(rs.Tasks))
	for _, p := range rs.Projects {
		if mode := (View{Project: *p, Records: rs}).EffectiveMode(); mode != "" && p.isIn(p.Folder) {
			f.Modes[p.Folder] = mode
		}
		tasks = slices.Concat(tasks, p.Subtasks, slices.Collect(maps.Values(p.Links)), []string{p.Task})
	}
	for _, task := range tasks {
		if mode := rs.ModeOf(task); mode != "" {
			f.TaskModes[task] = mode
		}
	}
	return f
}

// retireReleasedFiles brings the fences up to date, and removes what else earlier releases have left. It follows
// every change, so it also finishes a migration that was cut short.
func (r *Registry) retireReleasedFiles(ctx context.Context) (err error) {
	for _, path := range []string{atHomeFile, linksFile} {
		file, name := releasedFile[fence](r, path)
		file.IfDamaged = &fence{}
		err = errors.Join(err, file.Change(ctx, name, func(f *fence) error {
			if *f = (fence{MovedTo: File}); path != linksFile {
				return nil
			}
			rs, err := r.cache.Load(ctx, File) // Another change may have come since the caller's.
			if rs != nil {
				*f = rs.fence()
			}
			return err
		}))
	}
	// Vectors cost money to make again. Whatever else cannot be removed does no harm.
	if vectors := r.settings.StateDir("vectors"); !fspath.IsGone(vectors) {
		_, _ = os.MkdirAll(r.settings.CacheDir(), 0o700), os.Rename(vectors, r.settings.CacheDir("vectors"))
	}
	for _, name := range append([]string{trustFile, placesFile}, releasedCaches...) {
		_ = os.RemoveAll(r.settings.StateDir(name))
	}
	return err
}
