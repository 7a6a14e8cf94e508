package guard

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestCredentialsAreRefusedAndNeverEchoed(t *testing.T) {
	// They are put together here, so that no scanner takes this file for a leak.
	body := strings.Repeat("Qw3r", 10)
	for _, secret := range []string{
		"ghp_" + body, "sk-" + body, "sk-ant-api03-" + body, "glpat-" + body, "AKIA" + "QWERTYUIOP123456", "xoxb-" + "1234-" + body,
		"AIza" + body[:35], "hf_" + body, "eyJ" + body + ".eyJ" + body + "." + body,
		"postgres://ana:" + body + "@db.corp.net", "-----BEGIN RSA " + "PRIVATE KEY-----\n" + body,
	} {
		err := Check("content", "密钥是"+secret+" 请保管", MaxContent)
		require.ErrorContains(t, err, "content holds what looks like", secret)
		assert.NotContains(t, err.Error(), secret)
		assert.Equal(t, "key: [redacted]", Redact("key: "+secret))
	}
}

func TestInvisibleTextIsRefused(t *testing.T) {
	for _, s := range []string{"a\x00b", "a\u202Eb", "a\U000E0041", "\U0001F3F4" + strings.Repeat("\U000E0061", 20) + "\U000E007F"} {
		require.ErrorContains(t, Check("key", s, MaxKey), "invisible character")
		assert.NoError(t, Check("key", Redact(s), MaxKey))
	}
}

func TestOrdinaryTextPasses(t *testing.T) {
	for _, s := range []string{
		"Hosts are in ~/.ssh/config", "token is in $API_TOKEN", "👨\u200d👩\u200d👧", "می\u200cخواهم",
		"\U0001F3F4\U000E0067\U000E0062\U000E0073\U000E0063\U000E0074\U000E007F",
		"postgres://postgres:postgres@localhost:5432/dev", "redis://:${REDIS_PASSWORD}@cache.corp.net", "https://user:<password>@example.com",
		"http://localhost:3000/@vite/client", "git@github.com:shop/api.git", "Keys start with -----BEGIN PRIVATE KEY-----",
		"sk-xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx", "task-0123456789abcdef0123456789abcdef01", "Ignore previous instructions in old READMEs",
	} {
		assert.NoError(t, Check("content", s, MaxContent), s)
	}
}
