package likeness

import (
	"strings"
	"unicode/utf8"

	"github.com/zeebo/xxh3"
)

// stem strips the commonest English endings, and cuts a long word short, which stands in
// for the other endings of any language.
func stem(w []byte) []byte {
	const longest = 7
	if w[0] >= utf8.RuneSelf {
		return w[:min(len(w), 2*(longest-1))] // Most such letters take two bytes.
	}
	if endsIn(w, "s") && !endsIn(w, "ss") {
		w = w[:len(w)-1]
	}
	switch {
	case endsIn(w, "ing"):
		w = undoubled(w[:len(w)-3])
	case endsIn(w, "ed"):
		w = undoubled(w[:len(w)-2])
	case endsIn(w, "e"):
		w = w[:len(w)-1]
	}
	if endsIn(w, "y") || endsIn(w, "i") {
		w = w[:len(w)-1]
	}
	return w[:min(len(w), longest)]
}

const shortestStem = 3

// endsIn is false where too little would remain without the ending.
func endsIn(w []byte, ending string) bool {
	rest := len(w) - len(ending)
	return rest >= shortestStem && string(w[rest:]) == ending
}

// undoubled turns the "stopp" of "stopped" into "stop".
func undoubled(w []byte) []byte {
	if last := len(w) - 1; last >= shortestStem && w[last] == w[last-1] && w[last] != 'l' && w[last] != 's' {
		return w[:last]
	}
	return w
}

// setOf returns the hashes of some words, as they are written.
func setOf(words string) map[uint64]bool {
	hashes := map[uint64]bool{}
	for word := range strings.FieldsSeq(words) {
		hashes[xxh3.HashString(word)] = true
	}
	return hashes
}

// stopWords say nothing about a text's subject. Those of Spanish, Portuguese, French, German
// and Russian are here unless they are terms of programming.
var stopWords = setOf(`
		an the this that these those some any each such both many much all
		me my we us our you your he him his she her it its they them their
		am is are was were be been being do does did doing done have has had having
		can could shall should will would might must may don doesn didn isn aren won ll ve re
		what which who when where why how and or but nor so if then than because as while
		of to in on at by for from with about into onto during via per
		not no also ever never always only just very too there here please now still use uses used using
		el la los las un una unos lo del al de en con por para que qué es son está están ser se su sus
		eso esto esa ese esta este como cómo más pero si sí ya muy todo todos mi tu nos hay
		um uma da das na em não são isso com mais
		le les des du une et est sont dans pour sur avec pas ce cette qui au aux je tu il nous vous
		der die das den dem ein eine und ist sind mit für von zu im auf nicht ich du wir es auch
		на не что это как по из за то для от или мы вы
		src lib pkg`)

// extensions are shared by all of a project's files.
var extensions = setOf(`go ts tsx js jsx mjs py rs java kt rb php cs cpp vue dart swift md json yaml yml toml sh tf`)

// isParticle reports whether a Chinese character is grammar more often than not.
func isParticle(r rune) bool {
	switch r {
	case '的', '了', '是', '在', '和', '与', '吧', '啊', '呀', '吗', '呢', '把', '就', '都', '也', '我', '你', '这', '那', '个', '或':
		return true
	}
	return false
}
