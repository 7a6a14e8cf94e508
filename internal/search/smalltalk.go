package search

import (
	"regexp"
	"strings"
	"sync"
	"unicode/utf8"
)

// Subject returns a prompt without the words that steer a conversation. A search keeps
// those, since whoever searches for "retry" means it.
func Subject(prompt string) string {
	prompt = chineseSmallTalk().Replace(questionWords().Replace(prompt))
	return anyWord().ReplaceAllStringFunc(prompt, func(word string) string {
		t := tokensOf(word)
		if len(t) == 1 && (isStopWord(t[0].text) || smallTalk()[stem(t[0].text)] || isCount(word)) {
			return ""
		}
		return word
	})
}

// isCount tells the 5 of "in 5 minutes" from a port or a year.
func isCount(word string) bool { return len(word) <= 2 && strings.Trim(word, "0123456789") == "" }

// Names reports whether a prompt has all of a label's terms, in their order.
func Names(prompt, label string) bool {
	terms := func(s string) (names string) {
		tokenize(s, func(t token) {
			if name, stop := termName(t.text, t.script); !t.whole && !stop {
				names += name + " "
			}
		})
		return " " + names
	}
	// One letter or character is in too many prompts.
	wanted := terms(label)
	return utf8.RuneCountInString(strings.TrimSpace(wanted)) > 1 && strings.Contains(terms(prompt), wanted)
}

var anyWord = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`[\p{Latin}\d]+(?:['’_.-][\p{Latin}\d]+)*[+#]*`)
})

var smallTalk = sync.OnceValue(func() map[string]bool {
	stems := map[string]bool{}
	for word := range strings.FieldsSeq(`
		hi hello hey bye goodbye morning afternoon evening night today tomorrow weekend day later soon now
		thank thx cheers welcome sorry mistake oops haha lol wow hmm oh ah
		ok okay yes yeah yep no nope sure right wrong true fine good great nice cool perfect awesome excellent
		lgtm well fair
		continue proceed ahead stop wait again next back never mind keep going try let give tell see look sound
		think know mean guess want like need help explain understand agree make sense get work finish ready
		thing something anything everything nothing idea question minute moment second first last one another other same
		more less much many lot enough all really maybe still already before up down out off`) {
		stems[stem(word)] = true
	}
	return stems
})

var chineseSmallTalk = sync.OnceValue(func() *strings.Replacer {
	return blanker(`
		你好 您好 在吗 早上好 上午好 下午好 晚上好 早安 晚安 再见 拜拜 今天 明天 回来 现在
		谢谢 感谢 多谢 辛苦 麻烦 抱歉 对不起 哈哈 非常 不错 很好 太好 完美 道理
		好的 可以 没问题 收到 明白 知道 了解 不用 不要 不对 对的 是的 没错 算了 这样 就是
		继续 开始 完成 停止 等等 稍等 等我 分钟 再试 重试 下一步 接下来 一下 一次 一遍 一点 第一个 一个
		觉得 认为 帮我 帮忙 解释 回答 告诉 我们 这个 那个 请 你 您 我 吧 嗯`)
})
