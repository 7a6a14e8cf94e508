package syncer

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"mcp-memory/internal/base/guard"
	"mcp-memory/internal/storage"
	"mcp-memory/internal/sync/exchange"
	"mcp-memory/internal/sync/merge"
)

// A replicaFile is what is kept about one collection.
type replicaFile struct {
	Collection string        `json:"collection"`
	Position   position      `json:"position"`
	Replica    merge.Replica `json:"replica"`
	// HasHashedKeys is false in the first format.
	HasHashedKeys bool `json:"hashedKeys"`
}

func replicaName(collection string) string {
	return "replica-" + exchange.GroupOf(collection) + ".json"
}

// writerOf returns the name under which a machine counts its writes to a collection. Two of its vaults may end up in
// one circle, and must not take each other's writes for their own.
func writerOf(machine, collection string) string {
	return machine + "/" + merge.Hash([]byte(collection))[:4]
}

// sync merges a store with the files of its circle, and adds to the run what the place lacks. A failure that concerns
// only this store is a problem, and no error.
func (r *run) sync(ctx context.Context, h exchange.Header, store store) error {
	files := r.listing.of(append([]string{h.Collection}, h.Partners...)...)
	stamp := r.stampOf(h, store, files)
	if stamp != "" && stamp == r.listing.known.Settled[h.Collection] {
		r.listing.next.Settled[h.Collection] = stamp
		return nil
	}
	if err := r.listing.load(ctx, files); err != nil {
		return err
	}

	problems, changes := len(r.Problems), len(r.added)+len(r.removed)
	found := r.sort(h.Collection, files)
	replica, err := r.merge(ctx, h.Collection, store, found.versions)
	switch {
	case errors.Is(err, merge.ErrTwin):
		return err
	case err != nil:
		r.problem("%v", err)
		return nil
	}
	if err := r.send(h, replica, found); err != nil {
		return err
	}
	// The stamp was taken before the merge, so it stands only for a store and a place that have needed nothing.
	if found.isWhole && problems == len(r.Problems) && changes == len(r.added)+len(r.removed) {
		r.listing.next.Settled[h.Collection] = stamp
	}
	return nil
}

// stampOf returns a text that changes with anything that a merge depends on, or "" if there is no such text.
func (r *run) stampOf(h exchange.Header, store store, files []*exchange.File) string {
	stamp := storage.StampOfAll([]string{store.path()})
	if stamp == "" {
		return ""
	}
	return merge.Hash(fmt.Appendln(nil, r.state.Machine, h, stamp, stampOf(files)))
}

// inPlace is what the place has of one circle.
type inPlace struct {
	merge.Sent
	versions []merge.Version
	// ours has this machine's files of its own collection, damaged ones too.
	ours []*exchange.File
	// isWhole means that every file could be read.
	isWhole bool
}

func (r *run) sort(collection string, files []*exchange.File) inPlace {
	found := inPlace{Sent: merge.Sent{Ours: merge.Set{}, Theirs: merge.Set{}, Rewrite: r.state.Rewrite}, isWhole: true}
	for _, file := range files {
		content := r.listing.loaded[file]
		found.versions, found.isWhole = append(found.versions, content.Versions...), found.isWhole && content.err == nil
		if file.Machine != r.state.Machine || file.Group() != exchange.GroupOf(collection) ||
			errors.Is(content.err, exchange.ErrLater) {
			found.Theirs.Add(content.Versions...)
			continue
		}
		found.Ours.Add(content.Versions...)
		found.ours = append(found.ours, file)
		found.Files++
		found.Rewrite = found.Rewrite || content.err != nil
	}
	return found
}

// merge saves the replica before the store changes, and again after. The next merge then knows what a kill has cut off.
func (r *run) merge(ctx context.Context, collection string, store store, found []merge.Version) (merge.Replica, error) {
	name := replicaName(collection)
	file, err := r.readReplica(ctx, name)
	if err != nil {
		return file.Replica, err
	}
	if file.Collection = collection; file.Position.File != store.path() {
		file.Position = position{}
		file.Replica.ForgetStore()
	}
	arrived := r.accepted(store, found)
	var writes map[string]merge.Value
	file.Position, err = store.update(ctx, file.Position,
		func(content merge.Store, now position) (_ map[string]merge.Value, err error) {
			for key, isFrozen := range content.Frozen {
				if isFrozen {
					r.problem("%q in %s stays here, since it holds a credential or hidden text",
						nameOf(key, content.Values[key]), store.path())
				}
			}
			writes, err = file.Replica.Merge(writerOf(r.state.Machine, collection), content, arrived, store)
			if err != nil || len(writes) == 0 {
				return nil, err
			}
			file.Position = now
			return writes, r.replicas().Set(ctx, name, file)
		})
	if err != nil {
		return file.Replica, err
	}
	file.Replica.Written()
	r.Received += len(writes)
	return file.Replica, r.replicas().Set(ctx, name, file)
}

// nameOf returns what stands for a value in a message.
func nameOf(key string, value merge.Value) string {
	return guard.Excerpt(cmp.Or(entryOf(value).Key, key), 60)
}

// accepted leaves out the versions that no write here could have stored.
func (r *run) accepted(store store, versions []merge.Version) (arrived []merge.Version) {
	for _, v := range versions {
		var err error
		if v.Value != nil {
			v.Value, err = store.accept(v.Key, v.Value)
		}
		if err != nil {
			r.problem("%q from %s is refused: %v", nameOf(v.Key, v.Value), guard.Excerpt(v.By, 60), err)
			continue
		}
		arrived = append(arrived, v)
	}
	return arrived
}

// send adds a file with the versions that the place lacks. That may be none, if it lacks only what the header says.
func (r *run) send(h exchange.Header, replica merge.Replica, found inPlace) error {
	versions, replaces := replica.ToSend(found.Sent)
	if replaces {
		r.removed = append(r.removed, found.ours...)
	}
	isNews := !r.published.of(h.Collection).covers(h) || replaces && len(found.ours) > 0
	if len(versions) == 0 && (!isNews || len(replica.Keys) == 0) {
		return nil
	}
	for _, v := range versions {
		if !found.Ours.Has(v) {
			r.Sent++
			if v.Value == nil {
				r.Deletions++
			}
		}
	}
	file, err := exchange.NewFile(r.state.Machine, h, versions)
	r.added = append(r.added, file)
	return err
}

// forgetStore is for a vault that no longer travels. If it ever does again, what it lacks then was not deleted.
func (r *run) forgetStore(ctx context.Context, collection string) error {
	file, err := r.readReplica(ctx, replicaName(collection))
	if err != nil || file.Position == (position{}) {
		return err
	}
	file.Position = position{}
	return r.replicas().Set(ctx, replicaName(collection), file)
}
