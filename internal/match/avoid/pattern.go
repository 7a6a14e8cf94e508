// Package avoid reads the patterns by which an entry names a mistake, and finds them in an agent's calls.
//
//	run git push --force
//	run tsc without --noEmit
//	run git commit before make check
//	edit api/gen/**
package avoid

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"mcp-memory/internal/base/advice"
	"mcp-memory/internal/base/guard"
	"mcp-memory/internal/match/glob"
	"mcp-memory/internal/match/shell"
)

// Most is how many patterns one entry may have.
const Most = 8

const examples = `"run git push --force", "run tsc without --noEmit", "run git commit before make check" or ` +
	`"edit api/gen/**"`

// A Pattern is one mistake. It has either a command or a path.
type Pattern struct {
	// Text is the pattern as it is stored.
	Text string

	run, without, before []string
	path                 string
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

// Parse reads a pattern.
func Parse(text string) (Pattern, error) {
	text = strings.TrimSpace(text)
	verb, rest, _ := strings.Cut(strings.Replace(text, "\u3000", " ", 1), " ")
	verb, rest = strings.ToLower(strings.TrimRight(verb, ":：")), strings.TrimSpace(rest)
	p := Pattern{Text: verb + " " + rest}
	switch {
	case verb != "run" && verb != "edit":
		return p, errors.New("it must start with run or edit")
	case rest == "" || strings.ContainsAny(rest, "\r\n"):
		return p, fmt.Errorf("%s must be followed by one line", verb)
	case verb == "run":
		return p, p.parseRun(rest)
	}
	if p.path = glob.Clean(rest); !glob.Valid(p.path) || strings.HasPrefix(p.path, "!") {
		return p, errors.New("its path is no glob")
	}
	if strings.Contains(p.path, " without ") || strings.Contains(p.path, " before ") {
		return p, errors.New("edit takes only a path")
	}
	return p, nil
}

func (p *Pattern) parseRun(line string) error {
	line = strings.ReplaceAll(line, "`", "") // People put commands in backticks.
	commands := shell.Commands(line, shell.Bash)
	if len(commands) == 0 || hasOperator(line) {
		return errors.New("it must have the words of one command, with no pipe, list or redirect")
	}
	clause := &p.run
	for _, word := range commands[0].Words {
		switch next := map[string]*[]string{"without": &p.without, "before": &p.before}[strings.ToLower(word)]; {
		case next == nil:
			*clause = append(*clause, word)
		case *next != nil:
			return fmt.Errorf("it has %q twice", word)
		default:
			clause, *next = next, []string{}
		}
	}
	for _, command := range [][]string{p.run, p.before} {
		if command != nil && (len(command) == 0 || shell.IsOption(command[0]) || strings.Trim(command[0], "*") == "") {
			return errors.New("each of its commands must start with a program's name")
		}
	}
	if p.run == nil || p.without != nil && len(p.without) == 0 {
		return errors.New(`it needs words on both sides of "without" and "before"`)
	}
	return nil
}

// hasOperator reports whether a line has one of the shell's outside quotes, or a quote that is not closed.
func hasOperator(line string) bool {
	var quote rune
	for _, r := range line {
		switch {
		case r == quote:
			quote = 0
		case quote != 0:
		case r == '"' || r == '\'':
			quote = r
		case strings.ContainsRune("|;&<>()", r):
			return true
		}
	}
	return quote != 0
}

// Meaning says in plain words which calls the pattern holds.
func (p Pattern) Meaning() string {
	if p.path != "" {
		return "every edit of " + p.path
	}
	meaning := fmt.Sprintf("every `%s`", strings.Join(p.run, " "))
	if p.without != nil {
		meaning += fmt.Sprintf(" that lacks `%s`", strings.Join(p.without, " "))
	}
	if p.before != nil {
		meaning += fmt.Sprintf(" unless `%s` has run since the last edit", strings.Join(p.before, " "))
	}
	return meaning
}

// routine has the subcommands and programs that agents run all day, and mostly rightly.
var routine = strings.Fields(`commit add push pull status diff log checkout test build run lint check vet
	git make go cargo pytest jest vitest mvn mvnw gradle gradlew docker gh`)

// NamesAnOccasion guesses whether the pattern holds an everyday action as such, and not only a wrong one.
func (p Pattern) NamesAnOccasion() bool {
	if p.path != "" {
		extension := path.Ext(p.path)
		isSource := slices.Contains([]string{".go", ".ts", ".tsx", ".js", ".py", ".rs", ".java", ".md"}, extension)
		return glob.Match(p.path, "src/any/file") || isSource && glob.Match(p.path, "src/any/file"+extension)
	}
	return p.without == nil && p.before == nil && !slices.ContainsFunc(p.run[1:], func(word string) bool {
		return !slices.Contains(routine, word)
	}) && slices.Contains(routine, shell.Program(p.run[len(p.run)-1]))
}
