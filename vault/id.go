package vault

import (
	"path"
	"strings"
	"time"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"mcp-memory/internal/base/advice"
	"mcp-memory/internal/base/guard"
	"mcp-memory/internal/base/text"
)

const (
	maxIDLength = 120
	// keptLength is how much of a longer ID stays in front of its hash.
	keptLength = 100
	hashLength = 8
)

var errEmptyID = guard.Refuse("task", guard.Empty,
	advice.New("a task ID needs a letter or digit", `use a short name such as "shop"`))

// TaskID returns the ID for a label that someone typed. An ID maps to itself.
//
// Letters that an ID cannot hold are replaced by a hash of the label, so that two
// labels in Cyrillic, say, never share a vault.
func TaskID(label string) (string, error) {
	label = norm.NFC.String(lower(strings.TrimSpace(label)))
	if isID(label) || label == Everywhere {
		return label, nil
	}
	if strings.ContainsFunc(label, isLostLetter) {
		label += "-" + hash(label)
	}
	if id := slug(label); id != "" {
		return id, nil
	}
	return "", errEmptyID
}

// FolderID returns the task ID of an absolute path, in Windows or POSIX form. It
// does not look at the disk.
func FolderID(folder string) string {
	volume, rest, separator := "", folder, "/"
	switch slashed := strings.ReplaceAll(folder, `\`, "/"); {
	case len(folder) >= 2 && folder[1] == ':':
		volume, rest, separator = folder[:2], slashed[2:], `\`
	case strings.HasPrefix(folder, `\\`):
		volume, rest, separator = `\`, slashed[1:], `\`
	}
	rest = path.Clean("/" + rest)
	name := path.Base(rest)
	if name == "/" {
		name = "workspace"
	}
	return slug(lower(name) + "-" + hash(volume+strings.ReplaceAll(rest, "/", separator)))
}

// RemoteID returns the task ID of a repository's remote, such as example.com/team/shop. It is "" for none.
func RemoteID(remote string) string {
	if remote == "" {
		return ""
	}
	id, _ := TaskID(path.Base(remote) + "-" + hash(remote)) // The hash alone would make an ID.
	return id
}

// CutHash returns an ID without the hash that [FolderID] and [RemoteID] end it with, and reports whether it has one.
func CutHash(id string) (name string, found bool) {
	at := strings.LastIndex(id, "-")
	if at < 0 || len(id)-at-1 != hashLength || strings.Trim(id[at+1:], "0123456789abcdef") != "" {
		return id, false
	}
	if day, err := time.Parse("20060102", id[at+1:]); err == nil && day.Year()/100 == 20 { // As in release-20270131.
		return id, false
	}
	return id[:at], true
}

// IsFolderID reports whether a task's ID was made from a folder or a remote, and not typed by someone.
func IsFolderID(id string) bool {
	_, found := CutHash(id)
	return found
}

// isID reports whether s is an ID already. A shortened one can have two dashes in
// front of its hash, which slug would merge.
func isID(s string) bool {
	head := text.Head(s, keptLength)
	if strings.HasSuffix(head, "-") && len(s) == len(head)+1+hashLength &&
		s[len(head)] == '-' {
		s = head + s[len(head)+1:]
	}
	return s != "" && slug(s) == s
}

func slug(label string) string {
	id := strings.Join(strings.FieldsFunc(label, func(r rune) bool { return !isIDChar(r) }), "-")
	if text.Len(id) > maxIDLength {
		return text.Head(id, keptLength) + "-" + hash(id)
	}
	return id
}

func isIDChar(r rune) bool {
	return 'a' <= r && r <= 'z' || '0' <= r && r <= '9' || r == '.' || r == '_' || 0x4E00 <= r && r <= 0x9FFF
}

func isLostLetter(r rune) bool {
	return !isIDChar(r) && (unicode.IsLetter(r) || unicode.IsNumber(r))
}

// lower follows JavaScript, in which the plugin runs: İ keeps its dot.
func lower(s string) string { return strings.ToLower(strings.ReplaceAll(s, "İ", "i\u0307")) }

func hash(s string) string { return text.Digest(s, hashLength/2) }
