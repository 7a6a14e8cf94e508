package doctor

import (
	"context"

	"mcp-memory/internal/hosts/learn"
	"mcp-memory/internal/service"
)

// CheckPast says how many past sessions the caller's task has to learn from, and names the files that cannot be
// understood. It reads only the start of each.
func CheckPast(ctx context.Context, memory *service.Service, c service.Caller) (found []Finding) {
	const subject, mostNamed = "past", 5
	a, err := memory.Resolve(ctx, c)
	if err != nil {
		return nil
	}
	past, err := memory.Past(ctx, a, learn.Filter{})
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
