package git

import (
	"iter"
	"strings"
)

// settingsIn yields the settings of a config file, by names such as remote.origin.url. As in git,
// only the middle part of a name keeps its letter case.
//
// The libraries for this format reject files that git accepts, such as one in Latin-1 or with a
// setting on the line of its section. So this follows git-config(1) itself, byte by byte.
func settingsIn(file string) iter.Seq2[string, string] {
	return func(yield func(name, value string) bool) {
		rest, section := strings.ReplaceAll(strings.TrimPrefix(file, "\uFEFF"), "\r\n", "\n"), ""
		for {
			switch rest = strings.TrimLeft(rest, " \t\r\n"); {
			case rest == "":
				return
			case rest[0] == '#' || rest[0] == ';':
				_, rest, _ = strings.Cut(rest, "\n")
			case rest[0] == '[':
				section, rest = cutSection(rest[1:])
			default:
				var key, value string
				key, value, rest = cutSetting(rest)
				if !yield(section+"."+key, value) {
					return
				}
			}
		}
	}
}

// cutSection reads what follows the bracket in [core] or [remote "origin"].
func cutSection(s string) (section, rest string) {
	end := strings.IndexAny(s, `"]`)
	if end < 0 {
		return "", ""
	}
	section, rest = strings.ToLower(strings.TrimSpace(s[:end])), s[end+1:]
	if s[end] == ']' {
		return section, rest
	}
	var subsection []byte
	for ; rest != "" && rest[0] != '"'; rest = rest[1:] {
		if rest[0] == '\\' && len(rest) > 1 {
			rest = rest[1:]
		}
		subsection = append(subsection, rest[0])
	}
	_, rest, _ = strings.Cut(rest, "]")
	return section + "." + string(subsection), rest
}

// cutSetting reads "key = value", or a key alone, which means true.
func cutSetting(s string) (key, value, rest string) {
	end := strings.IndexAny(s, "=\n#;")
	if end < 0 {
		end = len(s)
	}
	key, rest = strings.ToLower(strings.TrimSpace(s[:end])), s[end:]
	if !strings.HasPrefix(rest, "=") {
		return key, "true", rest
	}
	value, rest = cutValue(strings.TrimLeft(rest[1:], " \t"))
	return key, value, rest
}

var escapes = map[byte]string{'n': "\n", 't': "\t", 'b': "\b", '"': `"`, '\\': `\`, '\n': ""}

// cutValue reads up to the end of the line or a comment. A backslash before the end joins the next line.
func cutValue(s string) (value, rest string) {
	var read []byte
	// kept leaves out the blanks at the end, unless they are quoted.
	kept, quoted := 0, false
	for ; s != "" && s[0] != '\n' && (quoted || s[0] != '#' && s[0] != ';'); s = s[1:] {
		switch c := s[0]; {
		case c == '"':
			quoted = !quoted
		case c == '\\' && len(s) > 1:
			s = s[1:]
			read = append(read, escapes[s[0]]...)
		case !quoted && (c == ' ' || c == '\t'):
			if kept > 0 {
				read = append(read, c)
			}
			continue
		default:
			read = append(read, c)
		}
		kept = len(read)
	}
	return string(read[:kept]), s
}
