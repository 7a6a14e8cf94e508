package tools

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"mcp-memory/internal/base/advice"
	"mcp-memory/internal/base/guard"
	"mcp-memory/internal/base/text"
)

// args are decoded arguments. One that is absent reads as its zero value.
type args map[string]any

func (a args) text(name string) string    { return get[string](a, name) }
func (a args) flag(name string) *bool     { return get[*bool](a, name) }
func (a args) count(name string) int      { return get[int](a, name) }
func (a args) texts(name string) []string { return get[[]string](a, name) }
func (a args) objects(name string) []args { return get[[]args](a, name) }

func get[T any](a args, name string) T {
	value, _ := a[name].(T)
	return value
}

var lenient = jsontext.AllowInvalidUTF8(true)

func unknownArgument(owner, name string, known []param) error {
	names := strings.Join(text.Each(known, func(p param) string { return p.name }), ", ")
	if owner == clearTask.name && strings.HasPrefix(name, "key") {
		names += ". This tool deletes every entry; to delete one, use memory_forget"
	}
	return advice.Errorf("%s has no argument %q", owner, guard.Excerpt(name, 40)).
		Fix("it takes %s", cmp.Or(names, "none"))
}

// decodeObject accepts what models really send, wherever its meaning is plain.
func decodeObject(owner string, params []param, raw jsontext.Value) (args, error) {
	var given map[string]jsontext.Value
	raw = unwrap(raw, '{')
	if !absent(raw) && json.Unmarshal(raw, &given, lenient) != nil {
		return nil, advice.Errorf("the arguments of %s are not an object with each name once", owner).
			Fix("send one")
	}
	a := args{}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		at := slices.IndexFunc(params, func(p param) bool { return p.answersTo(name) })
		switch value := given[name]; {
		case value.Kind() == 'n', at >= 0 && absent(value):
			continue
		case name == sessionArgument, name == taskID.name && string(value) == `"null"`:
			continue
		case at < 0:
			return nil, unknownArgument(owner, name, params)
		}
		p := params[at]
		value, err := p.decode(given[name])
		if err != nil {
			return nil, err
		}
		if s, ok := value.(string); ok && len(s) <= 8*guard.MaxContent { // A longer one is refused for that.
			if err := checkNotGarbled(p, s, params); err != nil {
				return nil, err
			}
		}
		if other, both := a[p.name]; both && other != value {
			return nil, advice.New("content and new_text differ", "send only content")
		}
		a[p.name] = value
	}
	for _, p := range params {
		if _, ok := a[p.name]; p.required && !ok {
			return nil, advice.Errorf("%s is required", p.name).Fix("call %s again with it", owner)
		}
	}
	return a, nil
}

func (p param) answersTo(name string) bool {
	return p.name == name || p.name == "content" && name == "new_text"
}

func (p param) decode(raw jsontext.Value) (any, error) {
	s, isScalar := scalar(raw)
	switch p.kind {
	case flagKind:
		if b, err := strconv.ParseBool(strings.TrimSpace(s)); err == nil {
			return &b, nil
		}
		return nil, p.mustBe("true or false")
	case countKind:
		if n, err := strconv.ParseFloat(strings.TrimSpace(s), 64); err == nil && n >= 0 && n == math.Trunc(n) {
			return int(min(n, math.MaxInt32)), nil
		}
		return nil, p.mustBe("a positive whole number")
	case textsKind, linesKind:
		return p.decodeTexts(unwrap(raw, '['))
	case objectsKind:
		return p.decodeObjects(unwrap(unwrap(raw, '['), '{'))
	}
	if !isScalar {
		return nil, p.mustBe("a string")
	}
	if p.choices != nil {
		s = strings.ToLower(strings.TrimSpace(s))
		if !slices.Contains(p.choices, s) {
			return nil, p.mustBe("one of " + strings.Join(p.choices, ", "))
		}
	}
	return s, nil
}

var commas = strings.NewReplacer("，", ",", "、", ",")

func (p param) decodeTexts(raw jsontext.Value) ([]string, error) {
	if s, ok := scalar(raw); ok && !strings.HasPrefix(strings.TrimSpace(s), "[") {
		separator := "\n"
		if p.kind == textsKind {
			s, separator = commas.Replace(s), ","
		}
		texts := strings.SplitN(s, separator, guard.MaxBatch+1)
		if len(texts) > guard.MaxBatch {
			return nil, p.tooMany()
		}
		return texts, nil
	}
	items, err := p.list(raw, "a list of strings")
	texts := []string{}
	for _, item := range items {
		s, ok := scalar(item)
		if !ok && !absent(item) {
			return nil, p.mustBe("a list of strings")
		}
		texts = append(texts, s)
	}
	return texts, err
}

func (p param) decodeObjects(raw jsontext.Value) ([]args, error) {
	if raw.Kind() == '{' {
		raw = slices.Concat([]byte("["), raw, []byte("]"))
	}
	items, err := p.list(raw, "a list of objects")
	objects := make([]args, len(items))
	for i, item := range items {
		if objects[i], err = decodeObject("a step", p.fields, item); err != nil {
			return nil, fmt.Errorf("operation %d: %w", i+1, err)
		}
	}
	return objects, err
}

// list stops at the limit of a batch, which no list may pass, so that a huge one costs
// nothing.
func (p param) list(raw jsontext.Value, want string) (items []jsontext.Value, err error) {
	dec := jsontext.NewDecoder(strings.NewReader(string(raw)), lenient, jsontext.AllowDuplicateNames(true))
	if first, err := dec.ReadToken(); err != nil || first.Kind() != '[' {
		return nil, p.mustBe(want)
	}
	for dec.PeekKind() != ']' {
		item, err := dec.ReadValue()
		if err != nil {
			return nil, p.mustBe(want)
		}
		items = append(items, item.Clone())
		if len(items) > guard.MaxBatch {
			return nil, p.tooMany()
		}
	}
	return items, nil
}

func (p param) tooMany() error {

	return advice.Errorf("%s is over the limit of %d items", p.name, p.most).Fix("send fewer")
}

func (p param) mustBe(want string) error {
	if p.example != "" {
		want += ", such as " + p.example
	}
	return advice.Errorf("%s must be %s", p.name, want).Fix("send it again")
}

func absent(raw jsontext.Value) bool {
	return len(raw) == 0 || raw.Kind() == 'n' || string(raw) == `""`
}

// scalar returns a string, or a number or truth value as it was written.
func scalar(raw jsontext.Value) (s string, ok bool) {
	switch raw.Kind() {
	case '"':
		err := json.Unmarshal(raw, &s, lenient)
		return s, err == nil
	case '0', 't', 'f':
		return string(raw), true
	}
	return "", false
}

// unwrap returns the JSON of some kind that is inside a string, or else raw.
func unwrap(raw jsontext.Value, want jsontext.Kind) jsontext.Value {
	if s, ok := scalar(raw); ok {
		if inner := jsontext.Value(s); inner.Kind() == want && inner.IsValid(lenient) {
			return inner
		}
	}
	return raw
}
