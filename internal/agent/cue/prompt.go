package cue

import (
	"regexp"
	"strings"

	"mcp-memory/internal/base/lazy"
	"mcp-memory/internal/base/text"
)

// A Strength says how likely it is that a prompt holds something lasting.
type Strength int

// The strengths, from the least.
const (
	None Strength = iota
	// Remark tells how things are, or should be.
	Remark
	// Correction says that the agent has done something wrong.
	Correction
	// Standing lays down a rule, or repeats a correction.
	Standing
)

// start is where an instruction can begin: with a sentence or a clause, or after a word that leads up to one.
const start = `(?:^|[.!?:;,\n—–-]\s*|\b(?:please|pls|and|but|also|just|so|should|must|to|you|we)\s+)`

var phrases = map[Strength]func() *regexp.Regexp{
	Standing: lazy.Regexp(`\b(?:from now on|from here on|going forward|in (?:the )?future,|next time|` +
		`as a rule|i(?:'ve| have)? (?:already |just )?(?:told|asked) you|(?:as|like) i (?:said|told)|` +
		`i already said|how many times|you keep|stop (?:doing|using|adding|running|\w+ing the)|` +
		`(?:don'?t|do not) ever|(?:should|must|you) (?:always|never)|` +
		`(?:don'?t|do not|never)(?: \w+){1,3} again)\b|` +
		start + `(?:always|never) (?:use|run|do|add|ask|write|put|keep|make|check|commit|push|edit|touch|call|` +
		`delete|remove|create|prefer|include|mock|force|amend|change|modify|reply|answer|start|test)\b|` +
		`(?:^|[.!?\n]\s*|please )(?:always|never) \w+ |` +
		`(?:^|[.!?\n]\s*|please )remember(?: that| to| this|:|,)|` +
		`以后(?:都|请|要|不|别|用|一律|统一|记得|再)|(?:^|[，。！\s])以后|今后|从现在(?:开始|起)|不要再|别再|不许再|记住|` +
		`(?:说|讲|提醒|告诉你|强调)(?:过|了)(?:了|你|多少|很多|好几|几|一遍)|跟你说过|我说过|怎么又|永远(?:不|别)|每次都要|一律|下次`),
	Correction: lazy.Regexp(`^(?:no|nope|nah|stop|wrong|ugh|argh)\b[^?]|` +
		start + `(?:don'?t|do not|never) (?:[a-jl-rv-z]|use|touch|skip|test)\w*|` +
		`\b(?:why (?:did|are|would|didn'?t) you|you (?:forgot|missed|broke|didn'?t|shouldn'?t|should have)|` +
		`that'?s (?:not|wrong)|not what i|i (?:said|meant|prefer|don'?t (?:want|like))|` +
		`we (?:don'?t|do not|never|prefer)|` +
		`(?:should|must)(?: not|n'?t)|instead\b|, not \w)|` +
		`不对|不是(?:这样|让你|叫你)|错了|不要|不准|禁止|(?:^|[，。！\s])别|不应该|不能用|而不是|为什么(?:要|不|没)|你(?:忘|漏)了|不喜欢`),
	Remark: lazy.Regexp(`\b(?:fyi|note that|keep in mind|make sure|` +
		`we (?:use|are using|have|need|want|always|only)|` +
		`(?:need|needs|have|has) to|should|must|rather than|convention|by default|because)\b|` +
		`应该|必须|一定要|注意|我们(?:用|的|是|项目)|要用|改用|统一|约定|因为|记得`),
}

// idioms sound like an instruction, and are none.
var idioms = strings.NewReplacer("never mind", "", "don't worry", "", "no worries", "", "no problem", "", "不要紧", "")

// StrengthOf judges what a user has typed.
func StrengthOf(prompt string) Strength {
	prompt = idioms.Replace(strings.ToLower(strings.ReplaceAll(Typed(prompt), "’", "'")))
	for strength := Standing; strength > None; strength-- {
		if phrases[strength]().MatchString(prompt) {
			return strength
		}
	}
	return None
}

// Typed returns the part of a prompt that its user has likely typed, and not pasted. That is all of a short one.
// Of a long one it is the first and the last paragraph, if they are short. Code and quotations are left out.
func Typed(prompt string) string {
	const short, shortParagraph = 700, 350
	var kept strings.Builder
	inCode := false
	for line := range strings.Lines(prompt) {
		start := strings.TrimSpace(line)
		isFence := strings.HasPrefix(start, "```") && strings.Count(start, "```") == 1
		if inCode = inCode != isFence; !inCode && !isFence && !strings.HasPrefix(start, ">") {
			kept.WriteString(line)
		}
	}
	prompt = strings.TrimSpace(strings.ReplaceAll(kept.String(), "\r\n", "\n"))
	if text.Len(prompt) <= short {
		return prompt
	}
	paragraphs := strings.Split(prompt, "\n\n")
	if len(paragraphs) == 1 {
		paragraphs = strings.Split(prompt, "\n")
	}
	if len(paragraphs) == 1 {
		return text.Cut(prompt, 2*short) // A paste has line breaks.
	}
	var ends []string
	for _, end := range []string{paragraphs[0], paragraphs[len(paragraphs)-1]} {
		if text.Len(end) <= shortParagraph {
			ends = append(ends, end)
		}
	}
	return strings.Join(ends, "\n"+text.Ellipsis+"\n")
}

var approvals = text.WordsOf(`yes yeah yep yup y no ok okay k sure please pls thanks thank you thx ty go ahead on do it
	that this them so let lets s continue proceed resume carry keep going lgtm looks sounds good great
	nice cool perfect fine
	right done next all both now and again try retry option a b c fix hi hello test exit quit clear
	好 好的 可以 行 对 是 是的 嗯 继续 续吧 谢谢 没问 问题 开始 始吧 确认 同意 请继 的继`)

// IsBare reports whether a prompt only approves, thanks or picks an option.
func IsBare(prompt string) bool {
	for word := range text.WordsOf(prompt) {
		if !approvals[word] && strings.Trim(word, "0123456789") != "" {
			return false
		}
	}
	return true
}
