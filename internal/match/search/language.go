package search

import (
	"strings"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"

	"mcp-memory/internal/base/text"
)

// stem reduces an English word to what its forms have in common.
func stem(word string) string {
	if base, ok := irregular[word]; ok {
		word = base
	}
	env := snowballstem.NewEnv(word)
	english.Stem(env)
	return env.Current()
}

// stopWords say nothing about a text's subject.
var stopWords = text.WordsOf(`
		a an the this that these those some any each such both many much kind
		i me my mine we us our ours you your yours he him his she her hers it its they them their theirs
		myself ourselves yourself himself herself itself themselves
		am is are was were be been being do does did doing done have has had having
		can could shall should will would might must
		what which who whom whose when where why how
		and or but nor so if then than because as while
		of to in on at by for from with about into onto during
		not also ever just very too there here please`)

// irregular maps the forms that no suffix rule reaches to their base. Forms that
// are also words of their own, such as "left" and "bit", are not here.
var irregular = func() map[string]string {
	bases := map[string]string{}
	for forms := range strings.FieldsSeq(`
		become/became begin/began/begun break/broke/broken bring/brought build/built buy/bought
		catch/caught choose/chose/chosen come/came deal/dealt draw/drew/drawn drink/drank/drunk
		drive/drove/driven eat/ate/eaten fall/fell/fallen feed/fed feel/felt fight/fought find/found
		fly/flew/flown forget/forgot/forgotten freeze/froze/frozen get/got/gotten give/gave/given
		go/went/gone/goes grow/grew/grown hang/hung hear/heard hide/hid/hidden hold/held keep/kept
		know/knew/known lead/led learn/learnt lose/lost make/made mean/meant meet/met pay/paid
		ride/rode/ridden run/ran say/said see/saw/seen seek/sought sell/sold send/sent shoot/shot
		show/shown sing/sang/sung sit/sat sleep/slept speak/spoke/spoken spend/spent stand/stood
		steal/stole/stolen swim/swam/swum take/took/taken teach/taught tell/told think/thought
		throw/threw/thrown understand/understood wake/woke/woken wear/wore/worn win/won
		write/wrote/written
		child/children foot/feet index/indices man/men mouse/mice person/people tooth/teeth woman/women`) {
		base, others, _ := strings.Cut(forms, "/")
		for form := range strings.SplitSeq(others, "/") {
			bases[form] = base
		}
	}
	return bases
}()

// questionWords blanks the words that make a Chinese sentence a question, which
// its answer does not repeat. Longer words come before their beginnings.
var questionWords = func() *strings.Replacer {
	var pairs []string
	for word := range strings.FieldsSeq(`
		为什么 為什麼 什么时候 什麼時候 什么样 什么 什麼 怎么样 怎么 怎麼 怎样 怎樣 如何 为何 何时
		哪一个 哪一 哪个 哪些 哪里 哪裡 哪儿 哪种 哪位 哪 多少 多久 是否 请问 請問 谁 誰 啥 吗 嗎 呢`) {
		pairs = append(pairs, word, " ")
	}
	return strings.NewReplacer(pairs...)
}()

// isParticle reports whether a Chinese character is grammar more often than not.
func isParticle(char string) bool { return strings.ContainsAny(char, "的了是在有和与吧啊呀") }
