package scope

import (
	"os"
	"strings"

	"mcp-memory/internal/base/fspath"
)

// ProjectVariable returns the project's folder if the host has put it in the
// environment, as Claude Code and Cursor do.
func ProjectVariable() string {
	for _, name := range []string{"CLAUDE_PROJECT_DIR", "WORKSPACE_FOLDER_PATHS"} {
		value := os.Getenv(name)
		if _, err := os.Stat(value); err != nil {
			value, _, _ = strings.Cut(value, ",") // Cursor joins a workspace's folders.
		}
		if folder := fspath.FolderOfURI(value); folder != "" {
			return folder
		}
	}
	return ""
}
