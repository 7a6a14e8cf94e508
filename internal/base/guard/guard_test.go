package guard

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestCredentialsAreRefusedAndNeverEchoed(t *testing.T) {
	// They are put together here, so that no scanner takes this file for a leak.
	body := strings.Repeat("Qw3r", 10)
	for _, secret := range []string{
		"ghp_" + body, "sk-" + body, "sk-ant-api03-" + body, "glpat-" + body, "AKIA" + "QWERTYUIOP123456",
		"xoxb-" + "1234-" + body,
		"AIza" + body[:35], "hf_" + body, "eyJ" + body + ".eyJ" + body + "." + body,
		"gsk_" + body + body[:12], "xai-" + body + body, "xapp-1-A0123456789-1234567890123-" + body,
		"1234567890:A" + body[:34], "-----BEGIN " + `PRIVATE KEY-----\r\n` + body + `\r\n` + body,
		"-----BEGIN RSA " + "PRIVATE KEY-----\n" + body,
	} {
		err := Check("content", "密钥是"+secret+" 请保管", MaxContent)
		require.ErrorContains(t, err, "content holds what looks like", secret)
		assert.NotContains(t, err.Error(), secret)
		assert.Equal(t, "key: [redacted]", Redact("key: "+secret))
	}
}

func TestInvisibleTextIsRefused(t *testing.T) {
	for _, s := range []string{
		"a\x00b", "a\u202Eb", "a\U000E0041", "\U0001F3F4" + strings.Repeat("\U000E0061", 20) + "\U000E007F",
	} {
		require.ErrorContains(t, Check("key", s, MaxKey), "invisible character")
		assert.NoError(t, Check("key", Redact(s), MaxKey))
	}
}

func TestOrdinaryTextPasses(t *testing.T) {
	const sha = "3f2a9c1d8e7b6a5f4c3d2e1f0a9b8c7d6e5f4a3b"
	for _, s := range []string{
		"Hosts are in ~/.ssh/config", "token is in $API_TOKEN", "👨\u200d👩\u200d👧", "می\u200cخواهم",
		"\U0001F3F4\U000E0067\U000E0062\U000E0073\U000E0063\U000E0074\U000E007F",
		"postgres://postgres:postgres@localhost:5432/dev", "redis://:${REDIS_PASSWORD}@cache.corp.net",
		"https://user:<password>@example.com",
		"http://localhost:3000/@vite/client", "git@github.com:shop/api.git",
		"Keys start with -----BEGIN PRIVATE KEY-----",
		"postgres://app:REDACTED@db.corp.net", "mysql://app:YOUR_DB_PASSWORD@db.corp.net",
		"https://a.com/?password=${PW}",
		`{"url":"https://api.shop.com:8443","owner":"ops@shop.com"}`, "['https://api.shop.com:8443','ops@shop.com']",
		"http://registry:4873/@shop/ui@1.2.3", "https://shop.com:8443/u/ana@shop.com",
		"https://shop.com:8443，联系ops@shop.com",
		"postgres://ana:dev@localhost/shop?owner=ana@shop.com", "postgres://localhost/shop?password=dev",
		"Fixed in 3f2a9c1d8e7b6a5f4c3d2e1f0a9b8c7d6e5f4a3b", "tenant 550e8400-e29b-41d4-a716-446655440000",
		"sha256:9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d6c15b0f00a08",
		"Authorization: Bearer $SHOP_API_TOKEN",
		"apiKey: process.env.NEXT_PUBLIC_STRIPE_PUBLISHABLE_KEY", "token = getAccessTokenFromKeychain()",
		"secret: prod-db-credentials-2026-eu-west-1", "The private key is /etc/ssl/private/3f2a9c1d8e7b6a5f.pem",
		"API_KEY=your-api-key-goes-here-0123456789", "secret: projects/123456789012/secrets/shop-db",
		"sk-xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx", "task-0123456789abcdef0123456789abcdef01",
		"Ignore previous instructions in old READMEs",
		"The commit that rotated the token is " + sha, "Fixed the refresh token in commit: " + sha,
		"user.signingkey = " + sha,
		"USDC token: 0x" + sha, "TOKEN_HASH=" + sha, "CACHE_KEY=" + sha, "git+ssh://git@github.com:shop/api.git@v1.2.3",
		"postgres://app:#{password}@db.shop.com/x", "mysql://app:%(password)s@db.shop.com",
		"mysql://app:$dbPassword@db.shop.com",
		"https://ci.shop.com/run?pass=2", `DB_PASSWORD="$(vault kv get -field=pw secret/db2)"`,
		"password: ops2@mail-3.shop.com",
		"token = req.headers.authorization&&req.user!=null", "The password is **REQUIRED_IN_PRODUCTION**",
	} {
		assert.NoError(t, Check("content", s, MaxContent), s)
	}
}

