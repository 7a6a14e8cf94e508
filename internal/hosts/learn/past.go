// Package learn draws from a project's past sessions what a model should remember, and searches them.
//
// It keeps no index and no copy. Each call streams the hosts' own files, and holds only what it may show.
package learn

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/maphash"
	"os"
	"slices"
	"strings"
	"time"

	"mcp-memory/internal/base/advice"
	"mcp-memory/internal/base/config"
	"mcp-memory/internal/base/guard"
	"mcp-memory/internal/base/rescue"
	"mcp-memory/internal/hosts/host"
	"mcp-memory/internal/hosts/transcript"
	"mcp-memory/internal/project/scope"
	"mcp-memory/internal/service"
)

// A Filter says which sessions to read.
type Filter struct {
	// Host, unless empty, is the only one whose sessions count.
	Host string
	// Since, unless zero, leaves out the turns before it.
	Since time.Time
	// Progress, unless nil, is told of each file that has been read.
	Progress func(done, total int)
}

// A Past is the sessions of one project.
type Past struct {
	// Sessions counts them for each host. It is never nil.
	Sessions map[string]int
	// Unread names the files that cannot be understood, each with the reason.
	Unread []string
	// Skipped counts the records that were torn or unknown.
	Skipped int

	filter Filter
	files  []file
}

type file struct {
	transcript.Session
	host host.Host
}

// Hosts returns the names that a Filter may have.
func Hosts() (names []string) {
	for _, h := range host.WithPast() {
		names = append(names, h.Name)
	}
	return names
}

// OfTask lists the hosts' past sessions of a scope's task. They are files of this machine's user, so a remote
// caller gets none.
func OfTask(ctx context.Context, memory *service.Service, here scope.Scope, f Filter) (*Past, error) {
	if here.Caller.Remote || here.Caller.Grant != nil {
		return nil, advice.New("past sessions are not read over HTTP", "run `mcp-memory learn` where they took place")
	}
	if here.Mode == config.Off {
		return nil, advice.New("memory is off here, so the past sessions are not read", "run `mcp-memory mode on`")
	}
	if f.Host != "" && !slices.Contains(Hosts(), f.Host) {
		return nil, advice.Errorf("the sessions of %q cannot be read", guard.Excerpt(f.Host, 40)).
			Fix("the hosts are %s", strings.Join(Hosts(), ", "))
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return nil, err
	}
	var project string
	if here.Checkout != nil {
		project = here.Checkout.Top
	}
	owns := memory.OwnsPast(ctx, here)
	p := &Past{Sessions: map[string]int{}, Unread: []string{}, filter: f}
	counted := map[string]bool{}
	for _, h := range host.WithPast() {
		if f.Host != "" && f.Host != h.Name {
			continue
		}
		for _, s := range h.Past.Reader.List(ctx, h.Past.Dir(host.Folders{Home: home}), project) {
			// A database has many sessions, so its time says nothing about one.
			info, err := os.Stat(s.Path)
			isOwnFile := err == nil && !strings.HasSuffix(s.Path, ".db")
			if s.Ended = s.Started; isOwnFile {
				s.Ended = info.ModTime()
			}
			switch {
			case s.Folder != "" && !owns(scope.PastSession(s.Origin)) || isOwnFile && s.Ended.Before(f.Since):
			case s.Err != nil || s.Folder == "":
				p.noteUnread(s, cmp.Or(s.Err, errors.New("it does not say in which folder it took place")))
			default:
				if p.files = append(p.files, file{s, h}); !counted[h.Name+s.ID] {
					p.Sessions[h.Name]++
				}
				counted[h.Name+s.ID] = true
			}
		}
	}
	// An original comes before its forks, and so gets the turns that they have copied.
	slices.SortStableFunc(p.files, func(a, b file) int {
		return cmp.Or(a.Started.Compare(b.Started), cmp.Compare(a.Path, b.Path))
	})
	return p, ctx.Err()
}

func (p *Past) noteUnread(s transcript.Session, why error) {
	if line := fmt.Sprintf("%s: %v", s.Path, why); !slices.Contains(p.Unread, line) {
		p.Unread = append(p.Unread, line)
	}
}

// A reading is what has been kept of one file.
type reading[T any] struct {
	// ids has a hash of each item's turn, or 0.
	ids     []uint64
	items   []T
	turns   int
	skipped int
	err     error
}

// scan reads the files side by side. A sieve makes an item of a turn, or drops it, and must clone what it keeps.
// Each file's items then go to one function in the order of the sessions, without those that an earlier file had.
func scan[T any](ctx context.Context, p *Past, sieve func(transcript.Turn) (T, bool), use func(file, []T)) error {
	const mostReaders = 5
	seed, seen := maphash.MakeSeed(), map[uint64]bool{}
	// The channel's size bounds how many files are in memory at once.
	queue := make(chan chan reading[T], mostReaders)
	go func() {
		defer close(queue)
		for _, f := range p.files {
			result := make(chan reading[T], 1)
			queue <- result
			go func() { result <- read(ctx, f, p.filter.Since, seed, sieve) }()
		}
	}()
	done := 0
	for result := range queue {
		r, f := <-result, p.files[done]
		if p.Skipped += r.skipped; r.err != nil || r.turns == 0 && !f.Subagent {
			p.noteUnread(f.Session, cmp.Or(r.err, errors.New("it has no turn that can be read")))
		}
		var fresh []T
		for i, id := range r.ids {
			if id == 0 || !seen[id] {
				fresh, seen[id] = append(fresh, r.items[i]), true
			}
		}
		use(f, fresh)
		if done++; p.filter.Progress != nil {
			p.filter.Progress(done, len(p.files))
		}
	}
	return ctx.Err()
}

func read[T any](
	ctx context.Context, f file, since time.Time, seed maphash.Seed, sieve func(transcript.Turn) (T, bool),
) (r reading[T]) {
	visit := func(turn transcript.Turn) {
		r.turns++
		if turn.At = cmp.Or(turn.At, f.Started); turn.At.Before(since) {
			return
		}
		turn, ok := withoutInjected(turn, f.Subagent)
		if !ok {
			return
		}
		if item, ok := sieve(turn); ok {
			var id uint64
			if turn.ID != "" {
				id = maphash.String(seed, turn.ID) + uint64(turn.Kind)
			}
			r.ids, r.items = append(r.ids, id), append(r.items, item)
		}
	}
	r.err = rescue.Run("reading a session", func() (err error) {
		r.skipped, err = f.host.Past.Reader.Read(ctx, f.Session, visit)
		return err
	})
	return r
}
