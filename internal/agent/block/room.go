package block

import (
	"context"
	"fmt"
	"slices"
	"time"

	"mcp-memory/internal/base/quote"
	"mcp-memory/internal/base/text"
	"mcp-memory/internal/project/scope"
	"mcp-memory/internal/service"
	"mcp-memory/internal/service/view"
	"mcp-memory/vault"
)

// Rules returns those that hold in a scope, in the block's order.
func Rules(here scope.Scope, now time.Time) []vault.Entry {
	return chooser{vault: here.Visible, now: now, texts: map[string]bool{}}.rules()
}

// Size counts the characters that some rules would take in the block, if all were whole.
func Size(rules []vault.Entry) (size int) {
	for _, e := range rules {
		size += text.Len(view.Of(e).Untagged().Item()) + 1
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
	if e.Rule && Size(Rules(here, now)) > settings.RuleCharLimit {
		notices = append(notices, fmt.Sprintf("The rules take %s of their %s characters, so the longest show only in "+
			"short. Merge or shorten some: write one that covers several, with their keys in replaces.",
			text.Number(Size(Rules(here, now))), text.Number(settings.RuleCharLimit)))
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
