package scope

import (
	"net/url"
	"os"
	"path/filepath"
	"strings"
)

// ProjectVariable returns the project's folder if the host has put it in the
// environment, as Claude Code and Cursor do.
func ProjectVariable() string {
	for _, name := range []string{"CLAUDE_PROJECT_DIR", "WORKSPACE_FOLDER_PATHS"} {
		value := os.Getenv(name)
		if value == "" {
			continue
		}
		if _, err := os.Stat(value); err != nil {
			value, _, _ = strings.Cut(value, ",") // Cursor joins a workspace's folders.
		}
		if folder := FolderOfURI(value); folder != "" {
			return folder
		}
	}
	return ""
}

// FolderOfURI returns the absolute path of the project that a file URI names, or "". Hosts also give
// plain paths, on Windows in a URI's form: /c:/src/shop.
func FolderOfURI(uri string) string {
	path := uri
	if parsed, err := url.Parse(uri); err == nil && parsed.Scheme == "file" {
		path = parsed.Path
		if parsed.Host != "" && parsed.Host != "localhost" {
			path = "//" + parsed.Host + path
		}
	}
	if len(path) > 1 && filepath.VolumeName(path[1:]) != "" {
		path = path[1:]
	}
	path = filepath.Clean(path)
	// A host that has no project may name the root of the disk.
	if !filepath.IsAbs(path) || isDiskRoot(path) {
		return ""
	}
	return path
}
