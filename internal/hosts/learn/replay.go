package learn

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"mcp-memory/internal/agent"
	"mcp-memory/internal/agent/cue"
	"mcp-memory/internal/agent/toolcall"
	"mcp-memory/internal/base/text"
	"mcp-memory/internal/hosts/transcript"
	"mcp-memory/internal/match/avoid"
)

// A Replayed is what one pattern would have done in the past sessions.
type Replayed struct {
	Pattern string `json:"pattern"`
	// Times counts the calls that it would have held and the turns that it would have sent back, in some Sessions.
	Times    int `json:"times"`
	Sessions int `json:"sessions"`
	// Asked counts the times that a follow-up's step was taken only after the user's next prompt.
	Asked int `json:"asked"`
	// Examples are the last few times.
	Examples []string `json:"examples"`

	parsed      avoid.Pattern
	lastSession string
	// awaited means that the step was undone when the present prompt came.
	awaited bool
}

// An event is a turn as the hook would have got it.
type event struct {
	kind       transcript.Kind
	day, agent string
	prompt     string
	call       toolcall.Call
	steps      avoid.Call
}

func eventOf(f file, turn transcript.Turn) (event, bool) {
	e := event{kind: turn.Kind, day: text.Day(turn.At.UnixMilli()), call: turn.Call}
	if e.steps = turn.Call.Steps(f.inProject); f.Subagent {
		e.agent = fmt.Sprint(f.Path, f.Started)
	}
	if turn.Kind == transcript.Said {
		e.prompt = strings.Clone(cue.Typed(turn.Text))
	}
	return e, turn.Kind != transcript.Answered && turn.Kind != transcript.Meanwhile
}

// Replay takes the sessions through the hook's own decisions, with some patterns.
func (p *Past) Replay(ctx context.Context, patterns []avoid.Pattern) ([]*Replayed, error) {
	all := []*Replayed{}
	for _, pattern := range patterns {
		all = append(all, &Replayed{Pattern: pattern.Text, Examples: []string{}, parsed: pattern})
	}
	err := scan(ctx, p, eventOf, func(f file, events []event) {
		r := replay{Replay: agent.NewReplay(patterns), all: all, session: f.host.Name + f.ID}
		for _, e := range append(events, event{kind: transcript.Said}) {
			r.enter(e)
		}
	})
	for _, r := range all {
		for i, example := range r.Examples {
			r.Examples[i] = shown(example, commandLength)
		}
	}
	return all, err
}

// A replay is that of one session.
type replay struct {
	*agent.Replay
	all     []*Replayed
	session string
	// last is the latest event, and prompt that of the present turn.
	last   event
	prompt string
}

func (r *replay) enter(e event) {
	switch e.kind {
	case transcript.Said:
		if r.last.kind != transcript.Refused {
			r.note(r.Stop(), "the turn's end")
		}
		r.Prompt()
		for _, p := range r.all {
			p.awaited, r.prompt = r.Owes(p.parsed), e.prompt
		}
	case transcript.SentBack:
		r.note(r.Stop(), "the turn's end")
	case transcript.Ran, transcript.Edited:
		r.last = e
		r.note(r.Call(e.agent, e.call, e.steps), e.String())
		r.countAsked(e.steps)
	default:
	}
	r.last = e
}

// countAsked passes over a step that follows new edits of its kind, unless the prompt has named it. The agent has then
// taken it by itself.
func (r *replay) countAsked(steps avoid.Call) {
	for _, p := range r.all {
		owesAnew := func(step avoid.Step) bool { return len(p.parsed.Owing(step)) > 0 }
		switch {
		case !p.awaited:
		case slices.ContainsFunc(steps, p.parsed.AsksFor):
			p.Asked, p.awaited = p.Asked+1, false
		case slices.ContainsFunc(steps, owesAnew):
			p.awaited = slices.ContainsFunc(p.parsed.Steps(), func(what string) bool {
				return chore{what: what}.isNamedIn(r.prompt)
			})
		}
	}
}

func (r *replay) note(objections []agent.Objection, what string) {
	const mostExamples = 3
	for _, o := range objections {
		p := r.all[slices.IndexFunc(r.all, func(p *Replayed) bool { return p.Pattern == o.Pattern })]
		if p.Times++; p.lastSession != r.session {
			p.Sessions, p.lastSession = p.Sessions+1, r.session
		}
		example := r.last.day + ": " + what
		if o.Files != nil {
			example = r.last.day + ": after " + strings.Join(o.Files[max(len(o.Files)-2, 0):], ", ") + ", at " + what
		}
		p.Examples = append(p.Examples[max(len(p.Examples)+1-mostExamples, 0):], example)
	}
}

func (e event) String() string {
	if e.kind == transcript.Ran {
		return text.HeadBytes(e.call.Line, longestCommand)
	}
	names := text.Each(e.steps[0].Edits, func(f avoid.File) string { return cmp.Or(f.InProject, f.Absolute) })
	return "an edit of " + strings.Join(names, ", ")
}
