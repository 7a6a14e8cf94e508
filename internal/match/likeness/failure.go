package likeness

import (
	"cmp"
	"slices"
	"strings"

	"mcp-memory/internal/base/lazy"
)

// A phrase is worth the sum of its words, each 1 at most. docs/quality.md has the measurements.
const (
	// minQuoted is about two rare words in a row.
	minQuoted = 1.7
	// leastWorth is that of a stop word, and stockWorth that of a word that most errors have.
	leastWorth = 0.35
	stockWorth = 0.2

	// plainLine weighs a line that reports no error, and furtherPhrases all but the longest phrase.
	plainLine      = 0.6
	furtherPhrases = 0.3
	// minShare keeps out documents that are far behind the best.
	minShare = 0.7
)

// ForFailure returns, best first, the eligible documents that know the error in a command's
// output: they quote a phrase of it or its code, or tell how to reach a service that it could not.
func (x *Index) ForFailure(command, output string, eligible func(doc int) bool) []Match {
	f := newFailure(command, Gist(output))
	var matches []Match
	seen := map[int]bool{}
	for _, tokens := range [][]token{f.errorTokens, f.tokens, f.outage.clues} {
		for _, m := range x.closest(x.newQuery(tokens).vector, func(doc int) bool {
			return !seen[doc] && eligible(doc)
		}) {
			seen[m.Doc] = true
			body := x.docs[m.Doc].body
			score := max(x.quoted(f, m.Doc), f.verbatimIn(body)) + x.named(f, m.Doc) + f.outage.explainedBy(body)
			if score >= minQuoted {
				matches = append(matches, Match{m.Doc, score})
			}
		}
	}
	if len(matches) == 0 {
		return nil
	}
	slices.SortFunc(matches, byScore)
	best := matches[0].Score
	return slices.DeleteFunc(matches, func(m Match) bool { return m.Score < minShare*best })
}

// HasError reports whether a command's output says more than that it has failed.
func HasError(output string) bool {
	return slices.ContainsFunc(scan(output), func(t token) bool {
		return isSubject(t) && !stock[t.hash]
	})
}

// A failure is a command's output, without what only repeats the command.
type failure struct {
	tokens, errorTokens []token
	// pairs has the weight of the line in which two words are adjacent.
	pairs map[[2]token]float64
	codes []string
	// names are the words that the error lines put in quotes, such as that of a missing module.
	names  []string
	outage outage
	// command and lines, of which last is the final one, are in lower case. The lines are those that report an error.
	command, lines, last string
}

// errorWords are in lower case.
var errorWords = []string{
	"err", "fail", "fatal", "panic", "exception", "cannot", "can't", "could not", "unable", "invalid", "denied",
	"refused", "not found", "no such", "missing", "timeout", "timed out", "must", "错误", "失败", "无法", "异常",
}

func reportsError(line string) bool {
	line = strings.ToLower(line)
	return slices.ContainsFunc(errorWords, func(word string) bool { return strings.Contains(line, word) })
}

var noErrors = lazy.Regexp(`(?i)\b(?:0|no) (?:errors?|fail\w*)|(?:errors?|fail\w*)[:=]? ?0\b`)

// SoundsLikeFailure guesses from a command's output alone whether it has failed.
func SoundsLikeFailure(output string) bool {
	return reportsError(noErrors().ReplaceAllString(output, "")) || errorCode().MatchString(output)
}

var (
	errorCode = lazy.Regexp(`\b(?:[A-Z]+(?:_[A-Z0-9]+){2,}|E[A-Z]{5,}|[A-Z]{1,4}-?\d{3,5})\b`)
	// One word before the ending, as in TypeError, is too common to say anything.
	exceptionName = lazy.Regexp(`\b(?:[A-Z][a-z]+){2,}(?:Error|Exception)\b`)
	quotedName    = lazy.Regexp(`['"\x60]([A-Za-z][\w.-]{3,40})['"\x60]`)
	colour        = lazy.Regexp(`\x1b\[[\d;]*m`)
)

