package service

import (
	"context"
	"slices"
	"time"

	"mcp-memory/internal/agent/session"
	"mcp-memory/vault"
)

// RuleChanges returns the edits of the last minute that have made, changed or removed a rule in the caller's task, or
// anything in the task *, and of which its user has not been told. It returns each once.
func (s *Service) RuleChanges(ctx context.Context, c Caller) (edits []vault.Edit, _ error) {
	const recent, mostKept = time.Minute, 20
	a, err := s.Resolve(ctx, c)
	if err != nil {
		return nil, err
	}
	records, err := s.history.Read(ctx, a.history())
	var told []string
	for _, r := range records {
		if s.now().Sub(r.Time) > recent || slices.Contains(a.SessionState.Told, r.ID) {
			break
		}
		// A person has made these, and has seen the result.
		if r.Client == CommandLine || r.Client == WebPage {
			continue
		}
		for _, edit := range r.Vault.Edits {
			before, after := edit.Before, edit.After
			isSame := before != nil && after != nil && before.Says(*after)
			if (r.Task == vault.Everywhere || before != nil && before.Rule || after != nil && after.Rule) && !isSame {
				edits, told = append(edits, edit), append(told, r.ID)
			}
		}
	}
	if told != nil {
		err = s.Sessions().Change(ctx, c.Session, func(state *session.State) {
			told = slices.Concat(told, state.Told)
			state.Told = told[:min(len(told), mostKept)]
		})
	}
	return edits, err
}
