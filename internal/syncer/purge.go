package syncer

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"mcp-memory/internal/merge"
	"mcp-memory/internal/service"
	"mcp-memory/internal/text"
)

// Purge finds a text in the replicas and, if asked, erases it there. The entries that hold it are then deleted on
// every machine, and each machine rewrites its own files in the place.
func (s *Syncer) Purge(ctx context.Context, secret string, erase bool) (copies []service.Copy, err error) {
	if _, err := os.Stat(filepath.Join(s.dir, stateFile)); err != nil {
		return nil, nil //nolint:nilerr // This home has never synced.
	}
	needle := text.NewNeedle(strings.TrimSpace(secret))
	holds := func(value merge.Value) bool { return needle.In(textsIn(gjson.ParseBytes(value))...) }
	err = s.alone(ctx, func() (err error) {
		if copies, err = s.purgeReplicas(ctx, holds, erase); err != nil || !erase || !s.IsOn() {
			return err
		}
		// The second run finds the rewritten files in the place, and so drops the marks.
		_, failure := s.runAlone(ctx)
		if failure == nil {
			_, failure = s.runAlone(ctx)
		}
		if failure != nil {
			copies = append(copies, service.Copy{
				Where: "the place of sync", What: "not searched",
				Problem: failure.Error() + "; the next sync erases it",
			})
		}
		return os.RemoveAll(s.workingCopy())
	})
	return copies, err
}

// textsIn returns the strings in a value. The names of its fields and its numbers are not the user's text.
func textsIn(value gjson.Result) (texts []string) {
	if value.Type != gjson.JSON {
		return []string{value.Str}
	}
	for _, inner := range value.ForEach {
		texts = append(texts, textsIn(inner)...)
	}
	return texts
}

// purgeReplicas marks all of them for a rewrite, since a file in the place may hold a text that has been replaced.
func (s *Syncer) purgeReplicas(
	ctx context.Context, holds func(merge.Value) bool, erase bool,
) (copies []service.Copy, _ error) {
	st, stateErr := s.loadState(ctx)
	entries, err := os.ReadDir(s.dir)
	if err := cmp.Or(stateErr, err); err != nil {
		return nil, err
	}
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), "replica-") {
			continue
		}
		file, readErr := documents(s, &replicaFile{}).Get(ctx, entry.Name())
		if slices.ContainsFunc(file.Replica.Versions(), func(v merge.Version) bool { return holds(v.Value) }) {
			copies = append(copies, service.Copy{Where: "sync of " + file.Collection,
				What: "what other machines are sent"})
		}
		if err = errors.Join(err, readErr); erase && readErr == nil {
			file.Replica.Purge(st.Machine, holds)
			file.Rewrite = true
			err = errors.Join(err, save(ctx, s, entry.Name(), file))
		}
	}
	if st.Settled = nil; erase {
		err = errors.Join(err, save(ctx, s, stateFile, st))
	}
	return copies, err
}
