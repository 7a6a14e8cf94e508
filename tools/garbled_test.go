package tools

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func remembering(content string) error {
	raw, _ := json.Marshal(map[string]string{"key": "k", "content": content})
	_, err := decodeObject(remember.name, remember.params, raw)
	return err
}

func TestACallThatRunsOnIntoItsMarkupIsRefused(t *testing.T) {
	for _, content := range []string{
		"Use pnpm.</content>\n<parameter name=\"taskId\">shop",
		"Use `pnpm`.</parameter>\r\n<parameter name=\"pinned\">true</parameter>\n</invoke>",
		"Wrap pages in <div class=\"content\">.</content>\n<parameter name=\"taskId\">shop",
		"Use pnpm.</content><taskId>shop</taskId>",
		"Use pnpm.\n</parameter>\n<parameter=tags>\n[\"a\", \"b\"]",
		"用 pnpm。</｜DSML｜parameter>\n<｜DSML｜parameter name=\"taskId\" string=\"true\">商城",
		"Use pnpm.</arg_value>\n<arg_key>taskId</arg_key>\n<arg_value>shop",
		"Use pnpm.\n<parameter name=\"taskId\">shop",
	} {
		assert.ErrorContains(t, remembering(content), "garbled", content)
	}
}

func TestProseAndCodeAboutSuchMarkupPass(t *testing.T) {
	for _, content := range []string{
		"A model may send </content> and then <parameter name=\"taskId\">, which we refuse.",
		"The bug: `</content>\n<parameter name=\"taskId\">shop`",
		"```xml\n</content>\n<parameter name=\"taskId\">shop\n```",
		"It ended in </content>\n<parameter name=\"taskId\">shop and was stored in the wrong task, so look out.",
		"<entry><content>x</content>\n<tags>a</tags></entry>",
		"<parameter name=\"host\">a</parameter>\n<parameter name=\"key\">b</parameter>",
		"<div>a</div>\n<key>CFBundleName</key>",
	} {
		assert.NoError(t, remembering(content), content)
	}
}

func TestTheCostOfAnUnknownArgumentDoesNotGrowWithItsName(t *testing.T) {
	allocations := func(n int) float64 {
		name := strings.Repeat("sk-Ab3dEf6hIj9lMn2pQr5tUv8x ", n)
		return testing.AllocsPerRun(1, func() { _ = unknownArgument("memory", name, nil) })
	}
	// The name is 140 times as long. The margin is for the race detector, which empties pools at random.
	assert.Less(t, allocations(14000), 10*allocations(100))
}
