package vault

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"mcp-memory/internal/base/advice"
	"mcp-memory/internal/base/guard"
	"mcp-memory/internal/base/text"
	"mcp-memory/internal/match/avoid"
	"mcp-memory/internal/match/glob"
)

// A Fact is what a caller asks a vault to hold.
type Fact struct {
	Key     string
	Content string
	// Tags, Pinned, Rule, Paths and Avoid, when nil, keep what an existing entry has.
	Tags         []string
	Pinned, Rule *bool
	Paths, Avoid []string
	// Summary, when nil, keeps that of an existing entry if the content is the same.
	Summary *string
	// ExpiresAt is in Unix milliseconds. With 0, the entry has no expiry.
	ExpiresAt int64
	// Replaces has the keys of entries to remove. Being pinned or a rule passes on from them, unless
	// the fact says otherwise.
	Replaces []string
	// Files, when nil, keeps what an existing entry has.
	Files *Noted `json:"-"`
	// OnlyNew makes a key that is there already fail, with a [*TakenError].
	OnlyNew bool `json:"-"`
	// Session is kept if the fact is a hand-off.
	Session string `json:"-"`
	// Outdates, unless nil, is an entry that readers shall be warned of, until that is rewritten or confirmed.
	Outdates *Entry `json:"-"`
}

// Noted is what a look at a project has found for an entry's content.
type Noted struct {
	Files []File
	// Others means that it names further paths, which are no files.
	Others bool
	// Branch and Folder are where the look was taken.
	Branch, Folder string
}

func (n *Noted) apply(e *Entry) {
	if n.applyFiles(e); n != nil {
		e.Branch, e.Folder = n.Branch, n.Folder
	}
}

func (n *Noted) applyFiles(e *Entry) {
	if n != nil {
		e.Files, e.filesNoted = n.Files, n.Others && len(n.Files) == 0
	}
}

// clean returns the fact as it would be stored, or says why it cannot be.
func (f Fact) clean() (Fact, error) {
	f.Key, f.Content = strings.TrimSpace(f.Key), strings.TrimSpace(f.Content)
	f, err := f.cleanOptions()
	return f, cmp.Or(checkKey(f.Key), checkContent(f.Key, f.Content), checkReplaces(f.Replaces), err)
}

// cleanOptions is clean for the fields that may be nil.
func (f Fact) cleanOptions() (Fact, error) {
	var tagsErr, pathsErr, summaryErr, avoidErr error
	if f.Tags != nil {
		f.Tags, tagsErr = checkedTags(f.Tags)
	}
	if f.Paths != nil {
		f.Paths, pathsErr = checkedPaths(f.Paths)
	}
	if f.Avoid != nil {
		f.Avoid, avoidErr = avoid.Clean(f.Avoid)
	}
	if f.Summary != nil {
		f.Summary = new(text.OneLine(*f.Summary))
		summaryErr = guard.Check("summary", *f.Summary, guard.MaxSummary)
	}
	return f, cmp.Or(tagsErr, pathsErr, summaryErr, avoidErr)
}

func checkedPaths(paths []string) ([]string, error) {
	const example = `give globs such as "api/**/*.go"`
	clean := []string{}
	for _, path := range paths {
		if path = glob.Clean(path); path == "" || slices.Contains(clean, path) {
			continue
		}
		if err := guard.Check("a path", path, guard.MaxTitle); err != nil {
			return nil, err
		}
		if !glob.Valid(path) {
			return nil, guard.Refuse("paths", guard.Malformed, advice.Errorf("%q is no glob", path).Fix(example))
		}
		clean = append(clean, path)
	}
	if len(clean) > guard.MaxTags {
		cause := advice.Errorf("there are %d paths and the limit is %d", len(clean), guard.MaxTags)
		return nil, guard.Refuse("paths", guard.TooLong, cause.Fix(example))
	}
	return clean, nil
}

func checkKey(key string) error {
	if key == "" {
		return guard.Refuse("key", guard.Empty, advice.New("key is empty", `give a short name such as "build-command"`))
	}
	return guard.Check("key", key, guard.MaxKey)
}

func checkContent(key, content string) error {
	if content == "" {
		return guard.Refuse("content", guard.Empty, advice.New("content is empty", "give the fact to store"))
	}
	if err := guard.Check("content", content, guard.MaxContent); err != nil {
		return err
	}
	return checkUnder(key, content)
}

// checkUnder refuses a content that its key makes a credential.
func checkUnder(key, content string) error {
	return guard.NoSecret("content", guard.Under(key, content))
}

// checkedTags checks them as typed, since lower case would disguise a credential.
func checkedTags(tags []string) ([]string, error) {
	for _, tag := range tags {
		if err := guard.Check("a tag", strings.TrimSpace(tag), guard.MaxKey); err != nil {
			return nil, err
		}
	}
	tags = cleanTags(tags)
	if len(tags) > guard.MaxTags {
		cause := advice.Errorf("there are %d tags and the limit is %d", len(tags), guard.MaxTags)
		return nil, guard.Refuse("tags", guard.TooLong, cause.Fix("keep the most telling"))
	}
	return tags, nil
}

// maxReplaced bounds the keys that one write replaces, and that an entry keeps.
const maxReplaced = 32

// checkReplaces does not screen the keys: a secret that got in must be removable.
func checkReplaces(keys []string) error {
	const example = `give the old entries' keys, such as ["old-key"]`
	switch {
	case len(keys) > maxReplaced:
		cause := advice.Errorf("replaces has %d keys and the limit is %d", len(keys), maxReplaced)
		return guard.Refuse("replaces", guard.TooLong, cause.Fix(example))
	case slices.ContainsFunc(keys, func(key string) bool { return strings.TrimSpace(key) == "" }):
		return guard.Refuse("replaces", guard.Empty, advice.New("replaces has an empty key", example))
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

func newEntryID() string { return "m_" + text.Random(6) }

// apply makes an entry hold a fact that is clean, in the place of some others.
func (f Fact) apply(e *Entry, replaced []Entry) {
	e.setContent(f.Content)
	e.ExpiresAt, e.ConflictsWith = f.ExpiresAt, ""
	if f.Files.apply(e); e.IsHandoff() {
		e.Session = f.Session
	}
	for _, old := range replaced {
		e.succeed(old)
	}
	if f.Outdates != nil {
		e.outdates = f.Outdates.revision()
	}
	f.applyOptions(e)
}

// applyOptions sets the fields that the fact does not leave nil.
func (f Fact) applyOptions(e *Entry) {
	if f.Tags != nil {
		e.Tags = f.Tags
	}
	if f.Pinned != nil {
		e.Pinned = *f.Pinned
	}
	if f.Rule != nil {
		e.Rule = *f.Rule
	}
	if f.Paths != nil {
		e.Paths = f.Paths
	}
	if f.Avoid != nil {
		e.Avoid = f.Avoid
	}
	if f.Summary != nil {
		e.Summary = *f.Summary
	}
}

// succeed takes over an entry's pin, its being a rule, and the keys by which it could be found.
func (e *Entry) succeed(old Entry) {
	e.Pinned, e.Rule = e.Pinned || old.Pinned, e.Rule || old.Rule
	var keys []string
	for _, key := range slices.Concat(e.Replaces, old.Replaces, []string{old.Key}) {
		isNew := canonical(key) != canonical(e.Key) && !slices.Contains(keys, key)
		if isNew && guard.Check("it", key, guard.MaxKey) == nil {
			keys = append(keys, key)
		}
	}
	e.Replaces = keys[max(len(keys)-maxReplaced, 0):]
}
