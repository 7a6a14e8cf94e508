package e2e

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/internal/dev/memtest"
)

func TestEveryReleasedNameStillExists(t *testing.T) {
	t.Parallel()
	current := namesOf(newMachine(t), "mcp-memory")
	for _, r := range releases(t) {
		assert.Empty(t, breaks(strings.Split(strings.TrimSpace(r.read("names.txt")), "\n"), current), r.commit)
	}
}

func TestOnlyALossOrANewDemandIsABreak(t *testing.T) {
	t.Parallel()
	released := []string{"flag list --json", "tool a", "tool a requires x"}
	assert.Empty(t, breaks(released, []string{
		"flag list --json", "flag list --new", "tool a", "tool b", "tool b requires x",
	}))
	assert.Equal(t, []string{"gone: flag list --json", "new: tool a requires y"},
		breaks(released, []string{"tool a", "tool a requires y"}))
}

// breaks lists what a program that was written against some names would stumble over.
func breaks(released, current []string) (found []string) {
	for _, name := range released {
		if !slices.Contains(current, name) && !strings.Contains(name, " requires ") {
			found = append(found, "gone: "+name)
		}
	}
	for _, name := range current {
		owner, _, isDemand := strings.Cut(name, " requires ")
		if isDemand && slices.Contains(released, owner) && !slices.Contains(released, name) {
			found = append(found, "new: "+name)
		}
	}
	return found
}

// A survey collects the names that a program shows to the outside, one to a line.
type survey struct {
	machine
	program string
	names   []string
}

func namesOf(m machine, program string) []string {
	s := &survey{machine: m, program: program}
	s.commands()
	s.commandResults()
	c := m.connect(m.command(program, "serve", "--task", "blog"), args{})
	s.definitions(c)
	s.toolResults(c)
	slices.Sort(s.names)
	return slices.Compact(s.names)
}

func (s *survey) add(words ...any) {
	s.names = append(s.names, strings.TrimSpace(fmt.Sprintln(words...)))
}

func (s *survey) run(arguments ...string) string { return s.output(s.command(s.program, arguments...)) }

// commands follows the help from a command to those below it. The settings are the top one's flags.
func (s *survey) commands(path ...string) {
	help, name := s.run(append(path, "--help")...), strings.Join(path, " ")
	if strings.Contains(help, "help all\" lists the other commands") {
		help = s.run("help", "all")
	}
	s.add("command", name)
	for _, flag := range captures(`(?m)^  (?:-\w, )?(--[\[\]a-z-]+)`, help) {
		s.add("flag", cmp.Or(name, "setting"), flag)
	}
	for _, below := range captures(`(?m)^  `+strings.TrimLeft(name+" ", " ")+`([a-z]+)  `, help) {
		s.commands(append(slices.Clone(path), below)...)
	}
}

func (s *survey) commandResults() {
	s.Write("in.json", `{"entries": [{"key": "a", "content": "other"}, {"key": "b", "content": "x"}]}`)
	s.run("token", "add", "ci")
	for _, line := range []string{
		"remember a first", "remember a hunter2 --tag x --pin", "recall a", "search hunter2", "list", "unpin a",
		"pin a", "tasks",
		"import ../in.json", "notes add one", "notes replace one two", "notes list", "context", "history", "undo",
		"notes remove one",
		"purge hunter2", "export --all", "forget a", "clear", "link shop", "token list", "setup cursor", "setup",
		"doctor", "version",
	} {
		words := strings.Fields(line)
		var result any
		memtest.Decode(s.TB, s.run(append(words, "--json")...), &result)
		s.fields("json "+words[0]+" ", result)
	}
}

// fields adds the path and the type of each value in a result.
func (s *survey) fields(path string, value any) {
	switch value := value.(type) {
	case nil:
	case args:
		for name, inner := range value {
			s.fields(path+"."+name, inner)
		}
	case []any:
		for _, inner := range value {
			s.fields(path+"[]", inner)
		}
	default:
		s.add(path, fmt.Sprintf("%T", value))
	}
}

type schema struct {
	Type       string
	Enum       []string
	Items      *schema
	Properties map[string]schema
	Required   []string
}

func (s *survey) definitions(c client) {
	var listed struct {
		Tools []struct {
			Name        string
			InputSchema schema
		}
		Prompts []struct {
			Name      string
			Arguments []struct {
				Name     string
				Required bool
			}
		}
		Resources         []struct{ URI string }
		ResourceTemplates []struct{ URITemplate string }
	}
	for _, method := range []string{"tools/list", "prompts/list", "resources/list", "resources/templates/list"} {
		require.NoError(s, c.Request(method, args{}, &listed))
	}
	for _, tool := range listed.Tools {
		s.schema("tool "+tool.Name, tool.InputSchema)
	}
	for _, prompt := range listed.Prompts {
		s.add("prompt", prompt.Name)
		for _, argument := range prompt.Arguments {
			s.add("prompt", prompt.Name+"."+argument.Name)
			if argument.Required {
				s.add("prompt", prompt.Name, "requires", argument.Name)
			}
		}
	}
	for _, resource := range listed.Resources {
		s.add("resource", resource.URI)
	}
	for _, template := range listed.ResourceTemplates {
		s.add("resource", template.URITemplate)
	}
}

func (s *survey) schema(path string, of schema) {
	s.add(path)
	s.add(path, of.Type)
	for _, choice := range of.Enum {
		s.add(path, "=", choice)
	}
	for _, name := range of.Required {
		s.add(path, "requires", name)
	}
	for name, property := range of.Properties {
		s.schema(path+"."+name, property)
	}
	if of.Items != nil {
		s.schema(path+"[]", *of.Items)
	}
}

func (s *survey) toolResults(c client) {
	call := func(tool string, a args) { s.fields("result "+tool+" ", c.Try(tool, a).StructuredContent) }
	for _, step := range toolTour {
		call(step.name, step.a)
	}
	call("memory_remember", args{"key": "region", "content": "Dublin", "tags": "ops"})
	call("memory_recall", args{"key": "regoin"})
	call("memory_forget", args{"key": "regoin"})
	call("memory_bind_task", args{"taskId": "shops"})
	call("memory", args{"action": "list"})
	call("memory", args{})
	for _, uri := range []string{"memory://tasks", "memory://task/shop"} {
		text, err := c.Resource(uri)
		require.NoError(s, err)
		var result any
		memtest.Decode(s.TB, text, &result)
		s.fields("result "+uri+" ", result)
	}
}
