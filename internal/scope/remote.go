package scope

import (
	"crypto/sha256"
	"fmt"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/go-git/gcfg/v2"

	"mcp-memory/vault"
)

// Remote returns what names the worktree's origin on any machine, such as example.com/team/shop,
// or "".
func (w Worktree) Remote() string { return remoteOf(w.Top) }

func remoteOf(top string) (remote string) {
	common := commonDirOf(gitDirOf(top))
	config, err := os.Open(filepath.Join(common, "config"))
	if err != nil {
		return ""
	}
	defer config.Close()
	// What comes before a line that does not parse still counts.
	_ = gcfg.ReadWithCallback(config, func(section, name, key, value string, _ bool) error {
		if strings.EqualFold(section, "remote") && name == "origin" && strings.EqualFold(key, "url") && remote == "" {
			remote = canonicalRemote(value, filepath.Dir(common))
		}
		return nil
	})
	return remote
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
		return localRemote(FolderOfURI(address), base)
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
	return path.Clean(strings.TrimSuffix(filepath.ToSlash(realPath(folder)), ".git"))
}

// remoteTask returns the task that all clones of a repository share, unless it has no origin.
func remoteTask(top string) (Task, bool) {
	remote := remoteOf(top)
	sum := sha256.Sum256([]byte(remote))
	id, err := vault.TaskID(fmt.Sprintf("%s-%x", path.Base(remote), sum[:4]))
	return Task{ID: id, Why: "its origin is " + remote}, remote != "" && err == nil
}
