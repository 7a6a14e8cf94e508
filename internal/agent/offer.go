package agent

import (
	"context"
	"slices"
	"strings"

	"mcp-memory/internal/agent/block"
	"mcp-memory/internal/agent/cue"
	"mcp-memory/internal/agent/session"
	"mcp-memory/internal/base/guard"
	"mcp-memory/internal/base/quote"
	"mcp-memory/internal/base/text"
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
	// maxRecalled bounds the marks that a session keeps. An entry that was offered this many entries ago may be
	// offered again.
	maxRecalled      = 300
	nudgesPerSession = 2
)

// A finding is some entries that bear on one thing. They are found by words alone, so prompts and outputs go nowhere.
type finding struct {
	// about completes "From the long-term memory of the task".
	about string
	// in is the scope that has the entries.
	in   scope.Scope
	hits []vault.Hit
	// next has the keys of the next best matches.
	next []string
}

// offer answers a prompt, or a tool that has used a file or has failed, with the few entries, often none, that bear on
// it and that the model has not been shown.
func (x *exchange) offer(ctx context.Context) (Reply, error) {
	prompt := strings.TrimSpace(cue.UsersWords(x.Prompt))
	found, err := x.find(ctx, prompt)
	news, stamp := x.arrivals(ctx, prompt)
	decideAfterTool, hints := x.afterTool(ctx)
	asksToSave := prompt != "" && x.settings.Nudge && x.Caller.Session.Exists() && x.Caller.Agent == "" &&
		!x.here.IsReadOnly() && cue.StrengthOf(likeness.Gist(prompt)) == cue.Standing

	var claimed []finding
	var nudges bool
	unsaved := x.save(ctx, func(work *session.Work) {
		switch {
		case prompt != "" && x.Caller.Agent == "":
			newTurn(work, x.agentID(), x.here.Checkout != nil && x.here.Checkout.IsRepository())
		case prompt != "":
			delete(work.Holds, x.agentID())
		}
		if nudges = asksToSave && work.Nudges < nudgesPerSession; nudges {
			work.Nudges++
		}
		decideAfterTool(work)
	}, func(shown *session.Shown) {
		if claimed = claim(shown, x.here.Task.ID, found); stamp != x.own.HistoryStamp {
			shown.SyncedAt, shown.HistoryStamp = x.now.UTC(), stamp
		}
		if shown.BlockAt == unknownSize {
			shown.BlockAt = x.transcriptSize()
		}
	})
	warnOfUnsaved(unsaved)

	var reply Reply
	parts := []string{x.memory.TakeLossNotice(ctx, x.here), news.String()}
	for _, f := range claimed {
		entries := x.present(ctx, f)
		parts = append(parts, offered(x.here.Task.ID, f.about, entries, f.next))
		reply.Offered = append(reply.Offered, view.Keys(entries)...)
	}
	if unsaved == nil {
		parts = append(parts, hints())
	}
	if nudges && unsaved == nil {
		parts = append(parts, nudge)
	}
	if reply.Text = joined("\n\n", parts...); reply.Offered != nil {
		reply.Lines = line("offer", quote.KeyList(reply.Offered))
	}
	return reply, err
}

// find reads the vaults only if the settings allow a part of the event to be looked up, and that could match anything.
func (x *exchange) find(ctx context.Context, prompt string) (found []finding, err error) {
	var files []string
	for _, file := range x.Call.Files[:min(len(x.Call.Files), maxFiles)] {
		if err := guard.Length("path", file, guard.MaxQuery); err != nil {
			return nil, err
		}
		if x.settings.RecallOnTools {
			files = append(files, file)
		}
	}
	// No tool reads the files that come with a prompt, so no other event offers for them.
	attached, output := cue.AttachedFiles(likeness.Gist(prompt)), likeness.Gist(x.Call.Failure)
	asks := x.settings.RecallOnPrompt && prompt != "" && (len(attached) > 0 || likeness.HasSubject(prompt))
	failed := x.settings.RecallOnTools && output != "" && likeness.HasError(output)
	names, fromOwners := x.inProject(files), x.fromOwners(ctx, files)
	if !asks && !failed && len(names) == 0 {
		return fromOwners, nil
	}
	here, err := x.memory.Load(ctx, x.here)
	if err != nil {
		return nil, err
	}
	if asks {
		found = append(found, x.forPrompt(here, prompt, x.inProject(attached)))
	}
	if failed {
		cures := here.Visible.ForFailure(text.Head(x.Call.Line, guard.MaxQuery), output, x.now)
		found = append(found, finding{about: ", about this error", in: here, hits: x.notInBlock(cures)})
	}
	found = append(found, finding{about: aboutFiles(files), in: here, hits: x.naming(here, names, false)})
	return append(found, fromOwners...), nil
}

func (x *exchange) forPrompt(here scope.Scope, prompt string, attached []string) finding {
	hits, others := here.Visible.ForPrompt(prompt, x.now)
	if len(hits) == 0 || !x.own.KeysLeftOut && !block.KeysOverflow(x.settings, here.Visible) {
		others = nil
	}
	f := finding{in: here, hits: firstOffered(slices.Concat(x.notInBlock(hits), x.naming(here, attached, false)))}
	for _, key := range others {
		e, _ := here.Visible.Get(key)
		if len(f.next) < maxNextKeys && !x.isIn(x.own.InBlock, e) && !x.isIn(x.own.Recalled, e) {
			f.next = append(f.next, key)
		}
	}
	return f
}

func (x *exchange) isIn(marks []string, e vault.Entry) bool {
	return len(marks) > 0 && slices.Contains(marks, block.Mark(x.here.Task.ID, e))
}

func (x *exchange) notInBlock(hits []vault.Hit) []vault.Hit {
	return slices.DeleteFunc(hits, func(hit vault.Hit) bool { return x.isIn(x.own.InBlock, hit.Entry) })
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

// claim marks what was found as offered, and returns the part that was not yet.
func claim(shown *session.Shown, task string, found []finding) (claimed []finding) {
	for _, f := range found {
		var fresh []vault.Hit
		for _, hit := range f.hits {
			current, _ := f.in.Visible.Get(hit.Entry.Key) // A file that was edited by hand may have a key twice.
			mark := block.Mark(task, hit.Entry)
			if current.Content == hit.Entry.Content && !slices.Contains(shown.Recalled, mark) {
				fresh = append(fresh, hit)
				shown.Recalled = append(shown.Recalled[max(len(shown.Recalled)-maxRecalled, 0):], mark)
			}
		}
		if f.hits = fresh; fresh != nil {
			claimed = append(claimed, f)
		}
	}
	return claimed
}

// present returns the views of a finding's entries, and counts them as used.
func (x *exchange) present(ctx context.Context, f finding) []view.Entry {
	views := x.memory.Views(ctx, f.in, vault.EntriesOf(f.hits)...)
	x.memory.Count(x.here.Task.ID, usage.Offered, views...)
	for i, hit := range f.hits {
		views[i] = views[i].ExcerptForModel(hit.Excerpt)
	}
	return views
}
