package avoid

import (
	"cmp"
	"slices"
	"strings"

	"mcp-memory/internal/base/text"
	"mcp-memory/internal/match/glob"
	"mcp-memory/internal/match/shell"
)

// Parse reads a pattern.
func Parse(text string) (p Pattern, err error) {
	if text = strings.TrimSpace(text); strings.ContainsAny(text, "\r\n") {
		return p, &SyntaxError{Reason: "lines"}
	}
	verb, rest, _ := strings.Cut(strings.Map(plainSpace, text), " ")
	verb, rest = verbOf(token{text: verb}), strings.TrimSpace(rest)
	if p.Text = verb + " " + rest; verb == "" {
		return Pattern{Text: text}, &SyntaxError{Reason: "verb"}
	}
	clauses, err := clausesOf(tokensOf(rest))
	if err != nil {
		return p, err
	}
	var beforeErr, withoutErr error
	p.on, err = actionsOf(clauses[""], verb)
	p.before, beforeErr = actionsOf(clauses["before"], "run")
	for _, tokens := range clauses["with"] {
		p.with = append(p.with, joined(tokens))
	}
	if without := clauses["without"]; without != nil {
		withoutErr = p.readWithout(without)
	}
	return p, cmp.Or(err, beforeErr, withoutErr, p.check())
}

// readWithout reads the step that an edit owes, or the words that excuse a command.
func (p *Pattern) readWithout(alternatives [][]token) error {
	namesAction := verbOf(alternatives[0][0]) != "" && len(alternatives[0]) > 1
	switch edits := p.on.paths() != nil; {
	case edits && !namesAction:
		return &SyntaxError{Reason: "owes"}
	case !namesAction:
		for _, tokens := range alternatives {
			p.excuses = append(p.excuses, action{words: wordsOf(tokens)})
		}
		return nil
	}
	steps, err := actionsOf(alternatives, "")
	if p.on.paths() != nil {
		p.then = steps
	} else {
		p.before = append(p.before, steps...) // "run git push without run make" can only mean that.
	}
	return err
}

func (p Pattern) check() error {
	switch edits := len(p.on.paths()); {
	case edits > 0 && p.before != nil:
		return &SyntaxError{Reason: "before"}
	case p.IsFollowUp() && edits < len(p.on):
		return &SyntaxError{Reason: "onlyEdits"}
	case p.IsFollowUp() && p.with != nil:
		return &SyntaxError{Reason: "withOwes"}
	}
	return nil
}

// clausesOf returns the alternatives after each keyword, and under "" those at the start. None is empty.
func clausesOf(tokens []token) (map[string][][]token, error) {
	clauses, name := map[string][][]token{"": {nil}}, ""
	for i, t := range tokens {
		switch last := len(clauses[name]) - 1; t.keyword() {
		case "with", "without", "before":
			if name = t.keyword(); clauses[name] != nil {
				return nil, &SyntaxError{Reason: "twice", Word: name}
			}
			clauses[name] = [][]token{nil}
		case "and", "then":
			return nil, &SyntaxError{Reason: "and", Word: t.text}
		case "after", "afterwards", "first", "unless", "until", "when", "the":
			return nil, &SyntaxError{Reason: "keyword", Word: t.text}
		case ",":
			keywords := []string{"or", "with", "without", "before"}
			if i+1 < len(tokens) && slices.Contains(keywords, tokens[i+1].keyword()) {
				continue
			}
			if name == "without" || name == "before" {
				return nil, &SyntaxError{Reason: "comma"}
			}
			fallthrough
		case "or", "或", "或者":
			clauses[name] = append(clauses[name], nil)
		default:
			clauses[name][last] = append(clauses[name][last], t)
		}
	}
	for _, alternatives := range clauses {
		if slices.ContainsFunc(alternatives, func(tokens []token) bool { return tokens == nil }) {
			return nil, &SyntaxError{Reason: "sides"}
		}
	}
	return clauses, nil
}

var verbs = map[string]string{"run": "run", "running": "run", "edit": "edit", "editing": "edit"}

func verbOf(t token) string { return verbs[strings.TrimRight(t.keyword(), ":：")] }

// actionsOf gives an alternative that has no verb the one before it.
func actionsOf(alternatives [][]token, verb string) (all actions, _ error) {
	for _, tokens := range alternatives {
		if own := verbOf(tokens[0]); own != "" && len(tokens) > 1 {
			verb, tokens = own, tokens[1:]
		}
		if verb == "edit" {
			for _, path := range glob.Split(joined(tokens)) {
				if path = glob.Clean(path); !glob.Valid(path) || strings.HasPrefix(path, "!") {
					return nil, &SyntaxError{Reason: "glob", Word: path}
				}
				all = append(all, action{path: path})
			}
			continue
		}
		words := wordsOf(tokens)
		for len(words) > 0 && isSetting(words[0]) {
			words = words[1:]
		}
		if len(all) > 0 && len(words) > 0 {
			words = completed(words, all[len(all)-1].words)
		}
		switch {
		case slices.ContainsFunc(tokens, token.hasOperator):
			return nil, &SyntaxError{Reason: "operator"}
		case len(words) == 0 || shell.IsOption(words[0]) || strings.Trim(words[0], "*") == "":
			return nil, &SyntaxError{Reason: "program"}
		}
		all = append(all, action{words: words})
	}
	if alternatives != nil && all == nil {
		return nil, &SyntaxError{Reason: "path"}
	}
	return all, nil
}

// subcommands are words that nobody means as a program.
var subcommands = strings.Fields("test build lint check vet fmt format typecheck install add ci commit push pull")

// completed gives the start of the earlier command to an alternative that has only an end, as in "pnpm lint or test"
// and "git push --force or --delete".
func completed(words, earlier []string) []string {
	switch {
	case shell.IsOption(words[0]):
		return slices.Concat(earlier[:slices.IndexFunc(slices.Concat(earlier, words), shell.IsOption)], words)
	case len(earlier) > 1 && slices.Contains(subcommands, words[0]):
		return slices.Concat(earlier[:len(earlier)-1], words)
	}
	return words
}

func isSetting(word string) bool { return strings.Contains(word, "=") && !shell.IsOption(word) }

// wordsOf returns the words of a command.
func wordsOf(tokens []token) []string {
	first := tokens[0].text
	// People put a whole command in quotes. A program's path with a space has them too.
	if program, _, _ := strings.Cut(first, " "); len(tokens) == 1 && !strings.ContainsAny(program, `\:`) {
		tokens = tokensOf(first)
	}
	return text.Each(tokens, func(t token) string { return withPlainDashes(t.text) })
}
