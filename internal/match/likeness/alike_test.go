package likeness

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func indexOf(facts ...string) *Index {
	var x Index
	for _, fact := range facts {
		label, body, _ := strings.Cut(fact, ": ")
		x.Add(Document{Label: label, Body: body, Marks: []string{body}})
	}
	return &x
}

func docsOf(matches []Match) (docs []int) {
	for _, m := range matches {
		docs = append(docs, m.Doc)
	}
	return docs
}

func anyDoc(int) bool { return true }

func TestFormsOfAWordMeet(t *testing.T) {
	hashes := func(s string) (all []uint64) {
		for _, t := range new(scanner).scan(s) {
			if t.kind != whole {
				all = append(all, t.hash)
			}
		}
		return all
	}
	for _, same := range [][2]string{
		{"deploying the retries", "Deploy retry"}, {"getUserByID", "get_user_by_id"}, {"HTTPServer", "http server"},
		{"ＲＥＤＩＳ", "redis"}, {"stopped", "stop"}, {"测试的数据", "测试 数据"}, {"utf8", "UTF-8"},
	} {
		require.NotEmpty(t, hashes(same[0]))
		assert.Equal(t, hashes(same[0]), hashes(same[1]), same[0])
	}
}

func TestLookAlikesShareRareWordsOrAMark(t *testing.T) {
	x := indexOf(
		"region: We deploy the shop to Frankfurt.", "订单超时: 订单三十分钟不付款就自动关闭。",
		"lint: Run the linter before a commit.", "a: ???",
		"deploy-target: The shop now deploys to Dublin.", "付款时限: 订单改为十五分钟不付款自动关闭。",
		"logo: Its colour is teal.", "b: ???",
	)
	for doc, want := range map[int][]int{4: {0}, 5: {1}, 6: nil, 7: {3}} {
		assert.Equal(t, want, docsOf(x.Rivals(doc, anyDoc)), doc)
	}
	x.Remove(4)
	assert.Empty(t, x.Rivals(0, anyDoc))
}

func TestAChangeOutdatesTheFactThatItIsAbout(t *testing.T) {
	x := indexOf(
		"staging-alarms: Staging alarms go to the chat channel.",
		"staging-port: The staging database listens on port 5432.",
	)
	for body, isChange := range map[string]bool{
		"The staging database now listens on port 5544.": true, "The staging database listens on port 5544 too.": false,
	} {
		matches, outdatesFirst := x.Resembling(Document{Label: "staging-db", Body: body}, anyDoc)
		require.NotEmpty(t, matches)
		assert.Equal(t, []any{1, isChange}, []any{matches[0].Doc, outdatesFirst}, body)
	}
}

func FuzzScan(f *testing.F) {
	f.Add("getHTTPServer_2 部署ing ＡÉé\xff")
	f.Fuzz(func(t *testing.T, s string) {
		x := indexOf("k: "+s, "k: "+s)
		require.Equal(t, []int{0}, docsOf(x.Rivals(1, anyDoc)))
	})
}
