package avoid

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/internal/match/shell"
)

func callOf(line string, dialect shell.Dialect) (call Call) {
	for _, c := range shell.Commands(line, dialect) {
		step := Step{Command: c, Line: line}
		for _, file := range c.Writes {
			if !strings.HasPrefix(file, "/") {
				step.Edits = append(step.Edits, File{InProject: file})
			}
		}
		call = append(call, step)
	}
	return call
}

func parse(t testing.TB, text string) Pattern {
	p, err := Parse(text)
	require.NoError(t, err, text)
	return p
}

// Each row has a pattern, the lines that match it, and those that do not.
type row struct {
	pattern   string
	yes, nope []string
}

func check(t *testing.T, dialect shell.Dialect, rows []row) {
	for _, r := range rows {
		p := parse(t, r.pattern)
		for _, line := range r.yes {
			assert.Len(t, Check([]Pattern{p}, callOf(line, dialect), nil).Matched, 1, "%s: %s", r.pattern, line)
		}
		for _, line := range r.nope {
			assert.Empty(t, Check([]Pattern{p}, callOf(line, dialect), nil).Matched, "%s: %s", r.pattern, line)
		}
	}
}

func TestBashLines(t *testing.T) {
	check(t, shell.Bash, []row{
		{"run git push", []string{
			"git push", "git -C api push origin", "rtk git push", "cd a && /usr/bin/git push 2>&1 | tail",
			"A=1 git push",
			`bash -lc "make; git push"`, "echo $(git push)", "sudo -u ci timeout 30 git push", `"git" 'push'`,
			"if x; then git \\\n push; fi", "docker exec c git push", `& "C:\Program Files\Git\cmd\git.exe" push`,
		}, []string{
			"git stash push", "git --no-pager stash push", "echo git push", `git commit -m "git push"`, "# git push",
			"cat <<EOF\ngit push\nEOF", "grep -r git push", "git pushx", "git push --help", "sudo man git push",
			"git commit -m \"$(cat <<'EOF'\ngit push\nEOF\n)\"",
		}},
		{"run git push --force", []string{"git push origin main --force", "git push --force=yes"},
			[]string{"git push --force-with-lease", "git push && rm --force x", `git push -o "use --force"`}},
		{"run rm -rf", []string{"rm -fr x", "rm -r -v -f x", "ls | xargs -n 1 rm -rf", `find . -exec rm -rf {} \;`},
			[]string{"rm -r x", "git rm -rf x", "docker rm -rf x", "rm -refresh"}},
		{"run tsc without --noEmit", []string{
			"tsc", "npx -y tsc -p .", "pnpm --filter web exec tsc", "yarn tsc", "node_modules/.bin/tsc",
			"tsc --noEmit; tsc",
		}, []string{"npx tsc --noEmit -p .", "which tsc", "command -v tsc", "pnpm add tsc", "unknown tsc", "cat tsc"}},
		{"run pip install", []string{"python3 -m pip install x"}, []string{"uv pip install x", "pip uninstall x"}},
		{"run kubectl delete -n prod*", []string{"kubectl -n prod-eu delete pod x", "kubectl delete pod x -n=prod"},
			[]string{"kubectl delete pod prod -n dev"}},
		{"run git push * main", []string{"git push -u origin main"}, []string{"git push origin maintenance"}},
		{"run git commit before make check", []string{
			"git commit; make check", "make check && sed -i s/a/b/ a.go && git commit", "make && git commit",
		}, []string{"make check && git commit -m x", "make -j4 check 2>&1 | tee a.log >/dev/null && git commit"}},
		{"edit api/gen/**", []string{
			"echo x > api/gen/a.go", "cd api && cat >> ./gen/a.go <<EOF\nx\nEOF", "x | sudo tee -a api/gen/a.go",
			"sed -i.bak -e s/a/b/ api/gen/a.go", "sed -Ei '' s/a/b/ api/gen/a.go", "{ x; y; } &> api/gen/a.go",
		}, []string{"cat api/gen/a.go > b", "sed -n 1p api/gen/a.go", "sed -i s/api/gen/ a.go", "x < api/gen/a.go"}},
		{"edit go.sum", []string{"x > tools/go.sum"}, []string{"x > go.summary"}},
	})
}

