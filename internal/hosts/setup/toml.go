package setup

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/pelletier/go-toml/v2"

	"mcp-memory/internal/base/lazy"
)

// tomlFormat is our table in Codex's config.toml. No library edits TOML and keeps its
// comments, so this edits lines, and then proves by parsing that nothing else changed.
type tomlFormat struct {
	argv []string
	// key, unless empty, is one more that the table must have.
	key, value string
}

var (
	anyTable    = lazy.Regexp(`^\s*\[\[?[\w"'].*\]\s*(#.*)?\s*$`)
	ourTable    = lazy.Regexp(`^\s*\[\s*mcp_servers\s*\.\s*["']?mcp-memory["']?\s*[\].]`)
	tomlCommand = lazy.Regexp(`(?m)^[ \t]*command\s*=\s*("(\\.|[^"\\])*"|'[^']*')`)
	tomlArgs    = lazy.Regexp(`(?m)^[ \t]*args\s*=\s*\[("(\\.|[^"\\])*"|'[^']*'|[^\]"'])*\]`)

	errTOMLShape = errors.New("its mcp_servers are not written as [tables]")
)

// tomlConfig is a parsed file, split into our entry and a rendering of the rest.
type tomlConfig struct {
	entry map[string]any
	argv  []string
	rest  string
}

func parseTOML(text string) (c tomlConfig, err error) {
	var all map[string]any
	err = toml.Unmarshal([]byte(text), &all)
	if bad, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := bad.Position()
		err = fmt.Errorf("line %d: %w", line, err)
	}
	servers, _ := all["mcp_servers"].(map[string]any)
	entry, _ := servers[serverName].(map[string]any)
	if command, ok := entry["command"].(string); ok {
		args, _ := entry["args"].([]any)
		for _, word := range append([]any{command}, args...) {
			c.argv = append(c.argv, fmt.Sprint(word))
		}
	}
	delete(servers, serverName)
	if servers != nil && len(servers) == 0 {
		delete(all, "mcp_servers")
	}
	c.entry, c.rest = entry, fmt.Sprint(all)
	return c, err
}

func (f tomlFormat) command(text string) ([]string, error) {
	c, err := parseTOML(text)
	if !startsUs(c.argv, f.argv) {
		return nil, err
	}
	return c.argv, err
}

func (f tomlFormat) add(text string) (string, error) {
	text, err := f.withCommand(text)
	if err != nil || f.key == "" {
		return text, err
	}
	old, _ := parseTOML(text) // It has just been parsed.
	if old.entry[f.key] == f.value {
		return text, nil
	}
	before, table, after := cutTable(text)
	earlier := regexp.MustCompile(`(?m)^[ \t]*` + regexp.QuoteMeta(f.key) + `\s*=.*\n?`)
	header, keys, _ := strings.Cut(earlier.ReplaceAllString(table, ""), "\n")
	edited := before + header + "\n" + fmt.Sprintf("%s = %q", f.key, f.value) + newline(text) + keys + after
	if now, _ := parseTOML(edited); now.entry[f.key] != f.value {
		return "", errTOMLShape
	}
	return edited, old.expect(edited, old.argv)
}

func (f tomlFormat) withCommand(text string) (string, error) {
	old, err := parseTOML(text)
	switch {
	case err != nil:
		return "", err
	case old.entry != nil && !startsUs(old.argv, f.argv):
		return "", errNameTaken
	}
	argv, nl := withUsersFlags(f.argv, old.argv), newline(text)
	if slices.Equal(argv, old.argv) {
		return text, nil
	}
	// A string in JSON is one in TOML.
	program, programErr := json.Marshal(argv[0])
	list, listErr := json.Marshal(argv[1:])
	if err := errors.Join(programErr, listErr); err != nil {
		return "", err
	}
	command, args := "command = "+string(program), "args = "+string(list)

	edited := "[mcp_servers." + serverName + "]" + nl + command + nl + args + nl
	if before, table, after := cutTable(text); old.entry != nil {
		if !tomlArgs().MatchString(table) {
			command += nl + args
		}
		table = tomlArgs().ReplaceAllLiteralString(table, args)
		edited = before + tomlCommand().ReplaceAllLiteralString(table, command) + after
	} else if text != "" {
		edited = text + nl + edited
	}
	return edited, old.expect(edited, argv)
}

func (f tomlFormat) remove(text string) (string, error) {
	old, err := parseTOML(text)
	if err != nil || !startsUs(old.argv, f.argv) {
		return text, err
	}
	for before, table, after := cutTable(text); table != ""; before, table, after = cutTable(text) {
		// The line end that add put before the table goes too, unless a line needs it.
		trimmed := strings.TrimSuffix(before, newline(text))
		if strings.HasSuffix(trimmed, "\n") {
			before = trimmed
		}
		text = before + after
	}
	return text, old.expect(text, nil)
}

// expect fails unless an edited text differs from c only in starting argv.
func (c tomlConfig) expect(edited string, argv []string) error {
	if now, err := parseTOML(edited); err != nil || now.rest != c.rest || !slices.Equal(now.argv, argv) {
		return errTOMLShape
	}
	return nil
}

// cutTable splits a text around our first table or subtable. The comments and blank
// lines at its end belong to what follows.
func cutTable(text string) (before, table, after string) {
	start, end, at := -1, -1, 0
	for line := range strings.Lines(text) {
		trimmed := strings.TrimSpace(line)
		if start >= 0 && anyTable().MatchString(line) {
			break
		}
		if start < 0 && ourTable().MatchString(line) {
			start = at
		}
		at += len(line)
		if start >= 0 && trimmed != "" && trimmed[0] != '#' {
			end = at
		}
	}
	if start < 0 {
		return text, "", ""
	}
	return text[:start], text[start:end], text[end:]
}

// inlineTOML gives our table as a member of an inline one.
func inlineTOML(table string) string {
	keys := strings.Split(strings.TrimSpace(table), "\n")[1:]
	return "# Inside the braces of mcp_servers, with a comma between servers:\n" +
		serverName + " = { " + strings.Join(keys, ", ") + " }\n"
}
