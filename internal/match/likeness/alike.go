package likeness

import (
	"slices"
	"strings"

	"github.com/zeebo/xxh3"
)

// docs/quality.md has the measurements behind these.
const (
	// minAlike is the cosine from which two documents are look-alikes.
	minAlike = 0.16
	// changeBonus multiplies it where the later one says that something has changed.
	changeBonus = 1.5
	// A review's finding costs a person's time, so it needs minRival, and this share of the closest one's cosine.
	minRival       = 0.2
	shareOfClosest = 0.7
)

// changeWords tell that a text is about something that has changed.
var (
	changeWords = setOf(`now longer anymore old replace replaces replaced replacing moved switched migrated
		upgraded renamed dropped removed changed raised lowered bumped deprecated retired`)
	chineseChangeWords = strings.Fields(`改为 改成 改用 换成 不再 迁到 迁移 升级 升到 现在 废弃 下线 调到 调整 原来 旧 已改 已经改`)
)

func tellsOfChange(s string) bool {
	s = strings.NewReplacer("for now", "", "now(", "").Replace(strings.ToLower(s))
	for word := range strings.FieldsFuncSeq(s, func(r rune) bool { return r < 'a' || r > 'z' }) {
		if changeWords[xxh3.HashString(word)] {
			return true
		}
	}
	return slices.ContainsFunc(chineseChangeWords, func(word string) bool { return strings.Contains(s, word) })
}

// Resembling returns, best first, the eligible documents that a new one may repeat or outdate. It also reports
// whether the new one has most likely outdated the first, which it has if it says that something has changed.
func (x *Index) Resembling(d Document, eligible func(doc int) bool) (matches []Match, outdatesFirst bool) {
	doc := x.Add(d)
	defer x.Remove(doc)
	matches = x.closest(x.vectorOf(doc), func(other int) bool { return other != doc && eligible(other) })
	least, changes := minAlike, tellsOfChange(d.Body)
	if changes {
		least /= changeBonus
	}
	matches = slices.DeleteFunc(matches, func(m Match) bool { return m.Score < least })
	return matches, changes && len(matches) > 0
}

// Rivals returns the one or two eligible documents that are close enough to one for a review to list them.
func (x *Index) Rivals(doc int, eligible func(doc int) bool) []Match {
	matches := x.closest(x.vectorOf(doc), func(other int) bool { return other != doc && eligible(other) })
	if len(matches) == 0 {
		return nil
	}
	least := max(minRival, shareOfClosest*min(matches[0].Score, 1))
	return slices.DeleteFunc(matches[:min(len(matches), 2)], func(m Match) bool { return m.Score < least })
}
