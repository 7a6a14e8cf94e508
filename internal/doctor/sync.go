package doctor

import (
	"context"
	"strings"

	"mcp-memory/internal/service"
	"mcp-memory/internal/syncer"
)

func checkSync(ctx context.Context, memory *service.Service, _ service.Caller) []Finding {
	s := syncer.New(memory)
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
	return found
}
