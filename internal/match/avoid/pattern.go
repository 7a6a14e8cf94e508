// Package avoid reads the patterns by which an entry names a mistake, and finds them in an agent's calls. A hold
// names a wrong call, and a follow-up names work that is left undone:
//
//	run git push --force
//	run tsc without --noEmit
//	run git commit before make check
//	edit **/*.ts with "console.log("
//	edit src/** or lib/** without run make lint
package avoid

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"mcp-memory/internal/base/advice"
	"mcp-memory/internal/base/guard"
	"mcp-memory/internal/base/text"
	"mcp-memory/internal/match/glob"
	"mcp-memory/internal/match/shell"
)

// Most is how many patterns one entry may have.
const Most = 8

const examples = `"run git push --force", "run tsc without --noEmit", "run git commit before make check", ` +
	`"edit api/gen/**" or "edit src/** without run make lint"`

// A Pattern is one mistake.
type Pattern struct {
	// Text is the pattern as it is stored.
	Text string

	// on is what sets it off, if that has one of the texts in with and none of the sets of words in excuses.
	on      actions
	with    []string
	excuses actions
	// before must come first, and then must follow. Only a follow-up has then.
	before, then actions
}

// An action is either a command's words or the path of an edit.
type action struct {
	words []string
	path  string
}

func (a action) String() string { return a.path + strings.Join(a.words, " ") }

// actions are alternatives.
type actions []action

func (all actions) paths() (paths []string) {
	for _, a := range all {
		if a.path != "" {
			paths = append(paths, a.path)
		}
	}
	return paths
}

// say joins the alternatives, each in one of two formats.
func (all actions) say(command, edit string) string {
	var said []string
	for _, a := range all {
		if a.path != "" {
			said = append(said, fmt.Sprintf(edit, a.path))
		} else {
			said = append(said, fmt.Sprintf(command, strings.Join(a.words, " ")))
		}
	}
	return strings.Join(said, " or ")
}

// Clean returns an entry's patterns as they are stored, or says why one cannot be. The result is never nil.
func Clean(texts []string) ([]string, error) {
	clean := []string{}
	for _, text := range texts {
		if err := guard.Check("a pattern in avoid", text, guard.MaxTitle); err != nil {
			return nil, err
		}
		switch p, err := Parse(text); {
		case strings.TrimSpace(text) == "" || slices.Contains(clean, p.Text):
		case err != nil:
			if flaw, ok := errors.AsType[*SyntaxError](err); ok {
				flaw.Pattern = text
			}
			cause := advice.Errorf("avoid cannot take %q: %w", text, err)
			return nil, guard.Refuse("avoid", guard.Malformed, cause.Fix("write it as in %s", examples))
		default:
			clean = append(clean, p.Text)
		}
	}
	if len(clean) > Most {
		cause := advice.Errorf("avoid has %d patterns and the limit is %d", len(clean), Most)
		return nil, guard.Refuse("avoid", guard.TooLong, cause.Fix("keep those that name the mistake best"))
	}
	return clean, nil
}

// ParseAll leaves out the patterns that cannot be read. Those were put in by hand, and a review reports them.
func ParseAll(texts []string) (patterns []Pattern) {
	for _, text := range texts {
		if p, err := Parse(text); err == nil {
			patterns = append(patterns, p)
		}
	}
	return patterns
}

// Distinct returns each of some patterns once.
func Distinct(patterns []Pattern) []Pattern {
	seen := map[string]bool{}
	return slices.DeleteFunc(patterns, func(p Pattern) (isKnown bool) {
		isKnown, seen[p.Text] = seen[p.Text], true
		return isKnown
	})
}

// ID stands for a pattern in a session's state, which holds no command.
func (p Pattern) ID() string { return fmt.Sprintf("%x", text.Sum(p.Text)) }

// IsFollowUp tells one from a hold.
func (p Pattern) IsFollowUp() bool { return p.then != nil }

