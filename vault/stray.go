package vault

import (
	"cmp"
	"context"
	"strings"

	"al.essio.dev/pkg/shellescape"

	"mcp-memory/internal/base/advice"
	"mcp-memory/internal/storage"
)

// StrayError describes a file among the vaults that is no task's vault.
type StrayError struct {
	Location string
	// CopyOf is the task that the file seems to be a copy of, as a tool that syncs
	// folders makes after a conflict.
	CopyOf string

	name string
}

func (e *StrayError) Error() string { return e.Advised().Error() }

// Advised returns the cause and the cure apart.
func (e *StrayError) Advised() *advice.Error {
	switch id, _ := TaskID(e.name); {
	case strings.HasPrefix(e.name, resourceFork):
		return advice.Errorf("%s is metadata of macOS, not a vault", e.Location).Fix("delete it")
	case e.CopyOf != "":
		return advice.Errorf("%s looks like a conflict copy", e.Location).
			Fix("add its entries with `mcp-memory import %s --task=%s`, then delete it",
				shellescape.Quote(e.Location), e.CopyOf)
	default:
		return advice.Errorf("%s is not named after a task ID", e.Location).
			Fix("rename it to %s", cmp.Or(id, "some-task")+suffix)
	}
}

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
	stray := &StrayError{Location: s.docs.Locate(name + suffix), name: name}
	for _, info := range all {
		id := strings.TrimSuffix(info.Name, suffix)
		mark, ok := strings.CutPrefix(name, id)
		if ok && strings.IndexAny(mark, " .-_(（") == 0 && isID(id) && len(id) > len(stray.CopyOf) {
			stray.CopyOf = id
		}
	}
	return stray
}
