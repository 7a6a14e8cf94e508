package guard

import (
	"iter"
	"slices"
	"strings"

	"mcp-memory/internal/base/lazy"
)

const (
	// A bare "key" is missing on purpose: cache keys and primary keys are hashes too.
	keyKinds   = `(?:api|access|secret|private|auth|app|admin|master|signing|encryption|license|account)[ _-]?key`
	labelWords = `(?:` + keyKinds + `|secret|token|password|passwd|pwd|passphrase|credentials?|` +
		`密钥|秘钥|密鑰|令牌|密码|密碼|口令)`
	// variable is the name of an environment variable, in which KEY and PASS are enough.
	variable = `(?-i:[A-Z0-9]_(?:KEY|PASS|TOKEN|SECRET|PASSWORD)(?:_[A-Z0-9]+){0,2})`
	// owner is the "for staging" of "the token for staging is", or the end of "api-key-staging".
	owner  = `(?: (?:for|of|to|in|on)(?: [\w.-]+){1,3}|(?:[_-][a-z0-9]+){1,2}| ?[(（][^()]{1,20}[)）])?`
	quotes = "[\\s\"'`“‘「*\\\\\\]]*"
	copula = `(?:[:=：>|]|=>|:=|(?:is|was)(?: now)?:?|[是为為][:：]?)`
	// scheme starts the value of an Authorization header, or of curl's --user.
	scheme = `(?:\bbearer|authorization` + quotes + `[:=]` + quotes +
		`(?:basic|token|bot)?| (?:-u|--user) ["']?[\w.@-]+:)`
	named = `(?:` + labelWords + owner + `|` + variable + `)` + quotes + copula
)

var (
	// label matches the end of the text before a credential.
	label = lazy.Regexp(`(?i)(?:` + named + `|` + keyKinds + `|` + variable +
		`|--[\w-]*` + labelWords + `|` + scheme + `)` +
		quotes + `(?:base64:)?$`)
	// aboutIt matches a label that is of something about a credential, or of another kind of key.
	aboutIt = lazy.Regexp(`(?i)(?:(?:` + labelWords + `|_key)[_-]` +
		`(?:id|hash|sha\d*|digest|name|version|address|fingerprint)|` +
		`(?:cache|primary|foreign|public|publishable|idempotency|partition|sort)_key|signingkey)` + quotes +
		copula + quotes + `$`)
	// ofHash matches a clause that says what a hexadecimal value is.
	ofHash = lazy.Regexp(`(?i)(?:\bcommit\b|\bsha\d*\b|checksum|fingerprint|提交)[^.,;，。\n]*$`)
	hash   = lazy.Regexp(`^(?:[0-9a-f]{40}|[0-9a-f]{64})$`)
	// harmless matches a file's name, and an address on a blockchain.
	harmless = lazy.Regexp(`^(?:~|\.{1,2})?/[\w.-]{1,16}/|\.(?:pem|key|json|txt|env|ya?ml|crt|p12)\.?$|` +
		`^0x[[:xdigit:]]{40}$`)
	// generated matches what a password manager makes, after its label.
	generated = lazy.Regexp(`(?i)` + named + "[\\s\"'`]*(?P<value>[!#-&(-_a-~]{16,})")
)

const labelledKind = "a key, token or password"

// labelledValues finds the long random values that the text itself calls a credential.
// Without such a label, a commit hash or a UUID is only an identifier.
func labelledValues(s string) (found []credential) {
	const longestLabel = 80
	for start, value := range longValues(s) {
		before, value := s[max(start-longestLabel, 0):start], strings.TrimRight(value, ".")
		switch {
		case !isRandom(value), !label().MatchString(before), aboutIt().MatchString(before):
		case hash().MatchString(value) && ofHash().MatchString(before):
		case !placeholder().MatchString(value) && !harmless().MatchString(value):
			found = append(found, credential{labelledKind, start, start + len(value)})
		}
	}
	return found
}

// longValues yields the runs of characters that could be a credential, with their padding, by
// their offsets. It runs on all that a model is shown, where a pattern is too slow.
func longValues(s string) iter.Seq2[int, string] {
	const shortest = 20
	return func(yield func(int, string) bool) {
		start := 0
		for end := 0; end <= len(s); end++ {
			if end < len(s) && isValueByte(s[end]) {
				continue
			}
			if end-start >= shortest {
				afterPadding := strings.TrimLeft(s[end:], "=")
				if !yield(start, s[start:len(s)-len(afterPadding)]) {
					return
				}
			}
			start = end + 1
		}
	}
}

func isValueByte(c byte) bool {
	return isAlphanumeric(c) || c == '_' || c == '.' || c == '+' || c == '/' || c == '~' || c == '-'
}

const passwordSymbols = "!@#$%^&*"

// generatedPasswords finds the labelled values that are random with symbols in them.
func generatedPasswords(s string) (found []credential) {
	if !strings.ContainsAny(s, passwordSymbols) || !slices.ContainsFunc(strings.Fields(s), isJumbled) {
		return nil
	}
	for _, at := range generated().FindAllStringSubmatchIndex(s, -1) {
		if value := s[at[2]:at[3]]; isJumbled(value) && !standIn().MatchString(value) &&
			!strings.Contains(value, "://") {
			found = append(found, credential{labelledKind, at[2], at[3]})
		}
	}
	return found
}

// isJumbled reports whether a word has symbols, and keeps changing from one kind of character to another.
func isJumbled(word string) bool {
	const shortest, fewestChanges = 16, 9
	if len(word) < shortest || !strings.ContainsAny(word, passwordSymbols) {
		return false
	}
	kind := func(c byte) [4]bool {
		return [4]bool{isDigit(c), isLower(c), isUpper(c), strings.IndexByte(passwordSymbols, c) >= 0}
	}
	changes := 0
	for i := 1; i < len(word); i++ {
		if a, b := kind(word[i-1]), kind(word[i]); a != b && a != [4]bool{} && b != [4]bool{} {
			changes++
		}
	}
	return changes >= max(fewestChanges, len(word)/5)
}

// isRandom tells a secret from a name, such as prod-db-credentials-2026 or getTokenFromKeychain.
func isRandom(value string) bool {
	const longPart, longNumber = 12, 20
	for part := range strings.FieldsFuncSeq(value, func(r rune) bool { return !isAlphanumeric(byte(r)) }) {
		switch {
		case strings.Trim(part, "0123456789") == "":
			if len(part) >= longNumber || len(value) == len("00000000-0000-0000-0000-000000000000") {
				return true
			}
		case len(part) >= longPart && !readsAsWords(part):
			return true
		}
	}
	return false
}

// readsAsWords reports whether letters and digits could be spoken: they have vowels, few
// of the rarest letters, and few breaks such as that in "getToken".
func readsAsWords(s string) bool {
	count := func(letters string) (n int) {
		for _, c := range strings.ToLower(s) {
			if strings.ContainsRune(letters, c) {
				n++
			}
		}
		return n
	}
	breaks := 0
	for i := 1; i < len(s); i++ {
		startsWord := isUpper(s[i]) && i+1 < len(s) && isLower(s[i+1])
		if isDigit(s[i]) != isDigit(s[i-1]) || startsWord || isUpper(s[i]) && isLower(s[i-1]) {
			breaks++
		}
	}
	isHex := count("0123456789abcdef") == len(s)
	return !isHex && 5*count("aeiouy") >= len(s) && 12*count("jqxz") <= len(s) && 4*breaks <= len(s)
}
