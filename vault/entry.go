package vault

import (
	"math"
	"reflect"
	"slices"
	"strings"
	"time"

	"mcp-memory/internal/base/guard"
	"mcp-memory/internal/base/text"
	"mcp-memory/internal/match/avoid"
)

// An Entry is a stored fact. Its JSON form is that of the vault file.
type Entry struct {
	ID      string
	Key     string
	Content string
	// Tags is never nil. Copies of the entry share it, so do not change it.
	Tags   []string
	Pinned bool
	// Rule marks the user's standing instruction on how to work. Like a pin, it is never evicted.
	Rule bool
	// Summary, unless empty, is one line that stands in for the content where that does not fit.
	Summary string
	// Paths are globs of the project's files to which it applies.
	Paths []string
	// Avoid has the patterns of the calls before which it is shown, such as "run git push --force".
	Avoid []string
	// Names are further words by which it is found, such as those that imported files link to it by.
	Names []string
	// ImportedFrom is the file that its text is from, until someone changes the text.
	ImportedFrom string
	// Branch and Folder are where in its project it was written. Folder is empty at the top.
	Branch, Folder string
	// Session is a hash of the one that wrote it. Only a hand-off has it.
	Session string
	// ConflictsWith is the key that it had, until another machine's text for that key met it. Confirming or
	// rewriting the entry clears it.
	ConflictsWith string
	// CreatedAt and UpdatedAt are in Unix milliseconds.
	CreatedAt int64
	UpdatedAt int64
	// ExpiresAt, unless 0, is when it stops being true, in Unix milliseconds.
	ExpiresAt int64
	// Replaces has the keys of the entries that it has taken the place of.
	Replaces []string
	// Files are the project's files that it named when it was written.
	Files []File
	// SharedIn is the file of an entry that a team shares. It is never stored.
	SharedIn string

	// filesNoted means that it named paths when it was written, and none was a file.
	filesNoted bool
	// sortsAt, if set, stands in for UpdatedAt in the order of writing. It is set while
	// the vault holds times that are ahead of the clock.
	sortsAt int64
	// unchecked means that its last write was an import or changed its text, so that nobody has yet held it
	// against the entries that were there.
	unchecked bool
	// expiredWhenSet equals UpdatedAt if that write has itself set an expiry in the past.
	expiredWhenSet int64
	// keptWith has hashes of the texts of the look-alikes that a person has said hold beside this text.
	keptWith []string
	// outdates is the revision of the entry that it was found to outdate, when it was first written.
	outdates string
	// neededAt is when a person last said that it is needed though it is not used.
	neededAt int64
	// unknown is a JSON object of the fields that this version does not know.
	unknown string
}

// A File is a path in a project, with those identifiers of an entry's text that it held.
type File struct {
	Path  string   `json:"path" yaml:"path"`
	Names []string `json:"names,omitempty" yaml:"names,flow,omitempty"`
	// MovedTo is where the file has gone, while the entry's text still has the old path.
	MovedTo string `json:"movedTo,omitempty" yaml:"movedTo,omitempty"`
}

// Expired reports whether the entry's time is over.
func (e Entry) Expired(now time.Time) bool { return e.ExpiresAt != 0 && e.ExpiresAt <= now.UnixMilli() }

// InShort returns the entry's summary or else its first sentence. It is empty for one that has no prose.
func (e Entry) InShort() string {
	if e.Summary != "" {
		return text.OneLine(e.Summary)
	}
	return text.FirstSentence(e.Content)
}

// setContent drops what described an earlier text. A summary that stayed would go on saying what was corrected.
func (e *Entry) setContent(content string) {
	e.unchecked = e.Content != "" && e.Content != content
	if e.Content != content {
		e.Content, e.Summary, e.ImportedFrom = content, "", ""
		e.Branch, e.Folder, e.ConflictsWith, e.keptWith = "", "", "", nil
	}
}

// FilesNoted reports whether Files can be relied on. An entry from elsewhere has none noted.
func (e Entry) FilesNoted() bool { return e.filesNoted || len(e.Files) > 0 }

