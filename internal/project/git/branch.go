package git

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const branchPrefix = "refs/heads/"

// Branch returns the branch that is checked out or being rebased, or "".
func (w Worktree) Branch() string {
	if w.gitDir == "" {
		return ""
	}
	for _, file := range []string{"HEAD", "rebase-merge/head-name", "rebase-apply/head-name"} {
		ref := strings.TrimSpace(readFile(filepath.Join(w.gitDir, file)))
		// A repository that keeps its refs in tables has this placeholder in the file HEAD.
		if strings.HasSuffix(ref, branchPrefix+".invalid") {
			ref = headInTables(filepath.Join(w.gitDir, "reftable"))
		}
		if _, branch, _ := strings.Cut(ref, branchPrefix); branch != "" {
			return branch
		}
	}
	return ""
}

// headInTables returns the ref that HEAD points to in a stack of reftables, or "". The newest table
// that has HEAD decides.
func headInTables(dir string) string {
	// Git may merge the tables and delete the old ones while we read. The list then names the new one.
	const attempts = 3
attempt:
	for range attempts {
		list, _ := os.ReadFile(filepath.Join(dir, "tables.list")) // Without it there are no tables.
		for _, name := range slices.Backward(strings.Fields(string(list))) {
			start, err := startOf(filepath.Join(dir, filepath.Base(name)))
			if err != nil {
				continue attempt
			}
			if target, found := headInTable(start); found {
				return target
			}
		}
		break
	}
	return ""
}

// startOf returns as much of a table as can come before HEAD. Refs are sorted, and only a few
// others, such as AUTO_MERGE, sort before it.
func startOf(table string) ([]byte, error) {
	file, err := os.Open(table)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, 8<<10))
}

// The kinds of value that a ref has in a table. The first three are also its number of hashes.
const (
	deletedRef = iota
	plainRef
	peeledRef
	symbolicRef
)

// headInTable looks for HEAD in a table's first block. The target is empty if HEAD is detached. Git's
// Documentation/technical/reftable has the format.
func headInTable(table []byte) (target string, found bool) {
	r := tableReader(table)
	header, hashSize := r.take(24), 20
	if bytes.HasPrefix(header, []byte("REFT\x02")) && string(r.take(4)) == "s256" {
		hashSize = 32
	}
	block := r.take(4)
	if len(block) < 4 || block[0] != 'r' {
		return "", false
	}
	// The block's length counts from the start of the file. It ends with a list of 3-byte offsets, and
	// their number.
	end := int(block[1])<<16 | int(block[2])<<8 | int(block[3])
	if start := len(table) - len(r); start+2 <= end && end <= len(table) {
		offsets := int(table[end-2])<<8 | int(table[end-1])
		r = table[start:max(end-2-3*offsets, start)]
	}
	for name := ""; len(r) > 0 && name < "HEAD"; {
		// A name is stored as the length of what it shares with the one before, and then the rest.
		shared, lengthAndKind := r.number(), r.number()
		name = name[:min(shared, len(name))] + string(r.take(lengthAndKind>>3))
		r.number() // It says when the ref was written.
		target = ""
		if kind := lengthAndKind & 0b111; kind == symbolicRef {
			target = string(r.take(r.number()))
		} else {
			r.take(kind * hashSize)
		}
		if name == "HEAD" {
			return target, true
		}
	}
	return "", false
}

// A tableReader is the unread rest of a table. Past its end it gives nothing.
type tableReader []byte

func (r *tableReader) take(n int) []byte {
	n = min(n, len(*r))
	taken := (*r)[:n]
	*r = (*r)[n:]
	return taken
}

// number reads one of git's variable-length integers, as far as it fits 31 bits.
func (r *tableReader) number() (n int) {
	for len(*r) > 0 {
		b := r.take(1)[0]
		if n |= int(b & 0x7f); b&0x80 == 0 {
			break
		}
		n = ((n + 1) << 7) & (1<<31 - 1)
	}
	return n
}
