package shell

import (
	"slices"
	"strings"
)

// A splitter takes a line of PowerShell or cmd apart into words and commands. Neither has a parser in Go, and
// holds need no more than this.
type splitter struct {
	rest     string
	commands []Command
	command  Command
	word     strings.Builder
	// inWord is true also for an empty word in quotes. quotedFirst means that the command's first word was quoted.
	inWord, quotedFirst bool
	// called means that the command follows PowerShell's &, and redirected that the next word is a file to write.
	called, redirected bool
}

func splitWindows(line string) []Command {
	s := &splitter{rest: strings.ReplaceAll(line, "\r\n", "\n")}
	for s.rest != "" {
		s.step()
	}
	s.endCommand()
	return s.commands
}

func (s *splitter) step() {
	switch c := s.rest[0]; {
	case s.skip("`\n") || s.skip("^\n"):
		s.endWord()
	case s.skip("<#"):
		s.until("#>")
	case s.skip("@'\n"):
		s.addQuoted(s.until("\n'@"))
	case s.skip("@\"\n"):
		s.addQuoted(s.until("\n\"@"))
	case !s.inWord && (c == '#' || s.isCmdComment()):
		s.until("\n")
		s.endCommand()
	case s.skip("'"):
		s.addQuoted(s.until("'"))
	case s.skip(`"`):
		s.addQuoted(s.untilQuote())
	case s.skip(">&1") || s.skip(">&2"):
		s.redirect()
		s.redirected = false
	case s.skip(">>") || s.skip(">"):
		s.redirect()
	case s.skip("&&") || s.skip("||"):
		s.endCommand()
	case strings.IndexByte("&|;\n(){}", c) >= 0:
		s.rest = s.rest[1:]
		s.endCommand()
		s.called = c == '&'
	case s.skip(" ") || s.skip("\t"):
		s.endWord()
	case (c == '`' || c == '^') && len(s.rest) > 1:
		s.add(s.rest[1:2])
		s.rest = s.rest[2:]
	default:
		s.add(s.rest[:1])
		s.rest = s.rest[1:]
	}
}

func (s *splitter) skip(prefix string) (found bool) {
	s.rest, found = strings.CutPrefix(s.rest, prefix)
	return found
}

// until takes the text up to an end, or all that remains.
func (s *splitter) until(end string) (text string) {
	text, s.rest, _ = strings.Cut(s.rest, end)
	return text
}

// untilQuote takes the rest of a string in double quotes, in which `" is a quote.
func (s *splitter) untilQuote() string {
	var text strings.Builder
	for {
		part, escaped := strings.CutSuffix(s.until(`"`), "`")
		if text.WriteString(part); !escaped {
			return text.String()
		}
		text.WriteByte('"')
	}
}

func (s *splitter) isCmdComment() bool {
	start := strings.ToLower(s.rest[:min(len(s.rest), len("rem "))])
	return len(s.command.Words) == 0 && (start == "rem " || strings.HasPrefix(start, "::"))
}

func (s *splitter) add(text string) {
	s.word.WriteString(text)
	s.inWord = true
}

func (s *splitter) addQuoted(text string) {
	s.quotedFirst = s.quotedFirst || len(s.command.Words) == 0 && !s.inWord && !s.redirected
	s.add(text)
}

func (s *splitter) redirect() {
	// The number of a stream may stand before the sign.
	if slices.Contains([]string{"1", "2", "*"}, s.word.String()) {
		s.word.Reset()
		s.inWord = false
	}
	s.endWord()
	s.redirected = true
}

func (s *splitter) endWord() {
	word := s.word.String()
	switch {
	case !s.inWord:
		return
	case s.redirected:
		s.command.Writes, s.redirected = append(s.command.Writes, word), false
	case word == "=" && len(s.command.Words) == 1:
		s.command.Words = nil // A command may follow "$result =".
	default:
		s.command.Words = append(s.command.Words, word)
	}
	s.word.Reset()
	s.inWord = false
}

func (s *splitter) endCommand() {
	s.endWord()
	// A string by itself is a value. cmd runs one that names a program's file.
	if words := s.command.Words; s.quotedFirst && !s.called && len(words) > 0 && !strings.HasSuffix(words[0], ".exe") {
		s.command.Words = nil
	}
	if len(s.command.Words)+len(s.command.Writes) > 0 {
		s.commands = append(s.commands, s.command)
	}
	s.command, s.quotedFirst, s.redirected = Command{}, false, false
}
