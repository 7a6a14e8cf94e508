// Package markdown takes apart the Markdown in which people and agents keep facts.
package markdown

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"go.yaml.in/yaml/v3"

	"mcp-memory/internal/text"
	"mcp-memory/internal/textfile"
)

// A Document is a file's text, with line feeds alone.
type Document struct {
	// Front is nil if it has no front matter.
	Front Fields
	Body  string
	// Line is that of the file on which Body starts.
	Line int
}

// Parse decodes a file, and splits off its front matter.
func Parse(file []byte) (Document, error) {
	data, err := textfile.Decode(file)
	if err != nil {
		return Document{}, err
	}
	text := strings.ReplaceAll(strings.ReplaceAll(string(data), "\r\n", "\n"), "\r", "\n")
	if match := patterns().front.FindStringSubmatch(text); match != nil {
		if front, ok := parseFields(match[1]); ok {
			return Document{front, text[len(match[0]):], 1 + strings.Count(match[0], "\n")}, nil
		}
	}
	return Document{Body: text, Line: 1}, nil
}

var patterns = sync.OnceValue(func() (p struct{ front, field, item *regexp.Regexp }) {
	p.front = regexp.MustCompile(`\A\s*---[ \t]*\n((?:.*\n)*?)(?:---|\.\.\.)[ \t]*(?:\n|\z)`)
	p.field = regexp.MustCompile(`^[ \t]*([\pL_][\pL\pN_-]*)[ \t]*(?::[ \t]+|:$|：)(.*)`)
	p.item = regexp.MustCompile(`(?:\{[^{}]*\}|[^,，、])+`) // A comma in braces is a glob's.
	return p
})

// Fields are front matter by their names in lower case. Those of a nested table are among them,
// unless the top has that name.
type Fields map[string]*yaml.Node

// parseFields is false for what is no table, such as text between two rules.
func parseFields(text string) (Fields, bool) {
	fields := Fields{}
	var root yaml.Node
	switch err := yaml.Unmarshal([]byte(text), &root); {
	case strings.TrimSpace(text) == "":
		return fields, true
	case err == nil && len(root.Content) == 1 && root.Content[0].Kind == yaml.MappingNode:
		fields.add(root.Content[0])
		return fields, true
	}
	return fields, fields.addLines(text)
}

func (f Fields) add(table *yaml.Node) {
	var nested []*yaml.Node
	for pair := range slices.Chunk(table.Content, 2) {
		name := strings.ToLower(pair[0].Value)
		f[name] = cmp.Or(f[name], pair[1])
		if pair[1].Kind == yaml.MappingNode {
			nested = append(nested, pair[1])
		}
	}
	for _, inner := range nested {
		f.add(inner)
	}
}

// addLines reads what is meant as YAML and is not, as with an unquoted colon or `globs: *.ts`.
// It takes one field at a time, and one that does not parse as plain text.
func (f Fields) addLines(text string) bool {
	var names, values []string
	for line := range strings.Lines(text) {
		switch match := patterns().field.FindStringSubmatch(strings.TrimRight(line, " \t\n")); {
		case match != nil:
			names, values = append(names, strings.ToLower(match[1])), append(values, match[2]+"\n")
		case len(values) > 0:
			values[len(values)-1] += line
		case strings.TrimSpace(line) != "":
			return false
		}
	}
	for i, name := range names {
		var alone struct{ Value yaml.Node }
		if yaml.Unmarshal([]byte("value: "+values[i]), &alone) != nil {
			alone.Value = yaml.Node{Kind: yaml.ScalarNode, Value: strings.TrimSpace(values[i])}
		}
		f[name] = cmp.Or(f[name], &alone.Value)
	}
	return true
}

// Text returns the first of some fields that has a plain value.
func (f Fields) Text(names ...string) string {
	for _, name := range names {
		if node := f[name]; node != nil && node.Tag != "!!null" && strings.TrimSpace(node.Value) != "" {
			return strings.TrimSpace(node.Value)
		}
	}
	return ""
}

// List returns a field's items, which may also stand in one line with commas.
func (f Fields) List(name string) (items []string) {
	if node := f[name]; node != nil && node.Kind == yaml.SequenceNode {
		for _, item := range node.Content {
			items = append(items, item.Value)
		}
	} else {
		items = patterns().item.FindAllString(f.Text(name), -1)
	}
	for i, item := range items {
		items[i] = strings.TrimSpace(item)
	}
	return slices.DeleteFunc(items, func(item string) bool { return item == "" })
}

// Flag is false for a field that is missing.
func (f Fields) Flag(name string) (bool, error) {
	switch strings.ToLower(f.Text(name)) {
	case "true", "yes", "on":
		return true, nil
	case "", "false", "no", "off":
		return false, nil
	}
	return false, fmt.Errorf("%s must be true or false", name)
}

// The layouts put the year first. Any other order is ambiguous.
var (
	dayLayouts  = []string{"2006-1-2", "2006/1/2", "2006.1.2", "2006年1月2日"}
	timeLayouts = []string{
		time.RFC3339, "2006-1-2 15:04:05Z07:00", "2006-1-2T15:04:05", "2006-1-2 15:04:05", "2006-1-2 15:04",
		"2006-1-2T15:04",
	}
)

// Time returns the first of some fields that is set, in local time unless it says otherwise.
// It is zero if none is.
func (f Fields) Time(names ...string) (time.Time, error) {
	for _, name := range names {
		if f.Text(name) == "" {
			continue
		}
		for _, layout := range dayLayouts {
			if noon, err := text.ParseDay(layout, f.Text(name), time.Local); err == nil {
				return time.UnixMilli(text.StartOfDay(noon)), nil
			}
		}
		for _, layout := range timeLayouts {
			if t, err := time.ParseInLocation(layout, f.Text(name), time.Local); err == nil {
				return t, nil
			}
		}
		return time.Time{}, fmt.Errorf("%s must be a day such as 2027-01-31", name)
	}
	return time.Time{}, nil
}
