package learn

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"mcp-memory/internal/base/lazy"
	"mcp-memory/internal/base/text"
	"mcp-memory/internal/match/shell"
)

// A chore is a command without its options and files, or else a file or a glob.
type chore struct {
	what   string
	isFile bool
}

var (
	testFile   = lazy.Regexp(`(?:^|/)(?:tests?|__tests__|spec)/|[._](?:test|spec)\.\w+$|(?:^|/)test_[^/]*$`)
	sourceFile = lazy.Regexp(`\.(?:go|[cm]?[jt]sx?|py|rs|java|kt|swift|rb|php|cs|c|cc|cpp|h|hpp|vue|svelte|` +
		`s?css|html|dart|scala|exs?|lua|zig|sh)$`)
)

func isSource(file string) bool {
	isVersion := strings.Contains(path.Base(file), "version")
	return sourceFile().MatchString(file) && !testFile().MatchString(file) && !isVersion
}

// namesOf returns a file, and the globs under which it may recur. More work on the code itself is no chore, nor
// is writing down an instruction.
func namesOf(file string) []chore {
	names := []string{file}
	switch at := testFile().FindStringIndex(file); {
	case isSource(file) || slices.Contains([]string{"AGENTS.md", "CLAUDE.md", "GEMINI.md"}, path.Base(file)):
		return nil
	case at != nil && strings.HasSuffix(file[:at[1]], "/"):
		names = []string{file[:at[1]] + "**"}
	case at != nil && strings.HasPrefix(path.Base(file), "test_"):
		names = []string{"**/test_*"}
	case at != nil:
		names = []string{"**/*" + file[at[0]:]}
	case strings.Contains(file, "/"):
		names = append(names, "**/"+path.Base(file), path.Dir(file)+"/**")
	}
	var chores []chore
	for _, name := range names {
		chores = append(chores, chore{name, true})
	}
	return chores
}

// errands are programs that nobody would have an agent run after each edit.
var errands = strings.Fields(`git gh mkdir rm cp mv touch chmod ln sleep curl wget kill pkill ps lsof open export set
	source env printf read test diff xargs date du stat mktemp exit for mcp-memory
	python python3 node bash sh zsh`)

// starters are the subcommands that start the project itself, unless the program is a check, as in "golangci-lint run".
var (
	starters = strings.Fields("run start dev serve bootRun runserver")
	isCheck  = lazy.Regexp(`lint|test|commit|check|tox`)
)

var toolPath = lazy.Regexp(`\w\.\w+$|gradlew|mvnw|(?:bin|scripts?)/`)

var subcommand = lazy.Regexp(`^[a-z][\w:-]*$|^(?:\./)?[\w/-]+\.(?:sh|py|m?js|ts|ps1)$`)

var (
	// leadsOn has the subcommands that say nothing without the next word.
	leadsOn = strings.Fields("run mod clean install add")
	// The options that may stand before a subcommand, with and without a value.
	withValue, withoutValue = strings.Fields("-C -F -pl -w --prefix --filter --workspace --dir --cwd"),
		strings.Fields("-q -B -r -s --silent --quiet")
)

// commands returns the chores in a step's line.
func (s step) commands() (chores []chore) {
	for _, c := range s.work {
		words := gistOf(c)
		isScript := len(words) > 1 && strings.Contains(words[1], ".")
		// A program that is given by its path is mostly the project's own, which the agent tries out.
		isOwn := strings.ContainsAny(words[0], "$/ ") && !toolPath().MatchString(words[0])
		startsIt := slices.Contains(starters, words[len(words)-1]) && !isCheck().MatchString(words[0])
		if isScript || !isOwn && !startsIt && !slices.Contains(errands, shell.Program(words[0])) {
			chores = append(chores, chore{what: strings.Join(words, " ")})
		}
	}
	return chores
}

// gistOf returns a command without its wrappers, options and files.
func gistOf(c shell.Command) []string {
	const longest = 5
	starts := c.Starts()
	// These run a script of the project's as they do a program.
	runsScript := slices.Contains([]string{"pnpm", "yarn"}, shell.Program(c.Words[0]))
	if runsScript && !slices.Contains(c.Words, "exec") && !slices.Contains(c.Words, "dlx") {
		starts = starts[:1]
	}
	words := c.Words[slices.Max(starts):]
	gist := words[:1:1]
	for i := 1; i < len(words) && len(gist) < longest; i++ {
		switch word := words[i]; {
		case slices.Contains(withValue, word):
			i++
		case slices.Contains(withoutValue, word) || strings.HasPrefix(word, "+"):
		case !subcommand().MatchString(word):
			return gist
		case slices.Contains(leadsOn, word) || words[0] == "docker":
			gist = append(gist, word)
		default:
			return append(gist, word)
		}
	}
	return gist
}

// usual is the same for all spellings of a command.
func (c chore) usual() chore {
	if program, rest, _ := strings.Cut(c.what, " "); !c.isFile {
		c.what = strings.TrimSuffix(shell.Program(program), "w") + " " + strings.TrimPrefix(rest, "run ")
	}
	return c
}

// spokenOf has the words with which people ask for a kind of chore, by parts of the names that it may have.
var spokenOf = map[string]string{
	"test spec jest": "test 测试 单测 用例",
	"lint ruff clippy flake8 biome check vet": "lint 检查",
	"fmt format prettier black":               "format fmt 格式",
	"change history news":                     "changelog 日志 变更",
	"doc readme":                              "doc readme 文档",
	"version package cargo pyproject":         "version bump 版本",
	"gen":                                     "generat 生成",
	"build":                                   "compil 构建 编译",
	"tsc type mypy pyright":                   "type 类型",
}

var (
	callInCode = lazy.Regexp(`\b[a-z]+\.[A-Z]\w+`)
	// latin matches a word that Chinese may have no spaces around.
	latin = lazy.Regexp(`[A-Za-z]+`)
)

// isNamedIn reports whether a prompt has the telling word of a chore, such as "lint", or another for it.
func (c chore) isNamedIn(prompt string) bool {
	name := strings.TrimSuffix(strings.TrimSuffix(c.what, " run"), "/**")
	name = path.Base(name[strings.LastIndexByte(name, ' ')+1:])
	names := slices.Collect(maps.Keys(text.WordsOf(cmp.Or(strings.TrimSuffix(name, path.Ext(name)), name))))
	for parts, words := range spokenOf {
		isPart := func(part string) bool { return strings.Contains(strings.ToLower(name), part) }
		if slices.ContainsFunc(strings.Fields(parts), isPart) {
			names = append(names, strings.Fields(words)...)
		}
	}
	for word := range text.WordsOf(latin().ReplaceAllString(callInCode().ReplaceAllString(prompt, " "), " $0 ")) {
		startsIt := func(name string) bool {
			return len(name) > 2 && strings.HasPrefix(word, strings.TrimSuffix(name, "s"))
		}
		if slices.ContainsFunc(names, startsIt) {
			return true
		}
	}
	return false
}

func union(some, more []chore) []chore {
	for _, c := range more {
		if !slices.Contains(some, c) {
			some = append(some, c)
		}
	}
	return some
}
