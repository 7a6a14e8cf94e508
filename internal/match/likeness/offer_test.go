package likeness

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var project = []string{
	"webhook-signature: Webhooks are signed with HMAC-SHA256 over the raw body.",
	"staging-db: The staging database listens on port 5544.",
	"sessions: src/auth/session.ts keeps logins for an hour.",
	"despliegue: Sí, el despliegue se hace todo con make, y eso es lo que usamos, gracias a la CI.",
	"ログ: すべてのログは東京に送ってください。",
	`stale-dist: "has no exported member" after a change to shared means its dist is stale.`,
	"lua: ENOENT: no such file or directory for deduct.lua means that the assets were not copied.",
	"busy: On EADDRINUSE, stop the old worker.",
	"build: Run pnpm --filter admin build before a release.",
}

func TestAPromptGetsWhatClearlyMatchesWhereverItAsks(t *testing.T) {
	var log strings.Builder
	for i := range 600 {
		fmt.Fprintf(&log, "2026-01-01 12:00:%02d INFO worker %d finished batch %x in %d ms\n", i%60, i, i*7919, i)
	}
	const question = "Which port does the staging database listen on?"
	x := indexOf(project...)
	for prompt, want := range map[string][]int{
		question: {1}, question + "\n" + log.String(): {1}, log.String() + question: {1},
		log.String()[:2100] + " " + question: {1},
		"webhook 的签名是怎么算的？":                  {0}, "¿Cómo se hace el despliegue?": {3},
		"fix the typo in src/pages/about.ts": nil, "sí": nil, "gracias, eso es todo": nil, "すべてのテストを実行してください": nil,
		"give me 5544 minutes": nil, log.String(): nil,
	} {
		matches, sure := x.ForPrompt(prompt, anyDoc)
		assert.Equal(t, want, docsOf(matches[:sure]), "%.80s", prompt)
	}
}

func TestAFailureGetsWhatQuotesItsError(t *testing.T) {
	x, noise := indexOf(project...), strings.Repeat("compiling a module\n", 100_000)
	const known = "a.ts:9 - error TS2305: Module 'shared' has no exported member 'Order'.\n"
	for output, want := range map[string][]int{
		known: {5}, noise + known + noise: {5}, "\x1b[31mError\x1b[0m: listen EADDRINUSE :::3000": {7},
		"cat: src/auth/session.ts: No such file or directory": nil,
		"pnpm --filter admin build failed with exit code 1":   nil,
	} {
		assert.Equal(t, want, docsOf(x.ForFailure("pnpm --filter admin build", output, anyDoc)), "%.80s", output)
	}
}

func FuzzOffers(f *testing.F) {
	f.Add("Error: see ./a/b.go\\ or /")
	x := indexOf(project...)
	f.Fuzz(func(t *testing.T, s string) {
		matches, sure := x.ForPrompt(s, anyDoc)
		require.LessOrEqual(t, sure, len(matches))
		for _, m := range append(matches, x.ForFailure("", s, anyDoc)...) {
			require.False(t, math.IsNaN(m.Score))
		}
	})
}
