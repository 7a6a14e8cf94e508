package service

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"mcp-memory/internal/base/quote"
	"mcp-memory/internal/base/text"
	"mcp-memory/internal/service/history"
	"mcp-memory/vault"
)

// A Condition is checked under a write's lock, and stops the write if it fails.
type Condition func(*vault.Vault) error

// Unchanged holds while a key has the entry that was seen. Nil means no entry.
func Unchanged(key string, seen *vault.Entry) Condition {
	return func(v *vault.Vault) error {
		switch found, ok := v.Get(key); {
		case !ok && seen != nil:
			return &vault.ConflictError{Key: key, Expected: seen}
		case ok && (seen == nil || !found.Says(*seen)):
			return &vault.ConflictError{Key: key, Expected: seen, Found: &found}
		}
		return nil
	}
}

func check(v *vault.Vault, conditions []Condition) error {
	for _, holds := range conditions {
		if err := holds(v); err != nil {
			return err
		}
	}
	return nil
}

func (s *Service) limit() vault.Limit {
	return vault.Limit{Max: s.settings.MaxEntries, Default: s.settings.IsDefault("max-entries")}
}

// Remembered is the outcome of [Service.Remember].
type Remembered struct {
	Task string
	vault.Stored
	// Similar has the entries that a new key may repeat or contradict.
	Similar []vault.Entry
	// Notices are sentences on what the caller may not expect.
	Notices []string
}

// NewlyPinned reports whether the write has made a pin.
func (r Remembered) NewlyPinned() bool {
	return r.Entry.Pinned && (r.Previous == nil || !r.Previous.Pinned)
}

// EvictedKeys returns the keys of the entries that had to go. It is never nil.
func (r Remembered) EvictedKeys() []string { return keysOf(r.Evicted) }

// ReplacedKeys returns the keys of the entries that the fact replaced. It is never nil.
func (r Remembered) ReplacedKeys() []string { return keysOf(r.Replaced) }

func keysOf(entries []vault.Entry) []string {
	keys := make([]string, len(entries))
	for i, e := range entries {
		keys[i] = e.Key
	}
	return keys
}

// Remember stores a fact, with the files that it names.
func (s *Service) Remember(
	ctx context.Context, p Place, fact vault.Fact, conditions ...Condition,
) (r Remembered, err error) {
	if err := p.mayWrite(); err != nil {
		return r, err
	}
	earlier, _ := p.Own.Get(fact.Key)
	var aboutFiles []string
	fact.Files, aboutFiles = p.noteFiles(ctx, earlier, fact.Content)
	if p.Caller.Session.Exists() {
		fact.Session = p.Caller.sessionHash()
	}
	put := func(v *vault.Vault, now time.Time) (err error) {
		keys := append([]string{fact.Key}, fact.Replaces...)
		if err = cmp.Or(p.refuseShared(keys...), check(v, conditions)); err == nil {
			r.Stored, err = v.Put(asStored(v, fact), now, s.limit())
		}
		return err
	}
	written, err := s.updateVault(ctx, p.Address, history.Record{Action: "remember"}, put)
	if err != nil {
		return r, err
	}
	r.Task = p.Task.ID
	visible := p.with(written).Visible
	if r.Previous == nil {
		r.Similar = slices.DeleteFunc(visible.Similar(r.Entry.Key), func(e vault.Entry) bool {
			return visible.From(e.Key) != ""
		})
	}
	r.Notices = slices.Concat(s.notices(r.Stored), aboutFiles, patternNotices(fact, r.Stored))
	r.Notices = append(r.Notices, p.overwriteNotice(ctx, r.Stored))
	if from := p.Visible.From(r.Entry.Key); from != "" {
		r.Notices = append(r.Notices, fmt.Sprintf("Here it hides the entry that task %s has under this key, "+
			"which stays as it is.", from))
	}
	for _, key := range r.Unknown {
		r.Notices = append(r.Notices, p.foreignNotice(key))
	}
	if r.Entry.Rule {
		r.Notices = append(r.Notices, s.RulesNotice(visible))
	}
	if !p.Own.Exists() {
		r.Notices = append(r.Notices, s.NameHint(ctx, p.Caller, r.Task))
	}
	r.Notices = slices.DeleteFunc(r.Notices, func(notice string) bool { return notice == "" })
	return r, nil
}

// asStored turns the keys that a fact replaces from how they were shown into how they are stored.
func asStored(v *vault.Vault, fact vault.Fact) vault.Fact {
	fact.Replaces = slices.Clone(fact.Replaces)
	for i, key := range fact.Replaces {
		if e, ok := entryFor(v, key); ok {
			fact.Replaces[i] = e.Key
		}
	}
	return fact
}

func (s *Service) notices(stored vault.Stored) (sentences []string) {
	switch e := stored.Entry; {
	case e.Expired(s.now()):
		sentences = append(sentences,
			fmt.Sprintf("It has expired already: today is %s.", text.Day(s.now().UnixMilli())))
	case e.ExpiresAt != 0:
		sentences = append(sentences, fmt.Sprintf("It expires after %s.", text.Day(e.ExpiresAt)))
	case stored.Previous != nil && stored.Previous.ExpiresAt != 0:
		sentences = append(sentences,
			fmt.Sprintf("It no longer expires; its expiry was %s.", text.Day(stored.Previous.ExpiresAt)))
	}
	if !stored.Entry.Pinned && slices.ContainsFunc(stored.Replaced, func(e vault.Entry) bool { return e.Pinned }) {
		sentences = append(sentences, "It replaces a pinned entry, but is not pinned, since pinned was given as false.")
	}
	wasRule := stored.Previous != nil && stored.Previous.Rule ||
		slices.ContainsFunc(stored.Replaced, func(e vault.Entry) bool { return e.Rule })
	if wasRule && !stored.Entry.Rule {
		sentences = append(sentences, "It is no longer a rule.")
	}
	if e := stored.Entry; e.IsHandoff() && text.Len(e.Content) > MaxHandoff {
		sentences = append(sentences, fmt.Sprintf(
			"The next session sees only its first %s characters unasked, so put the next steps first.",
			text.Number(MaxHandoff)))
	}
	if len(stored.Unknown) > 0 {
		sentences = append(sentences,
			fmt.Sprintf("There was no %s to replace.", text.Quoted(quote.Keys(stored.Unknown), " or ")))
	}
	return sentences
}
