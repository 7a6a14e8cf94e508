package embeddings

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"mcp-memory/internal/base/advice"
	"mcp-memory/internal/base/text"
	"mcp-memory/internal/storage"
)

// saveEvery is how often a long fill makes its progress available.
const saveEvery = time.Second

var errUnsaved = errors.New("cannot save the vectors")

// fits refuses a table that could not be saved, before any text is sent for it.
func fits(vectors, size int) error {
	if vectors <= mostThatFit(size) {
		return nil
	}
	return advice.Errorf("the vectors of %s, with %s numbers each, would be over the limit of 64 MiB",
		text.Entries(vectors-len(probes)), text.Number(size)).
		Fix("choose a model with fewer dimensions")
}

// mostThatFit is how many vectors of a size one file can hold.
func mostThatFit(size int) int { return (storage.MaxSize - len(magic) - 4) / (len(digest{}) + size) }

// A filling is a table on its way to being complete.
type filling struct {
	*Index
	task  string
	size  int
	table table
	// unsaved means that the table has vectors that the stored one lacks.
	unsaved bool
	savedAt time.Time
	// refusal is the last one that the endpoint gave for a single text.
	refusal error
}

// fill makes a task's table hold the vectors of texts. Stored vectors of
// another size are from a model that has since been swapped under the same name.
func (x *Index) fill(ctx context.Context, task string, texts []string, size int, progress func(done, total int)) error {
	old, err := x.tables.Load(ctx, task+suffix)
	if err != nil {
		return err
	}
	f := &filling{Index: x, task: task, size: size, table: make(table, len(texts)), savedAt: time.Now()}
	var todo []string
	for _, s := range texts {
		d := digestOf(s)
		if len(old[d].values) == size {
			f.table[d] = old[d]
		} else if _, refused := x.refused.Load(d); !refused {
			todo = append(todo, s)
		}
	}
	done := 0
	for batch := range slices.Chunk(todo, batchSize) {
		if err := f.add(ctx, batch); err != nil {
			return errors.Join(err, f.save(ctx))
		}
		done += len(batch)
		progress(done, len(todo))
		if time.Since(f.savedAt) > saveEvery {
			if err := f.save(ctx); err != nil {
				return err
			}
		}
	}
	if err := f.save(ctx); err != nil {
		return err
	}
	return f.refusal
}

// add gets a batch's vectors. One text that the endpoint does not take must not hold up the others.
func (f *filling) add(ctx context.Context, batch []string) error {
	vectors, err := f.client.embed(ctx, batch)
	switch {
	case errors.Is(err, errRefused) && len(batch) > 1:
		for single := range slices.Chunk(batch, 1) {
			if err := f.add(ctx, single); err != nil {
				return err
			}
		}
		return nil
	case errors.Is(err, errRefused):
		return f.leaveOut(ctx, batch[0], err)
	case err != nil:
		return err
	case len(vectors[0].values) != f.size:
		return errMalformed
	}
	for i, s := range batch {
		f.table[digestOf(s)] = vectors[i]
	}
	f.unsaved = true
	return nil
}

// leaveOut notes that the endpoint refuses a text, unless it has begun to refuse every text.
func (f *filling) leaveOut(ctx context.Context, s string, refusal error) error {
	if _, err := f.Check(ctx); err != nil {
		return advice.New("the embeddings endpoint has stopped taking any text", "check its log")
	}
	f.refused.Store(digestOf(s), true)
	f.refusal = refusal
	return nil
}

func (f *filling) save(ctx context.Context) error {
	if !f.unsaved {
		return nil
	}
	merge := func(stored table) (table, storage.Revision, error) {
		saved := f.withSpare(stored)
		return saved, storage.Revision{Data: saved.encode(), Unflushed: true}, nil
	}
	err := f.tables.Update(context.WithoutCancel(ctx), f.task+suffix, merge)
	if err != nil {
		return fmt.Errorf("%w: %w", errUnsaved, err)
	}
	f.unsaved, f.savedAt = false, time.Now()
	return nil
}

// withSpare returns the table with stored vectors that this vault's state has no use for. Another worktree
// or branch of the task has other shared facts, and would have to fetch those again.
func (f *filling) withSpare(stored table) table {
	const mostSpare = 4000
	all := maps.Clone(f.table)
	limit := min(len(all)+mostSpare, mostThatFit(f.size))
	for d, v := range stored {
		if len(all) < limit && len(v.values) == f.size {
			all[d] = v
		}
	}
	return all
}
