package guard

import "strings"

const (
	// A bare "key" is missing on purpose: cache keys and primary keys are hashes too.
	keyKinds   = `(?:api|access|secret|private|auth|app|admin|master|signing|encryption|license|account)[ _-]?key`
	labelWords = `(?:` + keyKinds + `|secret|token|password|passwd|pwd|passphrase|credentials?|密钥|秘钥|密鑰|令牌|密码|密碼|口令)`
	// owner is the "for staging" of "the token for staging is".
	owner  = `(?: (?:for|of|to|in|on)(?: [\w.-]+){1,3})?`
	quotes = "[\\s\"'`“‘「*\\\\]*"
	copula = `(?:[:=：]|=>|:=|(?:is|was)(?: now)?:?|[是为為][:：]?)`
	// scheme starts the value of an Authorization header.
	scheme = `(?:\bbearer|authorization` + quotes + `[:=]` + quotes + `(?:basic|token|bot)?)`
)

var (
	longValue = lazy(`[\w.+/~-]{20,}=*`)
	// label matches the end of the text before a credential.
	label = lazy(`(?i)(?:` + labelWords + owner + quotes + copula + `|` + keyKinds + `|--[\w-]*` + labelWords + `|` +
		scheme + `)` + quotes + `$`)
	fileName = lazy(`^(?:~|\.{1,2})?/[\w.-]{1,16}/|\.(?:pem|key|json|txt|env|ya?ml|crt|p12)\.?$`)
)

// labelledValues finds the long random values that the text itself calls a credential.
// Without such a label, a commit hash or a UUID is only an identifier.
func labelledValues(s string) (found []credential) {
	const longestLabel = 80
	for _, at := range longValue().FindAllStringIndex(s, -1) {
		before, value := s[max(at[0]-longestLabel, 0):at[0]], strings.TrimRight(s[at[0]:at[1]], ".")
		if !isRandom(value) || !label().MatchString(before) {
			continue
		}
		if !placeholder().MatchString(value) && !fileName().MatchString(value) {
			found = append(found, credential{"a key, token or password", at[0], at[0] + len(value)})
		}
	}
	return found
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
