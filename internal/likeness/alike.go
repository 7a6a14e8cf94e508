package likeness

import (
	"slices"
	"strings"
)

// docs/search.md has the measurements behind these.
const (
	// minAlike is the cosine from which two documents are look-alikes.
	minAlike = 0.16
	// changeBonus multiplies it where the later one says that something has changed.
	changeBonus = 1.5
)

// changeWords tell that a text is about something that has changed.
var (
	changeWords = setOf(`now longer anymore instead old replace replaces replaced replacing moved switched migrated
		upgraded renamed dropped removed changed raised lowered bumped deprecated retired`)
	chineseChangeWords = strings.Fields(`改为 改成 改用 换成 不再 迁到 迁移 升级 升到 现在 废弃 下线 调到 调整 原来 旧 已改 已经改`)
)

func tellsOfChange(s string) bool {
	for word := range strings.FieldsFuncSeq(strings.ToLower(s), func(r rune) bool { return r < 'a' || r > 'z' }) {
		if changeWords().has(hashOf([]byte(word))) {
			return true
		}
	}
	return slices.ContainsFunc(chineseChangeWords, func(word string) bool { return strings.Contains(s, word) })
}

// Earlier returns, best first, the eligible documents that one may repeat or outdate.
func (x *Index) Earlier(doc int, eligible func(doc int) bool) []Match {
	return x.alike(doc, eligible, func(int) int { return doc })
}

// Later returns, best first, the eligible documents that may repeat or outdate one.
func (x *Index) Later(doc int, eligible func(doc int) bool) []Match {
	return x.alike(doc, eligible, func(other int) int { return other })
}

func (x *Index) alike(doc int, eligible func(int) bool, later func(other int) int) []Match {
	matches := x.closest(x.vectorOf(doc), func(other int) bool { return other != doc && eligible(other) })
	for i, m := range matches {
		if m.Score*changeBonus >= minAlike && tellsOfChange(x.docs[later(m.Doc)].body) {
			matches[i].Score *= changeBonus
		}
	}
	matches = slices.DeleteFunc(matches, func(m Match) bool { return m.Score < minAlike })
	slices.SortFunc(matches, byScore)
	return matches
}
