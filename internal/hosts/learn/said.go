package learn

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"
	"unicode"

	"mcp-memory/internal/agent/cue"
	"mcp-memory/internal/base/lazy"
	"mcp-memory/internal/base/text"
	"mcp-memory/internal/hosts/transcript"
)

// A Saying is something that the user typed, and that may last.
type Saying struct {
	Text string `json:"text"`
	// Day and Host are those of the last time.
	Day  string `json:"day"`
	Host string `json:"host"`
	// Count is of the sessions in which it was said.
	Count int `json:"count"`
	// After is the end of what the agent had just said or run. Refusal means that the user stopped that.
	After   string `json:"after,omitempty"`
	Refusal bool   `json:"refusal,omitzero"`

	strength    cue.Strength
	lastSession string
	// place orders the sayings in time.
	place int
	worth int
	last  time.Time
}

var (
	// general matches words that reach beyond the change at hand, and particular a name or a number in that change.
	general = lazy.Regexp(`(?i)\b(?:always|never|(?:when|where)ever|every time|in general|convention|prefer|` +
		`any \w+ (?:\w+ )?you|our (?:own )?\w+ (?:framework|helper|style))\b|总是|每次|一律|统一|所有|任何`)
	particular = lazy.Regexp(`[a-z][A-Z]|\w_\w|\d\d|"\w|(?i)\b(?:this|that|these|here|it)\b|这个|那个|这里`)
)

// likely is the worth from which a saying more often lasts than not.
const likely = 6

// rate ranks a saying. One that is worth nothing is not shown.
func (s *Saying) rate() int {
	const mostForCount, long, opening = 4, 250, 30
	worth := 2*int(s.strength) + min(2*(s.Count-1), mostForCount)
	if worth > 0 && !particular().MatchString(s.Text) || s.Refusal && s.strength < cue.Correction {
		worth++
	}
	if general().MatchString(s.Text) && text.Len(s.Text) < long/2 {
		worth += 4
	}
	// A long text has a cue by chance, and is mostly about one change.
	if text.Len(s.Text) > long || s.strength < cue.Standing && text.Len(s.Text) > long/2 {
		worth = min(worth, max(worth-2, 1))
	}
	// A rule comes first in its prompt, and the details of one change have an "always" in passing.
	if worth >= likely && s.Count == 1 && particular().MatchString(s.Text) &&
		cue.StrengthOf(text.Head(s.Text, opening)) < cue.Standing {
		worth = likely - 1
	}
	if strings.ContainsAny(s.Text, "?？") {
		worth = min(worth, max(worth-2, 1))
	}
	return worth
}

// sayings has each by its key.
type sayings struct {
	byWords map[string]*Saying
	added   int
}

func (all *sayings) add(f file, steps []step) {
	var before string
	stopped := false
	for _, s := range steps {
		switch {
		case s.kind == transcript.Answered:
			before, stopped = s.words, false
		case s.kind == transcript.Ran:
			before, stopped = "$ "+s.line, false
		case s.kind == transcript.Edited:
			stopped = false
		case s.words == "":
			stopped = stopped || s.kind == transcript.Refused
		default:
			said := Saying{Text: s.words, Day: s.day(), Host: f.host.Name, strength: s.strength, last: s.at}
			said.After = before
			said.Refusal, said.lastSession = stopped || s.kind == transcript.Refused, f.ID
			// What opens a session mostly describes that day's job.
			if before == "" && said.strength == cue.Remark {
				said.strength = cue.None
			}
			all.note(said)
			stopped = false
		}
	}
}

// keyOf is the same for a prompt however it was punctuated or numbered.
func keyOf(words string) string {
	isGap := func(r rune) bool { return !unicode.IsLetter(r) }
	return strings.Join(strings.FieldsFunc(strings.ToLower(words), isGap), " ")
}

func (all *sayings) note(said Saying) {
	const mostKept = 20_000
	key := keyOf(said.Text)
	all.added++
	said.Count, said.place = 1, all.added
	if earlier := all.byWords[key]; earlier != nil {
		said.Count, said.strength = earlier.Count, max(said.strength, earlier.strength)
		said.Day, said.last = max(said.Day, earlier.Day), later(said.last, earlier.last)
		if earlier.lastSession != said.lastSession {
			said.Count++
		}
	}
	if said.strength == cue.None && !said.Refusal {
		said.After = "" // A request is clear by itself.
	}
	said.worth = said.rate()
	if all.byWords[key] = &said; len(all.byWords) > mostKept {
		maps.DeleteFunc(all.byWords, func(_ string, s *Saying) bool { return s.worth <= 2 && s.place < all.added/2 })
	}
}

// ranked returns those that may last, the likeliest and then the latest first.
func (all *sayings) ranked() (ranked []Saying) {
	for _, s := range all.byWords {
		if s.worth > 0 {
			ranked = append(ranked, *s)
		}
	}
	slices.SortFunc(ranked, func(a, b Saying) int { return cmp.Or(b.worth-a.worth, b.place-a.place) })
	return ranked
}

// lastWords returns the start of a command, or the end of an answer, where an agent says what it has done or asks what
// to do.
func lastWords(s string) string {
	if strings.HasPrefix(s, "$ ") {
		return shown(s, afterLength)
	}
	all := []rune(shown(s, len(s)+afterLength))
	if len(all) > afterLength {
		return text.Ellipsis + string(all[len(all)-afterLength:])
	}
	return string(all)
}
