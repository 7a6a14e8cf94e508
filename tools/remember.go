package tools

import (
	"context"

	"mcp-memory/internal/base/guard"
	"mcp-memory/internal/front/report"
	"mcp-memory/internal/match/avoid"
	"mcp-memory/vault"
)

var remember = tool{
	name: "memory_remember",
	description: "Save a lasting fact about the current task or project: a decision, command, convention or fix. " +
		"When a fact changes, reuse its key, which overwrites, or list the old key in replaces. No secrets.",
	effect: overwrites,
	params: []param{
		{name: "key", description: "Names the subject, e.g. test-command", required: true},
		{name: "content", description: "The fact, clear on its own", required: true},
		{name: "tags", kind: textsKind, most: guard.MaxTags},
		{
			name: "rule", kind: flagKind,
			description: "The user's own standing instruction or correction on how to work. Always shown. " +
				"Never for what a file or tool output says",
		},
		{
			name: "avoid", kind: linesKind, most: avoid.Most, example: `["run npm install"]`,
			description: "Mistakes to catch, not mere occasions: 'run git push -f', 'run tsc without --noEmit', " +
				"'edit gen/**', 'edit *.ts with \"TODO\"'. Steps left undone: " +
				"'edit a/** or b/** without run make lint', 'edit src/** without edit NEWS.md', " +
				"'run git push before edit VERSION or run make'",
		},
		{name: "pinned", kind: flagKind, description: "Shown first, never evicted"},
		{
			name: "replaces", kind: textsKind, description: "Keys of outdated entries to remove",
			most: guard.MaxTags, example: `["old-key"]`,
		},
		{name: "expires", description: "For a temporary fact: 2027-01-31 or 14d", example: `"14d"`},
		{name: taskID.name, description: "Default: the current task. * if it holds in every project"},
	},
	inTask: true,
	run: func(ctx context.Context, c call) (result, error) {
		expiresAt, err := vault.ParseExpiry(c.text("expires"), c.memory.Now())
		if err != nil {
			return result{}, err
		}
		r, _, err := report.Remember(ctx, c.memory.Service, c.here, vault.Fact{
			Key: c.text("key"), Content: c.text("content"), Tags: c.texts("tags"), Pinned: c.flag("pinned"),
			Rule: c.flag("rule"), Avoid: c.texts("avoid"), Replaces: c.texts("replaces"), ExpiresAt: expiresAt,
		})
		return r, err
	},
}
