package exchange

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"mcp-memory/internal/base/advice"
)

// Branch is the only one of a remote that we read or write.
const Branch = "mcp-memory"

const (
	branchRef = "refs/heads/" + Branch
	// fetched is where the remote's branch is kept in our copy.
	fetched = "refs/remotes/place/" + Branch
)

// OnRemote returns the place on a git remote. Git gets some further variables, where the process has no such.
//
// It keeps a bare copy of the branch in a folder. That is a cache, and is made afresh after any failure in it. There is
// no working tree, so no filter, attribute or line-end setting of the user's can touch a file.
func OnRemote(address, cache string, variables ...string) Place {
	return &remote{address: address, dir: cache, variables: variables}
}

type remote struct {
	address, dir string
	variables    []string
	// tip is the commit that List has found, or "" if there is no branch.
	tip string
}

func (r *remote) Check(ctx context.Context) (hasOthers bool, _ error) {
	heads, err := r.heads(ctx)
	delete(heads, branchRef)
	return len(heads) > 0, err
}

// heads returns the commit of each of the remote's branches.
func (r *remote) heads(ctx context.Context) (map[string]string, error) {
	listed, err := r.git(ctx, nil, "ls-remote", "--heads", "--", r.address)
	if err != nil && !errors.Is(err, errNoAnswer) {
		err = advice.Errorf("cannot reach the remote: %w", err).Fix("check the network, and that git can reach it " +
			"without asking for anything, by an SSH agent or a credential helper")
	}
	heads := map[string]string{}
	for line := range strings.Lines(string(listed)) {
		commit, ref, _ := strings.Cut(strings.TrimSpace(line), "\t")
		heads[ref] = commit
	}
	return heads, err
}

// rebuild starts a new copy. It must have the same kind of hash as the remote.
func (r *remote) rebuild(ctx context.Context, isSHA256 bool) error {
	if err := os.RemoveAll(r.dir); err != nil {
		return err
	}
	hash := map[bool]string{false: "sha1", true: "sha256"}[isSHA256]
	_, err := r.git(ctx, nil, "init", "--quiet", "--bare", "--template=", "--object-format="+hash)
	return err
}

func (r *remote) List(ctx context.Context) ([]*File, error) {
	files, err := r.fetch(ctx)
	if err == nil || errors.Is(err, errNoAnswer) {
		return files, err
	}
	// The remote is out of reach, or lacks the branch, or the fault is in our copy.
	heads, err := r.heads(ctx)
	if r.tip = heads[branchRef]; err != nil || r.tip == "" {
		return nil, err
	}
	if err := r.rebuild(ctx, len(r.tip) == 2*sha256.Size); err != nil {
		return nil, err
	}
	return r.fetch(ctx)
}

func (r *remote) fetch(ctx context.Context) (files []*File, _ error) {
	// The plus sign follows a forced push.
	_, err := r.git(ctx, nil, "fetch", "--quiet", "--depth=1", "--no-tags", "--no-recurse-submodules", "--", r.address,
		"+"+branchRef+":"+fetched)
	if err != nil {
		return nil, err
	}
	tip, err := r.git(ctx, nil, "rev-parse", "--verify", fetched)
	if r.tip = string(bytes.TrimSpace(tip)); err != nil {
		return nil, err
	}
	tree, err := r.git(ctx, nil, "ls-tree", "-r", "-z", "--long", "--full-tree", r.tip, "--", FolderName)
	for line := range strings.SplitSeq(string(tree), "\x00") {
		var mode, object string
		var size int
		about, inPlace, _ := strings.Cut(line, "\t")
		_, err := fmt.Sscanf(about, "%s blob %s %d", &mode, &object, &size)
		machine, name, _ := strings.Cut(strings.TrimPrefix(inPlace, FolderName+"/"), "/")
		if file, isOurs := fileAt(machine, name, object); isOurs && err == nil {
			if files = append(files, file); size > maxSize {
				file.Err = errDamaged
			}
		}
	}
	return files, err
}

func (r *remote) Load(ctx context.Context, files []*File) error {
	files = slices.DeleteFunc(slices.Clone(files), func(f *File) bool { return f.Err != nil })
	if len(files) == 0 {
		return nil
	}
	var objects []byte
	for _, file := range files {
		objects = fmt.Appendln(objects, file.Stamp)
	}
	rest, err := r.git(ctx, objects, "cat-file", "--batch=%(objectsize)")
	for _, file := range files {
		line, content, _ := bytes.Cut(rest, []byte("\n"))
		size, missing := strconv.Atoi(string(line))
		if err != nil || missing != nil || size >= len(content) {
			return r.discard(cmp.Or(err, errors.New("our copy lacks a file")))
		}
		file.Data, rest = content[:size], content[size+1:]
	}
	return nil
}

// discard makes the next attempt start with a new copy.
func (r *remote) discard(cause error) error {
	return errors.Join(fmt.Errorf("%w: %w", ErrAgain, cause), os.RemoveAll(r.dir))
}

func (r *remote) Update(ctx context.Context, added, removed []*File) error {
	if len(added)+len(removed) == 0 {
		return nil
	}
	if r.tip != "" {
		return r.push(ctx, added, removed)
	}
	// A remote without our branch need not show which kind of hash it takes.
	var first error
	for _, isSHA256 := range []bool{false, true} {
		err := r.rebuild(ctx, isSHA256)
		if err == nil {
			err = r.push(ctx, added, removed)
		}
		if err == nil || errors.Is(err, errNoAnswer) {
			return err
		}
		first = cmp.Or(first, err)
	}
	return first
}

func (r *remote) push(ctx context.Context, added, removed []*File) error {
	const message = "Sync memory\n"
	commit := fmt.Appendf(nil, "commit %s\ncommitter %s\ndata %d\n%s", branchRef, r.committer(ctx),
		len(message), message)
	if r.tip != "" {
		commit = fmt.Appendf(commit, "from %s\n", r.tip)
	}
	for _, file := range removed {
		commit = fmt.Appendf(commit, "D %s\n", file.Path())
	}
	for _, file := range added {
		commit = fmt.Appendf(commit, "M 100644 inline %s\ndata %d\n%s\n", file.Path(), len(file.Data), file.Data)
	}
	if _, err := r.git(ctx, append(commit, "done\n"...), "fast-import", "--quiet", "--force", "--done"); err != nil {
		return r.discard(err)
	}
	_, err := r.git(ctx, nil, "push", "--quiet", "--no-signed", "--no-follow-tags", "--recurse-submodules=no", "--",
		r.address, branchRef+":"+branchRef)
	if err != nil && !errors.Is(err, errNoAnswer) {
		return advice.Errorf("%w: %w", ErrAgain, err).Fix("check that you may push to its branch " + Branch)
	}
	return err
}

// committer is the user where git knows them, since a remote may take no other's commits.
func (r *remote) committer(ctx context.Context) string {
	// With the address as a remote, the user's settings for that server apply.
	user, err := r.git(ctx, nil, "-c", "remote.place.url="+r.address, "-c", "user.useConfigOnly=true", "var",
		"GIT_COMMITTER_IDENT")
	if err != nil {
		return fmt.Sprintf("mcp-memory <mcp-memory@localhost> %d +0000", time.Now().Unix())
	}
	return string(bytes.TrimSpace(user))
}
