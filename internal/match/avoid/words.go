package avoid

import (
	"slices"
	"strings"

	"mcp-memory/internal/match/shell"
)

// mostStarts bounds the places in one command at which a pattern is tried. No real one names a program so often.
const mostStarts = 32

// runs reports whether a command has a pattern's words, and none of the sets of words that excuse it.
func runs(step Step, words []string, excuses actions) bool {
	c, program, tried := step.Command, shell.Program(words[0]), 0
	for at, word := range c.Words {
		if !like(program, shell.Program(word)) {
			continue
		}
		if tried++; tried > mostStarts {
			break
		}
		isPassedOn := len(words) > 1 && !shell.IsOption(word) && !strings.Contains(word, " ") && c.MayPassOn()
		if !isPassedOn && !slices.Contains(c.Starts(), at) {
			continue
		}
		given, wanted := argumentsOf(c.Words[at+1:]).withOtherSpellings(program), argumentsOf(words[1:])
		harmless := []string{"--help", "--version", "--dry-run"}
		onlyAsks := given.hasAny(harmless...) && !wanted.withOtherSpellings(program).hasAny(harmless...)
		isGiven := func(e action) bool {
			return given.haveAnywhere(argumentsOf(slices.DeleteFunc(slices.Clone(e.words), step.sets)))
		}
		has := given.have(wanted) || given.inUsualWords(program).have(wanted.inUsualWords(program))
		has = has || slices.Contains(takeSeveralTargets, program) && given.haveAnywhere(wanted)
		if has && !onlyAsks && !slices.ContainsFunc(excuses, isGiven) {
			return true
		}
	}
	return false
}

// sets reports whether a word is NAME=value, and the step's line has that in any place: before a command, after export,
// or as PowerShell writes it.
func (s Step) sets(word string) bool {
	if !isSetting(word) {
		return false
	}
	plain := strings.NewReplacer(`"`, "", "'", "", " = ", "=", "$env:", "", ";", " ", "&", " ", "(", " ")
	words := strings.Fields(plain.Replace(s.Line))
	return slices.ContainsFunc(words, func(given string) bool { return like(word, given) })
}

// An argument is one word after the program. "--name=value" counts as two.
type argument struct {
	text     string
	isOption bool
	// mayBeValue means that it follows an option, and isValue that it was joined to one.
	mayBeValue, isValue bool
}

type arguments []argument

func argumentsOf(words []string) (all arguments) {
	afterOption := false
	for _, word := range words {
		name, value, joined := strings.Cut(word, "=")
		switch isOption := shell.IsOption(word); {
		case isOption && joined:
			all = append(all, argument{text: name, isOption: true}, argument{value, false, true, true})
			afterOption = false
		default:
			all = append(all, argument{text: word, isOption: isOption, mayBeValue: afterOption && !isOption})
			afterOption = isOption && word != "--" && !strings.HasPrefix(word, "--no-")
		}
	}
	return all
}

// have reports whether some arguments have a pattern's: its options anywhere, and its plain words in order, with
// only options and their values between.
func (given arguments) have(wanted arguments) bool {
	var plain []string
	for i, w := range wanted {
		switch {
		case w.isOption && !given.haveOption(w.text):
			return false
		case w.isOption || w.mayBeValue && given.haveValue(wanted[i-1].text, w.text):
		case w.isValue:
			return false
		default:
			plain = append(plain, w.text)
		}
	}
	for _, g := range given {
		switch {
		case len(plain) == 0 || g.isOption || g.isValue:
		case like(plain[0], g.text):
			plain = plain[1:]
		case !g.mayBeValue && !strings.HasPrefix(g.text, "+"): // That is a toolchain, as in "cargo +nightly fmt".
			return false
		}
	}
	return len(plain) == 0
}

func (given arguments) haveAnywhere(wanted arguments) bool {
	return !slices.ContainsFunc(wanted, func(w argument) bool {
		if w.isOption {
			return !given.haveOption(w.text)
		}
		return !slices.ContainsFunc(given, func(g argument) bool { return like(w.text, g.text) })
	})
}

func (given arguments) hasAny(options ...string) bool {
	return slices.ContainsFunc(options, given.haveOption)
}

func (given arguments) haveValue(option, value string) bool {
	for i, g := range given {
		if i > 0 && g.mayBeValue && like(value, g.text) && given[i-1:i].haveOption(option) {
			return true
		}
	}
	return false
}

// haveOption lets short options be joined or apart, in any order: -rf is in "-f -r" and in -Rrf.
func (given arguments) haveOption(wanted string) bool {
	var letters []byte
	for _, g := range given {
		switch {
		case !g.isOption:
		case like(wanted, g.text) || len(wanted) > len("-abc") && strings.EqualFold(wanted, g.text):
			return true
		case areShort(g.text):
			letters = append(letters, g.text[1:]...)
		}
	}
	return areShort(wanted) && strings.Trim(wanted[1:], string(letters)) == ""
}

// areShort tells joined short options from a long one with a single dash, as in -Force or -verbose.
func areShort(option string) bool {
	const most = 4
	letters := option[1:]
	isWord := len(letters) == most && 'A' <= letters[0] && letters[0] <= 'Z' &&
		letters[1:] == strings.ToLower(letters[1:])
	return len(letters) <= most && !isWord && !strings.ContainsAny(letters, "-*")
}

// like compares a word with a pattern's, in which * stands for any part of it. A leading ./ does not count.
func like(pattern, word string) bool {
	if pattern == word {
		return true
	}
	if !strings.HasPrefix(pattern, "./.") {
		pattern, word = strings.TrimPrefix(pattern, "./"), strings.TrimPrefix(word, "./")
	}
	parts := strings.Split(pattern, "*")
	if len(parts) == 1 {
		return pattern == word
	}
	rest, ok := strings.CutPrefix(word, parts[0])
	for _, part := range parts[1 : len(parts)-1] {
		if ok {
			_, rest, ok = strings.Cut(rest, part)
		}
	}
	return ok && strings.HasSuffix(rest, parts[len(parts)-1])
}
