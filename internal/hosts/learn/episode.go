package learn

import (
	"slices"
	"time"

	"mcp-memory/internal/base/text"
	"mcp-memory/internal/hosts/transcript"
)

// An episode is a prompt that came after the agent's edits, and that it answered with a step which it had left undone.
// That is told from what the agent did, so the prompt may be in any language.
type episode struct {
	session int
	at      time.Time
	words   string
	// edited has the files of the last turn that had edits.
	edited []string
	// chores are what the user may have asked for.
	chores []chore
}

// episodesIn returns those of one session.
func episodesIn(session int, steps []step) (episodes []*episode) {
	var edited []string
	done := map[chore]bool{} // since the last edit
	for len(steps) > 0 {
		end := 1
		for end < len(steps) && steps[end].kind != transcript.Said {
			end++
		}
		prompt, turn := steps[0], steps[:end]
		files := editsOf(turn)
		if chores := choresAsked(prompt, turn[1:], edited, done); len(chores) > 0 {
			e := &episode{session, prompt.at, prompt.words, edited, chores}
			if episodes = append(episodes, e); edited == nil {
				e.edited = files
			}
		}
		for _, s := range turn {
			if s.edits != nil {
				clear(done)
			}
			for _, c := range s.commands() {
				done[c] = s.outcome != transcript.Failed
			}
		}
		// A turn that only makes up for one step leaves the others undone.
		if !slices.ContainsFunc(files, isSource) {
			files = slices.Concat(edited, files)
		}
		edited, steps = files, steps[end:]
	}
	return episodes
}

// choresAsked returns those that a prompt has likely asked for, given the files that were edited before it and the
// commands that have run since.
func choresAsked(prompt step, answer []step, edited []string, done map[chore]bool) []chore {
	const short = 150
	if prompt.kind != transcript.Said || prompt.words == "" {
		return nil
	}
	chores := slices.Concat(commandsAsked(prompt, answer), filesAsked(prompt, answer, edited))
	// A check that fails was not done well, even if that was in an earlier session.
	chores = slices.DeleteFunc(chores, func(c chore) bool {
		return (len(edited) == 0 || done[c]) && (c.isFile || !c.isNamedIn(prompt.complaints))
	})
	named := slices.DeleteFunc(slices.Clone(chores), func(c chore) bool {
		return !c.isNamedIn(prompt.words + "\n" + prompt.complaints)
	})
	if len(named) > 0 && (named[0].isFile || chores[len(chores)-1].isFile) || text.Len(prompt.words) > short {
		return named
	}
	return chores
}

func editsOf(steps []step) (files []string) {
	for _, s := range steps {
		files = append(files, s.edits...)
	}
	slices.Sort(files)
	return slices.Compact(files)
}

// commandsAsked returns those that the prompt has likely asked for. An agent also runs checks unasked, after its new
// edits and before a commit, and those do not count unless the prompt is about them.
func commandsAsked(prompt step, answer []step) (asked []chore) {
	const few = 3
	var all []chore
	for _, s := range answer {
		all = union(all, s.commands())
	}
	isAllItDid := len(all) <= few && editsOf(answer) == nil
	isPlain := !slices.ContainsFunc(answer, func(s step) bool { return s.handsOver })
	hasEdited := false
	for _, s := range answer {
		for _, c := range s.commands() {
			findsFault := s.outcome == transcript.Failed || s.err.ID != ""
			isFirst := !hasEdited && isPlain && (isAllItDid || findsFault && c == all[0])
			if isFirst || !hasEdited && c.isNamedIn(prompt.words) || c.isNamedIn(prompt.complaints) {
				asked = union(asked, []chore{c})
			}
		}
		hasEdited = hasEdited || s.edits != nil
	}
	return asked
}

// filesAsked returns the ways to name each file that was all that the agent then edited, or that the prompt names.
func filesAsked(prompt step, answer []step, edited []string) (asked []chore) {
	const few = 3
	files, had := editsOf(answer), []chore{}
	for _, file := range edited {
		had = union(had, namesOf(file))
	}
	isAllItDid := len(files) <= few && !slices.ContainsFunc(files, isSource)
	for _, file := range files {
		for _, c := range namesOf(file) {
			if (isAllItDid || c.isNamedIn(prompt.words)) && !slices.Contains(had, c) {
				asked = union(asked, []chore{c})
			}
		}
	}
	return asked
}
