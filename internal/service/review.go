package service

import (
	"context"
	"fmt"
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

// A Finding is something about a vault that needs a decision.
type Finding struct {
	Kind string `json:"kind"`
	// Keys start with that of the entry in doubt.
	Keys   []string `json:"keys"`
	Detail string   `json:"detail"`
	// Paths are those that are gone.
	Paths []string `json:"paths,omitempty"`
}

// Review lists what needs a decision at a place, by kind and the most pressing first. It changes nothing,
// and the result is never nil.
func (s *Service) Review(ctx context.Context, p Place) []Finding {
	r := reviewer{now: s.now(), counts: s.usage.Read(ctx, p.Task.ID), findings: []Finding{}}
	r.entries = s.views(ctx, p, slices.DeleteFunc(slices.Collect(p.Visible.All()), func(e vault.Entry) bool {
		return !p.isHome(e)
	})...)
	r.secrets()
	r.doubled()
	r.conflicts(p.Visible)
	r.hidden(p.Own, p.Shared.Entries)
	r.gone()
	p.inCheckout(r.mayBeGone)
	r.expired()
	r.branches(ctx, p.Address)
	r.similar(p.Visible)
	if limit := s.settings.MaxEntries; 100*p.Own.Len() >= nearlyFull*limit {
		r.evictedNext(p.Own.NextToEvict(max(limit*(100-nearlyFull)/100, 1), r.now))
	}
	r.patterns()
	r.unused()
	return r.findings
}

// Conflicts returns only those of a review's findings that sync has left.
func (s *Service) Conflicts(p Place) []Finding {
	var r reviewer
	for e := range p.Own.All() {
		if e.ConflictsWith != "" {
			r.entries = append(r.entries, view.Of(e))
		}
	}
	r.conflicts(p.Visible)
	return r.findings
}

type reviewer struct {
	entries  []view.Entry
	counts   usage.Counts
	now      time.Time
	findings []Finding
}

// add masks what it is given, since a finding may be about a secret.
func (r *reviewer) add(kind string, keys []string, format string, args ...any) {
	shown := make([]string, len(keys))
	for i, key := range keys {
		shown[i] = guard.Redact(key)
	}
	r.findings = append(r.findings, Finding{
		Kind: kind, Keys: shown, Detail: guard.Redact(fmt.Sprintf(format, args...)),
	})
}

func (r *reviewer) secrets() {
	for _, e := range r.entries {
		if err := e.Check(); guard.IsSecret(err) {
			cause, _ := advice.Split(err)
			r.add("secret", []string{e.Key}, "%s; erase it with `mcp-memory purge`", cause)
		}
	}
}

func (r *reviewer) doubled() {
	times := map[string]int{}
	for _, e := range r.entries {
		key := norm.NFC.String(e.Key)
		if times[key]++; times[key] == 2 {
			r.add("doubled", []string{e.Key}, "the file has this key more than once, and only the newest is recalled")
		}
	}
}

func (r *reviewer) conflicts(v *vault.Vault) {
	for _, e := range r.entries {
		if _, stands := v.Get(e.ConflictsWith); stands && e.ConflictsWith != e.Key {
			r.add("conflict", []string{e.Key, e.ConflictsWith}, "two machines changed %s, and this is the other text",
				e.ConflictsWith)
		}
	}
}

func (r *reviewer) hidden(own *vault.Vault, shared []vault.Entry) {
	for _, e := range shared {
		if private, ok := own.Get(e.Key); ok {
			r.add("hidden", []string{e.Key}, "%s hides a private entry, which the user can rename or forget: %s",
				e.SharedIn, text.Cut(guard.RedactUnder(e.Key, private.Content), guard.MaxTitle))
		}
	}
}

func (r *reviewer) gone() {
	for _, e := range r.entries {
		if len(e.Gone) > 0 {
			r.add("gone", []string{e.Key}, "this checkout no longer has %s", strings.Join(e.GoneTo(), ", "))
			r.findings[len(r.findings)-1].Paths = quote.Keys(e.Gone)
		}
	}
}

func (r *reviewer) mayBeGone(files *checkout.Checkout) {
	for _, e := range r.entries {
		if e.FilesNoted() || !strings.ContainsAny(e.Content, `/\`) {
			continue
		}
		if paths := files.MayBeGone(e.Content); len(paths) > 0 {
			r.add("gone", []string{e.Key}, "a guess: this checkout has no %s", strings.Join(paths, ", "))
			r.findings[len(r.findings)-1].Paths = quote.Keys(paths)
		}
	}
}

func (r *reviewer) expired() {
	for _, e := range r.entries {
		if e.IsExpired {
			r.add("expired", []string{e.Key}, "it was to hold until %s", text.Day(e.ExpiresAt))
		}
	}
}

func (r *reviewer) similar(v *vault.Vault) {
	listed := map[[2]string]bool{}
	for _, e := range r.entries {
		listed[[2]string{min(e.Key, e.ConflictsWith), max(e.Key, e.ConflictsWith)}] = true
	}
	pair := func(doubted, other, format string) {
		if both := [2]string{min(doubted, other), max(doubted, other)}; !listed[both] && v.From(doubted) == "" {
			listed[both] = true
			r.add("similar", []string{doubted, other}, format, other)
		}
	}
	for _, e := range r.entries {
		for _, newer := range e.Newer {
			pair(e.Key, newer, "%s came later, and may repeat or outdate it")
		}
	}
	for _, e := range slices.Backward(r.entries) {
		for _, rival := range v.Rivals(e.Key, r.now) {
			pair(rival, e.Key, "%s was imported or rewritten, and may repeat or contradict it")
		}
	}
}

func (r *reviewer) evictedNext(next []vault.Entry) {
	for _, e := range next {
		if use := r.counts.Uses[e.ID]; use.Count > 0 && !e.Expired(r.now) {
			r.add("evicted-next", []string{e.Key}, "it was used on %s, and the vault is nearly full", text.Day(use.At))
		}
	}
}

// patterns lists those that hold nothing, and those that hold in vain. A write to the entry settles the latter.
func (r *reviewer) patterns() {
	for _, e := range r.entries {
		if _, err := avoid.Clean(e.Avoid); err != nil {
			r.add("pattern", []string{e.Key}, "%v", err)
		}
		if use := r.counts.Uses[e.ID]; len(e.Avoid) > 0 && use.Overridden() && use.HeldAt > e.UpdatedAt {
			r.add("overridden", []string{e.Key}, "the calls of its last five holds were all repeated, so narrow or "+
				"clear its patterns: %s", text.Quoted(e.Avoid, ", "))
		}
	}
}

// unused leaves out pins and rules, which are in every block, and entries that wait for a mistake.
func (r *reviewer) unused() {
	for _, e := range r.entries {
		last := max(r.counts.Since, r.counts.Uses[e.ID].At, e.NeededAt())
		if r.counts.Since != 0 && !e.Pinned && !e.Rule && len(e.Avoid) == 0 &&
			r.now.Sub(time.UnixMilli(last)) >= unusedAfter {
			r.add("unused", []string{e.Key}, "it has not been opened or offered since %s", text.Day(last))
		}
	}
}
