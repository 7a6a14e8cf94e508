package host

import (
	"bytes"
	"cmp"
	"io/fs"
	"os"
	"path/filepath"

	"mcp-memory/internal/base/fspath"
)

// Folders are a user's own.
type Folders struct{ Home, Config string }

// A Path finds a file on a machine.
type Path func(Folders) string

var (
	home   Path = func(f Folders) string { return f.Home }
	config Path = func(f Folders) string { return f.Config }
)

func (p Path) in(names ...string) Path {
	return func(f Folders) string { return filepath.Join(p(f), filepath.Join(names...)) }
}

// unless lets a variable name another place.
func (p Path) unless(variable string) Path {
	return func(f Folders) string { return cmp.Or(os.Getenv(variable), p(f)) }
}

// opencodeFile keeps to the one that has us. OpenCode reads both, and may make the second by itself.
func opencodeFile(f Folders) string {
	plain, commented := opencode.in("opencode.json")(f), opencode.in("opencode.jsonc")(f)
	if data, _ := os.ReadFile(plain); bytes.Contains(data, []byte(`"mcp-memory"`)) || !fspath.Exists(commented) {
		return plain
	}
	return commented
}

// desktopFolder is Claude Desktop's. Installed as an MSIX package, it has a private copy of APPDATA.
func desktopFolder(f Folders) string {
	if local := os.Getenv("LOCALAPPDATA"); local != "" {
		packages := filepath.Join(local, "Packages")
		if found, _ := fs.Glob(os.DirFS(packages), "Claude_*"); len(found) > 0 {
			return filepath.Join(packages, found[0], "LocalCache", "Roaming", "Claude")
		}
	}
	return usualDesktop(f)
}

// vscodeFolder is that of VS Code's remote side, where it has one and the user is not at this
// machine's own VS Code.
func vscodeFolder(f Folders) string {
	server := filepath.Join(f.Home, ".vscode-server")
	isRemote := os.Getenv("WSL_DISTRO_NAME") != "" || os.Getenv("SSH_CONNECTION") != ""
	if fspath.Exists(server) && (isRemote || !fspath.Exists(usualVSCode.in("globalStorage")(f))) {
		return filepath.Join(server, "data", "User")
	}
	return usualVSCode(f)
}
