package search_test

import (
	"cmp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/internal/dev/sample"
	"mcp-memory/internal/match/search"
)

// ranked returns the places of the documents that match, best first.
func ranked(x *search.Index, query string) (docs []int) {
	hits := slices.Clone(x.Search(query).Hits)
	slices.SortFunc(hits, func(a, b search.Hit) int { return cmp.Or(cmp.Compare(b.Score, a.Score), a.Doc-b.Doc) })
	for _, hit := range hits {
		docs = append(docs, hit.Doc)
	}
	return docs
}

func indexOf(bodies ...string) *search.Index {
	var x search.Index
	for _, body := range bodies {
		x.Add(search.Document{Body: body})
	}
	return &x
}

func TestAQueryFindsItsWordsInOtherForms(t *testing.T) {
	pairs := [][2]string{
		{"where did we deploy?", "Deployed to Frankfurt"}, {"go", "it went live"}, {"cafe", "ＣＡＦÉ menu"},
		{"kubernets", "runs on Kubernetes"}, {"postgr", "uses PostgreSQL"}, {"user by id", "call getUserById"},
		{"C++", "written in C++"}, {"C#", "written in C#"}, {"测试", "部署redis到测试库"}, {"データ", "データベースの設定"},
		{"서버", "서버를 재시작"}, {"ทดสอบ", "การทดสอบระบบ"}, {"web hook", "the webhook secret"}, {"Ana", "Ana's laptop"},
	}
	var bodies []string
	for _, pair := range pairs {
		bodies = append(bodies, pair[1])
	}
	x := indexOf(bodies...)
	for i, pair := range pairs {
		docs := ranked(x, pair[0])
		require.NotEmpty(t, docs, pair[0])
		assert.Equal(t, pair[1], bodies[docs[0]], i)
	}
	assert.Empty(t, ranked(x, `giraffe "(*`))
}

func TestALabelAndAdjacentWordsCountForMore(t *testing.T) {
	x := indexOf("the port is for staging only", "the staging port is closed now")
	assert.Equal(t, []int{1, 0}, ranked(x, "staging port"))
	labelled := x.Add(search.Document{Label: "staging-port", Body: "5544"})
	assert.Equal(t, labelled, ranked(x, "staging port")[0])
}

func TestARemovedDocumentIsNotFound(t *testing.T) {
	x := indexOf("redis cache", "redis queue")
	x.Remove(0)
	assert.Equal(t, []int{1}, ranked(x, "redis cache"))
	assert.False(t, x.Wasteful())
}

func TestAnExcerptShowsThePartThatMatched(t *testing.T) {
	body := strings.Repeat("filler words ", 100) + "the needle is here " + strings.Repeat("more filler ", 100)
	excerpt := indexOf(body).Search("needle").Excerpt(body, 120)
	assert.Regexp(t, `^….*needle.*…$`, excerpt)
	assert.LessOrEqual(t, len([]rune(excerpt)), 122)
}

// Each floor is a point under what the ranking reaches, in percent.
func TestRankingStaysAboveItsFloor(t *testing.T) {
	for name, floor := range map[string]struct{ recall, mrr float64 }{
		"fleet-en": {63.4, 53.9}, "clinic-zh": {65.7, 60},
	} {
		s, err := sample.ReadScenario(sample.Scenarios, "scenarios/"+name+".json")
		require.NoError(t, err)
		var x search.Index
		for _, fact := range s.Facts {
			x.Add(search.Document{Label: fact.Key, Body: fact.Content})
		}
		var recall, mrr, asked float64
		for _, p := range s.Prompts {
			if len(p.Keys) == 0 {
				continue
			}
			asked++
			docs, first := ranked(&x, p.Prompt), 0.0
			for place, doc := range docs[:min(len(docs), 10)] {
				if slices.Contains(p.Keys, s.Facts[doc].Key) {
					recall += 1 / float64(len(p.Keys))
					first = max(first, 1/float64(place+1))
				}
			}
			mrr += first
		}
		assert.GreaterOrEqual(t, 100*recall/asked, floor.recall, "Recall@10 of %s", name)
		assert.GreaterOrEqual(t, 100*mrr/asked, floor.mrr, "MRR@10 of %s", name)
	}
}
