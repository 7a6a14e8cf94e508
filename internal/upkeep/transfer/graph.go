package transfer

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"mcp-memory/internal/base/textfile"
	"mcp-memory/vault"
)

// A graphItem is one line of a file of @modelcontextprotocol/server-memory.
type graphItem struct {
	Type string

	Name, EntityType string
	Observations     []string

	From, To, RelationType string
}

// readGraph makes an entry of each entity. A relation becomes a line in the entry
// that it starts from, where a search for either end finds it.
func readGraph(f File, data []byte) (Content, error) {
	var names []string
	lines, tags := map[string][]string{}, map[string][]string{}
	number := 0
	for line := range bytes.Lines(data) {
		number++
		if len(bytes.TrimSpace(line)) == 0 {
			continue
		}
		item, err := readGraphItem(line)
		if inner, ok := errors.AsType[*textfile.Error](err); ok {
			inner.Line = number
		}
		if err != nil {
			return Content{}, err
		}
		name, facts := item.Name, item.Observations
		if item.Type == "relation" {
			name, facts = item.From, []string{fmt.Sprintf("%s %s %s", item.From, item.RelationType, item.To)}
		}
		if _, known := lines[name]; !known {
			names = append(names, name)
		}
		lines[name], tags[name] = append(lines[name], facts...), append(tags[name], item.EntityType)
	}

	task, now := Task{covers: []string{f.place()}}, f.Now
	for _, name := range names {
		facts := lines[name]
		if baseOf(name) != name {
			facts = slices.Insert(facts, 0, name)
		}
		task.sections = append(task.sections, section{file: f.place(), at: name, Entry: vault.Entry{
			Key: name, Content: cmp.Or(strings.TrimSpace(strings.Join(facts, "\n")), name), Tags: tags[name],
			CreatedAt: now.UnixMilli(), UpdatedAt: now.UnixMilli(),
		}})
	}
	return Content{Format: "server-memory file", Tasks: []Task{task}}, nil
}

func readGraphItem(line []byte) (item graphItem, err error) {
	doc, err := textfile.ParseJSON(bytes.TrimSuffix(bytes.TrimSpace(line), []byte(",")))
	if err == nil {
		err = doc.Unmarshal(&item, anySpelling)
	}
	switch blank := func(s string) bool { return strings.TrimSpace(s) == "" }; {
	case err != nil:
	case item.Type == "entity" && (blank(item.Name) || item.Observations == nil):
		err = &textfile.Error{Cause: `an entity needs a "name" and "observations"`}
	case item.Type == "relation" && (blank(item.From) || blank(item.To) || blank(item.RelationType)):
		err = &textfile.Error{Cause: `a relation needs a "from", a "to" and a "relationType"`}
	case item.Type != "entity" && item.Type != "relation":
		err = &textfile.Error{Cause: `"type" must be entity or relation`}
	}
	return item, err
}
