package learn

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"mcp-memory/internal/agent/cue"
	"mcp-memory/internal/base/text"
	"mcp-memory/internal/hosts/transcript"
	"mcp-memory/internal/project/scope"
	"mcp-memory/internal/service"
)

// A Digest is one page of what past sessions have to teach. Its texts are masked and cut.
type Digest struct {
	Task     string         `json:"taskId"`
	Sessions map[string]int `json:"sessions"`
	Failures []Failure      `json:"failures"`
	// Said is in the order of time, which shows where the user has changed their mind.
	Said  []Saying `json:"said"`
	Page  int      `json:"page"`
	Pages int      `json:"pages"`
	// Later counts the items on the pages after this one.
	Later int `json:"later"`
	// Once counts the errors that seldom recur, and Answered those that an entry already deals with.
	Once     int      `json:"once"`
	Answered int      `json:"answered"`
	Skipped  int      `json:"skipped"`
	Unread   []string `json:"unread"`
}

// DefaultMaxChars fits the output that hosts pass on from a command.
const DefaultMaxChars = 24_000

// A step is what the digest keeps of a turn.
type step struct {
	kind transcript.Kind
	day  string
	// words are the user's or the agent's. They are empty for a bare approval.
	words    string
	strength cue.Strength
	run
}

func stepOf(turn transcript.Turn) (step, bool) {
	s := step{kind: turn.Kind, day: text.Day(turn.At.UnixMilli())}
	switch turn.Kind {
	case transcript.Ran:
		s.run = runOf(turn)
	case transcript.Answered:
		s.words = lastWords(turn.Text)
	default:
		if typed := cue.Typed(turn.Text); !cue.IsBare(typed) {
			s.words, s.strength = strings.Clone(typed), cue.StrengthOf(typed)
		}
	}
	return s, true
}

// DigestOf reads a scope's past sessions, and returns one page of their digest. Pages count from 1, and maxChars
// bounds the text of each.
func DigestOf(
	ctx context.Context, memory *service.Service, here scope.Scope, filter Filter, page, maxChars int,
) (Digest, error) {
	p, err := OfTask(ctx, memory, here, filter)
	if err != nil {
		return Digest{}, err
	}
	errs, said := tallies{}, sayings{byWords: map[string]*Saying{}}
	err = scan(ctx, p, stepOf, func(f file, steps []step) {
		errs.add(f.host.Name+f.ID, steps)
		said.add(f, steps)
	})
	if err != nil {
		return Digest{}, err
	}
	d := Digest{Task: here.Task.ID, Sessions: p.Sessions, Page: page, Skipped: p.Skipped, Unread: p.Unread}
	failures, once := errs.recurring()
	d.Once, d.Answered = once, len(failures)
	failures = slices.DeleteFunc(failures, func(f Failure) bool {
		return len(here.Visible.ForFailure(f.Command, f.Error, memory.Now())) > 0
	})
	d.Answered -= len(failures)
	return d.paged(failures, said.ranked(), maxChars)
}

// paged splits the items into pages, and keeps those of page d.Page. Errors get a third of each page, and whatever
// room the sayings leave.
func (d Digest) paged(failures []Failure, said []Saying, maxChars int) (Digest, error) {
	room := maxChars - d.frameSize()
	if room < longestItem {
		return d, fmt.Errorf("the digest needs at least %s characters", text.Number(maxChars-room+longestItem))
	}
	for i := range failures {
		failures[i] = failures[i].shown()
	}
	for i := range said {
		said[i] = said[i].shown()
	}
	for d.Pages == 0 || len(failures)+len(said) > 0 {
		_, reserved := fitting(failures, room/3)
		nSaid, used := fitting(said, room-reserved)
		nFailures, _ := fitting(failures, room-used)
		if d.Pages++; d.Pages == d.Page {
			d.Failures, d.Said = failures[:nFailures], said[:nSaid]
			d.Later = len(failures) - nFailures + len(said) - nSaid
		}
		failures, said = failures[nFailures:], said[nSaid:]
	}
	if d.Page < 1 || d.Page > d.Pages {
		return d, fmt.Errorf("there is no page %d: the digest has %d", d.Page, d.Pages)
	}
	slices.SortFunc(d.Said, func(a, b Saying) int { return cmp.Or(cmp.Compare(a.Day, b.Day), a.place-b.place) })
	return d, nil
}

// fitting counts the first items that fit some room, and their characters.
func fitting[T interface{ item() string }](items []T, room int) (n, size int) {
	for ; n < len(items); n++ {
		next := size + text.Len(items[n].item()) + len("\n")
		if next > room {
			break
		}
		size = next
	}
	return n, size
}
