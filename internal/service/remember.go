package service

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"
	"strconv"
	"time"

	"mcp-memory/internal/agent/session"
	"mcp-memory/internal/base/guard"
	"mcp-memory/internal/base/quote"
	"mcp-memory/internal/base/text"
	"mcp-memory/internal/project/scope"
	"mcp-memory/internal/service/history"
	"mcp-memory/vault"
)

// Limit returns how many entries a vault may have.
func (s *Service) Limit() vault.Limit {
	return vault.Limit{Max: s.settings.MaxEntries, Default: s.settings.IsDefault("max-entries")}
}

// Remembered is the outcome of [Service.Remember] and of [Service.Amend].
type Remembered struct {
	// Scope has the vault as it was written.
	Scope scope.Scope
	Task  string
	vault.Stored
	// Similar has the entries that a new key may repeat or contradict.
	Similar []vault.Entry
	// Notices are sentences on what the caller may not expect.
	Notices []string
}

// Remember stores a fact, with the files that it names and the entry that it seems to outdate.
func (s *Service) Remember(ctx context.Context, here scope.Scope, fact vault.Fact) (r Remembered, err error) {
	if err := here.MayWrite(); err != nil {
		return r, err
	}
	earlier, isRewrite := here.Own.Get(fact.Key)
	var aboutFiles []string
	fact.Files, aboutFiles = here.NoteFiles(ctx, earlier, fact.Content)
	if main := here.Caller.MainSession(); main.Exists() {
		fact.Session = session.Hash(cmp.Or(main.ID, strconv.Itoa(os.Getpid())))
	}
	if !isRewrite && len(fact.Key)+len(fact.Content) <= 8*guard.MaxContent { // A longer one is refused below.
		var outdates bool
		if r.Similar, outdates = here.Visible.Similar(fact); outdates {
			fact.Outdates = new(r.Similar[0])
		}
	}
	put := func(v *vault.Vault, now time.Time) (err error) {
		if err = here.RefuseShared(append([]string{fact.Key}, fact.Replaces...)...); err == nil {
			r.Stored, err = v.Put(asStored(v, fact), now, s.Limit())
		}
		return err
	}
	written, err := s.UpdateVault(ctx, here, history.Record{Action: "remember"}, put)
	if err != nil {
		return r, err
	}
	r.Task, r.Scope = here.Task.ID, here.With(written)
	r.Similar = slices.DeleteFunc(r.Similar, func(e vault.Entry) bool {
		_, stays := r.Scope.Visible.Get(e.Key)
		return !stays
	})
	r.Notices = slices.Concat(s.notices(r.Stored), aboutFiles, patternNotices(ctx, here, fact, r.Stored))
	r.Notices = append(r.Notices, overwriteNotice(ctx, here, r.Stored))
	r.Notices = append(r.Notices, hidingNotices(here, r.Entry.Key)...)
	for _, key := range r.Unknown {
		r.Notices = append(r.Notices, here.ForeignNotice(key))
	}
	if !here.Own.Exists() {
		r.Notices = append(r.Notices, s.NameHint(ctx, here.Caller, r.Task))
	}
	r.Notices = slices.DeleteFunc(r.Notices, func(notice string) bool { return notice == "" })
	return r, nil
}

// hidingNotices tell the writer of a key if a task that the scope reads has it too.
func hidingNotices(here scope.Scope, key string) []string {
	from := here.Visible.From(key)
	if from == "" {
		return nil
	}
	return []string{fmt.Sprintf("Here it hides the entry that task %s has under this key, which stays as it is.", from)}
}

// asStored turns the keys that a fact replaces from how they were shown into how they are stored.
func asStored(v *vault.Vault, fact vault.Fact) vault.Fact {
	fact.Replaces = slices.Clone(fact.Replaces)
	for i, key := range fact.Replaces {
		if e, ok := v.Shown(key); ok {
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
	if len(stored.Unknown) > 0 {
		sentences = append(sentences,
			fmt.Sprintf("There was no %s to replace.", text.Quoted(quote.Keys(stored.Unknown), " or ")))
	}
	return sentences
}

// overwriteNotice tells a writer that the text which it has replaced was written elsewhere. Otherwise it is "".
func overwriteNotice(ctx context.Context, here scope.Scope, stored vault.Stored) string {
	old, now := stored.Previous, stored.Entry
	if old == nil || old.Content == now.Content {
		return ""
	}
	var where string
	switch {
	case old.IsHandoff() && old.Session != "" && old.Session != now.Session:
		return "It overwrote the hand-off of another session. If that work is not a part of yours, keep its next " +
			"steps too."
	case old.IsHandoff() || old.Rule && old.Folder == now.Folder:
	case old.Branch != "" && old.Branch != now.Branch && !here.HasLost(ctx, old.Branch):
		where = "on the branch " + old.Branch
	case old.Folder != "" && old.Folder != now.Folder:
		where = "in " + old.Folder
	case old.Branch != "" && old.Folder != now.Folder:
		where = "at the project's top"
	}
	if where == "" {
		return ""
	}
	return fmt.Sprintf("It overwrote a text that was written %s. If that still holds there, write it back, and "+
		"give yours a key of its own.", guard.Excerpt(where, guard.MaxTitle))
}