// Paths returns all globs in the pattern.
func (p Pattern) Paths() []string { return slices.Concat(p.on, p.before, p.then).paths() }

// AwaitedPaths returns the globs of the files whose change the pattern asks for.
func (p Pattern) AwaitedPaths() []string { return slices.Concat(p.before, p.then).paths() }

// Step says what settles a follow-up, as an instruction.
func (p Pattern) Step() string { return p.then.say("run `%s`", "update %s") }

// Steps returns the commands and the globs of which one settles a follow-up.
func (p Pattern) Steps() []string { return text.Each(p.then, action.String) }

// Meaning says in plain words what the pattern does. It goes on from "It will".
func (p Pattern) Meaning() string {
	if p.IsFollowUp() {
		return fmt.Sprintf("remind the agent to %s after it edits %s", p.Step(), p.on.say("%s", "%s"))
	}
	meaning := "interrupt " + p.on.say("every `%s`", "every edit of %s")
	if p.with != nil {
		verb := map[bool]string{false: "has", true: "adds"}[p.on[0].path != ""]
		meaning += fmt.Sprintf(` that %s "%s"`, verb, strings.Join(p.with, `" or "`))
	}
	if p.excuses != nil {
		meaning += " that does not have " + p.excuses.say("`%s`", "")
	}
	if p.before != nil {
		meaning += " unless " + p.before.say("`%s` has run since the last edit", "%s has changed since the last one")
	}
	return meaning
}

// Parts returns the clauses of a pattern, for a page to word. Each has some alternatives, as a verb and its object.
func (p Pattern) Parts() map[string][][2]string {
	parts := map[string][][2]string{}
	for name, all := range map[string]actions{"on": p.on, "before": p.before, "then": p.then, "without": p.excuses} {
		for _, a := range all {
			verb := map[bool]string{false: "run", true: "edit"}[a.path != ""]
			parts[name] = append(parts[name], [2]string{verb, a.String()})
		}
	}
	for _, text := range p.with {
		parts["with"] = append(parts["with"], [2]string{"", text})
	}
	return parts
}

// Instruction says the pattern as a sentence for a file such as AGENTS.md.
func (p Pattern) Instruction() string {
	switch {
	case p.IsFollowUp():
		return fmt.Sprintf("After you edit %s, %s.", p.on.say("", "`%s`"), p.then.say("run `%s`", "update `%s`"))
	case p.before != nil && p.with == nil && p.excuses == nil:
		return fmt.Sprintf("Before `%s`, %s.", p.on.say("%s", ""), p.before.say("run `%s`", "update `%s`"))
	}
	sentence := "Avoid " + strings.TrimPrefix(p.Meaning(), "interrupt ") + "."
	for _, path := range p.Paths() {
		sentence = strings.Replace(sentence, " "+path, " `"+path+"`", 1)
	}
	return sentence
}

// routine has the subcommands and programs that agents run all day, and mostly rightly.
var routine = strings.Fields(`commit add push pull status diff log checkout test build run lint check vet
	git make go cargo pytest jest vitest mvn mvnw gradle gradlew docker gh`)

// NamesAnOccasion guesses whether the pattern holds an everyday action as such, and not only a wrong one.
func (p Pattern) NamesAnOccasion() bool {
	isNarrowed := p.with != nil || p.excuses != nil || p.before != nil || p.then != nil
	return !isNarrowed && slices.ContainsFunc(p.on, action.isEveryday)
}

func (a action) isEveryday() bool {
	if a.path != "" {
		extension := path.Ext(a.path)
		isSource := slices.Contains([]string{".go", ".ts", ".tsx", ".js", ".py", ".rs", ".java", ".md"}, extension)
		return glob.Match(a.path, "src/any/file") || isSource && glob.Match(a.path, "src/any/file"+extension)
	}
	isRare := func(word string) bool { return !slices.Contains(routine, word) }
	return !slices.ContainsFunc(a.words[1:], isRare) && !isRare(shell.Program(a.words[len(a.words)-1]))
}
