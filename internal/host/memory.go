package host

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"unicode/utf16"

	"golang.org/x/text/unicode/norm"

	"mcp-memory/internal/textfile"
)

// ClaudeCodesMemory returns the folder in which Claude Code keeps its own memory of the project
// at root. The folder may start with ~.
func ClaudeCodesMemory(f Folders, root string) string {
	// It does not take this setting from a project's checked-in file.
	for _, path := range []string{
		filepath.Join(root, ".claude", "settings.local.json"), claude.in("settings.json")(f),
	} {
		var settings struct {
			Folder string `json:"autoMemoryDirectory"`
		}
		data, _ := os.ReadFile(path) // A file that cannot be read sets nothing.
		if file, err := textfile.ParseJSON(data); err == nil && file.Unmarshal(&settings) == nil &&
			settings.Folder != "" {
			return settings.Folder
		}
	}
	return claude.in("projects", claudeCodesName(root), "memory")(f)
}

func claudeCodesName(root string) string {
	const longest = 200
	var name strings.Builder
	var hash int32
	for _, unit := range utf16.Encode([]rune(norm.NFC.String(root))) {
		hash = 31*hash + int32(unit)
		if letter := unit | 0x20; 'a' <= letter && letter <= 'z' || '0' <= unit && unit <= '9' {
			name.WriteByte(byte(unit))
		} else {
			name.WriteByte('-')
		}
	}
	if name.Len() <= longest {
		return name.String()
	}
	return name.String()[:longest] + "-" + strconv.FormatInt(max(int64(hash), -int64(hash)), 36)
}
