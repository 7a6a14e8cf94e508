package vault

import (
	"crypto/rand"
	"encoding/hex"
	"errors"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"mcp-memory/internal/guard"
)

// An Entry is a stored fact. Its JSON form is that of the vault file.
type Entry struct {
	ID      string
	Key     string
	Content string
	// Tags is never nil. Copies of the entry share it, so do not change it.
	Tags   []string
	Pinned bool
	// CreatedAt and UpdatedAt are in Unix milliseconds.
	CreatedAt int64
	UpdatedAt int64

	// sortsAt, if set, stands in for UpdatedAt in the order of writing. It is set while
	// the vault holds times that are ahead of the clock.
	sortsAt int64
	// unknown is a JSON object of the fields that this version does not know.
	unknown string
}

// A Fact is what a caller asks a vault to hold.
type Fact struct {
	Key     string
	Content string
	// Tags and Pinned, when nil, keep what an existing entry has.
	Tags   []string
	Pinned *bool
}

// Says reports whether two entries are the same but for their IDs and times.
func (e Entry) Says(other Entry) bool {
	return e.Content == other.Content && e.Pinned == other.Pinned && slices.Equal(e.Tags, other.Tags) &&
		canonical(e.Key) == canonical(other.Key)
}

// order is higher for an entry that was written later, whatever the clocks said.
func (e Entry) order() int64 { return max(e.UpdatedAt, e.sortsAt) }

// clean returns the fact as it would be stored, or says why it cannot be.
func (f Fact) clean() (Fact, error) {
	f.Key, f.Content = strings.TrimSpace(f.Key), strings.TrimSpace(f.Content)
	switch {
	case f.Key == "":
		return f, errors.New(`key is empty; give a short name such as "build-command"`)
	case f.Content == "":
		return f, errors.New("content is empty; give the fact to store")
	}
	if err := guard.Check("key", f.Key, guard.MaxKey); err != nil {
		return f, err
	}
	if err := guard.Check("content", f.Content, guard.MaxContent); err != nil {
		return f, err
	}
	if err := guard.NoSecret("content", guard.Under(f.Key, f.Content)); err != nil || f.Tags == nil {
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
		return f, fmt.Errorf("there are %d tags and the limit is %d; keep the most telling", len(f.Tags), guard.MaxTags)
	}
	return f, nil
}

func cleanTags(tags []string) []string {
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
