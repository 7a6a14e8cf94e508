package syncer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"mcp-memory/budget"
	"mcp-memory/internal/base/fspath"
	"mcp-memory/internal/base/guard"
	"mcp-memory/internal/storage"
	"mcp-memory/internal/sync/exchange"
	"mcp-memory/internal/sync/merge"
)

// A Report says what one sync has done.
type Report struct {
	// Sent and Received count changes to entries and notes. Deletions counts those of Sent that delete.
	Sent      int `json:"sent"`
	Deletions int `json:"deletionsSent,omitzero"`
	Received  int `json:"received"`
	// Problems say what was left out. The next sync tries those again.
	Problems []string `json:"problems"`
}

// Run syncs once, and notes how that went.
func (s *Syncer) Run(ctx context.Context) (report Report, err error) {
	if _, err := s.chosen(ctx); err != nil {
		return report, err
	}
	s.noteAgent()
	err = s.alone(ctx, func(ctx context.Context) (err error) {
		report, err = s.runAlone(ctx, nil)
		return err
	})
	return report, err
}

// runAlone also erases a text from every file in the place, unless that is nil.
func (s *Syncer) runAlone(ctx context.Context, erased *secret) (Report, error) {
	const attempts = 4
	chosen, err := s.chosen(ctx)
	st, stateErr := s.loadState(ctx)
	if err := cmp.Or(err, stateErr); err != nil {
		return Report{}, err
	}
	var r run
	for range attempts {
		r = run{Syncer: s, Report: Report{Received: r.Received, Problems: []string{}}, state: &st, erased: erased}
		hadCopy := !fspath.IsGone(s.gitCopy())
		err = r.once(ctx, chosen)
		lostCopy := err != nil && hadCopy && fspath.IsGone(s.gitCopy()) // Anyone may delete the cache.
		if errors.Is(err, merge.ErrTwin) {
			err = cmp.Or(s.rename(ctx, &st), err)
		} else if !lostCopy && !errors.Is(err, exchange.ErrAgain) {
			break
		}
	}
	switch {
	case err == nil:
		st.Problems, st.Failure, st.SyncedAt, st.Rewrite = r.Problems, "", s.memory.Now().UTC(), false
	case ctx.Err() == nil:
		r.Sent, r.Deletions, st.Problems, st.Failure = 0, 0, r.Problems, guard.Redact(err.Error())
	default:
		return Report{}, err // It was stopped, which says nothing about the place.
	}
	return r.Report, errors.Join(err, s.states().Set(ctx, stateFile, st))
}

// A run is one attempt.
type run struct {
	*Syncer
	Report
	state   *state
	erased  *secret
	listing *listing
	// published has the circles as the place's files alone describe them.
	published circles
	// added and removed are the changes to the place, which gets them all at the end.
	added, removed []*exchange.File
}

func (r *run) problem(format string, args ...any) {
	if problem := guard.Redact(fmt.Sprintf(format, args...)); !slices.Contains(r.Problems, problem) {
		r.Problems = append(r.Problems, problem)
	}
}

func (r *run) once(ctx context.Context, chosen chosenPlace) (err error) {
	cache, memo := storage.NewScratch(r.memory.Settings().CacheDir()), storage.Memo[findings]{}
	if memo.Load(cache, "sync"); r.state.Rewrite {
		memo.Value = findings{}
	}
	if r.listing, err = list(ctx, r.place(chosen), memo.Value); err != nil {
		return err
	}
	headers, err := r.listing.headers(ctx)
	if err != nil {
		return err
	}
	p, err := r.pair(ctx, headers)
	if err != nil {
		return err
	}
	r.published = circlesOf(headers...)
	// Nothing more may be merged once a machine has found that another has its name.
	if err := r.syncNotes(ctx, headers); err != nil {
		return err
	}
	if err := r.syncVaults(ctx, p); err != nil {
		return err
	}
	if err := r.erase(ctx); err != nil {
		return err
	}
	for _, file := range r.listing.all() {
		if err := r.listing.loaded[file].err; err != nil && !slices.Contains(r.removed, file) && !r.adds(file) {
			r.problem("%s is left alone: %v", file.Path(), err)
		}
	}

	// A file that is written again under its own name is not removed.
	if err := r.listing.place.Update(ctx, r.added, slices.DeleteFunc(r.removed, r.adds)); err != nil {
		return err
	}
	memo = storage.Memo[findings]{Stamp: "each finding has its own", Value: r.listing.next}
	memo.Save(cache, "sync")
	return nil
}

func (r *run) adds(file *exchange.File) bool {
	return slices.ContainsFunc(r.added, func(added *exchange.File) bool { return added.Path() == file.Path() })
}

// pair makes the plan, and saves it before any vault changes. A vault that has arrived would otherwise pass for one of
// this machine's own after a kill.
func (r *run) pair(ctx context.Context, headers []exchange.Header) (*plan, error) {
	// The vaults are listed first: a vault's project is on record before the vault exists.
	stored, err := r.stores.Vaults.Names(ctx)
	if err != nil {
		return nil, err
	}
	records, err := r.stores.Projects.Survey(ctx)
	if err != nil {
		return nil, err
	}
	p := newPlan(r.state, records, stored, headers)
	for _, problem := range p.problems {
		r.problem("%s", problem)
	}
	if err := r.states().Set(ctx, stateFile, *r.state); err != nil {
		return nil, err
	}
	return p, r.stores.Projects.Change(ctx, p.noteArrivals)
}

func (r *run) syncVaults(ctx context.Context, p *plan) (err error) {
	for _, name := range p.names() {
		switch paired := p.pairings[name]; {
		case paired.Left:
			err = r.forgetStore(ctx, paired.Collection)
		case p.staysHome(name) == "":
			err = r.sync(ctx, paired.Header, vaultStore{r.Syncer, name})
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// syncNotes syncs those of every user that this machine or the place has.
func (r *run) syncNotes(ctx context.Context, inPlace []exchange.Header) error {
	users, err := r.stores.Users(ctx)
	if err != nil {
		return err
	}
	var names []string
	for _, user := range users {
		for _, target := range budget.Targets() {
			names = append(names, path.Join(string(target), user))
		}
	}
	for _, h := range inPlace {
		if name, isNotes := strings.CutPrefix(h.Collection, ofNotes); isNotes {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		if notes, err := notesNamed(r.Syncer, name); err != nil {
			r.problem("%v", err)
		} else if err := r.sync(ctx, exchange.Header{Collection: ofNotes + name}, notes); err != nil {
			return err
		}
	}
	return nil
}
