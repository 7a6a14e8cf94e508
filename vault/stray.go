package vault

import (
	"cmp"
	"context"
	"strings"

	"al.essio.dev/pkg/shellescape"

	"mcp-memory/internal/base/advice"
	"mcp-memory/internal/base/guard"
	"mcp-memory/internal/storage"
)

// StrayError describes a file among the vaults that is no task's vault.
type StrayError struct{ error }

func (e *StrayError) Unwrap() error { return e.error }

// resourceFork starts the name of the file that macOS puts beside each one on a foreign disk.
const resourceFork = "._"

// isVault tells a vault's name from a stray file's.
func (s *Store) isVault(ctx context.Context, name string) bool {
	if !isID(name) || !strings.HasPrefix(name, resourceFork) {
		return isID(name) || isEverywhere(name)
	}
	// A task may have such an ID too.
	_, err := s.summaries.Load(ctx, name+suffix)
	return err == nil
}

// checkName fails with a [*StrayError] unless a listed document is a task's.
func (s *Store) checkName(ctx context.Context, name string, all []storage.Info) error {
	if s.isVault(ctx, name) {
		return nil
	}
	// A tool that syncs folders adds to a name after a conflict.
	location, copyOf := s.docs.Locate(name+suffix), ""
	for _, info := range all {
		id := strings.TrimSuffix(info.Name, suffix)
		mark, ok := strings.CutPrefix(name, id)
		if ok && strings.IndexAny(mark, " .-_(（") == 0 && isID(id) && len(id) > len(copyOf) {
			copyOf = id
		}
	}
	switch id, _ := TaskID(guard.Redact(name)); { // In lower case, a credential would no longer be masked.
	case strings.HasPrefix(name, resourceFork):
		return &StrayError{advice.Errorf("%s is metadata of macOS, not a vault", location).Fix("delete it")}
	case copyOf != "":
		const fix = "add its entries with `mcp-memory import %s --task=%s`, then delete it"
		cause := advice.Errorf("%s looks like a conflict copy", location)
		return &StrayError{cause.Fix(fix, shellescape.Quote(location), copyOf)}
	default:
		return &StrayError{advice.Errorf("%s is not named after a task ID", location).
			Fix("rename it to %s", cmp.Or(id, "some-task")+suffix)}
	}
}
