package scope

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"mcp-memory/internal/base/fspath"
)

// systemFolders hold installed programs.
var systemFolders = []string{
	"/Applications", "/System", "/Library", "/snap", "/nix", "/usr/share", "/usr/lib", "/usr/bin", "/usr/local/bin",
}

// folderVariables name more such folders, and those in which hosts keep their settings.
var folderVariables = []string{
	"ProgramFiles", "ProgramFiles(x86)", "SystemRoot", "APPDATA", "XDG_CONFIG_HOME",
	"CLAUDE_CONFIG_DIR", "CODEX_HOME", "DSH_HOME",
}

// editorFiles are in the install folder of an editor that is built on Electron.
var editorFiles = []string{"resources/app/product.json", "resources/app.asar"}

// isNoProject reports whether a folder outside any repository belongs to the system or to
// an application. A host may start its servers there, whichever project is open.
func isNoProject(folder string) bool {
	inMacApplication := strings.Contains(filepath.ToSlash(folder), ".app/Contents")
	if fspath.IsHome(folder) || fspath.IsDiskRoot(folder) || inHomesOwnFolders(folder) || inMacApplication {
		return true
	}
	named := func(variable string) bool {
		value := os.Getenv(variable)
		return filepath.IsAbs(value) && !fspath.IsHome(value) && fspath.Within(fspath.Real(value), folder)
	}
	has := func(file string) bool { return fspath.Exists(filepath.Join(folder, file)) }
	holds := func(system string) bool { return fspath.Within(system, folder) }
	return slices.ContainsFunc(systemFolders, holds) ||
		slices.ContainsFunc(folderVariables, named) || slices.ContainsFunc(editorFiles, has)
}

// inHomesOwnFolders reports whether a folder is among those that applications keep in the home
// folder, such as ~/.claude or AppData. The few of them that hold the user's own work do not count.
func inHomesOwnFolders(folder string) bool {
	home, err := os.UserHomeDir()
	if err != nil || !fspath.Within(fspath.Real(home), folder) {
		return false
	}
	inside, _ := filepath.Rel(fspath.Real(home), folder) // It is within.
	parts := strings.Split(filepath.ToSlash(inside), "/")
	ownFolder := strings.HasPrefix(parts[0], ".") || parts[0] == "AppData" || parts[0] == "Library"
	holdsWork := func(name string) bool {
		return slices.Contains([]string{"Temp", "CloudStorage", "Mobile Documents", "worktrees"}, name)
	}
	return ownFolder && !slices.ContainsFunc(parts[:len(parts)-1], holdsWork)
}