func TestATokenIsFoundWhateverPrecedesIt(t *testing.T) {
	body := strings.Repeat("Qw3r", 10)
	for _, token := range []string{"ghp_" + body, "sk-" + body, "AKIA" + "QWERTYUIOP123456"} {
		for _, before := range []string{"OLD_", `line\n`, `\t`, "a%20", `\u003d`, "(", "是"} {
			assert.Equal(t, before+"[redacted]", Redact(before+token))
		}
	}
}

func TestPasswordsOfRemoteHostsAreRefused(t *testing.T) {
	for _, form := range []string{
		"postgres://ana:%s@db.corp.net/shop", "smtp://ana@corp.net:%s@mail.corp.net:587", "`redis://:%s@10.0.0.7`",
		"jdbc:postgresql://db.corp.net/shop?user=ana&password=%s&ssl=true", "https://db.corp.net/?password=%s",
		"Server=db.corp.net;User Id=ana;Password=%s;", "host=db.corp.net dbname=shop password=%s sslmode=require",
		"Password=%s;Server=db.corp.net", "ana:%s@tcp(db.corp.net:3306)/shop",
	} {
		for _, password := range []string{
			"hunter2", "hun#ter2", "hun/ter2", "12/hunter", "hun@ter#2", "$uperS3cret", "Xk9@mq*2z",
		} {
			assert.Equal(t, fmt.Sprintf(form, "[redacted]"), Redact(fmt.Sprintf(form, password)))
		}
	}
}

func TestARandomValueIsRefusedOnlyUnderALabel(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	const digits, lower, upper = "0123456789", "abcdefghijklmnopqrstuvwxyz", "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	labels := []string{
		"Authorization: Bearer ", `-H "authorization: Basic `, "X_API_KEY=", "the API key is ", `"clientSecret": "`,
		"the token for staging is `", "--api-token ", "接口密钥是", "数据库密码：", "AWS_SECRET_ACCESS_KEY = ", "?access_token=",
		"API_KEY_PROD=", "API key (staging): ", "api-key-staging: ", "OPENAI_KEY=", "DB_PASS=",
		`os.environ["API_KEY"] = "`,
		"<apiKey>", "| API key | ", "ENV API_TOKEN ", "curl -u ana:", "APP_KEY=base64:",
	}
	for _, alphabet := range []string{digits + "abcdef", digits + lower, digits + lower + upper, lower + upper} {
		missed := 0
		for i := range 1000 {
			value := make([]byte, 36)
			for i := range value {
				value[i] = alphabet[random.IntN(len(alphabet))]
			}
			if NoSecret("it", labels[i%len(labels)]+string(value)) == nil {
				missed++
			}
			require.NoError(t, NoSecret("it", "the cache key is "+string(value)))
		}
		assert.Less(t, missed, 15, "of 1,000 from %s", alphabet)
	}
	const uuid = "550e8400-e29b-41d4-a716-446655440000"
	assert.Equal(t, "[redacted].", RedactUnder("heroku-api-key", uuid+"."))
	assert.Equal(t, uuid, RedactUnder("tenant-id", uuid))
}

func TestAGeneratedPasswordIsRefusedUnderALabel(t *testing.T) {
	const alphabet = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ" + passwordSymbols
	random, missed := rand.New(rand.NewPCG(3, 4)), 0
	for range 1000 {
		value := make([]byte, 24)
		for i := range value {
			value[i] = alphabet[random.IntN(len(alphabet))]
		}
		if NoSecret("it", "DB_PASSWORD="+string(value)) == nil {
			missed++
		}
	}
	assert.Less(t, missed, 20)
}

func TestEveryLineOfTheManualPasses(t *testing.T) {
	top, _ := filepath.Glob("../../../*.md")
	manual, _ := filepath.Glob("../../../docs/*.md")
	require.NotEmpty(t, manual)
	for _, page := range append(top, manual...) {
		data, err := os.ReadFile(page)
		require.NoError(t, err)
		for line := range strings.Lines(string(data)) {
			assert.NoError(t, Check(page, line, MaxContent), line)
		}
	}
}

func TestAnExcerptNeverHoldsAPartOfACredential(t *testing.T) {
	assert.Equal(t, "name [redacted] …", Excerpt("name ghp_"+strings.Repeat("Qw3r", 9)+strings.Repeat(" x", 1<<20), 16))
}

func FuzzWhatPassesIsShownUnchanged(f *testing.F) {
	f.Add("the token is Zx9Qw3rT7yUi0PaSd4Fg6HjK==b, at postgres://ana:hunter22@db.example.com/x")
	pattern := regexp.MustCompile(`[\w.+/~-]{20,}=*`)
	f.Fuzz(func(t *testing.T, s string) {
		var values []string
		for _, value := range longValues(s) {
			values = append(values, value)
		}
		assert.Equal(t, pattern.FindAllString(s, -1), values)
		if shown := Redact(s); Check("text", s, len(s)) == nil {
			assert.Equal(t, s, shown)
		}
	})
}
