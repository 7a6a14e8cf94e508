package syncer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"

	"mcp-memory/internal/exchange"
	"mcp-memory/internal/guard"
	"mcp-memory/internal/merge"
	"mcp-memory/internal/storage"
)

// A Report says what one sync has done.
type Report struct {
	// Sent and Received count changes to entries and notes.
	Sent     int `json:"sent"`
	Received int `json:"received"`
	// Problems say what was left out. The next sync tries those again.
	Problems []string `json:"problems"`
}

// A replicaFile is what is kept about one collection.
type replicaFile struct {
	Collection string        `json:"collection"`
	Position   position      `json:"position"`
	Replica    merge.Replica `json:"replica"`
	// Rewrite means that a purge has yet to reach this machine's files in the place.
	Rewrite bool `json:"rewrite,omitzero"`
}

func replicaName(group string) string { return "replica-" + group + ".json" }

// Run syncs once, and notes how that went.
func (s *Syncer) Run(ctx context.Context) (report Report, err error) {
	if _, err := s.chosen(ctx); err != nil {
		return report, err
	}
	err = s.alone(ctx, func() (err error) {
		report, err = s.runAlone(ctx)
		return err
	})
	return report, err
}

func (s *Syncer) runAlone(ctx context.Context) (Report, error) {
	const attempts = 4
	chosen, err := s.chosen(ctx)
	st, stateErr := s.loadState(ctx)
	if err := cmp.Or(err, stateErr); err != nil {
		return Report{}, err
	}
	r := run{Syncer: s}
	for range attempts {
		r.Report = Report{Received: r.Received, Problems: []string{}}
		if err = r.once(ctx, &st, s.place(chosen)); errors.Is(err, merge.ErrTwin) {
			err = cmp.Or(s.rename(ctx, &st), err)
		} else if !errors.Is(err, exchange.ErrBehind) {
			break
		}
	}
	if st.Problems, st.Failure = r.Problems, ""; err != nil {
		st.Failure = guard.Redact(err.Error())
	} else {
		st.SyncedAt = s.memory.Now().UTC()
	}
	return r.Report, errors.Join(err, save(ctx, s, stateFile, st))
}

// A run is one attempt.
type run struct {
	*Syncer
	Report
	catalogue catalogue
	folder    exchange.Folder
}

func (r *run) problem(format string, args ...any) {
	r.Problems = append(r.Problems, guard.Redact(fmt.Sprintf(format, args...)))
}

func (r *run) once(ctx context.Context, st *state, place exchange.Place) (err error) {
	if r.folder, err = place.Open(ctx); err != nil {
		return err
	}
	groups, listErr := r.folder.List()
	if r.catalogue, err = r.Syncer.catalogue(ctx, st); cmp.Or(listErr, err) != nil {
		return cmp.Or(listErr, err)
	}
	local, err := r.collections(ctx, r.catalogue)
	if err != nil {
		return err
	}
	collections := map[string]string{}
	for group := range groups {
		collections[group] = ""
	}
	for _, collection := range local {
		collections[exchange.GroupOf(collection)] = collection
	}
	settled := map[string]string{}
	for _, group := range slices.Sorted(maps.Keys(collections)) {
		if settled[group], err = r.group(ctx, group, collections[group], groups[group]); err != nil {
			return err
		}
	}
	st.Settled = settled
	return place.Send(ctx)
}

// group syncs one collection, which is "" if this machine does not have it yet. It returns how the files and the store
// looked, if they agreed already. A failure that concerns only this collection is a problem, and no error.
func (r *run) group(ctx context.Context, group, collection string, files []exchange.File) (settled string, _ error) {
	var found findings
	if collection == "" {
		found = r.read(files)
		collection = found.collection
	}
	if collection == "" || r.catalogue.staysHome(collection) {
		return "", nil
	}
	store, err := r.storeOf(ctx, r.catalogue, collection)
	if err != nil {
		r.problem("%v", err)
		return "", nil
	}
	look, isKnown := lookOf(store.path(), files)
	if isKnown && look == r.catalogue.Settled[group] {
		return look, nil
	}
	problems := len(r.Problems)
	if found.collection == "" {
		found = r.read(files)
	}
	replica, err := r.merge(ctx, group, collection, store, found)
	switch {
	case errors.Is(err, merge.ErrTwin):
		return "", err
	case err != nil:
		r.problem("%v", err)
		return "", nil
	}
	// The look is from before the sending. It comes back if the push fails or the place loses the new file, and
	// must not then pass for settled.
	wrote, err := r.send(ctx, group, replica, found)
	if err != nil || wrote || !isKnown || len(r.Problems) > problems || found.isIncomplete {
		return "", err
	}
	return look, nil
}

