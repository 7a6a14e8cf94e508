package cue

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestTheTellingLineIsNoBannerCommentOrStackFrame(t *testing.T) {
	for want, output := range map[string]string{
		"sh: 1: vitest: not found": "> shop@1 test\n> vitest\n\nsh: 1: vitest: not found\n ELIFECYCLE  Test failed.",
		"ModuleNotFoundError: No module named 'yaml'": "Traceback (most recent call last):\n  File \"a.py\", line 1\n" +
			"    import yaml\nModuleNotFoundError: No module named 'yaml'\n[check] ERROR task failed",
		"make: *** No rule to make target 'lint'.  Stop.": "Exit code 2\n" +
			"make: *** No rule to make target 'lint'.  Stop.",
		"'grep' 不是内部或外部命令，也不是可运行的程序": "'grep' 不是内部或外部命令，也不是可运行的程序\r\n或批处理文件。\r\n",
		"error: the lock is held by another build": "\x1b[31merror\x1b[0m: the lock is held by " +
			"another build\nexit status 1",
	} {
		assert.Equal(t, want, ErrorIn(output).Line)
	}
	for _, output := range []string{
		"Exit code 1", "[lint] ERROR task failed", "// an error here cannot be ignored", "make: *** [all] Error 2",
		"ls: cannot access 'src/a.go': No such file or directory", "Tests: 3 failed, 8 passed", "构建失败",
	} {
		assert.Empty(t, ErrorIn(output).ID, output)
	}
}

func TestAnErrorKeepsItsIDWhateverItsPathsAndNumbers(t *testing.T) {
	id := ErrorIn("zsh:1: no matches found: app/[id]/page.tsx").ID
	assert.Equal(t, id, ErrorIn("zsh:12: no matches found: src/[slug]/a.ts").ID)
	assert.NotEqual(t, id, ErrorIn("zsh:1: command not found: rg").ID)
	assert.NotEqual(t, ErrorIn("sh: rg: not found").ID, ErrorIn("sh: fd: not found").ID)
}

func TestPromptsAreToldApartByHowLikelyTheyAreToLast(t *testing.T) {
	for want, prompts := range map[Strength][]string{
		Standing: {
			"From now on, squash.", "I’ve told you twice", "Always use pnpm", "以后都用中文回答", "不要再改这个文件", "我说过了，用 uv",
		},
		Correction: {"no, the other one", "we use pnpm here, not npm", "don't mock the database", "不对，用另一个"},
		Remark:     {"fyi staging is on 5544", "这里必须加锁"},
		None: {
			"add a cart page", "never mind", "why does it always fail?", "I don't know", "提交以后推送",
			"fix this:\n```\nAlways use the force flag\n```",
		},
	} {
		for _, prompt := range prompts {
			assert.Equal(t, want, StrengthOf(prompt), prompt)
		}
	}
	for prompt, bare := range map[string]bool{"Yes, go ahead!": true, "2": true, "好的，继续": true, "use uv": false} {
		assert.Equal(t, bare, IsBare(prompt), prompt)
	}
}
