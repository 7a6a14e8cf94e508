// Package doctor checks an installation, and says how to mend what is wrong. It writes
// nothing to the user's memory.
package doctor

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"mcp-memory/internal/app"
	"mcp-memory/internal/base/advice"
	"mcp-memory/internal/project/scope"
)

// A Level says how much a finding matters.
type Level string

// Only a fault keeps memory from working.
const (
	OK      Level = "ok"
	Warning Level = "warning"
	Fault   Level = "fault"
)

// A Finding is the outcome of one check.
type Finding struct {
	Level   Level  `json:"level"`
	Subject string `json:"subject"`
	Text    string `json:"text"`
	Fix     string `json:"fix,omitempty"`
}

// problem takes the fix from an error, if it has one.
func problem(level Level, subject string, err error, otherwise string) Finding {
	cause, fix := advice.Split(err)
	return Finding{level, subject, cause, cmp.Or(fix, otherwise)}
}

// BadSettings reports settings that keep every other check from running.
func BadSettings(err error) Finding {
	return problem(Fault, "settings", err, "correct that setting, or remove it")
}

// Examine runs all checks, and returns the worst findings first.
func Examine(ctx context.Context, memory *app.App, c scope.Caller) []Finding {
	settings := memory.Settings()
	all := slices.Concat(
		checkTask(ctx, memory, c), checkVaults(ctx, memory, c), checkNotes(ctx, memory, c),
		checkFolders(settings), checkEmbeddings(ctx, memory), checkHosts(settings), CheckPast(ctx, memory, c),
		checkSync(ctx, memory, c), checkServer(ctx),
	)
	worstFirst := []Level{Fault, Warning, OK}
	slices.SortStableFunc(all, func(a, b Finding) int {
		return slices.Index(worstFirst, a.Level) - slices.Index(worstFirst, b.Level)
	})
	return all
}

const mendFile = "mend the file in an editor, or move it away"

func checkEmbeddings(ctx context.Context, memory *app.App) []Finding {
	if memory.Settings().EmbeddingsURL == "" {
		return nil
	}
	dimensions, err := memory.CheckEmbeddings(ctx)
	if err != nil {
		return []Finding{problem(Fault, "embeddings", err, "start the endpoint, or correct embeddingsUrl")}
	}
	found := fmt.Sprintf("%s gives vectors of %d dimensions", memory.Settings().EmbeddingsModel, dimensions)
	return []Finding{{OK, "embeddings", found, ""}}
}
