//go:build e2e

package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAnImportFindsTheMemoryFolderThatClaudeCodeReports(t *testing.T) {
	t.Parallel()
	moved := func(file string) func(hosted) hosted {
		return func(a hosted) hosted {
			a.Write("shop/.claude/"+file, fmt.Sprintf(`{"autoMemoryDirectory": %q}`, a.Path("moved")))
			return a
		}
	}
	for name, arrange := range map[string]func(hosted) hosted{
		"checked-in settings": moved("settings.json"),
		"a relative folder in a worktree's local settings": func(a hosted) hosted {
			a.git("commit", "--allow-empty", "-qm", "first")
			a.git("worktree", "add", "-q", a.Path("商店_2"))
			a.Write("商店_2/.claude/settings.local.json", `{"autoMemoryDirectory": "notes"}`)
			return a.at("商店_2")
		},
		"a git folder that is kept apart": func(a hosted) hosted {
			a.in("apart").git("init", "-q", "--separate-git-dir", a.Path("store.git"))
			return a.at("apart/src")
		},
		"a repository at home": func(a hosted) hosted {
			a.in(".").git("init", "-q")
			return a.at("plain")
		},
		"a name from the environment": func(a hosted) hosted {
			a.machine = a.with("CLAUDE_CONFIG_DIR="+a.Path(".claude"), "CLAUDE_CODE_PROJECT_DIR_NAME=named")
			return a
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			a := arrange(newAgent(t, claudeCode))
			a.talk(words("claude", "--output-format", "stream-json", "--verbose", "-p"), "hello", nil, nil)
			reported := regexp.MustCompile(`"memory_paths":\{"auto":"([^"]+)"`).FindStringSubmatch(a.model.printed)
			require.NotNil(t, reported, a.model.printed)
			require.NoError(t, os.MkdirAll(reported[1], 0o700))
			require.NoError(t, os.WriteFile(filepath.Join(reported[1], "ask.md"),
				[]byte("---\ntype: feedback\n---\nAsk before you delete."), 0o600))
			a.run("import", "--from", "claude-code")
			assert.Regexp(t, "(?s)RULES.*Ask before you delete", a.run("context"))
		})
	}
}