// fields lists what an entry has, in the order of its file. Reading, writing, comparing,
// history, purge, masking and results all follow from it.
var fields = []field{
	{name: "id", at: func(e *Entry) any { return &e.ID }, is: brief},
	{name: "key", at: func(e *Entry) any { return &e.Key }, is: brief | said},
	{name: "content", at: func(e *Entry) any { return &e.Content }, is: brief | said, word: wordContent},
	{name: "tags", at: func(e *Entry) any { return &e.Tags }, most: guard.MaxTags,
		is: brief | said, word: wordTags},
	{name: "pinned", at: func(e *Entry) any { return &e.Pinned }, is: brief | said, word: wordPin},
	{name: "createdAt", at: func(e *Entry) any { return (*millis)(&e.CreatedAt) }},
	{name: "updatedAt", at: func(e *Entry) any { return (*millis)(&e.UpdatedAt) }, is: brief},
	{name: "expiresAt", at: expiry, is: optional | brief | said, word: wordExpiry},
	{name: "replaces", at: func(e *Entry) any { return &e.Replaces }, most: maxReplaced,
		is: optional | brief | said, word: wordReplaces},
	{name: "rule", at: func(e *Entry) any { return &e.Rule }, is: optional | brief | said, word: wordRule},
	{name: "summary", at: func(e *Entry) any { return &e.Summary }, is: optional | brief | said, word: wordSummary},
	{name: "paths", at: func(e *Entry) any { return &e.Paths }, most: guard.MaxTags,
		is: optional | brief | said, word: wordPaths},
	{name: "avoid", at: func(e *Entry) any { return &e.Avoid }, most: avoid.Most,
		is: optional | brief | said, word: wordAvoid},
	{name: "names", at: func(e *Entry) any { return &e.Names }, is: optional | said},
	{name: "importedFrom", at: func(e *Entry) any { return &e.ImportedFrom }, is: optional | brief},
	{name: "branch", at: func(e *Entry) any { return &e.Branch }, is: optional | brief},
	{name: "folder", at: func(e *Entry) any { return &e.Folder }, is: optional | brief},
	{name: "session", at: func(e *Entry) any { return &e.Session }, is: optional},
	{name: "conflictsWith", at: func(e *Entry) any { return &e.ConflictsWith }, is: optional | brief},
	{name: "unchecked", at: func(e *Entry) any { return &e.unchecked }, is: optional},
	{name: "keptWith", at: func(e *Entry) any { return &e.keptWith }, is: optional, most: math.MaxInt},
	{name: "outdates", at: func(e *Entry) any { return &e.outdates }, is: optional},
	{name: "neededAt", at: func(e *Entry) any { return (*instant)(&e.neededAt) }, is: optional},
	{name: "files", at: func(e *Entry) any { return &e.Files }, is: optional},
	{name: "filesNoted", at: func(e *Entry) any { return &e.filesNoted }, is: optional},
	{name: "sortsAt", at: func(e *Entry) any { return (*instant)(&e.sortsAt) }, is: optional},
	{name: "expiredWhenSet", at: func(e *Entry) any { return (*instant)(&e.expiredWhenSet) }, is: optional},
}

type field struct {
	name string
	// at returns a pointer to the field's value.
	at func(*Entry) any
	is trait
	// word, unless nil, writes a value that is not zero for a person.
	word func(*Entry) string
	// most, for a list to which two machines may both add, is how many items it may have.
	most int
}

type trait int

const (
	// said fields are what an entry says, as opposed to when and under which ID.
	said trait = 1 << iota
	// brief fields are worth a model's tokens.
	brief
	// optional fields are left out while they are zero. Files are older than they are, so
	// someone may have used the name for something else.
	optional
)

func (f field) has(t trait) bool { return f.is&t == t }

func (f field) value(e *Entry) reflect.Value { return reflect.ValueOf(f.at(e)).Elem() }

func (f field) isZero(e *Entry) bool {
	value := f.value(e)
	return value.IsZero() || value.Kind() == reflect.Slice && value.Len() == 0
}

func expiry(e *Entry) any { return (*instant)(&e.ExpiresAt) }

func wordExpiry(e *Entry) string   { return "(expires " + text.Day(e.ExpiresAt) + ")" }
func wordReplaces(e *Entry) string { return "(replaces " + strings.Join(e.Replaces, ", ") + ")" }
func wordContent(e *Entry) string  { return e.Content }
func wordTags(e *Entry) string     { return "#" + strings.Join(e.Tags, " #") }
func wordSummary(e *Entry) string  { return "(summary: " + e.Summary + ")" }
func wordPaths(e *Entry) string    { return "(paths " + strings.Join(e.Paths, ", ") + ")" }
func wordAvoid(e *Entry) string    { return "(avoid " + strings.Join(e.Avoid, "; ") + ")" }
func wordRule(*Entry) string       { return "(rule)" }
func wordPin(*Entry) string        { return "(pinned)" }

// Describe writes all that an entry says under its key, for a person to compare.
func (e Entry) Describe() string {
	var words []string
	for _, f := range fields {
		if f.word != nil && !f.isZero(&e) {
			words = append(words, f.word(&e))
		}
	}
	return strings.Join(words, " ")
}

// Says reports whether two entries are the same but for their IDs and times.
func (e Entry) Says(other Entry) bool {
	e.Key, other.Key = canonical(e.Key), canonical(other.Key)
	return agree(&e, &other, said)
}

func (e *Entry) equal(other *Entry) bool { return e.unknown == other.unknown && agree(e, other, 0) }

// agree compares the fields that have a trait.
func agree(a, b *Entry, in trait) bool {
	return !slices.ContainsFunc(fields, func(f field) bool { return f.has(in) && !f.agrees(a, b) })
}

func (f field) agrees(a, b *Entry) bool {
	return reflect.DeepEqual(f.at(a), f.at(b)) || f.isZero(a) && f.isZero(b)
}

// MapText returns the entry with what fn makes of each text in its known fields.
func (e Entry) MapText(fn func(string) string) Entry {
	for _, f := range fields {
		mapText(f.value(&e), fn)
	}
	return e
}

func mapText(value reflect.Value, fn func(string) string) {
	switch value.Kind() {
	case reflect.String:
		value.SetString(fn(value.String()))
	case reflect.Struct:
		for _, inner := range value.Fields() {
			mapText(inner, fn)
		}
	case reflect.Slice:
		// Other copies of the entry share the items.
		value.Set(reflect.AppendSlice(value.Slice3(0, 0, 0), value))
		for i := range value.Len() {
			mapText(value.Index(i), fn)
		}
	}
}

// texts returns every text in an entry, with its unknown fields as one.
func (e Entry) texts() []string {
	all := []string{e.unknown}
	e.MapText(func(s string) string {
		all = append(all, s)
		return s
	})
	return all
}
