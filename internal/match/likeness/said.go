package likeness

import (
	"slices"
	"strings"
	"sync"
	"unicode"
)

// smallTalk steers a conversation, and says nothing about its subject. A stored fact may
// use the same words in earnest, so they are dropped only from a prompt.
var smallTalk = tokensOf(`
		hi hello hey bye goodbye morning afternoon evening night today tomorrow weekend day later soon
		thank thx cheers welcome sorry mistake oops haha lol wow hmm oh ah
		ok okay yes yeah yep nope sure right wrong true fine good great nice cool perfect awesome excellent
		lgtm well fair continue proceed ahead stop wait again next back mind keep go going try let give tell see look
		sound think know mean guess want like need help explain understand agree make sense get work finish ready
		thing something anything everything nothing idea question minute moment second first last one another other
		same more less lot enough really maybe already before up down out off
		gracias hola vale bueno bien listo claro perfecto adiós sigue continúa favor obrigado obrigada sim olá tudo
		muchas muchísimas hecho funciona muito feito très fait marche beaucoup sehr vielen fertig
		감사합니다 고마워 고맙습니다 주세요 해줘 좋아요
		merci oui non bonjour salut accord parfait tout danke ja nein hallo bitte gut alles weiter
		спасибо да нет привет хорошо дальше всё все`)

// everyday words come in requests about anything, however few stored facts have them.
var everyday = tokensOf(`
	add change fix update remove delete create write read check show find put take move set turn call open close
	rename refactor implement support handle return start end happen break broken fail error bug issue problem
	code file line function method variable name value type list field item data text page button comment
	time new old small big long short simple way case part instead without after between over since every
	两个 增加 添加 新增 修改 改成 删除 删掉 去掉 创建 实现 支持 处理 检查 显示 返回 需要 应该 没有 不能 如果 时候 之后 之前
	问题 错误 报错 失败 代码 文件 函数 方法 变量 名字 类型 列表 字段 数据 内容 页面 按钮 注释 功能 时间 用户 直接 已经 还有`)

// tokensOf returns the hashes of the stems of some words.
func tokensOf(words string) map[uint64]bool {
	hashes := map[uint64]bool{}
	for _, t := range scan(words) {
		hashes[t.hash] = true
	}
	return hashes
}

// chineseSmallTalk has the words that ask a question too. Longer words come before their beginnings.
var chineseSmallTalk = sync.OnceValue(func() *strings.Replacer {
	var pairs []string
	for word := range strings.FieldsSeq(`
		为什么 為什麼 什么时候 什么样 什么 什麼 怎么样 怎么 怎麼 怎样 如何 哪一个 哪个 哪些 哪里 哪儿 哪种 多少 多久 是否 请问 啥
		你好 您好 在吗 早上好 上午好 下午好 晚上好 早安 晚安 再见 拜拜 今天 明天 回来 现在
		谢谢 感谢 多谢 辛苦 麻烦 抱歉 对不起 哈哈 非常 不错 很好 太好 完美 道理
		好的 可以 没问题 收到 明白 知道 了解 不用 不要 不对 对的 是的 没错 算了 这样 就是
		继续 开始 完成 停止 等等 稍等 等我 再试 下一步 接下来 一下 一次 一遍 一点 第一个 一个
		觉得 认为 帮我 帮忙 解释 回答 告诉 我们 这个 那个 嗯`) {
		pairs = append(pairs, word, ",")
	}
	return strings.NewReplacer(pairs...)
})

// HasSubject reports whether a prompt is more than small talk.
func HasSubject(prompt string) bool {
	return slices.ContainsFunc(subjectOf(Gist(prompt)), isSubject)
}

// isSubject is false for the 5 of "in 5 minutes".
func isSubject(t token) bool { return t.kind != number }

// subjectOf returns the tokens of a prompt that say what it is about.
func subjectOf(prompt string) []token {
	tokens := scan(chineseSmallTalk().Replace(withoutPaths(prompt)))
	return slices.DeleteFunc(tokens, func(t token) bool { return smallTalk[t.hash] })
}

// withoutPaths blanks paths and URLs, whose folders are shared by files that have nothing
// to do with each other.
func withoutPaths(s string) string {
	var b strings.Builder
	for {
		slash := strings.IndexAny(s, `/\`)
		if slash < 0 {
			return b.String() + s
		}
		start, end := slash, slash
		for start > 0 && inPath(s[start-1]) {
			start--
		}
		for end < len(s) && inPath(s[end]) {
			end++
		}
		// One slash is often an "or", a package's scope or a route.
		word := strings.TrimRight(s[start:end], ".:")
		if strings.Count(word, "/")+strings.Count(word, `\`) > 1 ||
			strings.Contains(word[min(slash-start, len(word)):], ".") {
			b.WriteString(s[:start] + ",")
		} else {
			b.WriteString(s[:end])
		}
		s = s[end:]
	}
}

func inPath(c byte) bool {
	return c < unicode.MaxASCII && (classOf(rune(c)) >= lower || strings.IndexByte(`/\._-@~:`, c) >= 0)
}

// sentences splits a text at the ends of lines and of sentences.
func sentences(s string) []string {
	s = strings.NewReplacer(". ", "\n", "? ", "\n", "! ", "\n", "。", "\n", "？", "\n", "！", "\n").Replace(s)
	return strings.FieldsFunc(s, func(r rune) bool { return r == '\n' })
}
