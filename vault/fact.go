package vault

import (
	"crypto/rand"
	"encoding/hex"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"mcp-memory/internal/advice"
	"mcp-memory/internal/guard"
)

// A Fact is what a caller asks a vault to hold.
type Fact struct {
	Key     string
	Content string
	// Tags and Pinned, when nil, keep what an existing entry has.
	Tags   []string
	Pinned *bool
	// ExpiresAt is in Unix milliseconds. With 0, the entry has no expiry.
	ExpiresAt int64
	// Replaces has the keys of entries to remove. A pin passes from them, unless Pinned is set.
	Replaces []string
	// Files, when nil, keeps what an existing entry has.
	Files *Noted
}

// Noted is what a look at a project has found for an entry's content.
type Noted struct {
	Files []File
	// Others means that it names further paths, which are no files.
	Others bool
}

func (n *Noted) apply(e *Entry) {
	if n != nil {
		e.Files, e.filesNoted = n.Files, n.Others && len(n.Files) == 0
	}
}

// clean returns the fact as it would be stored, or says why it cannot be.
func (f Fact) clean() (Fact, error) {
	f.Key, f.Content = strings.TrimSpace(f.Key), strings.TrimSpace(f.Content)
	switch {
	case f.Key == "":
		return f, guard.Refuse("key", Empty, advice.New("key is empty", `give a short name such as "build-command"`))
	case f.Content == "":
		return f, guard.Refuse("content", Empty, advice.New("content is empty", "give the fact to store"))
	}
	if err := guard.Check("key", f.Key, guard.MaxKey); err != nil {
		return f, err
	}
	if err := guard.Check("content", f.Content, guard.MaxContent); err != nil {
		return f, err
	}
	if err := guard.NoSecret("content", guard.Under(f.Key, f.Content)); err != nil {
		return f, err
	}
	if err := checkReplaces(f.Replaces); err != nil || f.Tags == nil {
		return f, err
	}
	// Tags are checked as typed, since lower case would disguise a credential.
	for _, tag := range f.Tags {
		if err := guard.Check("a tag", strings.TrimSpace(tag), guard.MaxKey); err != nil {
			return f, err
		}
	}
	f.Tags = cleanTags(f.Tags)
	if len(f.Tags) > guard.MaxTags {
		return f, guard.Refuse("tags", TooLong,
			advice.Errorf("there are %d tags and the limit is %d", len(f.Tags), guard.MaxTags).
				Fix("keep the most telling"))
	}
	return f, nil
}

// maxReplaced bounds the keys that one write replaces, and that an entry keeps.
const maxReplaced = 32

// checkReplaces does not screen the keys: a secret that got in must be removable.
func checkReplaces(keys []string) error {
	const example = `give the old entries' keys, such as ["old-key"]`
	switch {
	case len(keys) > maxReplaced:
		cause := advice.Errorf("replaces has %d keys and the limit is %d", len(keys), maxReplaced)
		return guard.Refuse("replaces", TooLong, cause.Fix(example))
	case slices.ContainsFunc(keys, func(key string) bool { return strings.TrimSpace(key) == "" }):
		return guard.Refuse("replaces", Empty, advice.New("replaces has an empty key", example))
	}
	return nil
}

func cleanTags(tags []string) []string {
	if len(tags) == 0 {
		return []string{}
	}
	clean, seen := []string{}, map[string]bool{"": true}
	for _, tag := range tags {
		tag = strings.ToLower(strings.TrimSpace(tag))
		if !seen[canonical(tag)] {
			seen[canonical(tag)] = true
			clean = append(clean, tag)
		}
	}
	return clean
}

// canonical returns the form in which keys are compared.
func canonical(key string) string { return norm.NFC.String(strings.TrimSpace(key)) }

func newEntryID() string {
	var id [6]byte
	rand.Read(id[:])
	return "m_" + hex.EncodeToString(id[:])
}

// apply makes an entry hold a fact that is clean, in the place of some others.
func (f Fact) apply(e *Entry, replaced []Entry) {
	e.Content, e.ExpiresAt = f.Content, f.ExpiresAt
	f.Files.apply(e)
	for _, old := range replaced {
		e.succeed(old)
	}
	if f.Tags != nil {
		e.Tags = f.Tags
	}
	if f.Pinned != nil {
		e.Pinned = *f.Pinned
	}
}

// succeed takes over an entry's pin, and the keys by which it could be found.
func (e *Entry) succeed(old Entry) {
	e.Pinned = e.Pinned || old.Pinned
	var keys []string
	for _, key := range slices.Concat(e.Replaces, old.Replaces, []string{old.Key}) {
		if canonical(key) != canonical(e.Key) && !slices.Contains(keys, key) && guard.Check("it", key,
			guard.MaxKey) == nil {
			keys = append(keys, key)
		}
	}
	e.Replaces = keys[max(len(keys)-maxReplaced, 0):]
}
