// Package markdown takes apart the Markdown in which people and agents keep facts.
package markdown

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/agnivade/levenshtein"
	"go.yaml.in/yaml/v3"

	"mcp-memory/internal/base/lazy"
	"mcp-memory/internal/base/text"
	"mcp-memory/internal/base/textfile"
	"mcp-memory/internal/match/glob"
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
	doc := split(strings.ReplaceAll(strings.ReplaceAll(string(data), "\r\n", "\n"), "\r", "\n"))
	// An editor may put a stub of its own before the real front matter.
	if second := split(doc.Body); doc.Front != nil && len(second.Front) > 0 {
		maps.Copy(doc.Front, second.Front)
		doc.Body, doc.Line = second.Body, doc.Line+second.Line-1
	}
	return doc, nil
}

// split takes the front matter off a text.
func split(all string) Document {
	match := frontMatter().FindStringSubmatch(all)
	if match == nil {
		return Document{Body: all, Line: 1}
	}
	body, line := all[len(match[0]):], 1+strings.Count(match[0], "\n")
	fields := strings.ReplaceAll(match[1], ":\u00a0", ": ") // Text that is pasted from a page may have no-break spaces.
	switch front, isTable := parseFields(quoteProse(fields)); {
	case !isTable:
		return Document{Body: all, Line: 1}
	case len(front) > 0 && !slices.ContainsFunc(known, func(name string) bool { return front[name] != nil }):
		// It only looks like front matter, as "Warning: …" between two rules does.
		return Document{Body: match[1] + "\n" + body, Line: line - strings.Count(match[1], "\n") - 1}
	default:
		return Document{front, body, line}
	}
}

// prose names the fields whose value is a line of free text.
var prose = []string{"key", "name", "title", "summary", "description"}

// known names all fields that an import or a shared file reads.
var known = append([]string{
	"tags", "type", "pinned", "rule", "alwaysapply", "paths", "globs", "applyto", "avoid", "replaces", "names", "files",
	"date", "updated", "updatedat", "modified", "created", "createdat", "expires",
}, prose...)

// quoteProse puts quotes around free text that has none. YAML would end it at a #, and take a first word that
// starts with & or ! for markup.
func quoteProse(front string) string {
	lines := strings.Split(front, "\n")
	indent := func(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }
	var quoted []string
	for i := 0; i < len(lines); i++ {
		line, value := lines[i], ""
		match := fieldLine().FindStringSubmatch(line)
		if match != nil {
			value = strings.TrimSpace(match[2])
		}
		// A value goes on over the lines that are indented further.
		end := i + 1
		for value != "" && end < len(lines) && indent(lines[end]) > indent(line) {
			end++
		}
		if value != "" && slices.Contains(prose, strings.ToLower(match[1])) && !markedValue().MatchString(value) {
			value = text.OneLine(value + " " + strings.Join(lines[i+1:end], " "))
			if strings.EqualFold(match[1], "key") {
				value, _, _ = strings.Cut(value, " # ") // A title may have that, and a key only as a comment.
			}
			quoted = append(quoted, line[:indent(line)]+match[1]+": '"+strings.ReplaceAll(value, "'", "''")+"'")
		} else {
			quoted = append(quoted, lines[i:end]...)
		}
		i = end - 1
	}
	return strings.Join(quoted, "\n")
}

var (
	frontMatter = lazy.Regexp(`\A\s*---[ \t]*\n((?:.*\n)*?)(?:---|\.\.\.)[ \t]*(?:\n|\z)`)
	fieldLine   = lazy.Regexp(`^[ \t]*([\pL_][\pL\pN_-]*)[ \t]*(?::[ \t]+|:$|：)(.*)`)
	markedValue = lazy.Regexp(`^(?:["']|[|>][-+\d]*$|(?:null|~)$|!!binary )`)
)

// Fields are front matter by their names in lower case. Those of a nested table are among them,
// unless the top has that name.
type Fields map[string]*yaml.Node

// parseFields is false for what is no table, such as text between two rules.
func parseFields(front string) (Fields, bool) {
	fields := Fields{}
	var root yaml.Node
	err := yaml.Unmarshal([]byte(front), &root)
	if err == nil && len(root.Content) == 1 && root.Content[0].Kind == yaml.MappingNode {
		fields.add(root.Content[0])
		return fields, true
	}
	return fields, fields.addLines(front)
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
func (f Fields) addLines(front string) bool {
	var names, values []string
	for line := range strings.Lines(front) {
		switch match := fieldLine().FindStringSubmatch(strings.TrimRight(line, " \t\n")); {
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
		items = glob.Split(f.Text(name))
	}
	for i, item := range items {
		items[i] = strings.TrimSpace(item)
	}
	return slices.DeleteFunc(items, func(item string) bool { return item == "" })
}

// Lines is List for items that may have commas in them, so that a plain value has one on each line.
func (f Fields) Lines(name string) []string {
	if node := f[name]; node != nil && node.Kind == yaml.SequenceNode {
		return f.List(name)
	}
	return strings.FieldsFunc(f.Text(name), func(r rune) bool { return r == '\n' })
}

// Globs returns the valid patterns of all fields that say to which files a text applies.
func (f Fields) Globs() (globs []string) {
	for _, item := range slices.Concat(f.List("paths"), f.List("globs"), f.List("applyto")) {
		// A list in brackets is no YAML if a pattern in it starts with a star, and has then come as plain text.
		if strings.Count(item, "[") != strings.Count(item, "]") || strings.HasPrefix(item, "[*") {
			item = strings.Trim(item, "[]")
		}
		for _, pattern := range glob.Split(item) {
			if pattern = glob.Clean(pattern); glob.Valid(pattern) && !slices.Contains(globs, pattern) {
				globs = append(globs, pattern)
			}
		}
	}
	return globs
}

// Unknown returns the fields with a value that nothing reads, by their names. A list is written with commas.
func (f Fields) Unknown() map[string]string {
	unknown := map[string]string{}
	for name := range f {
		if value := cmp.Or(f.Text(name), strings.Join(f.List(name), ", ")); value != "" &&
			!slices.Contains(known, name) {
			unknown[name] = value
		}
	}
	return unknown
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

// Misspelt names a field that is none of ours, but is spelt almost as one that is missing.
func (f Fields) Misspelt() error {
	for _, name := range slices.Sorted(maps.Keys(f)) {
		for _, meant := range known {
			isClose := len(meant) > 3 && strings.HasPrefix(name, meant[:1]) &&
				levenshtein.ComputeDistance(name, meant) <= min(len(meant)-3, 2)
			if isClose && f[meant] == nil && !slices.Contains(known, name) {
				return fmt.Errorf("its field %q may be meant as %q", name, meant)
			}
		}
	}
	return nil
}
