// Package review finds what in a vault needs a decision, and stores a person's answer that an entry holds all the same.
package review

import (
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"mcp-memory/internal/base/advice"
	"mcp-memory/internal/base/guard"
	"mcp-memory/internal/base/quote"
	"mcp-memory/internal/base/text"
	"mcp-memory/internal/match/avoid"
	"mcp-memory/internal/project/checkout"
	"mcp-memory/internal/project/scope"
	"mcp-memory/internal/service"
	"mcp-memory/internal/service/usage"
	"mcp-memory/internal/service/view"
	"mcp-memory/vault"
)

const (
	// unusedAfter is how long an entry must go without being opened, offered or written.
	unusedAfter = 90 * 24 * time.Hour
	// nearlyFull is the percentage of maxEntries from which eviction is near.
	nearlyFull = 90
)

// A Kind says what is in doubt about an entry.
type Kind string

// The kinds.
const (
	Secret      Kind = "secret"
	Doubled     Kind = "doubled"
	Conflict    Kind = "conflict"
	Hidden      Kind = "hidden"
	Gone        Kind = "gone"
	Changed     Kind = "changed"
	Expired     Kind = "expired"
	Branch      Kind = "branch"
	Handoff     Kind = "handoff"
	Similar     Kind = "similar"
	EvictedNext Kind = "evicted-next"
	Pattern     Kind = "pattern"
	Overridden  Kind = "overridden"
	Unused      Kind = "unused"
)

// Kinds has them all, the most pressing first.
var Kinds = []Kind{
	Secret, Doubled, Conflict, Hidden, Gone, Changed, Expired, Branch, Handoff, Similar,
	EvictedNext, Pattern, Overridden, Unused,
}

// A Finding is something about a vault that needs a decision.
type Finding struct {
	Kind Kind `json:"kind"`
	// Keys start with that of the entry in doubt. They and Detail are masked, since a finding may be about a secret.
	Keys   []string `json:"keys"`
	Detail string   `json:"detail"`
	// Paths are those that are gone.
	Paths []string `json:"paths,omitempty"`
	// Entries are those that it is about, as they are stored.
	Entries []vault.Entry `json:"-"`
}

// Findings lists what needs a decision in a scope, in the order of Kinds. It changes nothing, and is never nil.
func Findings(ctx context.Context, memory *service.Service, here scope.Scope) []Finding {
	r := reviewer{here: here, now: memory.Now(), counts: memory.Counts(ctx, here), findings: []Finding{}}
	r.entries = memory.Views(ctx, here, slices.DeleteFunc(slices.Collect(here.Visible.All()), func(e vault.Entry) bool {
		return !here.IsHome(e)
	})...)
	for _, e := range r.entries {
		r.checkText(e)
		r.checkUse(e)
	}
	r.doubled()
	r.conflicts()
	here.InCheckout(func(files *checkout.Checkout) { r.mayBeGone(ctx, files) })
	r.branches(ctx)
	r.similar()
	r.evictedNext(memory.Settings().MaxEntries)
	slices.SortStableFunc(r.findings, func(a, b Finding) int {
		return slices.Index(Kinds, a.Kind) - slices.Index(Kinds, b.Kind)
	})
	return r.findings
}

// Conflicts returns only those findings that sync has left.
func Conflicts(here scope.Scope) []Finding {
	r := reviewer{here: here}
	r.conflicts()
	return r.findings
}

type reviewer struct {
	here     scope.Scope
	entries  []view.Entry
	counts   usage.Counts
	now      time.Time
	findings []Finding
}

// add returns the finding, until the next is added.
func (r *reviewer) add(kind Kind, detail string, entries ...vault.Entry) *Finding {
	f := Finding{Kind: kind, Detail: guard.Redact(detail), Entries: entries}
	for _, e := range entries {
		f.Keys = append(f.Keys, guard.Redact(e.Key))
	}
	if kind == Doubled || kind == Hidden {
		f.Keys = f.Keys[:1]
	}
	r.findings = append(r.findings, f)
	return &r.findings[len(r.findings)-1]
}

// checkText finds what is wrong with an entry by itself.
func (r *reviewer) checkText(e view.Entry) {
	if err := e.Check(); guard.IsSecret(err) {
		cause, _ := advice.Split(err)
		r.add(Secret, cause+"; erase it with `mcp-memory purge`", e.Entry)
	}
	if e.Shared {
		if private, ok := r.here.Own.Get(e.Key); ok {
			r.add(Hidden, e.SharedIn+" hides a private entry, which the user can rename or forget: "+
				text.Cut(guard.RedactUnder(e.Key, private.Content), guard.MaxTitle), e.Entry, private)
		}
	}
	if len(e.Gone) > 0 {
		r.add(Gone, "this checkout no longer has "+strings.Join(e.GoneTo(), ", "), e.Entry).Paths = quote.Keys(e.Gone)
	}
	if e.Changed {
		r.add(Changed, e.ImportedFrom+" no longer says this; import it with --update, or forget the entry", e.Entry)
	}
	if e.IsExpired {
		r.add(Expired, "it was to hold until "+text.Day(e.ExpiresAt), e.Entry)
	}
	if _, err := avoid.Clean(e.Avoid); err != nil {
		r.add(Pattern, err.Error(), e.Entry)
	}
}

