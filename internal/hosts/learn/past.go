// Package learn draws from a project's past sessions what a model should remember, and searches them.
//
// It keeps no index and no copy. Each call streams the hosts' own files, and holds only what it may show.
package learn

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"mcp-memory/internal/base/advice"
	"mcp-memory/internal/base/config"
	"mcp-memory/internal/base/guard"
	"mcp-memory/internal/base/lazy"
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
	// files has those of each session, which has one more for each subagent.
	files [][]file
}

type file struct {
	transcript.Session
	host host.Host
	// top is that of the checkout in which it took place.
	top string
}

// innerWorktree matches the folders in which hosts and people keep worktrees inside a repository.
var innerWorktree = lazy.Regexp(`^(?:\.\w+/|\.)worktrees/[^/]+/`)

// inProject gives a file's path from the top of the checkout.
func (f file) inProject(path string) (name string, inside bool) {
	name, err := filepath.Rel(f.top, path)
	if err != nil || !filepath.IsLocal(name) {
		return "", false
	}
	return innerWorktree().ReplaceAllString(filepath.ToSlash(name), ""), true
}

// Hosts returns the names that a Filter may have.
func Hosts() []string { return host.Names(host.WithPast()) }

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
	if _, err := os.UserHomeDir(); err != nil {
		return nil, err
	}
	var project string
	if here.Checkout != nil {
		project = here.Checkout.Top
	}
	owns := memory.OwnsPast(ctx, here)
	p := &Past{Sessions: map[string]int{}, Unread: []string{}, filter: f}
	byID := map[string][]file{}
	for _, h := range host.WithPast() {
		if f.Host != "" && f.Host != h.Name {
			continue
		}
		for _, s := range h.Past.Reader.List(ctx, h.Past.Dir(), project) {
			// A database has many sessions, so its time says nothing about one.
			info, err := os.Stat(s.Path)
			isOwnFile := err == nil && !strings.HasSuffix(s.Path, ".db")
			if s.Ended = s.Started; isOwnFile {
				s.Ended = info.ModTime()
			}
			switch top := owns(s.PastSession); {
			case s.Folder != "" && top == "" || isOwnFile && s.Ended.Before(f.Since):
			case s.Err != nil || s.Folder == "":
				p.noteUnread(s, cmp.Or(s.Err, errors.New("it does not say in which folder it took place")))
			default:
				byID[h.Name+s.ID] = append(byID[h.Name+s.ID], file{s, h, top})
			}
		}
	}
	// An original comes before its forks, and so gets the turns that they have copied.
	earlier := func(a, b file) int {
		return cmp.Or(a.Started.Compare(b.Started), cmp.Compare(a.Path, b.Path), cmp.Compare(a.ID, b.ID))
	}
	for _, files := range byID {
		slices.SortFunc(files, earlier)
		p.files = append(p.files, files)
		p.Sessions[files[0].host.Name]++
	}
	slices.SortFunc(p.files, func(a, b []file) int { return earlier(a[0], b[0]) })
	return p, ctx.Err()
}

// Count returns the number of sessions.
func (p *Past) Count() int { return len(p.files) }

func (p *Past) noteUnread(s transcript.Session, why error) {
	if line := fmt.Sprintf("%s: %v", s.Path, why); !slices.Contains(p.Unread, line) {
		p.Unread = append(p.Unread, line)
	}
}
