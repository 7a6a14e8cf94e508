package learn

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sort"
	"time"

	"mcp-memory/internal/agent/cue"
	"mcp-memory/internal/base/text"
	"mcp-memory/internal/match/avoid"
	"mcp-memory/internal/project/scope"
	"mcp-memory/internal/service"
)

// A Digest is one page of what past sessions have to teach. Its texts are masked and cut.
type Digest struct {
	Task     string         `json:"taskId"`
	Sessions map[string]int `json:"sessions"`
	// Asked has the most frequent first, and Failures the most useful.
	Asked    []Request `json:"asked"`
	Failures []Failure `json:"failures"`
	// Said is in the order of time, which shows where the user has changed their mind.
	Said  []Saying `json:"said"`
	Page  int      `json:"page"`
	Pages int      `json:"pages"`
	// Later counts the items on the pages after this one.
	Later int `json:"later"`
	// Since, unless empty, is the day of the last `learn --done`. What has not come up since is left out.
	Since string `json:"since,omitempty"`
	// Automated counts the prompts that a program has sent.
	Automated int `json:"automated"`
	// Once counts the errors that seldom recur, and Answered the errors and requests that an entry already deals with.
	Once     int      `json:"once"`
	Answered int      `json:"answered"`
	Skipped  int      `json:"skipped"`
	Unread   []string `json:"unread"`
}

// DefaultMaxChars fits the output that every host passes on from a command. Hosts count bytes, and so does a page.
const DefaultMaxChars = 9000

// DigestOf reads a scope's past sessions, and returns one page of their digest. Pages count from 1, and maxChars
// bounds the text of each.
func DigestOf(
	ctx context.Context, memory *service.Service, here scope.Scope, filter Filter, page, maxChars int,
) (Digest, error) {
	p, err := OfTask(ctx, memory, here, filter)
	if err != nil {
		return Digest{}, err
	}
	errs, said, bots := tallies{}, sayings{byWords: map[string]*Saying{}}, bots{}
	var episodes []*episode
	session := 0
	err = scan(ctx, p, stepOf, func(f file, steps []step) {
		session++
		bots.add(f, steps)
		errs.add(session, steps)
		said.add(f, steps)
		episodes = append(episodes, episodesIn(session, steps)...)
	})
	if err != nil {
		return Digest{}, err
	}
	d := Digest{Task: here.Task.ID, Sessions: p.Sessions, Page: page, Skipped: p.Skipped, Unread: p.Unread}
	var learned time.Time
	if at := memory.Counts(ctx, here).LearnedAt; at != 0 && filter.Since.IsZero() {
		learned, d.Since = time.UnixMilli(at), text.Day(at)
	}
	requests, inRequests := grouped(episodes)
	d.Automated = bots.take(&said)
	d.Asked = slices.DeleteFunc(requests, func(r Request) bool { return r.last.Before(learned) })
	d.Failures, d.Once = errs.recurring()
	d.Failures = slices.DeleteFunc(d.Failures, func(f Failure) bool { return f.last.Before(learned) })
	d.Said = slices.DeleteFunc(said.ranked(), func(s Saying) bool {
		return s.last.Before(learned) || inRequests[keyOf(s.Text)] && s.strength < cue.Standing
	})
	// Paging comes first, so that saving one page's items moves no others past the reader.
	d, err = d.paged(maxChars)
	d.dropAnswered(here, memory.Now())
	return d, err
}

// dropAnswered leaves out the requests and errors that an entry deals with, and counts them.
func (d *Digest) dropAnswered(here scope.Scope, now time.Time) {
	before, stored := len(d.Asked)+len(d.Failures), patternsOf(here, now)
	d.Asked = slices.DeleteFunc(d.Asked, func(r Request) bool { return r.isAnsweredBy(stored) })
	d.Failures = slices.DeleteFunc(d.Failures, func(f Failure) bool {
		return len(here.Visible.ForFailure(f.Command, f.Error, now)) > 0
	})
	d.Answered = before - len(d.Asked) - len(d.Failures)
}

// patternsOf returns those of a scope's entries.
func patternsOf(here scope.Scope, now time.Time) (patterns []avoid.Pattern) {
	for e := range here.Visible.All() {
		if !e.Expired(now) {
			patterns = append(patterns, avoid.ParseAll(e.Avoid)...)
		}
	}
	return patterns
}

// paged keeps the items of page d.Page. Requests may take half of each page, and errors a third of the rest. Each kind
// also gets whatever room the others leave. Of several pages, the first has only what is likely to last.
func (d Digest) paged(maxChars int) (Digest, error) {
	asked, failures := showAll(d.Asked, Request.shown), showAll(d.Failures, Failure.shown)
	said := showAll(d.Said, Saying.shown)
	room, longest := maxChars-d.frameSize(), 0
	for _, item := range slices.Concat(section("", asked), section("", failures), section("", said)) {
		longest = max(longest, len(item)+len("\n"))
	}
	if room < longest {
		return d, fmt.Errorf("the digest needs at least %s bytes", text.Number(maxChars-room+longest))
	}
	for d.Pages == 0 || len(asked)+len(failures)+len(said) > 0 {
		nAsked, forAsked := fitting(asked, max(room/2, longest))
		_, reserved := fitting(failures, (room-forAsked)/3)
		nSaid, forSaid := fitting(said, room-forAsked-reserved)
		nFailures, _ := fitting(failures, room-forAsked-forSaid)
		if d.Pages == 0 && nFailures+nSaid < len(failures)+len(said) {
			nFailures = sort.Search(nFailures, func(i int) bool { return failures[i].worth() < likely })
			if n := sort.Search(nSaid, func(i int) bool { return said[i].worth < likely }); nAsked+nFailures+n > 0 {
				nSaid = n
			}
		}
		if d.Pages++; d.Pages == d.Page {
			d.Asked, d.Failures, d.Said = asked[:nAsked], failures[:nFailures], said[:nSaid]
			d.Later = len(asked) - nAsked + len(failures) - nFailures + len(said) - nSaid
		}
		asked, failures, said = asked[nAsked:], failures[nFailures:], said[nSaid:]
	}
	if d.Page < 1 || d.Page > d.Pages {
		return d, fmt.Errorf("there is no page %d: the digest has %d", d.Page, d.Pages)
	}
	slices.SortFunc(d.Said, func(a, b Saying) int { return cmp.Or(cmp.Compare(a.Day, b.Day), a.place-b.place) })
	return d, nil
}

func showAll[T any](items []T, show func(T) T) []T {
	for i := range items {
		items[i] = show(items[i])
	}
	return items
}

// fitting counts the first items that fit some room, and their bytes.
func fitting[T interface{ item() string }](items []T, room int) (n, size int) {
	for ; n < len(items); n++ {
		next := size + len(items[n].item()) + len("\n")
		if next > room {
			break
		}
		size = next
	}
	return n, size
}
