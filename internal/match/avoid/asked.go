package avoid

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

var language = sync.OnceValue(func() (p struct{ sentenceEnd, negation, gap *regexp.Regexp }) {
	p.sentenceEnd = regexp.MustCompile(`[.!?]\s|[\n。！？]`)
	p.negation = regexp.MustCompile(`n['’]t\b|\b(?:no|not|never|dont|cannot|without|stop|avoid|instead)\b|` +
		`[不别別勿莫]|禁止|严禁|无需`)
	p.gap = regexp.MustCompile(`[^a-z0-9]+`)
	return p
})

// IsAskedFor reports whether a prompt asks for the very command that the pattern names, as "push it" does for
// "run git push". The user then needs no reminder. That takes all the words after the program in one sentence,
// and no such sentence with a negation.
func (p Pattern) IsAskedFor(prompt string) (asked bool) {
	if len(p.run) < 2 || p.without != nil || p.before != nil {
		return false
	}
	wanted := strings.Fields(language().gap.ReplaceAllString(strings.ToLower(strings.Join(p.run[1:], " ")), " "))
	prompt = strings.ToLower(prompt)
	if len(wanted) == 0 || !strings.Contains(prompt, wanted[0]) {
		return false
	}
	for _, sentence := range language().sentenceEnd.Split(prompt, -1) {
		words := language().gap.Split(sentence, -1)
		if slices.ContainsFunc(wanted, func(word string) bool { return !slices.Contains(words, word) }) {
			continue
		}
		// The "no" of --no-verify is a part of what is asked for.
		if language().negation.MatchString(strings.ReplaceAll(sentence, "-no-", " ")) {
			return false
		}
		asked = true
	}
	return asked
}
