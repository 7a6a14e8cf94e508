package host

import (
	"bytes"
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"mcp-memory/internal/base/fspath"
)

// A Path finds a file of the user who runs the program.
type Path func() string

var home, config = usersFolder(os.UserHomeDir), usersFolder(os.UserConfigDir)

func usersFolder(find func() (string, error)) Path {
	return func() string {
		folder, _ := find() // Whoever writes there has checked that it is known.
		return folder
	}
}

// DSHHome is DSH's own folder, whatever our --home says.
func DSHHome() string {
	folder, _ := fspath.Absolute(cmp.Or(strings.TrimSpace(os.Getenv("DSH_HOME")), "~/.dsh"), "") // As above.
	return folder
}

func (p Path) in(names ...string) Path {
	return func() string { return filepath.Join(p(), filepath.Join(names...)) }
}

// unless lets a variable name another place.
func (p Path) unless(variable string) Path {
	return func() string { return cmp.Or(os.Getenv(variable), p()) }
}

// opencodeFile keeps to the one that has us. OpenCode reads both, and may make the second by itself.
func opencodeFile() string {
	plain, commented := opencode.in("opencode.json")(), opencode.in("opencode.jsonc")()
	if data, _ := os.ReadFile(plain); bytes.Contains(data, []byte(`"mcp-memory"`)) || !fspath.Exists(commented) {
		return plain
	}
	return commented
}

// desktopFolder is Claude Desktop's. Installed as an MSIX package, it has a private copy of APPDATA.
func desktopFolder() string {
	if local := os.Getenv("LOCALAPPDATA"); local != "" {
		packages := filepath.Join(local, "Packages")
		if found, _ := fs.Glob(os.DirFS(packages), "Claude_*"); len(found) > 0 {
			return filepath.Join(packages, found[0], "LocalCache", "Roaming", "Claude")
		}
	}
	return usualDesktop()
}

// vscodeFolder is that of VS Code's remote side, where it has one and the user is not at this
// machine's own VS Code.
func vscodeFolder() string {
	server := filepath.Join(home(), ".vscode-server")
	isRemote := os.Getenv("WSL_DISTRO_NAME") != "" || os.Getenv("SSH_CONNECTION") != ""
	if fspath.Exists(server) && (isRemote || !fspath.Exists(usualVSCode.in("globalStorage")())) {
		return filepath.Join(server, "data", "User")
	}
	return usualVSCode()
}
