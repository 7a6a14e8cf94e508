package learn

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode"

	"mcp-memory/internal/agent/cue"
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
}

// worth ranks a saying. One that is worth nothing is not shown.
func (s *Saying) worth() int {
	const mostForCount, long = 4, 250
	worth := 2*int(s.strength) + min(2*(s.Count-1), mostForCount)
	// A long text has a cue by chance, and is mostly about one change.
	if text.Len(s.Text) > long && worth > 2 {
		worth -= 2
	}
	if s.Refusal {
		worth++
	}
	if worth > 1 && (strings.HasSuffix(s.Text, "?") || strings.HasSuffix(s.Text, "？")) {
		worth--
	}
	return worth
}

// sayings has each by its words, so that a request counts as one however it was punctuated.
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
		case s.words == "":
			stopped = stopped || s.kind == transcript.Refused
		default:
			said := Saying{Text: s.words, Day: s.day, Host: f.host.Name, After: before, strength: s.strength}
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

func (all *sayings) note(said Saying) {
	const mostKept = 20_000
	key := strings.Join(strings.FieldsFunc(strings.ToLower(said.Text), func(r rune) bool {
		return !unicode.IsLetter(r)
	}), " ")
	all.added++
	said.Count, said.place = 1, all.added
	if earlier := all.byWords[key]; earlier != nil {
		said.Count, said.strength = earlier.Count, max(said.strength, earlier.strength)
		if said.Day = max(said.Day, earlier.Day); earlier.lastSession != said.lastSession {
			said.Count++
		}
	}
	if said.strength == cue.None && !said.Refusal {
		said.After = "" // A request is clear by itself.
	}
	if all.byWords[key] = &said; len(all.byWords) > mostKept {
		maps.DeleteFunc(all.byWords, func(_ string, s *Saying) bool { return s.worth() <= 2 && s.place < all.added/2 })
	}
}

// ranked returns those that may last, the likeliest and then the latest first.
func (all *sayings) ranked() (ranked []Saying) {
	for _, s := range all.byWords {
		if s.worth() > 0 {
			ranked = append(ranked, *s)
		}
	}
	slices.SortFunc(ranked, func(a, b Saying) int { return cmp.Or(b.worth()-a.worth(), b.place-a.place) })
	return ranked
}

// lastWords returns the end of a text, where an agent says what it has done or asks what to do.
func lastWords(s string) string {
	// The margin lets a credential that the digest's cut would halve be recognised first.
	const kept = 600
	if len(s) > kept {
		s = text.Ellipsis + strings.ToValidUTF8(s[len(s)-kept:], "")
	}
	return strings.Clone(s)
}