func newFailure(command, output string) failure {
	f, sc := failure{pairs: map[[2]token]float64{}, command: strings.ToLower(command)}, scanner{fillers: true}
	seen := map[string]bool{}
	for line := range strings.Lines(output) {
		if seen[line] || isEcho(line) {
			continue
		}
		seen[line] = true
		line = colour().ReplaceAllString(line, "")
		f.outage.read(line, command)
		f.last = cmp.Or(strings.ToLower(strings.TrimSpace(line)), f.last)
		line = withoutPaths(line)
		tokens, weight := sc.scan(line), plainLine
		f.tokens = append(f.tokens, tokens...)
		if reportsError(line) {
			weight, f.lines = 1, f.lines+f.last+"\n"
			f.errorTokens = append(f.errorTokens, tokens...)
			f.codes = append(f.codes, errorCode().FindAllString(line, -1)...)
			f.codes = append(f.codes, exceptionName().FindAllString(line, -1)...)
			for _, name := range quotedName().FindAllStringSubmatch(line, -1) {
				f.names = append(f.names, name[1])
			}
		}
		for _, two := range adjacent(tokens) {
			f.pairs[two] = max(f.pairs[two], weight)
		}
	}
	for _, two := range adjacent(sc.scan(command)) {
		delete(f.pairs, two)
	}
	return f
}

// stock words make up the errors that have a thousand causes, such as "no such file or directory".
var stock = tokensOf(`error failed failure fatal exception exit status code command file directory module find found
	cannot corresponding declarations type exist property expected received permission denied defined function
	recent call last traceback`)

// isEcho tells the lines in which a tool repeats a command or quotes the source.
func isEcho(line string) bool {
	line = strings.TrimSpace(line)
	return strings.HasPrefix(line, "> ") || strings.HasPrefix(line, "$ ") || strings.HasPrefix(line, "at ")
}

// quoted is the worth of the longest phrase that a document shares with a failure, and a part
// of the others'.
func (x *Index) quoted(f failure, doc int) float64 {
	worth := func(t token) float64 {
		if stock[t.hash] {
			return stockWorth
		}
		return max(x.worth(t), leastWorth)
	}
	var longest, all, run float64
	var last token
	counted, sc := map[[2]token]bool{}, scanner{fillers: true}
	for _, two := range adjacent(sc.scan(withoutPaths(x.docs[doc].body))) {
		weight := f.pairs[two]
		if weight == 0 || counted[two] {
			run = 0
			continue
		}
		gain := weight * worth(two[1])
		if run == 0 || last != two[0] {
			run, gain = 0, gain+weight*worth(two[0])
		}
		run, all = run+gain, all+gain
		longest, last, counted[two] = max(longest, run), two[1], true
	}
	score := longest + furtherPhrases*(all-longest)
	code := 0.0
	for _, found := range f.codes {
		if strings.Contains(x.docs[doc].body, found) {
			code = max(code, codeWorth(found))
		}
	}
	return score + code
}

var quotation = lazy.Regexp("[`\"“「]([^`\"”」\n]{12,200})[`\"”」]")

// verbatimIn is enough for an offer if a text has in quotes a phrase that the failure ends with or reports, however
// common its words are.
func (f failure) verbatimIn(body string) float64 {
	for _, match := range quotation().FindAllStringSubmatch(strings.ToLower(body), -1) {
		phrase := match[1]
		isTelling := strings.Count(phrase, " ") >= 2 && HasError(phrase) && !strings.Contains(f.command, phrase)
		if isTelling && (strings.Contains(f.last, phrase) || strings.Contains(f.lines, phrase)) {
			return minQuoted
		}
	}
	return 0
}

// named is worth something if a document has a rare word that the error puts in quotes.
func (x *Index) named(f failure, doc int) float64 {
	const worth = 0.6
	for _, name := range f.names {
		tokens := scan(name)
		if len(tokens) > 0 && x.worth(tokens[0]) > 0.8 && strings.Contains(x.docs[doc].body, name) {
			return worth
		}
	}
	return 0
}

// codeWorth is enough by itself for a code that names a cause, such as EADDRINUSE. One that
// numbers a kind of mistake, such as TS2307 or ModuleNotFoundError, needs a few words too.
func codeWorth(code string) float64 {
	isNumberOrClass := strings.ContainsAny(code, "0123456789") || code != strings.ToUpper(code)
	if isNumberOrClass || slices.Contains([]string{"ENOENT", "ELIFECYCLE", "ERRORS"}, code) {
		return 1.2
	}
	return minQuoted
}
