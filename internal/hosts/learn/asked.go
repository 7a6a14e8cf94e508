package learn

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"mcp-memory/internal/base/text"
	"mcp-memory/internal/match/avoid"
	"mcp-memory/internal/match/shell"
)

// A Request is a step that the user has had to ask for in several sessions, in any words.
type Request struct {
	Examples []string `json:"examples"`
	Sessions int      `json:"sessions"`
	// After has the folders that the agent had edited, and Then the command or the file with which it answered.
	After []string `json:"after"`
	Then  string   `json:"then"`
	// Day is when it last came up.
	Day string `json:"day"`

	chores []chore
	last   time.Time
}

// grouped makes a request of the episodes that had the same answer. Each episode is in one at most. It also returns
// the keys of their prompts.
func grouped(episodes []*episode) (requests []Request, prompts map[string]bool) {
	byChore, prompts := map[chore][]*episode{}, map[string]bool{}
	spellings := map[chore]chore{}
	for _, e := range episodes {
		for i, c := range e.chores {
			spellings[c.usual()] = cmp.Or(spellings[c.usual()], c)
			e.chores[i] = spellings[c.usual()]
			byChore[e.chores[i]] = append(byChore[e.chores[i]], e)
		}
	}
	for len(byChore) > 0 {
		// Of two that come as often, the one with fewer wildcards says more.
		best := slices.MaxFunc(slices.Collect(maps.Keys(byChore)), func(a, b chore) int {
			return cmp.Or(sessionsOf(byChore[a])-sessionsOf(byChore[b]),
				strings.Count(b.what, "*")-strings.Count(a.what, "*"), cmp.Compare(b.what, a.what))
		})
		group := slices.Clone(byChore[best])
		if sessionsOf(group) < 2 {
			break
		}
		// An agent may run any command twice by chance, when it looks into something.
		isVague := slices.ContainsFunc(group, func(e *episode) bool { return !best.isNamedIn(e.words) })
		if delete(byChore, best); isVague && !best.isFile && sessionsOf(group) < 3 {
			continue
		}
		requests = append(requests, requestOf(best, group))
		for _, e := range group {
			prompts[keyOf(e.words)] = true
			for _, c := range e.chores {
				byChore[c] = slices.DeleteFunc(byChore[c], func(other *episode) bool { return other == e })
			}
		}
	}
	return requests, prompts
}

func sessionsOf(episodes []*episode) int {
	n := 0
	for i, e := range episodes {
		if i == 0 || e.session != episodes[i-1].session {
			n++
		}
	}
	return n
}

func requestOf(main chore, group []*episode) Request {
	r := Request{Sessions: sessionsOf(group), After: foldersOf(group)}
	// Commands that mostly came together, such as a formatter and a linter, are one answer.
	along := map[chore]int{}
	for _, e := range group {
		r.last = later(r.last, e.at)
		for _, c := range e.chores {
			if along[c]++; along[c] == len(group)*2/3+1 && (c == main || !c.isFile && !main.isFile) {
				r.chores = append(r.chores, c)
			}
		}
	}
	then := text.Each(r.chores, func(c chore) string { return c.what })
	r.Then, r.Day = strings.Join(then, " && "), text.Day(r.last.UnixMilli())

	// The plainest are those that name the step, and then the shortest.
	slices.SortStableFunc(group, func(a, b *episode) int {
		rank := func(e *episode) int { return map[bool]int{true: 0, false: saidLength}[main.isNamedIn(e.words)] }
		return rank(a) + len(a.words) - rank(b) - len(b.words)
	})
	for _, e := range group {
		isSaid := slices.ContainsFunc(r.Examples, func(other string) bool { return keyOf(other) == keyOf(e.words) })
		if len(r.Examples) < 2 && !isSaid {
			r.Examples = append(r.Examples, e.words)
		}
	}
	return r
}

// foldersOf returns the few under which most episodes had edits. A file at the top stands for itself.
func foldersOf(group []*episode) []string {
	const most = 3
	common, counts := map[string]string{}, map[string]int{}
	for _, e := range group {
		counted := map[string]bool{}
		for _, file := range e.edited {
			top, _, isInFolder := strings.Cut(file, "/")
			if isInFolder {
				file = path.Dir(file) + "/"
			}
			for common[top] = cmp.Or(common[top], file); isInFolder && !strings.HasPrefix(file, common[top]); {
				common[top] = path.Dir(path.Clean(common[top])) + "/"
			}
			if !counted[top] {
				counts[top], counted[top] = counts[top]+1, true
			}
		}
	}
	tops := slices.SortedFunc(maps.Keys(counts), func(a, b string) int {
		return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b))
	})
	var folders []string
	for i, top := range tops {
		if i == 0 || i < most && counts[top]*4 > len(group) {
			folders = append(folders, common[top])
		}
	}
	return folders
}

// isAnsweredBy reports whether some patterns ask for each of the request's steps already.
func (r Request) isAnsweredBy(patterns []avoid.Pattern) bool {
	return !slices.ContainsFunc(r.chores, func(c chore) bool {
		step := avoid.Step{Command: shell.Command{Words: strings.Fields(c.what)}}
		if c.isFile {
			step = avoid.Step{Edits: []avoid.File{{InProject: strings.ReplaceAll(c.what, "*", "x")}}}
		}
		return !slices.ContainsFunc(patterns, func(p avoid.Pattern) bool { return p.AsksFor(step) })
	})
}
