package git

import (
	"net/url"
	"path"
	"path/filepath"
	"strings"

	"mcp-memory/internal/fspath"
)

// Remote returns what names the worktree's origin on any machine, such as example.com/team/shop,
// or "".
func (w Worktree) Remote() string {
	// Git fetches from the first, and pushes to all.
	if urls := w.config()["remote.origin.url"]; len(urls) > 0 {
		return canonicalRemote(urls[0], filepath.Dir(w.CommonDir))
	}
	return ""
}

// HasRemotes reports whether the repository has a remote of any name, as every clone has.
func (w Worktree) HasRemotes() bool {
	for name := range w.config() {
		if strings.HasPrefix(name, "remote.") && strings.HasSuffix(name, ".url") {
			return true
		}
	}
	return false
}

// sameServer has the names by which some servers are reached over SSH, or by older clones.
var sameServer = strings.NewReplacer(
	"ssh.github.com/", "github.com/", "altssh.gitlab.com/", "gitlab.com/", "altssh.bitbucket.org/", "bitbucket.org/",
	"ssh.dev.azure.com/v3/", "dev.azure.com/", "/_git/", "/")

// canonicalRemote drops the protocol, the credentials and the port, which differ between clones.
func canonicalRemote(address, base string) string {
	scheme, rest, hasScheme := strings.Cut(strings.TrimSpace(address), "://")
	host, inside, isSCP := strings.Cut(scheme, ":")
	switch {
	case scheme == "":
		return ""
	case hasScheme && scheme != "file":
		// A password may hold anything, so it goes before the rest is looked at.
		host, inside, _ = strings.Cut(rest[strings.LastIndex(rest, "@")+1:], "/")
		host = (&url.URL{Host: host}).Hostname()
	case hasScheme:
		return localRemote(fspath.FolderOfURI(address), base)
	case !isSCP || len(host) == 1 || strings.ContainsAny(host, `/\`):
		return localRemote(scheme, base)
	}
	inside, _, _ = strings.Cut(inside, "?")
	if unescaped, err := url.PathUnescape(inside); err == nil {
		inside = unescaped
	}
	name := path.Join(host[strings.LastIndex(host, "@")+1:], inside)
	return strings.TrimSuffix(sameServer.Replace(strings.ToLower(name)), ".git")
}

func localRemote(folder, base string) string {
	if !filepath.IsAbs(folder) {
		folder = filepath.Join(base, folder)
	}
	return path.Clean(strings.TrimSuffix(filepath.ToSlash(fspath.Real(folder)), ".git"))
}
