package storage

import (
	"bufio"
	"bytes"
	"io"
	"iter"
	"slices"
	"sync"
)

// InPieces returns, for [Cache.Update], the revision whose content is some pieces in a row.
// Files then never hold it in memory as a whole.
func InPieces(pieces iter.Seq[[]byte]) Revision { return Revision{pieces: pieces} }

func (r Revision) hasContent() bool { return r.Data != nil || r.pieces != nil }

func (r Revision) content() iter.Seq[[]byte] {
	if r.pieces != nil {
		return r.pieces
	}
	return slices.Values([][]byte{r.Data})
}

func (r Revision) size() (size int) {
	for piece := range r.content() {
		size += len(piece)
	}
	return size
}

// whole returns the revision for a store that knows only Data.
func (r Revision) whole() Revision {
	if r.pieces != nil {
		r.Data, r.pieces = bytes.Join(slices.Collect(r.pieces), nil), nil
	}
	return r
}

var writers = sync.Pool{New: func() any { return bufio.NewWriterSize(nil, 128<<10) }}

func (r Revision) writeTo(w io.Writer) error {
	buffered := writers.Get().(*bufio.Writer)
	defer writers.Put(buffered)
	buffered.Reset(w)
	for piece := range r.content() {
		_, _ = buffered.Write(piece) // Flush has the error too.
	}
	return buffered.Flush()
}
