package cli

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"mcp-memory/internal/base/text"
	"mcp-memory/internal/project"
	"mcp-memory/internal/project/scope"
	"mcp-memory/internal/sync/exchange"
	"mcp-memory/internal/sync/syncer"
)

type syncCommand struct {
	To      *string        `xor:"job" placeholder:"PLACE" help:"Sync through your own git remote, or a synced folder."`
	Status  bool           `xor:"job" help:"Say what travels, and how the last sync went."`
	Exclude bool           `xor:"job" help:"Keep this project on this machine."`
	DryRun  bool           `help:"Only list what would leave this machine."`
	Remove  bool           `help:"Stop syncing or, with --exclude, let this project travel again."`
	After   *time.Duration `hidden:""`
	output
}

func (syncCommand) Help() string {
	return "Run it with --to once on each machine. From then on it runs by itself. With no flag, it syncs now.\n\n" +
		examples("mcp-memory sync --to git@example.com:me/memory.git", "mcp-memory sync --to ~/Sync/memory --dry-run",
			"mcp-memory sync --exclude")
}

func (c *syncCommand) Run(e *env) error {
	// Resolving puts the folder's project on record, if it is new.
	if c.After == nil {
		_, _ = e.memory.Resolve(e.ctx, e.caller)
	}
	// Git has no terminal, so only we can pass an interruption on to it.
	var stop func()
	e.ctx, stop = untilStopped(e.ctx)
	defer stop()

	switch s := e.memory.Sync; {
	case c.Remove && (c.To != nil || c.Status) || c.DryRun && (c.Remove || c.Exclude):
		return errors.New("these flags do not go together; see `mcp-memory sync --help`")
	case c.After != nil:
		return s.RunAfter(e.ctx, *c.After)
	case c.Exclude:
		return c.exclude(e, s)
	case c.Remove:
		if err := s.Remove(e.ctx); err != nil {
			return err
		}
		return c.show(fields{"place": ""}, "This machine no longer syncs. Its memory and the place stay as they are.")
	case c.Status || c.DryRun:
		return c.status(e, s)
	case c.To != nil:
		return c.start(e, s)
	default:
		return c.now(e, s)
	}
}

func (c *syncCommand) exclude(e *env, s *syncer.Syncer) error {
	here, err := e.memory.Resolve(e.ctx, e.caller)
	_, statusErr := s.Status(e.ctx)
	if err := cmp.Or(err, statusErr); err != nil {
		return err
	}
	if err := e.memory.Exclude(e.ctx, here, !c.Remove); err != nil {
		return unchanged(err)
	}
	line := "The %s now stays on this machine. What has been sent already stays where it is."
	if c.Remove {
		line = "The %s travels again, from the next sync."
	}
	now, _ := e.memory.Resolve(e.ctx, e.caller)
	if c.Remove && now.Project.Records.StaysHome(here.Task.ID) == project.Off {
		line = "The %s is no longer excluded, but stays on this machine while its memory is off."
	}
	line = fmt.Sprintf(line, here.TaskName()) + wholeProject(here)
	return c.show(fields{"taskId": here.Task.ID, "atHome": !c.Remove}, line)
}

func (c *syncCommand) start(e *env, s *syncer.Syncer) error {
	hasOthers, err := s.Choose(e.ctx, *c.To)
	if err != nil {
		return unchanged(err)
	}
	status, err := s.Status(e.ctx)
	if err != nil {
		return err
	}
	lines := []string{"This machine now syncs through " + status.Place + ".", leaving(status)}
	if hasOthers {
		lines = append(lines, fmt.Sprintf("The place has other things, which are left alone. Ours go in its "+
			"folder %s or, in git, on its branch %s. Whoever can read the place can read your memory.",
			exchange.FolderName, exchange.Branch))
	}
	return c.now(e, s, lines...)
}

func (c *syncCommand) now(e *env, s *syncer.Syncer, lines ...string) error {
	report, err := s.Run(e.ctx)
	for _, problem := range report.Problems {
		warn(problem)
	}
	if err != nil {
		if lines != nil && !c.JSON {
			err = errors.Join(say(lines...), err)
		}
		return fmt.Errorf("cannot sync, and nothing is lost: %w", err)
	}
	here, _ := e.memory.Resolve(e.ctx, e.caller) // The folder's project takes what has arrived for it.

	outcome := "Synced."
	if len(report.Problems) > 0 {
		outcome = "Synced only in part."
	}
	lines = append(lines, fmt.Sprintf("%s Changes sent: %s. Received: %s.", outcome, text.Number(report.Sent),
		text.Number(report.Received)))
	if report.Deletions > 0 {
		lines = append(lines, "Deletions among those sent, which the other machines follow: "+
			text.Number(report.Deletions)+".")
	}
	e.notices = append(e.notices, e.memory.TakeDeletions(e.ctx, here)...)
	return c.show(report, lines...)
}

func (c *syncCommand) status(e *env, s *syncer.Syncer) error {
	status, err := s.Status(e.ctx)
	if err != nil {
		return err
	}
	lines := []string{"Sync is off. `mcp-memory sync --to PLACE` starts it."}
	if c.DryRun {
		lines[0] = "Nothing was changed or sent."
	} else if status.Place != "" {
		lines[0] = fmt.Sprintf("This machine, %s, syncs through %s. %s", status.Machine, status.Place,
			status.LastSync())
	}
	if !c.DryRun {
		e.notices = append(e.notices, e.memory.TakeDeletions(e.ctx, scope.Scope{Caller: e.caller})...)
	}
	return c.show(status, append(append(lines, status.Problems...), leaving(status))...)
}

// leaving lists what travels.
func leaving(status syncer.Status) string {
	rows, advice := [][]string{{"WHAT", "TRAVELS"}, {"the notes", "yes"}}, ""
	for _, task := range status.Tasks {
		how := "yes, by its name"
		switch {
		case task.AtHome:
			how = "no: " + task.Why()
		case task.Remote != "":
			how = "yes, as the task of " + task.Remote
		case task.Alone:
			how = "yes, but it joins no other"
			advice = "\nA task joins no other if its folder has no remote, or another here has the same. " +
				"To use it on another machine, find it there with `mcp-memory tasks`, and run " +
				"`mcp-memory link TASK` in the project."
		}
		rows = append(rows, []string{task.ID, how})
	}
	return table(rows) + advice
}
