package web

import (
	"errors"

	"mcp-memory/budget"
	"mcp-memory/internal/base/guard"
	"mcp-memory/internal/match/avoid"
	"mcp-memory/internal/project/scope"
	"mcp-memory/internal/service"
	"mcp-memory/internal/storage"
	"mcp-memory/vault"
)

// A problem is a failure as data, for the page to word in its reader's language.
type problem struct {
	// Kind is empty for one that only Detail explains.
	Kind   string `json:"kind"`
	Detail string `json:"detail"`
	Field  string `json:"field,omitempty"`
	// Syntax says what is wrong with a pattern.
	Syntax *avoid.SyntaxError `json:"syntax,omitempty"`
	// Excess is by how many characters a note is too long.
	Excess int `json:"excess,omitzero"`
	// Entry or Note is what there is now, in a conflict, under a key that is taken, or in place of one.
	Entry *vault.Entry `json:"entry,omitempty"`
	Note  string       `json:"note,omitempty"`
}

// A replacedError means that an entry has a successor under another key.
type replacedError struct {
	error
	successor vault.Entry
}

func problemOf(err error) problem {
	p := problem{Detail: guard.Redact(err.Error())}
	if replaced, ok := errors.AsType[*replacedError](err); ok {
		p.Kind, p.Entry = "replaced", &replaced.successor
	} else if conflict, ok := errors.AsType[*vault.ConflictError](err); ok {
		p.Kind, p.Entry = "conflict", conflict.Found
	} else if conflict, ok := errors.AsType[*budget.ConflictError](err); ok {
		p.Kind, p.Note = "conflict", conflict.Found
	} else if taken, ok := errors.AsType[*vault.TakenError](err); ok {
		p.Kind, p.Entry = "taken", &taken.Holder
	} else if over, ok := errors.AsType[*budget.OverBudgetError](err); ok {
		p.Kind, p.Excess = "overBudget", over.Excess()
	} else if refusal, ok := errors.AsType[*guard.Error](err); ok {
		p.Kind, p.Field = string(refusal.Reason), refusal.Field
		p.Syntax, _ = errors.AsType[*avoid.SyntaxError](err)
	} else {
		p.Kind = kindOf(err)
	}
	return p
}

func kindOf(err error) string {
	_, full := errors.AsType[*vault.FullError](err)
	_, damaged := errors.AsType[*storage.DamagedError](err)
	switch {
	case full:
		return "full"
	case damaged:
		return "damaged"
	case service.MayHaveChanged(err):
		return "unconfirmed"
	case errors.Is(err, storage.ErrBusy):
		return "busy"
	case errors.Is(err, scope.ErrShared):
		return "shared"
	case errors.Is(err, service.ErrNoUser):
		return "noUser"
	case errors.Is(err, service.ErrNotOnRecord):
		return "notOnRecord"
	}
	return ""
}
