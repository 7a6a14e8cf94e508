package doctor

import (
	"context"

	"mcp-memory/internal/app"
	"mcp-memory/internal/hosts/learn"
	"mcp-memory/internal/project/scope"
)

// CheckPast says how many past sessions the caller's task has to learn from, and names the files that cannot be
// understood. It reads only the start of each.
func CheckPast(ctx context.Context, memory *app.App, c scope.Caller) (found []Finding) {
	const subject, mostNamed = "past", 5
	here, err := memory.Resolve(ctx, c)
	if err != nil {
		return nil
	}
	past, err := learn.OfTask(ctx, memory.Service, here, learn.Filter{})
	if err != nil {
		return nil
	}
	if len(past.Sessions) > 0 {
		found = append(found, Finding{OK, subject,
			"this project has " + learn.Counts(past.Sessions) + " to learn from: " +
				"ask your agent to run `mcp-memory learn`. Its digest of your prompts and errors goes to that model",
			""})
	}
	for _, file := range past.Unread[:min(len(past.Unread), mostNamed)] {
		found = append(found, Finding{Warning, subject, "cannot understand " + file,
			"upgrade mcp-memory, or ignore it"})
	}
	return found
}
