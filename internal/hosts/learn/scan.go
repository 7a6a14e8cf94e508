package learn

import (
	"cmp"
	"context"
	"errors"
	"hash/maphash"
	"slices"
	"time"

	"mcp-memory/internal/base/rescue"
	"mcp-memory/internal/hosts/transcript"
)

// A sieve makes an item of a turn, or drops it. It must clone what it keeps.
type sieve[T any] func(file, transcript.Turn) (_ T, keep bool)

// A reading is what has been kept of one file.
type reading[T any] struct {
	items   []kept[T]
	turns   int
	skipped int
	err     error
}

type kept[T any] struct {
	item T
	at   time.Time
	// id is a hash of the item's turn, or 0.
	id uint64
}

// scan reads the sessions side by side. Each one's items then go to a function, in the order of the sessions and
// without those that an earlier one had.
func scan[T any](ctx context.Context, p *Past, sieve sieve[T], use func(file, []T)) error {
	const mostReaders = 4
	seed, seen := maphash.MakeSeed(), map[uint64]bool{}
	// The channel's size bounds how many sessions are in memory at once.
	queue := make(chan chan []reading[T], mostReaders)
	go func() {
		defer close(queue)
		for _, files := range p.files {
			result := make(chan []reading[T], 1)
			queue <- result
			go func() {
				var all []reading[T]
				for _, f := range files {
					all = append(all, read(ctx, f, p.filter.Since, seed, sieve))
				}
				result <- all
			}()
		}
	}()
	for done, files := range p.files {
		var all []kept[T]
		for i, r := range <-<-queue {
			if p.Skipped += r.skipped; r.err != nil || r.turns == 0 && !files[i].Subagent {
				p.noteUnread(files[i].Session, cmp.Or(r.err, errors.New("it has no turn that can be read")))
			}
			all = append(all, r.items...)
		}
		if len(files) > 1 {
			slices.SortStableFunc(all, func(a, b kept[T]) int { return a.at.Compare(b.at) })
		}
		var fresh []T
		for _, k := range all {
			if k.id == 0 || !seen[k.id] {
				fresh, seen[k.id] = append(fresh, k.item), true
			}
		}
		if use(files[0], fresh); p.filter.Progress != nil {
			p.filter.Progress(done+1, len(p.files))
		}
	}
	return ctx.Err()
}

func read[T any](ctx context.Context, f file, since time.Time, seed maphash.Seed, sieve sieve[T]) (r reading[T]) {
	visit := func(turn transcript.Turn) {
		r.turns++
		if turn.At = cmp.Or(turn.At, f.Started); turn.At.Before(since) {
			return
		}
		turn, ok := withoutInjected(turn, f.Subagent)
		if !ok {
			return
		}
		if item, ok := sieve(f, turn); ok {
			var id uint64
			if turn.ID != "" {
				id = maphash.String(seed, turn.ID) + uint64(turn.Kind)
			}
			r.items = append(r.items, kept[T]{item, turn.At, id})
		}
	}
	r.err = rescue.Run("reading a session", func() (err error) {
		r.skipped, err = f.host.Past.Reader.Read(ctx, f.Session, visit)
		return err
	})
	return r
}
