package doctor

import (
	"context"
	"strings"

	"mcp-memory/internal/app"
	"mcp-memory/internal/project"
	"mcp-memory/internal/project/scope"
)

func checkSync(ctx context.Context, memory *app.App, c scope.Caller) []Finding {
	s := memory.Sync
	if !s.IsOn() {
		return nil
	}
	status, err := s.Status(ctx)
	if err != nil {
		return []Finding{problem(Fault, "sync", err, mendFile)}
	}
	found := []Finding{{OK, "sync", "through " + status.Place + ". " + strings.TrimSuffix(status.LastSync(), "."), ""}}
	if status.Failure != "" {
		found[0].Level, found[0].Fix = Warning, "nothing is lost meanwhile; `mcp-memory sync` tries again"
	}
	for _, problem := range status.Problems {
		found = append(found, Finding{Warning, "sync", problem, "if this lasts, see that file or entry"})
	}
	for _, task := range status.Tasks {
		switch {
		case task.Reason == project.Unplaced:
			found = append(found, Finding{Warning, "sync", "task " + task.ID + " does not travel: " + task.Why(),
				"run `mcp-memory sync` in its folder, or `mcp-memory sync --exclude --remove --task " + task.ID + "`"})
		case task.Origin != "" && !task.AtHome:
			found = append(found, Finding{Warning, "sync",
				"task " + task.ID + " of " + task.Origin + " is shared with a clone whose origin is now " + task.Remote,
				"if that is another project, run `mcp-memory link NEW-NAME` in each; if not, update the origin here"})
		case task.Crowded:
			found = append(found, Finding{Warning, "sync",
				"task " + task.ID + " meets no clone on another machine, since another task here has its remote",
				"to share that one, run `mcp-memory link TASK` in its folder; `mcp-memory sync --status` lists them"})
		}
	}
	for _, deletion := range memory.TakeDeletions(ctx, scope.Scope{Caller: c}) {
		found = append(found, Finding{Warning, "sync", deletion, ""})
	}
	return found
}
