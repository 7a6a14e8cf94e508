package syncer

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"mcp-memory/internal/base/fspath"
	"mcp-memory/internal/base/text"
	"mcp-memory/internal/project/scope"
	"mcp-memory/internal/sync/exchange"
	"mcp-memory/internal/sync/merge"
	"mcp-memory/internal/upkeep/purge"
)

// reachWait is how long a purge waits for the place, since a person waits for the purge.
const reachWait = 10 * time.Second

// A secret is a text that is being purged.
type secret struct{ text.Needle }

// inValue looks at the strings in a value. The names of its fields and its numbers are not the user's text.
func (s secret) inValue(value merge.Value) bool { return s.In(textsIn(gjson.ParseBytes(value))...) }

func textsIn(value gjson.Result) (texts []string) {
	if value.Type != gjson.JSON {
		return []string{value.Str}
	}
	for _, inner := range value.ForEach {
		texts = append(texts, textsIn(inner)...)
	}
	return texts
}

// inFile looks at a loaded file's versions, whose keys were plain text in the first format.
func (s secret) inFile(file *exchange.File) bool {
	content, _ := file.Content() // Another function deals with a file that cannot be decoded.
	return slices.ContainsFunc(content.Versions, func(v merge.Version) bool {
		return s.inValue(v.Value) || content.Format == 1 && s.In(v.Key)
	})
}

// Purge is [purge.Purger.Purge] for the replicas and the place too. The entries that hold the text are deleted on
// every machine.
func (s *Syncer) Purge(ctx context.Context, here scope.Scope, typed string, erase bool) ([]purge.Copy, error) {
	if fspath.IsGone(filepath.Join(s.dir, stateFile)) {
		return s.purger.Purge(ctx, here, typed, erase) // This home has never synced.
	}
	typed = strings.TrimSpace(typed)
	p := purging{Syncer: s, scope: here, typed: typed, secret: secret{text.NewNeedle(typed)}, erase: erase}
	err := s.urgently(ctx, func() error {
		err := p.here(ctx)
		if s.IsOn() && (err == nil || len(p.copies) > 0) {
			err = errors.Join(err, p.inPlace(ctx))
		}
		return err
	})
	return append([]purge.Copy{}, p.copies...), err
}

// A purging is one call of [Syncer.Purge].
type purging struct {
	*Syncer
	scope  scope.Scope
	typed  string
	secret secret
	erase  bool
	copies []purge.Copy
}

func (p *purging) note(where, what, problem string) {
	hide := strings.NewReplacer(p.typed, "[the text]").Replace
	if c := (purge.Copy{Where: hide(where), What: what, Problem: hide(problem)}); !slices.Contains(p.copies, c) {
		p.copies = append(p.copies, c)
	}
}

// here deals with this machine's memory and its replicas.
func (p *purging) here(ctx context.Context) error {
	copies, err := p.purger.Purge(ctx, p.scope, p.typed, p.erase)
	if copies == nil {
		return err // The text is refused.
	}
	for _, c := range copies {
		p.note(c.Where, c.What, c.Problem)
	}
	// A sync that was killed may have left a part of a replica. No other is writing now.
	for _, path := range p.files().Leftovers() {
		if data, _ := os.ReadFile(path); p.secret.inValue(data) {
			if p.note(path, "a temporary file", ""); p.erase {
				err = errors.Join(err, os.Remove(path))
			}
		}
	}
	st, stateErr := p.loadState(ctx)
	replicas, listErr := p.files().List(ctx)
	if stateErr != nil || listErr != nil {
		return errors.Join(err, stateErr, listErr)
	}
	for _, replica := range replicas {
		file, readErr := p.readReplica(ctx, replica.Name)
		holds := func(v merge.Version) bool { return p.secret.inValue(v.Value) }
		if err = errors.Join(err, readErr); !slices.ContainsFunc(file.Replica.Versions(), holds) {
			continue
		}
		p.note("sync of "+file.Collection, "what the other machines have, where sync deletes it too", "")
		if p.erase {
			file.Replica.Purge(writerOf(st.Machine, file.Collection), p.secret.inValue)
			err = errors.Join(err, p.replicas().Set(ctx, replica.Name, file))
		}
	}
	// A file in the place may hold a text that has been replaced since. If the place is away, this erases it later.
	if st.Rewrite = true; p.erase {
		err = errors.Join(err, p.states().Set(ctx, stateFile, st))
	}
	return err
}

// inPlace deals with every machine's files, since one that is gone would never erase its own.
func (p *purging) inPlace(ctx context.Context) error {
	holding, err := p.search(ctx)
	if err != nil {
		p.note("the place of sync", "not searched", err.Error()+". Run this again when it can be reached")
		return nil //nolint:nilerr // The list of copies says so.
	}
	var problem string
	// What arrives with one run may hold the text too.
	for received, runs := 1, 0; p.erase && received > 0 && runs < 3; runs++ {
		report, failure := p.runAlone(ctx, &p.secret)
		if received = report.Received; failure != nil {
			problem = failure.Error()
		}
		if received > 0 {
			err = errors.Join(err, p.here(ctx))
		}
	}
	for _, file := range holding {
		p.note(file.Path(), "a file in the place of sync", problem)
	}
	if p.erase {
		err = errors.Join(err, os.RemoveAll(p.gitCopy()))
	}
	return err
}

// search returns the files in the place from which the text can be erased, and names those from which it cannot.
func (p *purging) search(ctx context.Context) (holding []*exchange.File, _ error) {
	chosen, err := p.chosen(ctx)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, reachWait)
	defer cancel()
	place := p.place(chosen)
	files, err := place.List(ctx)
	if err == nil {
		err = place.Load(ctx, files)
	}
	for _, file := range files {
		switch content, damaged := file.Content(); {
		case file.Err != nil:
			p.note(file.Path(), "not searched", file.Err.Error())
		case damaged != nil && p.secret.In(string(file.Data)):
			p.note(file.Path(), "a file in the place of sync that cannot be read", "delete it by hand")
		case p.secret.In(append(content.Partners, content.Collection, content.Remote)...):
			p.note(file.Path(), "the name of a task or a remote in the place of sync", "delete it by hand")
		}
		if p.secret.inFile(file) {
			holding = append(holding, file)
		}
	}
	return holding, err
}

// erase replaces each file that holds the run's secret with one of this machine that has the rest of it.
func (r *run) erase(ctx context.Context) error {
	if r.erased == nil {
		return nil
	}
	files := r.listing.all()
	if err := r.listing.load(ctx, files); err != nil {
		return err
	}
	for _, file := range files {
		if slices.Contains(r.removed, file) || !r.erased.inFile(file) {
			continue
		}
		content := r.listing.loaded[file]
		rest, err := exchange.NewFile(r.state.Machine, content.Header, slices.DeleteFunc(slices.Clone(content.Versions),
			func(v merge.Version) bool { return r.erased.inValue(v.Value) }))
		if err != nil {
			return err
		}
		r.added, r.removed = append(r.added, rest), append(r.removed, file)
	}
	return nil
}