// checkUse finds patterns that hold in vain, and entries that nobody needs. Pins and rules are in every block, and an
// entry with patterns waits for a mistake, so those are never unused.
func (r *reviewer) checkUse(e view.Entry) {
	use := r.counts.Uses[e.ID]
	if use.Overridden(e.Avoid) && use.HeldAt > e.UpdatedAt {
		r.add(Overridden, "its last five holds or reminders were all passed over, so narrow or clear its patterns: "+
			text.Quoted(e.Avoid, ", "), e.Entry)
	}
	last := max(r.counts.Since, use.At, e.NeededAt())
	isAlwaysNeeded := e.Pinned || e.Rule || len(e.Avoid) > 0
	if r.counts.Since != 0 && !isAlwaysNeeded && r.now.Sub(time.UnixMilli(last)) >= unusedAfter {
		r.add(Unused, "it has not been opened or offered since "+text.Day(last), e.Entry)
	}
}

func (r *reviewer) doubled() {
	byKey := map[string][]vault.Entry{}
	for _, e := range r.entries {
		byKey[norm.NFC.String(e.Key)] = append(byKey[norm.NFC.String(e.Key)], e.Entry)
	}
	for _, key := range slices.Sorted(maps.Keys(byKey)) {
		if twins := byKey[key]; len(twins) > 1 {
			r.add(Doubled, "the file has this key more than once, and only the newest is recalled", twins...)
		}
	}
}

func (r *reviewer) conflicts() {
	for e := range r.here.Own.All() {
		if e.ConflictsWith == "" || e.ConflictsWith == e.Key {
			continue
		}
		if holder, stands := r.here.Visible.Get(e.ConflictsWith); stands {
			r.add(Conflict, "two machines changed "+holder.Key+", and this is the other text", e, holder)
		}
	}
}

// mayBeGone guesses for the entries whose files were never noted. A file that git ignores is made on each machine.
func (r *reviewer) mayBeGone(ctx context.Context, files *checkout.Checkout) {
	missing := make([][]string, len(r.entries))
	for i, e := range r.entries {
		if !e.FilesNoted() && strings.ContainsAny(e.Content, `/\`) {
			missing[i] = files.MayBeGone(e.Content)
		}
	}
	ignored := r.here.Checkout.Ignored(ctx, slices.Concat(missing...)...)
	for i, paths := range missing {
		paths = slices.DeleteFunc(paths, func(p string) bool { return slices.Contains(ignored, p) })
		if len(paths) > 0 {
			detail := "a guess: this checkout has no " + strings.Join(paths, ", ")
			r.add(Gone, detail, r.entries[i].Entry).Paths = quote.Keys(paths)
		}
	}
}

// similar lists each pair once, and no conflict again.
func (r *reviewer) similar() {
	var pairs [][2]vault.Entry
	listed, byKey := map[[2]string]bool{}, map[string]view.Entry{}
	pairOf := func(a, b string) [2]string { return [2]string{min(a, b), max(a, b)} }
	for _, e := range r.entries {
		listed[pairOf(e.Key, e.ConflictsWith)], byKey[e.Key] = true, e
	}
	for _, e := range r.entries {
		for _, key := range e.Newer {
			pairs = append(pairs, [2]vault.Entry{e.Entry, byKey[key].Entry})
		}
	}
	for _, pair := range append(pairs, r.here.Visible.LookAlikes(r.now)...) {
		older, later := pair[0], pair[1]
		// What is said on one branch does not outdate what is said on another.
		isApart := byKey[older.Key].On != "" && later.Branch != older.Branch
		if both := pairOf(older.Key, later.Key); !listed[both] && !isApart {
			listed[both] = true
			r.add(Similar, later.Key+" was written later, and may repeat or outdate it", older, later)
		}
	}
}

func (r *reviewer) evictedNext(limit int) {
	if 100*r.here.Own.Len() < nearlyFull*limit {
		return
	}
	for _, e := range r.here.Own.NextToEvict(max(limit*(100-nearlyFull)/100, 1), r.now) {
		if use := r.counts.Uses[e.ID]; use.Count > 0 && !e.Expired(r.now) {
			r.add(EvictedNext, "it was used on "+text.Day(use.At)+", and the vault is nearly full", e)
		}
	}
}
