package git

import (
	"net/url"
	"path"
	"path/filepath"
	"strings"

	"mcp-memory/internal/base/fspath"
)

// Origin names a repository's remote "origin" in a way that is the same on any machine, such as
// example.com/team/shop. Both names are empty if it has none.
type Origin struct {
	// Written is the address in the repository's config. Resolved is where that leads, through insteadOf and the
	// aliases in the user's SSH config.
	Written, Resolved string
}

// Origin returns the origin of the worktree's repository.
func (w Worktree) Origin() Origin {
	config := w.config()
	// Git fetches from the first, and pushes to all.
	if urls := config["remote.origin.url"]; len(urls) > 0 {
		return originOf(urls[0], config, filepath.Dir(w.CommonDir))
	}
	return Origin{}
}

// OriginAt returns the origin that this repository would have with another address.
func (w Worktree) OriginAt(address string) Origin { return originOf(address, w.config(), w.Root) }

func originOf(address string, config map[string][]string, base string) Origin {
	written := canonicalRemote(address, base, strings.Clone)
	resolved := canonicalRemote(rewritten(address, config), base, sshHost)
	// A mirror has the whole address in its path, as in mirror.example/https://example.com/team/shop.
	host, _, _ := strings.Cut(written, "/")
	if strings.Contains(host, ".") && strings.HasSuffix(resolved, "/"+written) {
		resolved = written
	}
	return Origin{written, resolved}
}

// rewritten applies the longest url.BASE.insteadOf that an address starts with.
func rewritten(address string, config map[string][]string) string {
	longest, result := 0, address
	for name, prefixes := range config {
		base, isURL := strings.CutPrefix(name, "url.")
		base, isRewrite := strings.CutSuffix(base, ".insteadof")
		for _, prefix := range prefixes {
			if rest, ok := strings.CutPrefix(address, prefix); ok && isURL && isRewrite && len(prefix) > longest {
				longest, result = len(prefix), base+rest
			}
		}
	}
	return result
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

// canonicalRemote drops the protocol, the credentials and the port, which differ between clones. The
// name of a host that is reached over SSH passes through a function.
func canonicalRemote(address, base string, resolveHost func(string) string) string {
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
	if host = host[strings.LastIndex(host, "@")+1:]; !hasScheme || strings.Contains(scheme, "ssh") {
		host = resolveHost(host)
	}
	name := path.Join(host, inside)
	return strings.TrimSuffix(sameServer.Replace(strings.ToLower(name)), ".git")
}

func localRemote(folder, base string) string {
	return path.Clean(strings.TrimSuffix(filepath.ToSlash(resolve(folder, base)), ".git"))
}
