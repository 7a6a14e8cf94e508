package storage

import (
	"os"
	"time"

	"github.com/go-json-experiment/json"
)

// A Scratch keeps what can be made again, in a folder that may be deleted at any moment. It takes no lock and never
// waits for the disk, so of two writes at once either may stay, and a power cut may damage a document.
type Scratch struct{ Files }

// NewScratch returns the Scratch in a folder, which appears with the first write.
func NewScratch(dir string) *Scratch { return &Scratch{Files{Dir: dir}} }

// Write replaces a document, so that a reader sees it whole.
func (s *Scratch) Write(name string, data []byte) error { return s.writeUnflushed(name, data) }

// A Memo is a value that was made from some source, with the stamp that the source had.
type Memo[T any] struct {
	Stamp string `json:"stamp"`
	Value T      `json:"value"`
	// Until, unless zero, is when a value that could not be finished is tried again.
	Until time.Time `json:"until,omitzero"`
}

// Load reads the memo with some name. One that is missing or damaged is zero.
func (m *Memo[T]) Load(s *Scratch, name string) {
	if data, err := os.ReadFile(s.Locate(name + ".json")); err != nil || json.Unmarshal(data, m) != nil {
		*m = Memo[T]{}
	}
}

// Save never fails: at worst, the value is made again. An empty stamp promises nothing, so then nothing is kept.
func (m *Memo[T]) Save(s *Scratch, name string) {
	if data, err := json.Marshal(m); err == nil && m.Stamp != "" {
		_ = s.Write(name+".json", data)
	}
}

// Memoize returns what a function makes of a source, and calls it only if the source has a new stamp. A value that
// the function could not finish is kept for a minute, so that a slow failure does not hold up every call.
func Memoize[T any](s *Scratch, name, stamp string, compute func() (_ T, isWhole bool)) T {
	var m Memo[T]
	if m.Load(s, name); stamp == "" || m.Stamp != stamp || !m.Until.IsZero() && m.Until.Before(time.Now()) {
		value, isWhole := compute()
		if m = (Memo[T]{Stamp: stamp, Value: value}); !isWhole {
			m.Until = time.Now().Add(time.Minute)
		}
		m.Save(s, name)
	}
	return m.Value
}
