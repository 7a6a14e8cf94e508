package transfer

import (
	"fmt"
	"slices"
	"strings"

	"mcp-memory/internal/checkout"
	"mcp-memory/internal/guard"
	"mcp-memory/internal/text"
	"mcp-memory/vault"
)

// A titled entry is from another tool. Its Key is only a title, which others may have too.
type titled struct {
	vault.Entry
	// within, unless empty, tells it from others of that title better than a number does.
	within string
	// A tool that dates each record has identity in that time. An entry with the same title and
	// another time is then another fact, and no conflict.
	hasIdentity bool
	// id and supersededBy are the tool's own.
	id, supersededBy string
}

// suffixRoom is how much of a key is left for what follows a long title.
const suffixRoom = 10

func baseOf(title string) string {
	if title = text.OneLine(title); text.Len(title) > guard.MaxKey {
		return text.Cut(title, guard.MaxKey-suffixRoom)
	}
	return title
}

func withSuffix(title, suffix string) string {
	suffix = text.Cut(suffix, guard.MaxKey/3)
	return fmt.Sprintf("%s (%s)", text.Cut(title, guard.MaxKey-max(suffixRoom, text.Len(suffix)+4)), suffix)
}

// family returns what a title has in common with all the keys that are made from it.
func family(key string) string {
	key, _, _ = strings.Cut(baseOf(key), " (")
	return text.Head(key, guard.MaxKey/2)
}

// Into returns the task's entries for a vault. One that an earlier import has put there gets
// the key that it has, so keys hold from one import to the next.
func (t Task) Into(v *vault.Vault) vault.Source {
	k := keying{titled: t.titled, keys: make([]string, len(t.titled)), taken: map[string]int{}}
	k.recognise(v, func(e vault.Entry) any { return e.Content }, func(titled) bool { return true })
	k.recognise(v, func(e vault.Entry) any { return e.CreatedAt }, func(e titled) bool { return e.hasIdentity })
	for i, e := range k.titled {
		if k.keys[i] == "" && e.supersededBy == "" {
			k.keys[i] = k.next(e, v)
		}
	}
	src := t.Source
	src.Entries = slices.Concat(src.Entries, k.entries(v))
	return src
}

type keying struct {
	titled []titled
	keys   []string
	// taken has, for each key that is, the last number that was put after it.
	taken map[string]int
}

// recognise gives entries the keys of those in a vault that have their title and one more trait.
func (k *keying) recognise(v *vault.Vault, trait func(vault.Entry) any, applies func(titled) bool) {
	type mark struct {
		family string
		trait  any
	}
	if len(k.titled) == 0 {
		return
	}
	stored := map[mark][]string{}
	for e := range v.All() {
		if m := (mark{family(e.Key), trait(e)}); k.taken[e.Key] == 0 {
			stored[m] = append(stored[m], e.Key)
		}
	}
	for i, e := range k.titled {
		m := mark{family(e.Key), trait(e.Entry)}
		if found := stored[m]; k.keys[i] == "" && len(found) > 0 && applies(e) {
			k.keys[i], stored[m] = found[0], found[1:]
			k.taken[found[0]] = 1
		}
	}
}

func (k *keying) next(e titled, v *vault.Vault) string {
	isTaken := func(key string) bool {
		_, stored := v.Get(key)
		return k.taken[key] > 0 || e.hasIdentity && stored
	}
	base := baseOf(e.Key)
	key := base
	if isTaken(key) && e.within != "" && e.within != base {
		key = withSuffix(base, e.within)
	}
	for isTaken(key) {
		k.taken[base] = max(k.taken[base], 1) + 1
		key = withSuffix(base, fmt.Sprint(k.taken[base]))
	}
	k.taken[key] = max(k.taken[key], 1)
	return key
}

// entries leaves out those that are superseded. Their successors keep their keys.
func (k *keying) entries(v *vault.Vault) (all []vault.Entry) {
	replaces := map[string][]string{}
	for i, e := range k.titled {
		_, isAnothers := v.Get(baseOf(e.Key))
		switch {
		case e.supersededBy == "":
		case k.keys[i] != "":
			replaces[e.supersededBy] = append(replaces[e.supersededBy], k.keys[i])
		case k.taken[baseOf(e.Key)] == 0 && !isAnothers:
			replaces[e.supersededBy] = append(replaces[e.supersededBy], baseOf(e.Key))
		}
	}
	for i, e := range k.titled {
		if e.supersededBy == "" {
			e.Key, e.Replaces = k.keys[i], slices.Concat(e.Replaces, replaces[e.id])
			all = append(all, e.Entry)
		}
	}
	return all
}

// Add appends another task's content, whose title and fields win.
func (t Task) Add(other Task) Task {
	other.Entries = append(t.Entries, other.Entries...)
	other.titled, other.Refused = append(t.titled, other.titled...), append(t.Refused, other.Refused...)
	return other
}

// IsForeign reports whether it comes from another tool, which has noted no files.
func (t Task) IsForeign() bool { return len(t.titled) > 0 }

// NoteFiles notes the files that foreign entries name. One that names a missing file gets none,
// so that a review still guesses at it.
func (t Task) NoteFiles(files *checkout.Checkout) {
	for i, e := range t.titled {
		if len(files.MayBeGone(e.Content)) == 0 {
			t.titled[i].Files = files.Note(e.Content).Files
		}
	}
}
