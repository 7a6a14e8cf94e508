package avoid

import (
	"slices"
	"strings"
)

// sameOptions has the spellings of one option, by the program and its subcommand, if it has those.
var sameOptions = map[string][]string{
	"git push":     {"-f --force", "-d --delete", "-n --dry-run", "-u --set-upstream"},
	"git commit":   {"-n --no-verify", "-a --all", "-s --signoff", "-S --gpg-sign", "-m --message"},
	"git add":      {"-A --all", "-f --force", "-n --dry-run"},
	"git clean":    {"-f --force", "-n --dry-run"},
	"git branch":   {"-d --delete", "-f --force"},
	"git checkout": {"-f --force"},
	"git rebase":   {"-i --interactive"},
	"make":         {"-n --dry-run"},
	"rm":           {"-r -R --recursive", "-f --force"},
	"npm":          packageOptions, "pnpm": packageOptions, "yarn": packageOptions, "bun": packageOptions,
	"pip": {"-U --upgrade", "-r --requirement"},
}

// takeSeveralTargets has the programs for which "a b" does both a and b.
var takeSeveralTargets = strings.Fields("make just rake mvn mvnw gradle gradlew sbt")

var packageOptions = []string{"-g --global", "-D --save-dev --dev", "-f --force"}

// withOtherSpellings adds those of the options that a program is given.
func (given arguments) withOtherSpellings(program string) arguments {
	groups := sameOptions[program]
	for _, g := range given {
		if groups == nil && !g.isOption {
			groups = sameOptions[program+" "+g.text]
		}
	}
	for _, group := range groups {
		if spellings := strings.Fields(group); given.hasAny(spellings...) {
			for _, spelling := range spellings {
				given = append(given, argument{text: spelling, isOption: true})
			}
		}
	}
	return given
}

// sameSubcommands has the usual name of each short one, by the package manager.
var sameSubcommands = map[string]map[string]string{
	"npm": {
		"i": "install", "add": "install", "t": "test", "rm": "uninstall", "remove": "uninstall", "un": "uninstall",
		"up": "update",
	},
	"pnpm": {"i": "install", "t": "test", "rm": "remove", "uninstall": "remove", "up": "update"},
	"bun":  {"i": "install", "a": "add", "rm": "remove"},
	"yarn": {},
}

// inUsualWords gives a package manager's subcommand its usual name, and drops the "run" before a script's.
func (given arguments) inUsualWords(program string) arguments {
	usual, isManager := sameSubcommands[program]
	at := slices.IndexFunc(given, func(g argument) bool {
		return !g.isOption && (!g.mayBeValue || g.text == "run" || usual[g.text] != "")
	})
	if !isManager || at < 0 {
		return given
	}
	given = slices.Clone(given)
	switch word := given[at].text; {
	case (word == "run" || word == "run-script") && at+1 < len(given):
		return slices.Delete(given, at, at+1)
	case usual[word] != "":
		given[at].text = usual[word]
	}
	return given
}
