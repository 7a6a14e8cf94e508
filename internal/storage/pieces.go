package storage

import (
	"bufio"
	"io"
	"iter"
	"sync"
)

// InPieces returns, for [Cache.Update], the revision whose content is some pieces in a row, of
// size bytes in all. Files then never hold it in memory as a whole.
func InPieces(pieces iter.Seq[string], size int) Revision {
	return Revision{pieces: pieces, piecesSize: size}
}

func (r Revision) hasContent() bool { return r.Data != nil || r.pieces != nil }

func (r Revision) size() int { return len(r.Data) + r.piecesSize }

// Whole returns a revision with its content in Data.
func Whole(r Revision) Revision {
	if r.pieces == nil {
		return r
	}
	data := make([]byte, 0, r.piecesSize)
	for piece := range r.pieces {
		data = append(data, piece...)
	}
	r.Data, r.pieces, r.piecesSize = data, nil, 0
	return r
}

var writers = sync.Pool{New: func() any { return bufio.NewWriterSize(nil, 128<<10) }}

func (r Revision) writeTo(w io.Writer) error {
	if r.pieces == nil {
		_, err := w.Write(r.Data)
		return err
	}
	buffered := writers.Get().(*bufio.Writer)
	defer writers.Put(buffered)
	buffered.Reset(w)
	for piece := range r.pieces {
		_, _ = buffered.WriteString(piece) // Flush has the error too.
	}
	return buffered.Flush()
}
