package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"mcp-memory/internal/base/lazy"
)

// maxNesting keeps a line of a million brackets from overflowing the parser's stack, which nothing can recover from.
const maxNesting = 10_000

func parseBash(line string) (found []Command, ok bool) {
	if strings.Count(line, "(")+strings.Count(line, "{") > maxNesting {
		return nil, true
	}
	file, err := syntax.NewParser().Parse(strings.NewReader(line), "")
	if err != nil {
		return nil, false
	}
	var around []syntax.Node
	syntax.Walk(file, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.Subshell, *syntax.CmdSubst:
			around = append(around, node)
		case *syntax.Stmt:
			around = slices.DeleteFunc(around, func(outer syntax.Node) bool { return !outer.End().After(node.Pos()) })
			if c := commandOf(node, line); len(c.Words)+len(c.Writes) > 0 {
				for _, outer := range around[:min(len(around), maxDepth)] {
					c.subshells = append(c.subshells, outer.Pos().Offset()+1)
				}
				found = append(found, c)
			}
		}
		return true
	})
	return found, true
}

var writing = []syntax.RedirOperator{syntax.RdrOut, syntax.AppOut, syntax.RdrClob, syntax.RdrAll, syntax.AppAll}

func commandOf(statement *syntax.Stmt, line string) (c Command) {
	if call, ok := statement.Cmd.(*syntax.CallExpr); ok {
		for _, word := range call.Args {
			c.Words = append(c.Words, textOf(word.Parts, line))
		}
	}
	for _, redirect := range statement.Redirs {
		if slices.Contains(writing, redirect.Op) {
			c.Writes = append(c.Writes, textOf(redirect.Word.Parts, line))
		}
	}
	return c
}

// escape leaves out a backslash before a letter or a digit. Nobody escapes those, so it is a part of a Windows path.
var escape = lazy.Regexp(`\\([^\pL\pN._])`)

// textOf returns a word without its quotes. An expansion stays as it is written.
func textOf(parts []syntax.WordPart, line string) (word string) {
	for _, part := range parts {
		switch part := part.(type) {
		case *syntax.Lit:
			if strings.Contains(part.Value, `\`) {
				word += escape().ReplaceAllString(part.Value, "$1")
			} else {
				word += part.Value
			}
		case *syntax.SglQuoted:
			word += part.Value
		case *syntax.DblQuoted:
			word += textOf(part.Parts, line)
		case *syntax.ParamExp:
			word += line[min(int(part.Pos().Offset()), len(line)):min(int(part.End().Offset()), len(line))]
		default:
			word += "$(…)" // Its commands are found by themselves.
		}
	}
	return word
}
