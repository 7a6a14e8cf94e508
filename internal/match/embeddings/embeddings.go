// Package embeddings adds search by meaning, through any OpenAI-compatible endpoint.
//
// Vectors are a cache, with one file for each model and task. Searches fill it, so a
// write never touches the endpoint, and deleting it loses nothing.
package embeddings

import (
	"context"
	"encoding/hex"
	"errors"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"mcp-memory/internal/base/config"
	"mcp-memory/internal/base/rescue"
	"mcp-memory/internal/base/text"
	"mcp-memory/internal/storage"
	"mcp-memory/vault"
)

const (
	// searchWait is the longest that a search waits for the endpoint.
	searchWait = 3 * time.Second
	// rest is how long searches leave the endpoint alone after it has held one up in vain.
	rest        = 30 * time.Second
	cacheBudget = 32 << 20
	suffix      = ".vectors"
)

// An Index is safe for concurrent use.
type Index struct {
	settings *config.Settings
	client   client
	tables   *storage.Cache[table]
	now      func() time.Time

	// failure is the last one that was slow or costly to find out.
	failure atomic.Pointer[failure]
	// refused has the digests of the texts that the endpoint does not take.
	refused sync.Map

	// Fills that outlast their search go on in the background until Close. filling has
	// their tasks.
	filling    sync.Map
	background context.Context
	stop       context.CancelFunc
	running    sync.WaitGroup
}

type failure struct {
	err error
	at  time.Time
}

// New returns the index for the endpoint in the settings.
func New(settings *config.Settings, now func() time.Time) *Index {
	model := digestOf(settings.EmbeddingsModel)
	files := &storage.Files{Dir: settings.CacheDir("vectors", hex.EncodeToString(model[:8])), OneLock: true}
	x := &Index{settings: settings, client: newClient(settings), now: now}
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
	if last := x.failure.Load(); last != nil && x.now().Sub(last.at).Abs() < rest {
		return nil, 0, last.err
	}
	waiting, cancel := context.WithTimeout(ctx, searchWait)
	defer cancel()
	wanted, err := x.embedQuery(waiting, query)
	if errors.Is(err, errSlow) {
		x.failure.Store(&failure{err, x.now()})
	}
	if err != nil {
		return nil, 0, err
	}
	texts := x.texts(v)
	if err := fits(len(texts), len(wanted.values)); err != nil {
		return nil, 0, err
	}
	if err := x.fillAWhile(waiting, vault.NameOf(v.ID(), ""), texts, len(wanted.values)); err != nil {
		return nil, 0, err
	}
	vectors, err := x.tables.Load(ctx, vault.NameOf(v.ID(), "")+suffix)
	if err != nil {
		return nil, 0, err
	}
	if vectors.size() != len(wanted.values) {
		vectors = nil
	}
	rates, missing = closeness(wanted, texts, vectors)
	return rates, missing, nil
}

// fillAWhile starts a fill, and waits for it until ctx ends. It does not wait for one that
// is running, which has held up a search already.
func (x *Index) fillAWhile(ctx context.Context, task string, texts []string, size int) error {
	if _, running := x.filling.LoadOrStore(task, true); running {
		return nil
	}
	filled := make(chan error, 1)
	x.running.Go(func() {
		err := rescue.Run("getting vectors", func() error {
			return x.fill(x.background, task, texts, size, func(int, int) {})
		})
		if errors.Is(err, errRefused) {
			err = nil // Those entries count as missing.
		}
		if errors.Is(err, errSlow) || errors.Is(err, errUnsaved) {
			x.failure.Store(&failure{err, x.now()})
		}
		x.filling.Delete(task)
		filled <- err
	})
	select {
	case err := <-filled:
		return err
	case <-ctx.Done():
		return nil
	}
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
	texts := x.texts(v)
	if err := fits(len(texts), size); err != nil {
		return err
	}
	return x.fill(ctx, vault.NameOf(v.ID(), ""), texts, size, progress)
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
