// Package embeddings adds search by meaning, through any OpenAI-compatible endpoint.
//
// Vectors are a cache, with one file for each model and task. Searches fill it, so a
// write never touches the endpoint, and deleting it loses nothing.
package embeddings

import (
	"context"
	"encoding/hex"
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/singleflight"

	"mcp-memory/internal/config"
	"mcp-memory/internal/storage"
	"mcp-memory/internal/text"
	"mcp-memory/vault"
)

const (
	// searchWait is the longest that a search waits for the endpoint.
	searchWait = 3 * time.Second
	// saveEvery is how often a long fill makes its progress available.
	saveEvery   = time.Second
	cacheBudget = 32 << 20
	suffix      = ".vectors"
)

// An Index is safe for concurrent use.
type Index struct {
	settings *config.Settings
	client   client
	tables   *storage.Cache[table]

	// Fills that outlast their search go on in the background until Close.
	fills      singleflight.Group
	background context.Context
	stop       context.CancelFunc
	running    sync.WaitGroup
}

// New returns the index for the endpoint in the settings.
func New(settings *config.Settings) *Index {
	model := digestOf(settings.EmbeddingsModel)
	files := &storage.Files{Dir: settings.StateDir("vectors", hex.EncodeToString(model[:8]))}
	x := &Index{settings: settings, client: newClient(settings)}
	x.tables = storage.NewCache(files, cacheBudget, func(_ string, doc storage.Document, _ table) (table, error) {
		return decodeTable(doc.Data), nil
	})
	x.background, x.stop = context.WithCancel(context.Background())
	return x
}

// Close stops the fills, which save what they have.
func (x *Index) Close() {
	x.stop()
	x.running.Wait()
}

// Check asks the endpoint for one vector, and returns its size.
func (x *Index) Check(ctx context.Context) (dimensions int, err error) {
	v, err := x.embedQuery(ctx, probes[0])
	return len(v.values), err
}

// Closeness rates a vault's entries against a query, for [vault.Query]. It counts the
// entries for which no vector has arrived in time.
func (x *Index) Closeness(ctx context.Context, v *vault.Vault, query string) (rates []float64, missing int, err error) {
	waiting, cancel := context.WithTimeout(ctx, searchWait)
	defer cancel()
	wanted, err := x.embedQuery(waiting, query)
	if err != nil {
		return nil, 0, err
	}
	texts, filled := x.texts(v), make(chan error, 1)
	x.running.Go(func() {
		_, err, _ := x.fills.Do(v.ID(), func() (any, error) {
			return nil, x.fill(x.background, v.ID(), texts, len(wanted.values), func(int, int) {})
		})
		filled <- err
	})
	select {
	case err = <-filled:
		if errors.Is(err, errRefused) {
			err = nil // Those entries count as missing.
		}
	case <-waiting.Done():
	}
	vectors, loadErr := x.tables.Load(ctx, v.ID()+suffix)
	if err = errors.Join(err, loadErr); err != nil {
		return nil, 0, err
	}
	if vectors.size() != len(wanted.values) {
		vectors = nil
	}
	rates, missing = closeness(wanted, texts, vectors)
	return rates, missing, nil
}

// Fill gets the vectors that a vault's entries lack, and reports each batch.
func (x *Index) Fill(ctx context.Context, v *vault.Vault, progress func(done, total int)) error {
	if v.Len() == 0 {
		return nil
	}
	size, err := x.Check(ctx)
	if err != nil {
		return err
	}
	return x.fill(ctx, v.ID(), x.texts(v), size, progress)
}

func (x *Index) embedQuery(ctx context.Context, query string) (vector, error) {
	vectors, err := x.client.embed(ctx, []string{input(x.settings.EmbeddingsQueryPrefix, query)})
	if err != nil {
		return vector{}, err
	}
	return vectors[0], nil
}

// texts returns what is sent for the probes and then for each entry.
func (x *Index) texts(v *vault.Vault) []string {
	texts := make([]string, 0, len(probes)+v.Len())
	for _, probe := range probes {
		texts = append(texts, input(x.settings.EmbeddingsDocumentPrefix, probe))
	}
	for e := range v.All() {
		texts = append(texts, input(x.settings.EmbeddingsDocumentPrefix, e.Key+": "+e.Content))
	}
	return texts
}

func input(prefix, s string) string {
	return strings.ToValidUTF8(prefix+text.HeadBytes(s, maxInput), " ")
}

// fill makes a task's table hold the vectors of texts, and no others. Vectors of
// another size are from a model that has since been swapped under the same name.
func (x *Index) fill(ctx context.Context, task string, texts []string, size int, progress func(done, total int)) error {
	old, err := x.tables.Load(ctx, task+suffix)
	if err != nil {
		return err
	}
	kept := make(table, len(texts))
	var todo []string
	for _, s := range texts {
		if d := digestOf(s); len(old[d].values) == size {
			kept[d] = old[d]
		} else {
			todo = append(todo, s)
		}
	}
	dirty, saved, done := len(kept) != len(old), time.Now(), 0
	batches := slices.Collect(slices.Chunk(todo, batchSize))
	for i := 0; i < len(batches) && (err == nil || errors.Is(err, errRefused)); i++ {
		batch := batches[i]
		vectors, failure := x.client.embed(ctx, batch)
		switch {
		case errors.Is(failure, errRefused) && len(batch) > 1:
			// One text that the endpoint does not take must not hold up the others.
			batches = slices.AppendSeq(batches, slices.Chunk(batch, 1))
			continue
		case failure == nil && len(vectors[0].values) != size:
			failure = errMalformed
		}
		if failure != nil {
			err = failure
			continue
		}
		for i, s := range batch {
			kept[digestOf(s)] = vectors[i]
		}
		done += len(batch)
		progress(done, len(todo))
		dirty = time.Since(saved) < saveEvery
		if !dirty {
			if err := x.save(ctx, task, maps.Clone(kept)); err != nil {
				return err
			}
			saved = time.Now()
		}
	}
	if dirty {
		return errors.Join(err, x.save(ctx, task, kept))
	}
	return err
}

func (x *Index) save(ctx context.Context, task string, t table) error {
	return x.tables.Update(context.WithoutCancel(ctx), task+suffix, func(table) (table, storage.Revision, error) {
		return t, storage.Revision{Data: t.encode()}, nil
	})
}
