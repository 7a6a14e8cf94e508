package guard

import (
	"regexp"
	"strings"

	"mcp-memory/internal/base/lazy"
)

// A format is a kind of credential that its issuer has made recognisable.
type format struct {
	kind string
	// hint is in every match, so most patterns are never compiled or run.
	hint string
	// pattern has the credential as its first group.
	pattern func() *regexp.Regexp
}

// anywhere is for a prefix that nothing else has, so that it counts whatever precedes it.
func anywhere(kind, hint, pattern string) format {
	return format{kind, hint, lazy.Regexp(`(` + pattern + `)`)}
}

// wordStart also allows for a separator that is written as an escape: \n, \u0020 or %20.
const wordStart = `(?:^|[^A-Za-z0-9]|\\[a-z]|\\u[[:xdigit:]]{4}|%[[:xdigit:]]{2})`

// word is for a prefix that can also end a word, as "sk-" ends "task-".
func word(kind, hint, pattern string) format {
	return format{kind, hint, lazy.Regexp(wordStart + `(` + pattern + `)`)}
}

// pemGap is what stands between the lines of a key that was pasted, quoted or escaped.
const pemGap = `(?:[\s"'+,>]|\\+[rn])`

// Prefixes and lengths follow the issuers' formats as the scanner gitleaks and its kin list
// them. A length is a lower bound, since issuers lengthen their tokens.
var formats = []format{
	anywhere("a private key", "PRIVATE KEY", `-----BEGIN [A-Z0-9 ]*PRIVATE KEY[A-Z ]*-----`+
		`(?:`+pemGap+`|[\w-]+: .*)*[A-Za-z0-9+/=]{16,}(?:`+pemGap+`+[A-Za-z0-9+/=]+)*`),
	anywhere("a private key", "AGE-SECRET-KEY-1", `AGE-SECRET-KEY-1[A-Z0-9]{58}`),
	anywhere("a JSON Web Token", "eyJ", `eyJ[\w-]{10,}\.eyJ[\w-]{10,}\.[\w-]{16,}`),
	anywhere("an mcp-memory token", "mcpm_", `mcpm_[a-f0-9]{16}_[A-Z2-7]{26}`),

	anywhere("a GitHub token", "gh", `gh[pousr]_[A-Za-z0-9]{36,}`),
	anywhere("a GitHub token", "github_pat_", `github_pat_\w{40,}`),
	anywhere("a GitLab token", "glpat-", `glpat-[\w-]{20,}`),
	word("an npm token", "npm_", `npm_[A-Za-z0-9]{36,}`),
	anywhere("a PyPI token", "pypi-AgE", `pypi-AgE[\w-]{50,}`),
	anywhere("a Linear key", "lin_api_", `lin_api_[A-Za-z0-9]{40,}`),
	word("a Notion token", "ntn_", `ntn_\d{11}[A-Za-z0-9]{35,}`),

	word("an API key", "sk-", `sk-(?:(?:ant|proj|svcacct|admin|or)-[\w-]{32,}|[A-Za-z0-9]{32,})`),
	word("a Groq key", "gsk_", `gsk_[A-Za-z0-9]{40,}`),
	word("an xAI key", "xai-", `xai-[A-Za-z0-9]{40,}`),
	word("a Perplexity key", "pplx-", `pplx-[A-Za-z0-9]{40,}`),
	word("a Replicate token", "r8_", `r8_[A-Za-z0-9]{37,}`),
	word("a Hugging Face token", "hf_", `hf_[A-Za-z0-9]{34,}`),

	word("an AWS access key", "IA", `(?:AKIA|ASIA)[A-Z0-9]{16}(?:\b|_)`),
	word("a Google API key", "AIza", `AIza[\w-]{35,}`),
	word("an Alibaba Cloud access key", "LTAI", `LTAI[A-Za-z0-9]{16,20}(?:\b|_)`),
	word("a Tencent Cloud secret ID", "AKID", `AKID[A-Za-z0-9]{32}(?:\b|_)`),
	anywhere("a DigitalOcean token", "_v1_", `do[opr]_v1_[a-f0-9]{64}`),
	word("a Vault token", "hvs.", `hvs\.[\w-]{90,}`),

	anywhere("a Stripe key", "k_live_", `[sr]k_live_[A-Za-z0-9]{20,}`),
	anywhere("a Shopify token", "shp", `shp(?:at|ca|pa|ss)_[[:xdigit:]]{32}`),
	word("a SendGrid key", "SG.", `SG\.[\w-]{22}\.[\w-]{43}`),
	anywhere("a Slack token", "xox", `xox[abeprs]-\d[\w-]{20,}`),
	anywhere("a Slack token", "xapp-", `xapp-\d-[\w-]{20,}`),
	anywhere("a Slack webhook", "hooks.slack.com/", `hooks\.slack\.com/services/T\w+/B\w+/[A-Za-z0-9]{20,}`),
	anywhere("a Telegram bot token", ":A", `\d{6,16}:A[\w-]{34,}`),
}

var placeholder = lazy.Regexp(`(?i)x{8}|example|placeholder|redacted|your[_-]?(?:api|key|token|secret)`)

// issuedTokens finds the credentials that have a known format.
func issuedTokens(s string) (found []credential) {
	for _, f := range formats {
		if !strings.Contains(s, f.hint) {
			continue
		}
		for _, at := range f.pattern().FindAllStringSubmatchIndex(s, -1) {
			// A key's last lines may be the prose after it, which proves nothing about the key.
			start := s[at[2]:min(at[3], at[2]+64)]
			if !placeholder().MatchString(start) {
				found = append(found, credential{f.kind, at[2], at[3]})
			}
		}
	}
	return found
}
