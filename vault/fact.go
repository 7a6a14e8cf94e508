package vault

import (
	"crypto/rand"
	"encoding/hex"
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
		return f, guard.Refuse("tags", TooLong,
			advice.Errorf("there are %d tags and the limit is %d", len(f.Tags), guard.MaxTags).
				Fix("keep the most telling"))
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

// apply makes an entry hold a fact that is clean.
func (f Fact) apply(e *Entry) {
	e.Content = f.Content
	if f.Tags != nil {
		e.Tags = f.Tags
	}
	if f.Pinned != nil {
		e.Pinned = *f.Pinned
	}
}
