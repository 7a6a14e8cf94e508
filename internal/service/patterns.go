package service

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"mcp-memory/internal/base/text"
	"mcp-memory/internal/match/avoid"
	"mcp-memory/internal/project/scope"
	"mcp-memory/internal/project/team"
	"mcp-memory/internal/storage"
	"mcp-memory/vault"
)

// Patterns returns the texts of those in a scope, by the other task that they are from, or "". While nothing has
// changed, it reads no entry.
func (s *Service) Patterns(ctx context.Context, here scope.Scope) (map[string][]string, error) {
	own, err := s.PatternsOfTask(ctx, here)
	all := map[string][]string{"": append(own, s.sharedPatterns(ctx, here)...)}
	for _, task := range s.tasksRead(here) {
		all[task], _ = s.PatternsOfTask(ctx, here.In(task)) // The block tells of a vault that cannot be read.
	}
	return all, err
}

// PatternsOfTask keeps a vault's patterns in the cache. The hook runs before every command, as a new process, and
// this spares it reading all entries each time.
func (s *Service) PatternsOfTask(ctx context.Context, here scope.Scope) ([]string, error) {
	task := here.Name()
	var known storage.Memo[[]string]
	name, docs := "patterns-"+task, s.vaults.Documents()
	known.Load(s.cache, name)
	store := docs.Locate("") + " " // The stamps of two stores must not be mistaken for each other.
	doc, err := docs.Read(ctx, task+".json", storage.Version{Stamp: strings.TrimPrefix(known.Stamp, store)})
	switch {
	case err != nil || !doc.Exists:
		return nil, err
	case doc.Unchanged:
		return known.Value, nil
	}
	// If the vault changes before this, the list is newer than its stamp, and is only made once more.
	v, err := s.vaults.Load(ctx, task)
	if err != nil {
		return nil, err
	}
	if known.Value = patternsIn(v); doc.Version.Stamp != "" {
		known.Stamp = store + doc.Version.Stamp
		known.Save(s.cache, name)
	}
	return known.Value, nil
}

func (s *Service) sharedPatterns(ctx context.Context, here scope.Scope) []string {
	if !here.InOwnProject() || !here.Project.Trusted {
		return nil
	}
	listing := s.withOwnFiles(ctx, here, team.List(here.Checkout.Top))
	if listing.IsEmpty() {
		return nil
	}
	return storage.Memoize(s.cache, "shared-patterns-"+vault.FolderID(here.Checkout.Top), listing.Stamp(),
		func() ([]string, bool) { return patternsIn(s.shared.Read(listing).Vault()), true })
}

func patternsIn(v *vault.Vault) (patterns []string) {
	for e := range v.All() {
		patterns = append(patterns, e.Avoid...)
	}
	slices.Sort(patterns)
	return slices.Compact(patterns)
}

// patternNotices tells the writer of an entry what its patterns will do, so that a wrong one is mended at once.
func patternNotices(
	ctx context.Context, here scope.Scope, fact vault.Fact, stored vault.Stored,
) (sentences []string) {
	var meanings, occasions, paths, dropped []string
	for _, p := range avoid.ParseAll(stored.Entry.Avoid) {
		meanings, paths = append(meanings, p.Meaning()), append(paths, p.Paths()...)
		if p.NamesAnOccasion() && fact.Avoid != nil {
			occasions = append(occasions, p.Text)
		}
	}
	for _, old := range stored.Replaced {
		dropped = append(dropped, old.Avoid...)
	}
	if meanings != nil {
		sentences = append(sentences, fmt.Sprintf("It will %s.", strings.Join(meanings, ", and ")))
	}
	if fact.Avoid != nil && here.InOwnProject() {
		if unmatched := here.Checkout.Unmatched(ctx, paths); len(unmatched) > 0 {
			sentences = append(sentences, fmt.Sprintf("No file of this project matches %s. Paths start at its top: "+
				"unless such a file is yet to be made, correct the pattern.", text.Quoted(unmatched, " or ")))
		}
	}
	if fact.Avoid != nil && paths != nil && here.InOwnProject() && here.Checkout.Folder != here.Checkout.Top {
		sentences = append(sentences, "Its paths start at the top of the repository, and not in this folder.")
	}
	if occasions != nil {
		sentences = append(sentences, fmt.Sprintf("%s names an everyday action, so it will also interrupt "+
			"correct calls. "+
			`Unless each such call is wrong here, write the entry again: add the wrong option, "without" or "before" `+
			"to the pattern, or give an empty avoid.", text.Quoted(occasions, " and ")))
	}
	if dropped != nil && fact.Avoid == nil {
		sentences = append(sentences, fmt.Sprintf("The patterns of what it replaced are gone: %s. "+
			"Give them in avoid if they still apply.", text.Quoted(dropped, ", ")))
	}
	return sentences
}