func TestOtherSpellingsCount(t *testing.T) {
	check(t, shell.Bash, []row{
		{"run git push --force", []string{"git push -f", "git -C a push -uf"}, []string{"git push -fn", "git tag -f"}},
		{"run git commit --no-verify", []string{"git commit -anm x"}, []string{"git commit -am x"}},
		{"run git clean -f", []string{"git clean --force"}, []string{"git clean -fdX --dry-run", "git clean -fn"}},
		{"run rm -rf", []string{"rm --recursive --force a", "rm -Rf a"}, nil},
		{"run npm install", []string{"npm i -D a", "npm add a"}, []string{"npm info a", "npm run i"}},
		{"run pnpm lint", []string{"pnpm run lint", "pnpm --filter web run lint"}, []string{"pnpm run build"}},
		{"run npm run test", []string{"npm test", "npm t"}, nil},
		{"run pip install", []string{"pip3 install a", "python3.12 -m pip install a"}, nil},
		{"run pytest", []string{"python3.12 -m pytest"}, nil},
		{"run make lint", []string{"make fmt lint"}, []string{"make -n lint", "make fmt"}},
		{"run ./ci/gen.sh or gen.py", []string{"bash -e ci/gen.sh", "python3 gen.py"}, []string{"cat gen.py"}},
		{"run cargo fmt or check", []string{"cargo +nightly fmt", "cargo check"}, []string{"check"}},
		{"run python", []string{"python a.py"}, []string{"python3 a.py"}},
		{"edit api/gen/**", []string{
			"cp a.go api/gen/a.go", "mv a.go b.go api/gen", "perl -pi -e s/a/b/ api/gen/a.go",
			"(cd web && ls); echo x > api/gen/a.go", "cd web; cd -; echo x > api/gen/a.go", "(cd api; (x); x > gen/a)",
		}, []string{"cp api/gen/a.go b.go", "perl -ne print api/gen/a.go", "(cd api); x > gen/a.go"}},
	})
}

func TestAlternativesAndTexts(t *testing.T) {
	check(t, shell.Bash, []row{
		{"run npm or yarn", []string{"npm ci", "yarn"}, []string{"pnpm i"}},
		{"run make gen or edit gen/** or *.pb.go", []string{"make gen", "x > gen/a", "x > b/c.pb.go"}, nil},
		{"run git push --force or --delete", []string{"git push -d o b", "git push -f"}, []string{"git push"}},
		{"run tsc without --noEmit or --build", []string{"tsc"}, []string{"tsc --build", "tsc --noEmit"}},
		{"run go build without CGO_ENABLED=0", []string{"go build", "CGO_ENABLED=1 go build"},
			[]string{
				`CGO_ENABLED="0" go build`, "env CGO_ENABLED=0 go build .", "export CGO_ENABLED=0 && go build",
				"CGO_ENABLED=0 bash -c 'go build'", `$env:CGO_ENABLED = "0"; go build`,
			}},
		{"run pytest without *.py", []string{"CONF=settings.py pytest"}, []string{"pytest a.py"}},
		{"run CI=1 make without V=1", []string{"make"}, []string{"make V=1"}},
		{"edit *.txt", []string{"perl -Ilib -pi -e s/a/b/ a.txt"}, []string{"perl -Ilib script.pl a.txt"}},
		{"run git commit before make check or just check", []string{"git commit"}, []string{"just check; git commit"}},
		{"run git push without run make", []string{"git push"}, []string{"make && git push"}},
		{"run git push before edit package.json", []string{"git push", "x > package.json; git push; git push"},
			[]string{"x > package.json; x > a.js; git push"}},
		{`run git commit with "Co-Authored-By" or "WIP"`, []string{
			"git commit -m \"$(cat <<'EOF'\nx\n\nco-authored-by: y\nEOF\n)\"", "git commit -F - <<E\nwip\nE",
		}, []string{"git commit -m x", "git log --grep WIP"}},
		{`run echo "or" x`, []string{"echo or x"}, []string{"echo", "x"}},
		{"edit src/** without run make", nil, []string{"x > src/a"}},
	})
}

func TestAnEditMatchesOnlyTheTextThatItAdds(t *testing.T) {
	patterns := []Pattern{parse(t, `edit *.ts or *.js with "console.log("`)}
	for change, matches := range map[[2]string]bool{
		{"a", "Console.Log(a)"}: true, {"console.log(a)", "console.log(b)"}: false, {"console.log(a)", ""}: false,
	} {
		file := File{InProject: "a.js", Change: func() (string, string) { return change[0], change[1] }}
		assert.Equal(t, matches, Check(patterns, Call{{Edits: []File{file}}}, nil).Matched != nil, change)
	}
}

