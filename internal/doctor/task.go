package doctor

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"mcp-memory/internal/scope"
	"mcp-memory/internal/service"
	"mcp-memory/internal/team"
	"mcp-memory/internal/text"
)

func checkTask(ctx context.Context, memory *service.Service, c service.Caller) []Finding {
	task, err := memory.Resolve(ctx, c)
	switch {
	case errors.Is(err, scope.ErrNoTask):
		return []Finding{problem(Warning, "task", err, "")}
	case err != nil:
		return []Finding{problem(Fault, "task", err, mendFile)}
	}
	found := []Finding{{OK, "task", task.ID + ", because " + task.Why, ""}}
	if _, err := os.Stat(cmp.Or(memory.Settings().Cwd, ".")); err != nil {
		found = append(found, Finding{Warning, "task", err.Error(), "correct the cwd setting"})
	}
	return slices.Concat(found, checkFormerTasks(ctx, memory, c), checkShared(ctx, memory, c, task.ID))
}

func checkFormerTasks(ctx context.Context, memory *service.Service, c service.Caller) (found []Finding) {
	v, err := memory.Vault(ctx, c)
	if err != nil {
		return nil // The check of the vaults says why.
	}
	for _, former := range memory.FormerTasks(ctx, c, v) {
		found = append(found, problem(Warning, "task", fmt.Errorf("it is empty, and %w", former), ""))
	}
	if v.Exists() {
		return found
	}
	// Of a task that has no place on record, only the name is known. A typed name may be a slip.
	places := memory.Places(ctx, c)
	for _, other := range memory.Namesakes(ctx, c, v.ID()) {
		if _, known := places[other]; !known || strings.HasPrefix(other, v.ID()) {
			found = append(found, Finding{Warning, "task", "it is empty, and " + other + " has the same name",
				"if that is this project's from before a move, run `mcp-memory link " + other + "`"})
		}
	}
	return found
}

func checkShared(ctx context.Context, memory *service.Service, c service.Caller, task string) (found []Finding) {
	shared := memory.Shared(ctx, c, task)
	if shared.Waiting > 0 {
		found = append(found, Finding{Warning, "shared",
			fmt.Sprintf("%s has files that are not loaded: %s", team.Folder, text.Number(shared.Waiting)),
			"read them, and run `mcp-memory trust` if models may see them"})
	}
	for _, err := range shared.Problems {
		found = append(found, problem(Warning, "shared", err, mendFile))
	}
	if n := len(shared.Entries); n > 0 {
		found = append(found, Finding{OK, "shared", text.Entries(n) + " in " + team.Folder, ""})
	}
	return found
}
