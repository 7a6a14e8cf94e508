package markdown

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/internal/base/text"
)

func parse(t testing.TB, s string) Document {
	doc, err := Parse([]byte(s))
	require.NoError(t, err)
	return doc
}

func TestFrontMatterIsReadHoweverItIsWritten(t *testing.T) {
	for _, front := range []string{
		"---\nname: 'Deploy: how'\ntags: [a, 部署]\ntype: project\ndate: 2026-01-02\n---\n",
		"---\nname: 'Deploy: how'\ntags:\u00a0[a, 部署]\ntype:\u00a0project\ndate: 2026-01-02\n---\n",
		"\uFEFF--- \r\nName: Deploy: how\r\ntags:\r\n  - a\r\n  - 部署\r\nmetadata:\r\n  type: project\r\n" +
			"date: 2026/1/2\r\n---\r\n",
		"\n---\nmetadata:\n  name: other\n  type: project\nname: \"Deploy: how\"\ntags: a，部署\n" +
			"date: 2026-01-02 09:30\n...\n",
	} {
		doc := parse(t, front+"Body")
		date, err := doc.Front.Time("updated", "date")
		require.NoError(t, err)
		assert.Equal(t, []any{"Deploy: how", []string{"a", "部署"}, "project", 2, "Body", strings.Count(front, "\n") + 1},
			[]any{
				doc.Front.Text("name"), doc.Front.List("tags"), doc.Front.Text("type"), date.Day(), doc.Body, doc.Line,
			})
	}
	_, err := parse(t, "---\ndate: 01/02/2026\n---\n").Front.Time("date")
	require.ErrorContains(t, err, "date must be a day")
}

func TestTextBetweenTwoRulesIsNoFrontMatter(t *testing.T) {
	for _, s := range []string{"---\nJust words.\n---\nMore.", "---\n# Heading\n\n---\n", "---\nname: unclosed\n"} {
		assert.Equal(t, Document{Body: s, Line: 1}, parse(t, s))
	}
}

func TestSectionsFollowTheDocumentsOwnHeadings(t *testing.T) {
	var found []string
	for _, s := range parse(t, "Intro\n# **Shop** `v2`\n## 测试 ##\n```sh\n# not one\n```\n> # nor this\n\n"+
		"__init__.py\n---\ntext\n## A rule by itself\n").Sections() {
		found = append(found, fmt.Sprintf("%d %v %s: %q", s.Line, s.Above, s.Heading, s.Body))
	}
	assert.Equal(t, []string{
		`1 [] : "Intro\n"`, "4 [Shop v2] 测试: \"```sh\\n# not one\\n```\\n> # nor this\\n\\n\"",
		`11 [Shop v2] __init__.py: "text\n"`, `13 [Shop v2] A rule by itself: ""`,
	}, found)
}

func TestALongTextIsSplitBetweenParagraphsAndOutsideFences(t *testing.T) {
	assert.Equal(t, []string{"one\n\n", "```\na\n\nb\n```\n"}, Split("one\n\n```\na\n\nb\n```\n", 14))
	assert.Equal(t, []string{"一二\n", "三四五六", "七"}, Split("一二\n三四五六七", 4))
}

func FuzzDocument(f *testing.F) {
	f.Add("---\na: &x [*x]\nb: c: d\n---\n# _h_\n\ntext\n===\n#\n- # item\n")
	f.Fuzz(func(t *testing.T, s string) {
		doc, err := Parse([]byte(s))
		if err != nil {
			return
		}
		rest := doc.Body
		for _, section := range doc.Sections() {
			_, after, inOrder := strings.Cut(rest, section.Body)
			require.True(t, inOrder)
			rest = after
		}
		parts := Split(doc.Body, 9)
		require.Equal(t, doc.Body, strings.Join(parts, ""))
		for _, part := range parts {
			require.LessOrEqual(t, text.Len(part), 9)
		}
	})
}

func TestACommaInAGlobsBracesDoesNotSplitAList(t *testing.T) {
	doc, err := Parse([]byte("---\nglobs: src/**/*.{ts,tsx}, docs/*.md\n---\nx"))
	require.NoError(t, err)
	assert.Equal(t, []string{"src/**/*.{ts,tsx}", "docs/*.md"}, doc.Front.List("globs"))
}
