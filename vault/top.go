package vault

import "slices"

// A top keeps the first n of the items it is offered, without sorting them all.
type top[T any] struct {
	n       int
	compare func(a, b T) int
	items   []T
	// full means that items[:n] is sorted, and so items[n-1] is the one to beat.
	full bool
}

func newTop[T any](n int, compare func(a, b T) int) *top[T] {
	return &top[T]{n: max(n, 0), compare: compare}
}

func (t *top[T]) offer(item T) {
	if t.n == 0 || t.full && t.compare(item, t.items[t.n-1]) >= 0 {
		return
	}
	t.items = append(t.items, item)
	if len(t.items)/2 >= t.n {
		t.items, t.full = t.sorted(), true
	}
}

func (t *top[T]) sorted() []T {
	slices.SortFunc(t.items, t.compare)
	return t.items[:min(t.n, len(t.items))]
}
