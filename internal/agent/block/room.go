package block

import (
	"context"
	"fmt"
	"slices"
	"time"

	"mcp-memory/internal/base/quote"
	"mcp-memory/internal/base/text"
	"mcp-memory/internal/match/avoid"
	"mcp-memory/internal/project/scope"
	"mcp-memory/internal/service"
	"mcp-memory/internal/service/view"
	"mcp-memory/vault"
)

// rulesIn returns those that hold in a scope, in the block's order.
func rulesIn(here scope.Scope, now time.Time) []vault.Entry {
	return chooser{vault: here.Visible, now: now, texts: map[string]bool{}}.rules()
}

// sizeOf counts the characters that some rules would take in the block, if all were whole.
func sizeOf(rules []view.Entry) (size int) {
	for _, e := range rules {
		size += text.Len(e.Untagged().ForModel().Item()) + 1
	}
	return size
}

// RoomNotices tell the writer of an entry if the block has no room for it, or for others of its kind. The scope has
// the vault as it was written.
func RoomNotices(
	ctx context.Context, memory *service.Service, here scope.Scope, e vault.Entry, isNewPin bool,
) (notices []string) {
	settings, now := memory.Settings(), memory.Now()
	if e.IsHandoff() && text.Len(e.Content) > maxHandoff {
		notices = append(notices, fmt.Sprintf("The next session sees only its first %s characters unasked, so put the "+
			"next steps first.", text.Number(maxHandoff)))
	}
	if e.Rule {
		if size := sizeOf(memory.Views(ctx, here, rulesIn(here, now)...)); size > settings.RuleCharLimit {
			notices = append(notices, fmt.Sprintf("The rules take %s of their %s characters, so the longest show only "+
				"in short. Merge or shorten some: write one that covers several, with their keys in replaces.",
				text.Number(size), text.Number(settings.RuleCharLimit)))
		}
	}
	if !isNewPin || !settings.InjectPrompt {
		return notices
	}
	var b Block
	taskSection{overview: overviewOf(ctx, memory, here), settings: settings}.render(unbounded, &b)
	left := here.Visible.TopOf(here.Visible.Len(), func(e vault.Entry) bool {
		isWhole := slices.ContainsFunc(b.whole, func(shown vault.Entry) bool { return shown.Content == e.Content })
		return e.Pinned && !e.Rule && e.Offerable(now) && !isWhole
	})
	if len(left) > 0 {
		notices = append(notices, fmt.Sprintf("Not every pin fits among the memory block's entries: %s, such as %q, "+
			"will show only in short or by key. Shorten or unpin some, or have injectLimit, injectMaxChars or "+
			"injectMaxEntryChars raised.", text.Number(len(left)), quote.Key(left[0].Key)))
	}
	return notices
}

// A Guide is a rule, or another entry with patterns, as a person manages it.
type Guide struct {
	Entry view.Entry `json:"entry"`
	// Meanings says in plain words what each pattern does. It goes on from "It will".
	Meanings []string `json:"meanings"`
	// InShort means that the block has no room for all of a rule's text.
	InShort  bool `json:"inShort"`
	Spoke    int  `json:"spoke"`
	Followed int  `json:"followed"`
}

// Guides returns those that apply in a scope, the rules first. It also counts the characters that the rules would take
// in the block, if all were whole.
func Guides(ctx context.Context, memory *service.Service, here scope.Scope) (guides []Guide, size int) {
	now, uses := memory.Now(), memory.Counts(ctx, here).Uses
	rules := memory.Views(ctx, here, rulesIn(here, now)...)
	for _, line := range fitRules(rules, memory.Settings().RuleCharLimit) {
		guides = append(guides, Guide{Entry: line.entry, InShort: !line.whole})
	}
	others := here.Visible.TopOf(here.Visible.Len(), func(e vault.Entry) bool {
		isListed := slices.ContainsFunc(rules, func(rule view.Entry) bool { return rule.Key == e.Key })
		return len(e.Avoid) > 0 && !isListed && !e.Expired(now)
	})
	for _, e := range memory.Views(ctx, here, others...) {
		guides = append(guides, Guide{Entry: e})
	}
	for i := range guides {
		g := &guides[i]
		g.Spoke, g.Followed = uses[g.Entry.ID].Spoke, max(uses[g.Entry.ID].Followed, 0)
		for _, text := range g.Entry.Avoid {
			meaning := "do nothing, since it cannot be read"
			if p, err := avoid.Parse(text); err == nil {
				meaning = p.Meaning()
			}
			g.Meanings = append(g.Meanings, meaning)
		}
	}
	return guides, sizeOf(rules)
}
