package vault_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/vault"
)

func (s shop) learn(facts map[string]string) {
	for key, content := range facts {
		_, err := s.put(vault.Fact{Key: key, Content: content}, vault.Limit{Max: 1000})
		require.NoError(s, err)
	}
}

func hitKeys(hits []vault.Hit) (keys []string) {
	for _, h := range hits {
		keys = append(keys, h.Entry.Key)
	}
	return keys
}

func (s shop) search(query string) []string {
	return hitKeys(s.load().Search(vault.Query{Text: query, Limit: 10}))
}

func TestSearchFindsWhatWasStored(t *testing.T) {
	s := newShop(t)
	s.learn(map[string]string{
		"k1":  "We deployed the payment service to Frankfurt.",
		"k2":  "getUserById lives in src/api/users.ts",
		"k3":  "The engine is written in C++.",
		"k4":  "The launcher is written in C#.",
		"k5":  "Renée prefers the café in Zürich.",
		"k6":  "部署redis到测试库",
		"k7":  "データベースのバックアップは毎晩実行します",
		"k8":  "배포는 금요일에 하지 않습니다",
		"k9":  "ฐานข้อมูลสำรองทุกคืน",
		"k10": "Kubernetes runs version v1.29.3, and DATABASE_URL is set there.",
		"k11": "Ana went to Lisbon with her children.",
	})
	for query, want := range map[string]string{
		"where do we deploy payments?": "k1", "frankfrut": "k1", "frankf": "k1", "ＦＲＡＮＫＦＵＲＴ": "k1",
		"get_user_by_id": "k2", "user by id": "k2", "getuserbyid": "k2", "api/users.ts": "k2", `src\api`: "k2",
		"C++": "k3", "c#": "k4", "renee cafe zurich": "k5",
		"测试": "k6", "库": "k6", "redis": "k6", "redis部署在哪里？": "k6",
		"バックアップ": "k7", "実行": "k7", "배포": "k8", "금요일": "k8", "ข้อมูล": "k9",
		"kubernets": "k10", "1.29.3": "k10", "databaseUrl": "k10", "where did the child go": "k11",
		`"frankfurt AND (* NEAR`: "k1", "\xff frankfurt": "k1",
	} {
		found := s.search(query)
		if assert.NotEmpty(t, found, query) {
			assert.Equal(t, want, found[0], query)
		}
	}
	for _, query := range []string{"giraffe", "长颈鹿", "***", "the giraffe is in there"} {
		assert.Empty(t, s.search(query), query)
	}
}

func TestRanking(t *testing.T) {
	s := newShop(t)
	s.learn(map[string]string{
		"cache": "It is flushed at night.", "cache-size": "The cache holds cache keys.",
		"sessions": "They are in the cache.",
	})
	assert.Equal(t, []string{"cache", "cache-size", "sessions"}, s.search("cache"),
		"the exact key, then keys, then content")

	s = newShop(t)
	s.fill("x1", "y1!", "z1")
	assert.Equal(t, []string{"y1!", "z1", "x1"}, s.search(""), "pinned, then recent")
	assert.Equal(t, []string{"y1!", "z1", "x1"}, s.search("about"), "the same breaks ties")
}

func TestALongHitShowsThePartThatMatched(t *testing.T) {
	s := newShop(t)
	s.learn(map[string]string{
		"log": strings.Repeat("filler words ", 300) + "the zeppelin is moored here " + strings.Repeat("more text ",
			300),
	})
	excerpt := s.load().Search(vault.Query{Text: "zeppelins", Limit: 1})[0].Excerpt
	assert.Regexp(t, `^….*zeppelin is moored.*…$`, excerpt)
	assert.Less(t, len(excerpt), 700)
}

func TestAnIndexThatFollowsWritesRanksLikeAFreshOne(t *testing.T) {
	s, random := newShop(t), rand.New(rand.NewPCG(1, 1))
	words := strings.Fields("red green blue amber violet black white")
	pick := func() string { return words[random.IntN(len(words))] }
	for range 400 {
		_, err := s.put(vault.Fact{
			Key: fmt.Sprint("k", random.IntN(12)), Content: pick() + " " + pick(),
		}, vault.Limit{Max: 8})
		require.NoError(t, err)
		fresh, err := vault.Parse([]byte(s.read()))
		require.NoError(t, err)
		query := vault.Query{Text: pick() + " " + pick(), Limit: 10}
		require.Equal(t, fresh.Search(query), s.load().Search(query))
	}
}

func TestOnlyClearMatchesAreOfferedUnasked(t *testing.T) {
	s := newShop(t)
	s.learn(map[string]string{
		"deploy":  "Run make release, then approve it in the pipeline.",
		"staging": "The staging database listens on port 5544.",
		"review":  "Thanks to the linter, it is good to continue without a second look.",
		"k4":      "测试库的端口是 6380，今天可以继续使用。",
		"k5":      "Invoices are sent on the first Monday of the month, at 5.",
		"日志":      "不要用 fmt.Println。",
	})
	for _, c := range [][]string{
		{"How do I deploy this?", "deploy"},
		{"which port does the staging database use?", "staging"},
		{"Hi! Can you tell me when invoices go out?", "k5"},
		{"测试库用的是哪个端口？", "k4"},
		{"日志怎么打？", "日志"},
		{"Customers complain that Monday invoices show a stale address and currency, so fix the template", "k5"},
		{"give me 5 minutes"},
		{"不要用这个"},
		{"thanks, looks good"},
		{"continue"},
		{"好的，今天继续"},
		{""},
		{"write a poem about a port in a stormy autumn"},
	} {
		assert.ElementsMatch(t, c[1:], hitKeys(sure(s.load(), c[0])), c[0])
	}
}

func FuzzSearch(f *testing.F) {
	for _, seed := range []string{
		"getUserById", "C++ c#", "部署redis", "ｶﾞｷﾞ ๆ 한", "it's \xff \u0301", strings.Repeat("ab ", 300),
	} {
		f.Add(seed, seed)
	}
	f.Fuzz(func(t *testing.T, content, query string) {
		v, err := vault.Parse(fmt.Appendf(nil, `{"entries": [{"key": "k", "content": %+q}]}`, "anchor "+content))
		if err != nil {
			return
		}
		for _, hit := range append(v.Search(vault.Query{Text: query, Limit: 5}), sure(v, query)...) {
			require.GreaterOrEqual(t, hit.Score, 0.0)
		}
		assert.Len(t, v.Search(vault.Query{Text: "anchor", Limit: 5}), 1)
	})
}

func sure(v *vault.Vault, prompt string) []vault.Hit {
	hits, _ := v.ForPrompt(prompt, noon)
	return hits
}
