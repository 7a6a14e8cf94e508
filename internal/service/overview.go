package service

import (
	"cmp"
	"context"
	"fmt"
	"hash/crc32"
	"math"
	"slices"
	"strings"

	"mcp-memory/internal/base/advice"
	"mcp-memory/internal/base/guard"
	"mcp-memory/internal/base/text"
	"mcp-memory/internal/service/usage"
	"mcp-memory/internal/service/view"
	"mcp-memory/vault"
)

// KeySeparator stands between the keys of a list.
const KeySeparator = ", "

// MaxHandoff is how much of the hand-off a block shows, in characters.
const MaxHandoff = 1500

// An Overview is what a block may show of a task.
type Overview struct {
	Vault  *vault.Vault
	Shared Shared
	// Formers are from [Service.FormerTasks].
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
}

// Overview returns what a block may show of the caller's task. On one day, only a write changes it.
func (s *Service) Overview(ctx context.Context, p Place) Overview {
	v, now, handoffKey := p.Visible, s.now(), s.handoffKey(p.Address)
	handoff, hasHandoff := v.Get(handoffKey)
	listed := func(e vault.Entry) bool {
		return !e.Expired(now) && !isRule(e) && (!hasHandoff || e.Key != handoff.Key)
	}
	isOtherHandoff := func(e vault.Entry) bool { return e.IsHandoff() && listed(e) }
	uses := s.usage.Read(ctx, v.ID()).Uses

	o := Overview{Vault: v, Shared: p.Shared, Formers: s.FormerTasks(ctx, p), TasksRead: p.TasksRead(),
		Unread: p.Unread}
	c := chooser{vault: v, uses: uses, now: now, texts: map[string]bool{}}
	o.Rules = s.views(ctx, p, c.rules()...)
	o.Top = s.views(ctx, p, c.top(s.settings.InjectLimit)...)
	o.Keys, o.Total = s.worthListing(v, uses, listed)
	if s.settings.InjectKeyChars > 0 && !s.keysOverflow(v) {
		o.Next = s.views(ctx, p, c.next(s.settings.InjectKeyChars)...)
	}
	if p.Caller.Agent == "" {
		const otherHandoffs = 3
		o.HandoffKey, o.Handoffs = handoffKey, s.views(ctx, p, v.TopOf(otherHandoffs, isOtherHandoff)...)
		if hasHandoff && !handoff.Expired(now) {
			o.Handoff = &s.views(ctx, p, handoff)[0]
		}
	}
	if p.IsReadOnly() {
		o.HandoffKey = ""
	}
	return o
}

func (s *Service) handoffKey(a Address) string {
	parts := []string{vault.HandoffKey, s.user(a.Caller), a.Branch}
	key := strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "/")
	if guard.Check("it", key, guard.MaxKey) != nil {
		// Two branches may differ only in what cannot be stored.
		return fmt.Sprintf("%s-%08x", guard.Excerpt(key, guard.MaxKey-10), crc32.ChecksumIEEE([]byte(key)))
	}
	return key
}

// worthListing puts pins first, and then what was last written or used. Today's use does not
// count, since a changed block costs the host its prompt cache.
func (s *Service) worthListing(
	v *vault.Vault, uses map[string]usage.Use, listed func(vault.Entry) bool,
) (keys []string, total int) {
	type candidate struct {
		key  string
		rank int64
	}
	now, candidates := s.now(), make([]candidate, 0, v.Len())
	for e := range v.All() {
		if !listed(e) {
			continue
		}
		rank := max(e.Order(), uses[e.ID].BeforeToday(now))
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
	room := s.settings.InjectKeyChars + min(s.settings.InjectLimit, len(candidates))*guard.MaxKey
	for _, c := range candidates {
		if room < 0 {
			break
		}
		keys, room = append(keys, c.key), room-text.Len(c.key)
	}
	return keys, len(candidates)
}

// keysOverflow reports whether a vault's keys are too many for the block's list, if it has one.
func (s *Service) keysOverflow(v *vault.Vault) bool {
	room := s.settings.InjectKeyChars
	for e := range v.All() {
		if room -= text.Len(e.Key) + len(KeySeparator); room < -len(KeySeparator) {
			return s.settings.InjectKeyChars > 0
		}
	}
	return false
}
