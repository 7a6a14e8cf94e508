package tools

import (
	"slices"
	"strings"

	"mcp-memory/internal/base/advice"
	"mcp-memory/internal/base/lazy"
)

// Models write a call in markup, which their host turns into JSON. When a model slips, the
// host takes the later arguments for a part of an earlier one, and a taskId among them is lost.

// These match that markup, as Claude, DeepSeek, Qwen and GLM write it.
const (
	prefix = `(?:\w+:|[|｜]+DSML[|｜]+\s*)?`
	closer = `</` + prefix + `(?P<closed>\w+)>\s*`
	opener = `<` + prefix + `parameter(?:\s+name)?\s*=\s*["']?(?P<name>\w+)[^<>]*>|` +
		`<arg_key>(?P<name>\w+)</arg_key>\s*<arg_value>|<(?P<bare>\w+)>`
)

var (
	code    = lazy.Regexp("(?s)```.*?```|`[^`]+`")
	seam    = lazy.Regexp(`(?:` + closer + `|\n\s*)(?:` + opener + `)`)
	opening = lazy.Regexp(`<` + prefix + `(\w+)[\s=>]`)
	anyTag  = lazy.Regexp(`</?[^<>\n]+>`)
)

// checkNotGarbled refuses a text that runs on into the markup of another argument.
func checkNotGarbled(p param, s string, params []param) error {
	if !strings.Contains(s, "<") {
		return nil
	}
	s = code().ReplaceAllString(s, "code")
	for _, at := range seam().FindAllStringSubmatchIndex(s, 100) {
		part := func(name string) string { return string(seam().ExpandString(nil, "$"+name, s, at)) }
		closed, name := part("closed"), part("name")+part("bare")
		isArgument := name != p.name && slices.ContainsFunc(params, func(other param) bool {
			return other.name == name
		})
		// A closing tag that nothing has opened can only be the argument's own.
		endsArgument := slices.Contains([]string{p.name, "parameter", "arg_value"}, closed) && !opens(s[:at[0]], closed)
		var garbled bool
		switch {
		case part("bare") != "":
			garbled = endsArgument && isArgument
		case closed == "":
			garbled = isArgument && !opens(s[:at[0]], "parameter") && !opens(s[:at[0]], "invoke")
		default:
			garbled = endsArgument
		}
		if garbled && isValue(name, s[at[1]:]) {
			return advice.Errorf("the call is garbled: %s runs on into markup for the argument %.40s", p.name, name).
				Fix("send it again with each argument by itself, " +
					"or put the markup in backticks if it is part of the text")
		}
	}
	return nil
}

// opens reports whether s has an opening tag of a name.
func opens(s, name string) bool {
	return slices.ContainsFunc(opening().FindAllStringSubmatch(s, -1), func(tag []string) bool {
		return tag[1] == name
	})
}

// isValue tells the rest of a call from prose that goes on about one.
func isValue(name, rest string) bool {
	const longestName = 3
	value := strings.TrimSpace(anyTag().Split(rest, 2)[0])
	freeText := slices.Contains([]string{"content", "old_text", "title", "query", "operations", "tags"}, name)
	return freeText || len(strings.Fields(value)) <= longestName && !strings.ContainsAny(value, "，。")
}