// lookOf returns a text that changes when a store's file or one of some others does, if there is such a text.
func lookOf(path string, files []exchange.File) (look string, isKnown bool) {
	_, missing := os.Stat(path)
	look = storage.StampOf(path)
	isKnown = look != "" || missing != nil
	for _, file := range files {
		look += file.Stamp
	}
	return merge.Hash([]byte(path + look)), isKnown
}

// findings are what the place has of one collection.
type findings struct {
	merge.Sent
	collection string
	versions   []merge.Version
	// ours has this machine's files, damaged ones too.
	ours []string
	// isIncomplete means that some file of another machine cannot be read yet.
	isIncomplete bool
}

func (r *run) read(files []exchange.File) findings {
	found := findings{Sent: merge.Sent{Ours: merge.Set{}, Theirs: merge.Set{}}}
	for _, file := range files {
		collection, versions, err := file.Read()
		found.collection, found.versions = cmp.Or(found.collection, collection), append(found.versions, versions...)
		switch isOurs := file.Machine == r.catalogue.Machine && !errors.Is(err, exchange.ErrLater); {
		case isOurs:
			found.Ours.Add(versions...)
			found.ours = append(found.ours, file.Path)
			found.Files++
			found.Rewrite = found.Rewrite || err != nil
		case err != nil:
			found.isIncomplete = true
			r.problem("%s is left alone: %v", file.Path, err)
		default:
			found.Theirs.Add(versions...)
		}
	}
	return found
}

// merge saves the replica before the store changes, and again after. The next merge then knows what a kill has cut off.
func (r *run) merge(ctx context.Context, group, collection string, store store, found findings) (replicaFile, error) {
	file, err := documents(r.Syncer, &replicaFile{}).Get(ctx, replicaName(group))
	if err != nil {
		return file, err
	}
	if file.Collection = collection; file.Position.File != store.path() {
		file.Position = position{}
		file.Replica.ForgetStore()
	}
	arrived := r.accepted(store, found.versions)
	var writes map[string]merge.Value
	file.Position, err = store.update(ctx, file.Position,
		func(content merge.Store, now position) (_ map[string]merge.Value, err error) {
			for key, isFrozen := range content.Frozen {
				if isFrozen {
					r.problem("%q in %s stays here, since it holds a credential or hidden text", guard.Excerpt(key, 60),
						store.path())
				}
			}
			writes, err = file.Replica.Merge(r.catalogue.Machine, content, arrived, store)
			if err != nil || len(writes) == 0 {
				return nil, err
			}
			file.Position = now
			return writes, save(ctx, r.Syncer, replicaName(group), file)
		})
	if err != nil {
		return file, err
	}
	file.Replica.Written()
	r.Received += len(writes)
	return file, save(ctx, r.Syncer, replicaName(group), file)
}

// accepted leaves out the versions that no write here could have stored.
func (r *run) accepted(store store, versions []merge.Version) (arrived []merge.Version) {
	for _, v := range versions {
		var err error
		if v.Value != nil {
			v.Value, err = store.accept(v.Key, v.Value)
		}
		if err != nil {
			r.problem("%q from %s is refused: %v", guard.Excerpt(v.Key, 60), guard.Excerpt(v.By, 60), err)
			continue
		}
		arrived = append(arrived, v)
	}
	return arrived
}

// send writes the new file before it removes those that it replaces.
func (r *run) send(ctx context.Context, group string, file replicaFile, found findings) (wrote bool, err error) {
	found.Rewrite = found.Rewrite || file.Rewrite
	versions, replaces := file.Replica.ToSend(found.Sent)
	var written string
	if len(versions) > 0 {
		if written, err = r.folder.Write(r.catalogue.Machine, file.Collection, versions); err != nil {
			return false, fmt.Errorf("cannot write to the place: %w", err)
		}
	}
	for _, v := range versions {
		if !found.Ours.Has(v) {
			r.Sent++
		}
	}
	for _, path := range found.ours {
		if replaces && path != written {
			err = errors.Join(err, os.Remove(path))
		}
	}
	// The mark stays until a later sync finds the rewritten file in the place, since a push may yet fail.
	if file.Rewrite && (len(found.ours) == 0 || slices.Equal(found.ours, []string{written})) {
		file.Rewrite = false
		err = errors.Join(err, save(ctx, r.Syncer, replicaName(group), file))
	}
	return len(versions) > 0 || replaces, err
}
