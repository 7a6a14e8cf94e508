// Package cue spots the signs that something is worth remembering: the line that tells what an error is about, and
// the words with which a user corrects an agent or lays down a rule. It knows English and Chinese.
package cue

import (
	"slices"
	"strings"
	"unicode"

	"mcp-memory/internal/base/lazy"
	"mcp-memory/internal/base/text"
	"mcp-memory/internal/match/likeness"
)

// An Error is what a failed command's output tells. The zero Error tells nothing.
type Error struct {
	// Line is the telling line.
	Line string
	// ID is that line without its paths and numbers, and so the same each time that the error occurs.
	ID string
	// NamesCause means that the line says what is wrong, and not only that something is.
	NamesCause bool
	// InCode means that it is a compiler's, a linter's or a test's. The cure is then most often an edit.
	InCode bool
}

// The words are in lower case.
var (
	causes = strings.Split("not found|no such|unknown |unrecognized|not recognized|unexpected argument|denied|refused|"+
		"cannot |can't |could not|couldn't|unable to|missing|is not a|not a git|invalid |already |required|requires|"+
		"no matches|no task|no rule to|no module|not installed|not supported|unsupported|not allowed|not permitted|"+
		"not running|not set|not trusted|does not exist|rejected|illegal option|timed out|out of memory|in use|"+
		"找不到|未找到|没有那个|不是内部|无法|拒绝|不存在|不支持|未安装|缺少|未知|无效|超时|已被占用", "|")
	signs = strings.Split("error|err!|fatal|panic|exception|fail|错误|失败|异常", "|")

	// empty has the words of a task runner's banner, a test's summary, and errors with a thousand causes.
	empty = text.WordsOf(`error errors err fatal fail failed failing failure failures panic exception warning warnings
		exit exited exiting code status non zero nonzero with for in of the a an is was see above below
		task tasks command
		process script run running job target recipe step stage build test tests suite suites file files passed skipped
		total found issue issues problem problems finished completed elifecycle lifecycle npm pnpm yarn make ok s ms
		no not such or directory cannot access open stat read ls cat cd head tail wc sed grep find rg rm cp mv eval
		错误 失败 命令 任务 执行 行失 令执 务失 建失 构建 测试 试失 退出 出码`)
)

var (
	colour = lazy.Regexp(`\x1b\[[\d;]*[A-Za-z]`)
	// The lines that quote code, a command or a stack, or that only say where to look.
	noise = lazy.Regexp(`^(?:[>$+#*|^] |[+-]\s|//|/\*|at |\d+\s*[|:→-]|=== |--- |File "|` +
		`Traceback|raise |throw |return |if |hint:|Error Trace|FAIL\s|FAILED\s|` +
		`make(?:\[\d+\])?: \*\*\* \[|<shellId|\+ |At line|所在位置)|` +
		`[{;]$|\(.*,$|too many errors|complete log|could not compile|` +
		`[Ff]ailed to push some|[Ff]or (?:more|help)|\.go:\d+:\s*$`)
	placeInCode = lazy.Regexp(`\.\w{1,4}(?::\d+:|\(\d+,\d+\))|^\d+:\d+\s|^error\[E\d|Assert|runtime error`)
	label       = lazy.Regexp(`^\[[^\]]*\]\s*`)
	variable    = lazy.Regexp(`[\w.@~:*\[\]-]*[/\\][^\s'"\x60,，：]*|\b[\w-]+\.[a-z]{1,4}:|` +
		`\b[0-9a-f]*\d[0-9a-f]*`)
)

// ErrorIn finds the telling line of a failed command's output: the last that names a cause, else the last that
// reports an error, else the last of a very short output.
func ErrorIn(output string) (best Error) {
	const fewLines, firstLines, lastLines, longest = 3, 8, 30, 400
	lines := strings.FieldsFunc(likeness.Gist(output), func(r rune) bool { return r == '\n' || r == '\r' })
	// The middle of a long output is a log, which may mention anything.
	if len(lines) > firstLines+lastLines {
		lines = slices.Delete(lines, firstLines, len(lines)-lastLines)
	}
	bestRank := 0
	for _, line := range slices.Backward(lines) {
		rank := rankOf(strings.ToLower(text.HeadBytes(line, longest)))
		if rank <= bestRank || rank == plain && len(lines) > fewLines {
			continue
		}
		line = strings.TrimSpace(colour().ReplaceAllString(text.HeadBytes(line, 2*longest), ""))
		if id := idOf(line, rank); id != "" {
			best, bestRank = Error{strings.Clone(line), id, rank == cause, placeInCode().MatchString(line)}, rank
		}
	}
	best.InCode = best.InCode || strings.Contains(output, "--- FAIL") || strings.Contains(output, "=== RUN")
	return best
}

// The ranks of a line.
const (
	plain = iota + 1
	sign
	cause
)

func rankOf(line string) int {
	has := func(word string) bool { return strings.Contains(line, word) }
	switch {
	case slices.ContainsFunc(causes, has):
		return cause
	case slices.ContainsFunc(signs, has):
		return sign
	}
	return plain
}

// idOf returns "" for a line that tells nothing.
func idOf(line string, rank int) string {
	line = label().ReplaceAllString(line, "")
	if noise().MatchString(line) {
		return ""
	}
	words := strings.FieldsFunc(strings.ToLower(variable().ReplaceAllString(line, " ")), func(r rune) bool {
		return !unicode.IsLetter(r)
	})
	kept, own := strings.Join(words, " "), 0
	for word := range text.WordsOf(kept) {
		if !empty[word] {
			own++
		}
	}
	// The less a line looks like an error, the more it must say.
	if own <= cause-rank {
		return ""
	}
	return kept
}
