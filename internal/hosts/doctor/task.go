package doctor

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"mcp-memory/internal/app"
	"mcp-memory/internal/base/config"
	"mcp-memory/internal/base/text"
	"mcp-memory/internal/project/scope"
	"mcp-memory/internal/project/team"
)

func checkTask(ctx context.Context, memory *app.App, c scope.Caller) []Finding {
	here, err := memory.Resolve(ctx, c)
	switch {
	case here.Unreadable != nil:
		return []Finding{problem(Fault, "projects", here.Unreadable, "")}
	case errors.Is(err, scope.ErrNoTask):
		return []Finding{problem(Warning, "task", err, "")}
	case err != nil:
		return []Finding{problem(Fault, "task", err, mendFile)}
	}
	found := []Finding{{OK, "task", here.Task.ID + ", because " + here.Task.Why, ""}}
	if _, err := os.Stat(cmp.Or(memory.Settings().Cwd, ".")); err != nil {
		found = append(found, Finding{Warning, "task", err.Error(), "correct the cwd setting"})
	}
	here, err = memory.Load(ctx, here)
	if err != nil {
		return found // The check of the vaults says why.
	}
	if tasks := here.TasksRead(); tasks != nil {
		found = append(found, Finding{OK, "task", "it also reads " + strings.Join(tasks, ", "), ""})
	}
	if here.Mode != config.On {
		found = append(found, Finding{Warning, "task", "memory is " + string(here.Mode) + " here, for models",
			"if that is not what you want, run `mcp-memory mode on`"})
	}
	return slices.Concat(found, checkFormerTasks(ctx, memory, here), checkShared(ctx, here))
}

func checkFormerTasks(ctx context.Context, memory *app.App, here scope.Scope) (found []Finding) {
	c, v := here.Caller, here.Own
	for _, former := range memory.FormerTasks(ctx, here) {
		found = append(found, problem(Warning, "task", fmt.Errorf("it is empty, and %w", former), ""))
	}
	if v.Exists() {
		return found
	}
	// Of a task that has no project on record, only the name is known. A typed name may be a slip.
	seen := memory.LastSeen(ctx, here)
	for _, other := range memory.Namesakes(ctx, c, v.ID()) {
		if seen(other).Folder == "" || strings.HasPrefix(other, v.ID()) {
			found = append(found, Finding{Warning, "task", "it is empty, and " + other + " has the same name",
				"if that is this project's from before a move, run `mcp-memory link " + other + "`"})
		}
	}
	return found
}

func checkShared(ctx context.Context, here scope.Scope) (found []Finding) {
	shared := here.Shared
	if shared.Listing.Len() == 0 {
		return nil
	}
	if ignored := here.Checkout.Ignored(ctx, shared.Listing.Paths()...); len(ignored) > 0 {
		found = append(found, Finding{Warning, "shared",
			fmt.Sprintf("git ignores %s of the files in %s, so no commit has them and `git clean -X` deletes them",
				text.Number(len(ignored)), team.Folder),
			"change the rule that `git check-ignore -v " + ignored[0] + "` shows, and commit them"})
	}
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
