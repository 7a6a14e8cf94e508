package storage

import (
	"bytes"
	"context"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"mcp-memory/internal/base/advice"
	"mcp-memory/internal/base/textfile"
)

// State keeps small JSON documents of the program's own, each holding a T. A
// missing document holds the zero T.
type State[T any] struct {
	Store
	// IfDamaged, unless nil, stands in for a document that cannot be parsed, and the next change
	// overwrites that. It suits state that nobody could mend. A later format is still an error.
	IfDamaged *T
	// MayBeLost, unless nil, tells the values for which it is not worth waiting for the disk.
	MayBeLost func(T) bool
	// Version is the format that is written. Earlier ones are read into the same T. Zero means 1.
	Version int
}

type envelope[T any] struct {
	Version int `json:"version"`
	Value   T   `json:",embed"`
}

// Get returns a document's value.
func (s State[T]) Get(ctx context.Context, name string) (value T, err error) {
	doc, err := s.Read(ctx, name, Version{})
	if err != nil {
		return value, err
	}
	return s.decode(name, doc)
}

// Change lets fn edit a document's value, and saves it if that changed anything.
func (s State[T]) Change(ctx context.Context, name string, fn func(*T) error) error {
	_, err := s.Update(ctx, name, Version{}, func(doc Document) (Revision, error) {
		value, err := s.decode(name, doc)
		if err == nil {
			err = fn(&value)
		}
		if err != nil {
			return Revision{}, err
		}
		data, err := s.Encode(value)
		if err != nil || bytes.Equal(data, doc.Data) {
			return Revision{}, err
		}
		return Revision{Data: data, Unflushed: s.MayBeLost != nil && s.MayBeLost(value)}, nil
	})
	return err
}

// Set replaces a document's value.
func (s State[T]) Set(ctx context.Context, name string, value T) error {
	s.IfDamaged = new(T)
	return s.Change(ctx, name, func(stored *T) error {
		*stored = value
		return nil
	})
}

// Encode returns the document that holds a value.
func (s State[T]) Encode(value T) ([]byte, error) {
	stored := envelope[T]{max(s.Version, 1), value}
	data, err := json.Marshal(stored, jsontext.WithIndent("  "), json.Deterministic(true))
	return append(data, '\n'), err
}

// RemoveIf deletes a document if its current value passes a test.
func (s State[T]) RemoveIf(ctx context.Context, name string, test func(T) bool) error {
	_, err := s.Update(ctx, name, Version{}, func(doc Document) (Revision, error) {
		value, err := s.decode(name, doc)
		return Revision{Remove: test(value)}, err
	})
	return err
}

func (s State[T]) decode(name string, doc Document) (T, error) {
	value, err := s.Decode(doc)
	if err != nil {
		return value, &DamagedError{s.Locate(name), err}
	}
	return value, nil
}

// Decode returns the value in a document.
func (s State[T]) Decode(doc Document) (T, error) {
	var stored envelope[T]
	if !doc.Exists {
		return stored.Value, nil
	}
	file, err := textfile.ParseJSON(doc.Data)
	if err == nil {
		err = file.Unmarshal(&stored)
	}
	switch {
	case stored.Version > max(s.Version, 1):
		err = advice.Errorf("its format is version %d", stored.Version).Fix("upgrade mcp-memory")
	case err != nil && s.IfDamaged != nil:
		return *s.IfDamaged, nil
	}
	return stored.Value, err
}
