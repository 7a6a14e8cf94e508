package search

import "slices"

// A count says how often a clause occurs in a document.
type count struct {
	doc   int32
	times float32
}

// count finds the documents that have terms in a row. Its result is valid until
// the next call.
func (x *Index) count(terms []*term) []count {
	if slices.Contains(terms, nil) {
		return nil
	}
	var lists [][]posting
	rarest := 0
	for i, t := range terms {
		lists = append(lists, t.postings)
		if len(t.postings) < len(lists[rarest]) {
			rarest = i
		}
	}
	counts := x.scratch.counts[:0]
	for _, p := range lists[rarest] {
		if x.lengths[p.doc()] == removed {
			continue
		}
		if len(lists) > 1 && (p < posting(rarest) || !inARow(lists, p-posting(rarest))) {
			continue
		}
		times := float32(1)
		if p.inLabel() {
			times = labelWeight
		}
		if last := len(counts) - 1; last >= 0 && int(counts[last].doc) == p.doc() {
			counts[last].times += times
		} else {
			counts = append(counts, count{int32(p.doc()), times})
		}
	}
	x.scratch.counts = counts
	return counts
}

// inARow reports whether the lists have a posting at start and at each next place. It drops
// what they have before those.
func inARow(lists [][]posting, start posting) bool {
	const stride = 16
	for i, list := range lists {
		p := start + posting(i)
		for len(list) > stride && list[stride] < p {
			list = list[stride:]
		}
		for len(list) > 0 && list[0] < p {
			list = list[1:]
		}
		lists[i] = list
		if len(list) == 0 || list[0] != p {
			return false
		}
	}
	return true
}
