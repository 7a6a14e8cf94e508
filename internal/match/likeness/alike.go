package likeness

import (
	"slices"
	"strings"
)

// docs/quality.md has the measurements behind these.
const (
	// minAlike is the cosine from which two documents are look-alikes.
	minAlike = 0.16
	// changeBonus multiplies it where the later one says that something has changed.
	changeBonus = 1.5
	// A warning is repeated wherever its entry is shown, so it needs more: minWarned where no
	// change is told, and this share of the later document's cosine with its closest earlier one.
	minWarned      = 0.2
	shareOfClosest = 0.7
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
	matches := x.closest(x.vectorOf(doc), func(other int) bool { return other != doc && eligible(other) })
	least := minAlike
	if len(matches) > 0 && tellsOfChange(x.docs[doc].body) {
		least /= changeBonus
	}
	return slices.DeleteFunc(matches, func(m Match) bool { return m.Score < least })
}

// Rivals is Earlier for only those documents that are close enough for a warning.
func (x *Index) Rivals(doc int, eligible func(doc int) bool) []Match {
	return slices.DeleteFunc(x.Earlier(doc, eligible), func(m Match) bool { return m.Score < minWarned })
}

// Later returns, best first, up to n documents that came after one and may repeat or outdate it.
func (x *Index) Later(doc, n int, cameAfter func(later, earlier int) bool) (later []Match) {
	for _, m := range x.closest(x.vectorOf(doc), func(other int) bool { return cameAfter(other, doc) }) {
		if m.Score*changeBonus < minAlike || len(later) == n {
			break
		}
		changes := tellsOfChange(x.docs[m.Doc].body)
		if !changes && m.Score < minWarned || x.isCloserToAnother(m, cameAfter) {
			continue
		}
		if changes {
			m.Score *= changeBonus
		}
		later = append(later, m)
	}
	slices.SortFunc(later, byScore)
	return later
}

func (x *Index) isCloserToAnother(m Match, cameAfter func(later, earlier int) bool) bool {
	if m.Score >= shareOfClosest {
		return false
	}
	closest, known := x.closestEarlier[m.Doc]
	if !known {
		rivals := x.closest(x.vectorOf(m.Doc), func(other int) bool { return cameAfter(m.Doc, other) })
		if len(rivals) > 0 {
			closest = min(rivals[0].Score, 1)
		}
		if x.closestEarlier == nil {
			x.closestEarlier = map[int]float64{}
		}
		x.closestEarlier[m.Doc] = closest
	}
	return m.Score < shareOfClosest*closest
}
