package block

import (
	"cmp"
	"context"
	"fmt"
	"hash/crc32"
	"math"
	"slices"
	"strings"

	"mcp-memory/internal/base/advice"
	"mcp-memory/internal/base/config"
	"mcp-memory/internal/base/guard"
	"mcp-memory/internal/base/quote"
	"mcp-memory/internal/base/text"
	"mcp-memory/internal/project/scope"
	"mcp-memory/internal/service"
	"mcp-memory/internal/service/usage"
	"mcp-memory/internal/service/view"
	"mcp-memory/vault"
)

// maxHandoff is how much of the hand-off a block shows, in characters.
const maxHandoff = 1500

// An overview is what a block may show of a task.
type overview struct {
	Vault  *vault.Vault
	Shared scope.Shared
	// Formers are from [service.Service.FormerTasks].
	Formers []*advice.Error
	// HandoffKey is where the caller keeps unfinished work, and Handoff is nil if it has none.
	// A subagent has neither.
	HandoffKey string
	Handoff    *view.Entry
	// Handoffs are the latest few of other branches and users.
	Handoffs []view.Entry
	// TasksRead and Unread are the other tasks that this one reads, and why any is missing.
	TasksRead []string
	Unread    []error
	// Rules are all those that hold, pinned and then newest.
	Rules []view.Entry
	// Top are the entries that get the places in the block: the pins, the most used, and the newest.
	Top []view.Entry
	// Next are those that follow, the most used and then the newest, as far as their summaries could fit.
	Next []view.Entry
	// Keys are those most worth listing first, as far as they could fit. Total counts all that could
	// be listed. Both include those of Top and Next, and no rule.
	Keys  []string
	Total int
	// Counts are those by which it was chosen.
	Counts usage.Counts
}

// overviewOf returns the overview of a scope's task. On one day, only a write changes it.
func overviewOf(ctx context.Context, memory *service.Service, here scope.Scope) overview {
	v, now, settings, handoffKey := here.Visible, memory.Now(), memory.Settings(), handoffKeyOf(here)
	handoff, hasHandoff := v.Get(handoffKey)
	listed := func(e vault.Entry) bool {
		return !e.Expired(now) && !isRule(e) && (!hasHandoff || e.Key != handoff.Key)
	}
	isOtherHandoff := func(e vault.Entry) bool { return e.IsHandoff() && listed(e) }

	o := overview{Vault: v, Shared: here.Shared, Formers: memory.FormerTasks(ctx, here), TasksRead: here.TasksRead(),
		Unread: here.Unread, Counts: memory.Counts(ctx, here)}
	c := chooser{vault: v, uses: o.Counts.Uses, now: now, texts: map[string]bool{}}
	o.Rules = memory.Views(ctx, here, c.rules()...)
	o.Top = memory.Views(ctx, here, c.top(settings.InjectLimit)...)
	o.Keys, o.Total = c.worthListing(settings, listed)
	if settings.InjectKeyChars > 0 && !KeysOverflow(settings, v) {
		o.Next = memory.Views(ctx, here, c.next(settings.InjectKeyChars)...)
	}
	if here.Caller.Agent == "" {
		const otherHandoffs = 3
		o.HandoffKey, o.Handoffs = handoffKey, memory.Views(ctx, here, v.TopOf(otherHandoffs, isOtherHandoff)...)
		if hasHandoff && !handoff.Expired(now) {
			o.Handoff = &memory.Views(ctx, here, handoff)[0]
		}
	}
	if here.IsReadOnly() {
		o.HandoffKey = ""
	}
	return o
}

func handoffKeyOf(here scope.Scope) string {
	parts := []string{vault.HandoffKey, here.User, here.Branch}
	key := strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "/")
	if guard.Check("it", key, guard.MaxKey) != nil {
		// Two branches may differ only in what cannot be stored.
		return fmt.Sprintf("%s-%08x", guard.Excerpt(key, guard.MaxKey-10), crc32.ChecksumIEEE([]byte(key)))
	}
	return key
}

// worthListing puts pins first, and then what was last written or used. Today's use does not
// count, since a changed block costs the host its prompt cache.
func (c chooser) worthListing(settings *config.Settings, listed func(vault.Entry) bool) (keys []string, total int) {
	type candidate struct {
		key  string
		rank int64
	}
	v, candidates := c.vault, make([]candidate, 0, c.vault.Len())
	for e := range v.All() {
		if !listed(e) {
			continue
		}
		rank := max(e.Order(), c.uses[e.ID].BeforeToday(c.now).At)
		if e.Pinned {
			rank = math.MaxInt64
		} else if v.From(e.Key) != "" {
			rank += math.MinInt64 / 2 // Another task's entries come after all of this one's.
		}
		candidates = append(candidates, candidate{e.Key, rank})
	}
	// Among equals, the later in the file comes first.
	slices.Reverse(candidates)
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(b.rank, a.rank) })
	// The keys of the entries that are shown take no room in the list.
	room := settings.InjectKeyChars + min(settings.InjectLimit, len(candidates))*guard.MaxKey
	for _, c := range candidates {
		if room < 0 {
			break
		}
		keys, room = append(keys, c.key), room-text.Len(c.key)
	}
	return keys, len(candidates)
}

// KeysOverflow reports whether a vault's keys are too many for the block's list, if it has one.
func KeysOverflow(settings *config.Settings, v *vault.Vault) bool {
	room := settings.InjectKeyChars
	for e := range v.All() {
		if room -= text.Len(e.Key) + len(quote.KeySeparator); room < -len(quote.KeySeparator) {
			return settings.InjectKeyChars > 0
		}
	}
	return false
}
