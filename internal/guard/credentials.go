package guard

import (
	"iter"
	"regexp"
	"strings"
	"sync"
)

// A format is one recognisable kind of credential.
type format struct {
	kind string
	// hint is in every match. Most text has no hint, so most patterns are never
	// compiled or run.
	hint    string
	pattern func() *regexp.Regexp
	// harmless picks out the matches that give nothing away.
	harmless func(groups []string) bool
}

func lazy(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

func token(kind, hint, pattern string) format {
	return format{kind, hint, lazy(`\b` + pattern), func(groups []string) bool { return placeholder().MatchString(groups[0]) }}
}

var formats = []format{
	{
		"a private key", "PRIVATE KEY",
		lazy(`-----BEGIN [A-Z0-9 ]*PRIVATE KEY[A-Z ]*-----(?:\s|\\n|[\w-]+: .*)*[A-Za-z0-9+/=]{16,}(?:[A-Za-z0-9+/=\s]|\\n)*`),
		func([]string) bool { return false },
	},
	{
		"a URL with a password", "://",
		lazy(`\b[a-zA-Z][a-zA-Z0-9+.-]*://[\w.~%+$<>{}-]*:([!"$-.0->@-~]+)@(\[[0-9a-fA-F:]+\]|[\w.-]+)`),
		func(groups []string) bool {
			return standIn().MatchString(groups[1]) || localHost().MatchString(groups[2])
		},
	},
	token("an AWS access key", "IA", `(?:AKIA|ASIA)[A-Z0-9]{16}\b`),
	token("a GitHub token", "gh", `gh[pousr]_[A-Za-z0-9]{36,}`),
	token("a GitHub token", "github_pat_", `github_pat_\w{40,}`),
	token("a GitLab token", "glpat-", `glpat-[\w-]{20,}`),
	token("an API key", "sk-", `sk-(?:(?:ant|proj|svcacct|admin|or)-[\w-]{32,}|[A-Za-z0-9]{32,})`),
	token("a Stripe key", "k_live_", `[sr]k_live_[A-Za-z0-9]{20,}`),
	token("a Slack token", "xox", `xox[abeprs]-\d[\w-]{20,}`),
	token("a Google API key", "AIza", `AIza[\w-]{35}`),
	token("an Alibaba Cloud access key", "LTAI", `LTAI[A-Za-z0-9]{16,20}\b`),
	token("a Tencent Cloud secret ID", "AKID", `AKID[A-Za-z0-9]{32}\b`),
	token("an npm token", "npm_", `npm_[A-Za-z0-9]{36}`),
	token("a PyPI token", "pypi-AgE", `pypi-AgE[\w-]{50,}`),
	token("a Hugging Face token", "hf_", `hf_[A-Za-z0-9]{34,}`),
	token("an mcp-memory token", "mcpm_", `mcpm_[a-f0-9]{16}_[A-Z2-7]{26}`),
	token("a JSON Web Token", "eyJ", `eyJ[\w-]{10,}\.eyJ[\w-]{10,}\.[\w-]{16,}`),
}

var (
	placeholder = lazy(`(?i)x{8}|example|your[_-]?(?:api|key|token)`)
	standIn     = lazy(`(?i)^(?:[$<{\[].*|%(?:\w+%|s)|\*+|x+|\.+|(?:(?:your|my|db)[_-]?)?(?:pass(?:word|wd)?|pwd?|secret|token)|changeme)$`)
	// A name with no dot is a container or a machine next door.
	localHost = lazy(`(?i)^(?:[\w-]+|127(?:\.\d+){3}|0\.0\.0\.0|\[::1\]|.+\.localhost|host\.docker\.internal)\.?$`)
)

// credentials yields the kind and text of each credential in s.
func credentials(s string) iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		for _, f := range formats {
			if !strings.Contains(s, f.hint) {
				continue
			}
			for _, groups := range f.pattern().FindAllStringSubmatch(s, -1) {
				if !f.harmless(groups) && !yield(f.kind, groups[0]) {
					return
				}
			}
		}
	}
}
