package service

import (
	"context"
	"fmt"

	"mcp-memory/internal/base/text"
	"mcp-memory/internal/service/view"
	"mcp-memory/vault"
)

func (s *Service) rulesOf(v *vault.Vault) []vault.Entry {
	return chooser{vault: v, now: s.now(), texts: map[string]bool{}}.rules()
}

// RulesSize counts the characters that a vault's rules would take in the block, if all were whole.
func (s *Service) RulesSize(v *vault.Vault) (size int) {
	for _, e := range s.rulesOf(v) {
		size += text.Len(view.Of(e).Untagged().Item()) + 1
	}
	return size
}

// RulesNotice asks for a vault's rules to be merged if they do not all fit the block whole. Otherwise it is "".
func (s *Service) RulesNotice(v *vault.Vault) string {
	size := s.RulesSize(v)
	if size <= s.settings.RuleCharLimit {
		return ""
	}
	return fmt.Sprintf("The rules take %s of their %s characters, so the longest show only in short. "+
		"Merge or shorten some: write one that covers several, with their keys in replaces.",
		text.Number(size), text.Number(s.settings.RuleCharLimit))
}

// Guidance returns the rules that hold at a place, and the other entries there that have patterns.
func (s *Service) Guidance(ctx context.Context, p Place) (rules, others []view.Entry) {
	holding := p.Visible.TopOf(p.Visible.Len(), func(e vault.Entry) bool {
		return len(e.Avoid) > 0 && !e.Rule && !e.Expired(s.now())
	})
	return s.views(ctx, p, s.rulesOf(p.Visible)...), s.views(ctx, p, holding...)
}

// Try returns the entries that would hold an action at the start of a session, each with only the patterns that
// match. It changes and counts nothing.
func (s *Service) Try(ctx context.Context, p Place, action Action) ([]view.Entry, error) {
	if p.InOwnProject() {
		action.Folder = p.Checkout.Top
	}
	outcome, err := s.match(ctx, p.Address, action.Command, action.call(p.Address))
	return s.entriesWith(ctx, p, outcome.Matched, appliesHere), err
}
