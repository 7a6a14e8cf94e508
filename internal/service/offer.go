package service

import (
	"context"
	"errors"
	"path/filepath"
	"slices"

	"mcp-memory/internal/agent/session"
	"mcp-memory/internal/base/guard"
	"mcp-memory/internal/base/text"
	"mcp-memory/internal/hosts/host"
	"mcp-memory/internal/match/likeness"
	"mcp-memory/internal/project/scope"
	"mcp-memory/internal/service/usage"
	"mcp-memory/internal/service/view"
	"mcp-memory/vault"
)

const (
	maxOffered = 3
	// maxNextKeys is how many further matches are named while the block lacks keys.
	maxNextKeys = 5
)

// An Occasion is a moment at which entries may be offered. Its parts may be empty.
type Occasion struct {
	// Prompt is all that the user sent.
	Prompt string
	// Paths are those of the files that the agent has read or written.
	Paths []string
	// Output is that of a Command that has failed.
	Output, Command string
}

func (o Occasion) isEmpty() bool { return o.Prompt == "" && o.Output == "" && len(o.Paths) == 0 }

// An Offer is the few entries, often none, that bear on an occasion and that the caller's model
// has not been shown. It is found by words alone, so prompts and outputs go nowhere.
type Offer struct {
	Task                            string
	ForPrompt, ForFailure, ForFiles []view.Entry
	// Next has the keys of the prompt's next best matches, if the block had no room for all keys.
	Next []string
	// Notice is from [Service.TakeLossNotice].
	Notice   string
	Nudge    Nudge
	Arrivals Arrivals
}

// Offer returns what to put in front of the caller's model, and marks that as shown and as used.
func (s *Service) Offer(ctx context.Context, c Caller, o Occasion) (offer Offer, err error) {
	o.Prompt = host.UsersWords(o.Prompt)
	whole := o
	bearsOnHolds := s.mayHold(c) && (o.Prompt != "" || o.Output != "" && o.Command != "")
	signs, mayHaveNews := s.signsIn(c, o), o.Prompt != "" && c.Agent == "" && s.background.isOn()
	if o, err = s.worthLookingUp(o); err != nil || o.isEmpty() && !bearsOnHolds && signs.nudge == 0 && !mayHaveNews {
		return offer, err
	}
	if len(o.Paths) > 0 && filepath.IsAbs(o.Paths[0]) {
		c.AgentFolder = filepath.Dir(o.Paths[0])
	}
	a, err := s.Resolve(ctx, c)
	if err == nil && bearsOnHolds {
		s.noteForHolds(ctx, a, whole)
	}
	if err == nil && mayHaveNews && !a.SessionState.SyncedAt.IsZero() {
		offer.Arrivals = s.arrivalsAt(ctx, a)
	}
	// Most occasions have nothing to look up, and then the vault is not read.
	files := a.inProject(o.Paths)
	if err == nil {
		offer.Task, signs = a.Task.ID, s.earned(ctx, a, signs)
		offer.ForFiles = s.fromOwners(ctx, a, o.Paths)
	}
	if errors.Is(err, scope.ErrNoTask) || o.Prompt == "" && o.Output == "" && len(files) == 0 && signs.nudge == 0 {
		return offer, nil
	}
	m := offerer{Service: s}
	if err == nil {
		m.place, err = s.Load(ctx, a)
	}
	if err == nil {
		m.shown, err = s.shownTo(ctx, a)
	}
	if err != nil {
		return offer, err
	}

	offer.Notice = s.TakeLossNotice(ctx, a)
	if o.Prompt != "" {
		offer.ForPrompt, offer.Next = m.forPrompt(ctx, o.Prompt)
	}
	var cures []vault.Hit
	if o.Output != "" || signs.nudge == SaveCure {
		cures = m.place.Visible.ForFailure(text.Head(o.Command, guard.MaxQuery), likeness.Gist(whole.Output), s.now())
	}
	if len(cures) == 0 {
		offer.Nudge = s.spend(ctx, a, signs)
	} else if o.Output != "" {
		offer.ForFailure = m.present(ctx, m.notInBlock(cures))
	}
	offer.ForFiles = append(m.present(ctx, m.naming(files, m.place.speaksOfOurFiles)), offer.ForFiles...)
	return offer, nil
}

// worthLookingUp returns those parts of an occasion that the settings allow and that could match anything.
func (s *Service) worthLookingUp(o Occasion) (Occasion, error) {
	for _, file := range o.Paths {
		if err := guard.Length("path", file, guard.MaxQuery); err != nil {
			return Occasion{}, err
		}
	}
	o.Output = likeness.Gist(o.Output)
	if o.Prompt != "" && (!s.settings.RecallOnPrompt || len(attached(o.Prompt)) == 0 &&
		!likeness.HasSubject(o.Prompt)) {
		o.Prompt = ""
	}
	if o.Output != "" && (!s.settings.RecallOnTools || !likeness.HasError(o.Output)) {
		o.Output = ""
	}
	if !s.settings.RecallOnTools {
		o.Paths = nil
	}
	return o, nil
}

// attached returns the files that come with a prompt. No tool reads them, so no other event offers for them.
func attached(prompt string) []string { return host.AttachedFiles(likeness.Gist(prompt)) }

// An offerer makes one Offer.
type offerer struct {
	*Service
	place Place
	// shown says what the model had been shown when the call began.
	shown session.State
}

func (m offerer) forPrompt(ctx context.Context, prompt string) (entries []view.Entry, next []string) {
	v := m.place.Visible
	hits, others := v.ForPrompt(prompt, m.now())
	namesNext := len(hits) > 0 && (m.shown.KeysLeftOut || m.keysOverflow(v))
	hits = slices.Concat(m.notInBlock(hits), m.naming(m.place.inProject(attached(prompt)), m.place.speaksOfOurFiles))
	if entries = m.present(ctx, firstOffered(hits)); len(entries) == 0 || !namesNext {
		return entries, nil
	}
	marks := slices.Concat(m.shown.InBlock, m.shown.Recalled)
	for _, key := range others {
		if e, _ := v.Get(key); len(next) < maxNextKeys && !slices.Contains(marks, mark(v.ID(), e)) {
			next = append(next, key)
		}
	}
	return entries, next
}

func (m offerer) notInBlock(hits []vault.Hit) []vault.Hit {
	return without(hits, m.place.Task.ID, m.shown.InBlock)
}

// firstOffered returns as many hits as one offer has, each key once.
func firstOffered(hits []vault.Hit) (first []vault.Hit) {
	for _, hit := range hits {
		isNew := !slices.ContainsFunc(first, func(h vault.Hit) bool { return h.Entry.Key == hit.Entry.Key })
		if isNew && len(first) < maxOffered {
			first = append(first, hit)
		}
	}
	return first
}

// present returns the views of those hits that are new to the model, and marks them as shown and as used.
func (m offerer) present(ctx context.Context, hits []vault.Hit) []view.Entry {
	task := m.place.Task.ID
	hits = slices.DeleteFunc(hits, func(hit vault.Hit) bool {
		current, _ := m.place.Visible.Get(hit.Entry.Key) // A file that was edited by hand may have a key twice.
		return current.Content != hit.Entry.Content
	})
	hits = m.claim(ctx, m.place.Caller, task, without(hits, task, m.shown.Recalled))
	views := m.views(ctx, m.place, entriesOf(hits)...)
	for i, hit := range hits {
		m.count(task, usage.Offered, views[i])
		views[i] = views[i].ExcerptForModel(hit.Excerpt)
	}
	return views
}
