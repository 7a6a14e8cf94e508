package scope

import (
	"cmp"
	"context"

	"mcp-memory/internal/config"
)

// mode returns the one that the user has set for the position's project, or "". A call that reaches into another
// task is bound by that task's too.
func (p Position) mode() (mode config.Mode) {
	if p.Checkout != nil {
		mode = p.links.Modes[p.Checkout.Root]
	}
	if p.InOwnProject() {
		return mode
	}
	switch tasks := p.links.TaskModes[p.Task.ID]; {
	case mode == config.Off || tasks == config.Off:
		return config.Off
	case mode == config.ReadOnly || tasks == config.ReadOnly:
		return config.ReadOnly
	default:
		return cmp.Or(mode, tasks)
	}
}

// IsOff reports whether the user has turned memory off in another task's project.
func (p Position) IsOff(task string) bool { return p.links.TaskModes[task] == config.Off }

// SetMode sets that of a position's task and, if it is in that task's project, of the project.
func (r *Resolver) SetMode(ctx context.Context, p Position, mode config.Mode) error {
	return r.links().Change(ctx, LinksFile, func(all *links) error {
		if p.InOwnProject() {
			all.Modes = with(all.Modes, p.Checkout.Root, mode)
		}
		all.TaskModes = with(all.TaskModes, p.Task.ID, mode)
		return nil
	})
}
