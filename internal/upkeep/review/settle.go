package review

import (
	"context"
	"path/filepath"
	"time"

	"mcp-memory/internal/base/advice"
	"mcp-memory/internal/base/fspath"
	"mcp-memory/internal/project/scope"
	"mcp-memory/internal/service"
	"mcp-memory/internal/service/history"
	"mcp-memory/vault"
)

// Settle says that an entry holds in spite of one kind of finding, and leaves its other findings open. Other is the
// second entry of one that is about a pair.
func Settle(ctx context.Context, memory *service.Service, here scope.Scope, kind Kind, seen, other vault.Entry) error {
	var answer vault.Settlement
	switch kind {
	case Similar, Conflict:
		// The answer is kept in the entry that a conflict has set aside, and cannot be kept in a shared one.
		if other.ConflictsWith == seen.Key || here.RefuseShared(seen.Key) != nil {
			seen, other = other, seen
		}
		answer.Beside = &other
	case Gone:
		if answer.Files, _ = here.NoteFiles(ctx, seen, seen.Content); answer.Files == nil {
			return advice.New("its files can be checked only in its project", "run this there")
		}
		for i, file := range answer.Files.Files {
			if file.MovedTo != "" {
				answer.Files.Files[i] = vault.File{Path: file.MovedTo}
			}
		}
	case Changed:
		// While its file is there, a later change marks it again.
		if answer.Needed = true; here.Checkout != nil && filepath.IsLocal(seen.ImportedFrom) {
			answer.Independent = !fspath.Exists(filepath.Join(here.Checkout.Top, seen.ImportedFrom))
		}
	case Expired:
		answer.Lasts = true
	case Branch:
		answer.AnyBranch = true
	case Unused:
		answer.Needed = true
	default:
		return advice.Errorf("%q is no finding that an entry can hold in spite of", kind).
			Fix("give gone, changed, expired, branch or unused")
	}
	if err := here.RefuseShared(seen.Key); err != nil {
		return err
	}
	_, err := memory.UpdateVault(ctx, here, history.Record{Action: "confirm"},
		func(v *vault.Vault, now time.Time) error { return v.Settle(seen, answer, now) })
	return err
}