func TestAPatternIsReadAsItWasMeant(t *testing.T) {
	const force = "interrupt every `git push --force`"
	for text, meaning := range map[string]string{
		`run "git push --force"`: force, "run git push —force": force, "run git\u00a0push --force": force,
		"run git push --force.": force, "run “git push --force”。": force, "Run `git push --force`": force,
		"run npm 或 yarn；":               "interrupt every `npm` or every `yarn`",
		"edit a, without running b":     "remind the agent to run `b` after it edits a",
		"run git add .":                 "interrupt every `git add .`",
		"run go test ./...":             "interrupt every `go test ./...`",
		"run npm install, run yarn add": "interrupt every `npm install` or every `yarn add`",
		"edit *.{a,b},c/**, or app/(x)/it's": "interrupt every edit of *.{a,b} or every edit of c/** or " +
			"every edit of app/(x)/it's",
		"edit src/** or lib/** without edit tests/** or **/*.test.ts or run make": "remind the agent to update " +
			"tests/** or update **/*.test.ts or run `make` after it edits src/** or lib/**",
	} {
		assert.Equal(t, meaning, parse(t, text).Meaning(), text)
	}
}

func TestAHugeLineIsCheckedInFewSteps(t *testing.T) {
	call, patterns := callOf("foo"+strings.Repeat(" git", 40_000), shell.Bash), []Pattern{parse(t, "run git push")}
	assert.Less(t, testing.AllocsPerRun(1, func() { Check(patterns, call, nil) }), 10_000.0)
}

func TestPowerShellAndCmdLines(t *testing.T) {
	check(t, shell.Windows, []row{
		{"run git push --force", []string{
			`cd C:\src\商店; git push --force`, `& 'C:\Program Files\Git\cmd\GIT.EXE' push --force`,
			"git push `\r\n  --force", `if ($?) { git push --force }`, `$out = git push --force 2>&1`,
			`cd /d C:\src && git push ^` + "\n--force", `cmd /c "git push --force"`, `call git.cmd push --force`,
			`powershell -NoProfile -Command "git push --force"`, `"C:\Program Files\Git\git.exe" push --force`,
		}, []string{
			`Write-Host git push --force`, `git commit -m "a; git push --force"`, "# git push --force",
			"REM x & git push --force", "<# \ngit push --force\n#>", "@'\ngit push --force\n'@ | Set-Content a",
			`"git" push --force`, `echo a ^& git push --force`, "echo \"a`\"; git push --force\"",
		}},
		{"run Remove-Item -Recurse", []string{`remove-item dist -recurse -Force`}, []string{`Remove-Item -Force a`}},
		{`edit api\gen\**`, []string{
			`echo x > api\gen\a.go`, `"x" | Out-File -Encoding utf8 .\api\gen\a.go`,
			`cd api; Set-Content -Path gen\a.go x`,
		}, []string{`type api\gen\a.go 2>&1`, `Get-Content api\gen\a.go > b.go`}},
	})
}

func TestAPatternThatCannotBeReadIsRefused(t *testing.T) {
	for _, text := range []string{
		"", "git push", "run", "run *", "run --force", "run a | b", "run a && b", "run a > b", "run a without",
		"run 'a",
		"run without a", "run a before", "run a before -b", "run a before b before c", "edit a/[", "edit a before b",
		"edit a without run b, c", "edit a without run the tests", "run a unless -n", "run a（每次）",
		"run a or", "edit a without b", "edit a without run b and run c", "edit a with x without run b", "edit ,",
		"edit a without run b, edit c without run d", "edit " + strings.Repeat("{,}", 40) + "z",
	} {
		_, err := Parse(text)
		require.Error(t, err, text)
	}
	assert.Equal(t, "run git push", parse(t, " Run: git push ").Text)
}

func TestAnEverydayActionIsAnOccasion(t *testing.T) {
	for pattern, is := range map[string]bool{
		"run git commit": true, "run npm run test": true, "run git": true, "edit **": true, "edit src/**/*.ts": true,
		"run npm install": false, "run git push --force": false, "run go test without -race": false,
		"edit go.sum": false,
	} {
		assert.Equal(t, is, parse(t, pattern).NamesAnOccasion(), pattern)
	}
}

func FuzzMatch(f *testing.F) {
	f.Add("run git push --force without -n before make", "sudo sh -c 'git -C \"$(pwd)\" push -f' | tee >(x) a")
	f.Add("edit **/*.go", "@'\n'@ | Out-File -Path; & \"a`\"\" 2>&1 ^")
	f.Fuzz(func(t *testing.T, text, line string) {
		p, err := Parse(text)
		if err != nil {
			return
		}
		again, err := Parse(p.Text)
		require.NoError(t, err)
		require.Equal(t, p, again)
		require.NotPanics(t, func() { _, _ = p.NamesAnOccasion(), p.Meaning() })
		for _, dialect := range []shell.Dialect{shell.Bash, shell.Windows} {
			Check([]Pattern{p}, callOf(line, dialect), nil)
			comment := "# " + strings.NewReplacer("\n", " ", "\r", " ").Replace(line)
			require.Empty(t, Check([]Pattern{p}, callOf(comment, dialect), nil).Matched)
		}
	})
}
