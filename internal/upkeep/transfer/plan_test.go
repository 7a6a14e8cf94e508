package transfer_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/internal/dev/memtest"
	"mcp-memory/vault"
)

func TestAnUpdateReachesItsOwnFilesEntry(t *testing.T) {
	m := memtest.NewHome(t).Open()
	m.Write("in/api/setup.md", "---\ncreated: 2020-01-01\n---\nThe API needs Go.")
	m.Write("in/web/setup.md", "---\ncreated: 2020-01-01\n---\nThe site needs Node 20.")
	importPath(m, "in", false)
	require.NoError(t, os.Remove(m.Path("in/api/setup.md")))
	m.Write("in/web/setup.md", "---\ncreated: 2020-01-01\n---\nThe site needs Node 24.")
	assert.Regexp(t, "setup .*api/setup.md no longer has it", importPath(m, "in", true).Skipped)
	assert.Equal(t, map[string]string{"setup": "The API needs Go.", "setup (2)": "The site needs Node 24."},
		m.Contents())
}

func TestARenamedHeadingAndAShrunkenSectionLeaveNoTwin(t *testing.T) {
	m := memtest.NewHome(t).Open()
	const steps = "Build the image, push it to the registry and then roll out the service"
	m.Write("a.md", "# Deploy\n"+steps+".\n# Log\n"+strings.Repeat(strings.Repeat("x", 6000)+"\n\n", 2))
	importPath(m, "a.md", false)
	m.Write("a.md", "# Shipping\n"+steps+" slowly.\n# Log\nShort.")
	assert.Regexp(t, `^\[{Log \(part 2\) .*no longer has it`, importPath(m, "a.md", true).Skipped)
	assert.Equal(t, []string{"Deploy", "Log", "Log (part 2)"}, keys(m))
	assert.Equal(t, []string{"Shipping"}, entry(m, "Deploy").Names)
	assert.Contains(t, entry(m, "Deploy").Content, "slowly")
}

func TestAnImportStartsAfreshOnlyAfterUndoOrClear(t *testing.T) {
	m, ctx := memtest.NewHome(t).Open(), t.Context()
	m.Put("mine", "x")
	m.Write("a.md", "# k\ntext")
	importPath(m, "a.md", false)
	_, err := m.Undo(ctx, m.Owner, "")
	require.NoError(t, err)
	assert.Equal(t, 1, importPath(m, "a.md", false).Added)
	_, err = m.Clear(ctx, m.Here(), false)
	require.NoError(t, err)
	assert.Equal(t, 1, importPath(m, "a.md", false).Added)

	_, err = m.Forget(ctx, m.Here(), "k")
	require.NoError(t, err)
	_, backup := exportAll(m)
	m.Write("backup.json", backup)
	require.NoError(t, os.Remove(m.Path(memtest.VaultFile(m.Here().Task.ID))))
	importPath(m, "backup.json", false)
	assert.Zero(t, importPath(m, "a.md", true).Added, "a backup knows what was forgotten")
}

func TestAnEntryThatNoImportIsKnownToHaveMadeIsNeverOverwritten(t *testing.T) {
	m := memtest.NewHome(t).Open()
	for _, key := range []string{"corrected", "same"} {
		m.Write("in/"+key+".md", "---\ntype: feedback\n---\nText of "+key)
	}
	m.Put("corrected", "Mine")
	m.Put("same", "Text of same")
	assert.Zero(t, importPath(m, "in", true).Added)
	assert.Equal(t, map[string]string{"corrected": "Mine", "same": "Text of same"}, m.Contents())
}

// A story edits a folder of sections and the vault that they are imported into.
type story struct {
	memtest.Memory
	random   *rand.Rand
	sections []*storySection
	// mine has the texts that were written in the vault, and banned those that were taken out of it.
	mine, banned []string
	texts        int
}

type storySection struct {
	file, heading, text string
}

func (s *story) newText() string {
	s.texts++
	return fmt.Sprintf("alpha%d beta%[1]d gamma%[1]d", s.texts)
}

func (s *story) pick(names ...string) string { return names[s.random.IntN(len(names))] }

// placeFreely gives a section another file or heading, unless that place is taken.
func (s *story) placeFreely(section *storySection, file, heading string) bool {
	taken := slices.ContainsFunc(s.sections, func(o *storySection) bool {
		return o.file == file &&
			o.heading == heading
	})
	if !taken {
		section.file, section.heading = file, heading
	}
	return !taken
}

func (s *story) changeSource() {
	file, heading := s.pick("a.md", "b.md", "sub/a.md"), s.pick("Setup", "Tests", "部署", "Style", "Ports")
	at := s.random.IntN(len(s.sections) + 2)
	if at >= len(s.sections) {
		if added := (&storySection{text: s.newText()}); s.placeFreely(added, file, heading) {
			s.sections = append(s.sections, added)
		}
		return
	}
	switch section := s.sections[at]; s.pick("edit", "edit", "rename", "move", "delete") {
	case "edit":
		section.text = s.newText()
	case "rename":
		s.placeFreely(section, section.file, heading)
	case "move":
		s.placeFreely(section, file, section.heading)
	default:
		s.sections = slices.Delete(s.sections, at, at+1)
	}
}

func (s *story) changeVault() {
	all := keys(s.Memory)
	if len(all) == 0 {
		return
	}
	key, ctx := s.pick(all...), s.Context()
	old, fact := s.Contents()[key], vault.Fact{Key: key, Content: s.newText()}
	var err error
	switch s.pick("correct", "replace", "forget", "rename") {
	case "rename":
		_, err = s.Rename(ctx, s.Here(), key, fmt.Sprint("renamed-", s.texts))
		require.NoError(s, err)
		return
	case "forget":
		_, err = s.Forget(ctx, s.Here(), key)
	case "replace":
		fact.Key, fact.Replaces = fmt.Sprint("successor-", s.texts), []string{key}
		fallthrough
	default:
		_, err = s.Remember(ctx, s.Here(), fact)
		s.mine = append(s.mine, fact.Content)
	}
	require.NoError(s, err)
	s.mine, s.banned = slices.DeleteFunc(s.mine, func(text string) bool { return text == old }), append(s.banned, old)
}

func (s *story) importAndCheck() {
	require.NoError(s, os.RemoveAll(s.Path("in")))
	files := map[string]string{"empty.md": ""}
	for _, section := range s.sections {
		files[section.file] += "# " + section.heading + "\n" + section.text + "\n"
	}
	for name, content := range files {
		s.Write("in/"+name, content)
	}
	before := s.Contents()
	report := importPath(s.Memory, "in", s.random.IntN(3) > 0)
	after := s.Contents()
	stored := slices.Collect(maps.Values(after))
	require.Subset(s, stored, s.mine, "a correction is undone")
	for _, text := range s.banned {
		require.NotContains(s, stored, text, "it has returned")
	}
	require.Len(s, slices.Compact(slices.Sorted(slices.Values(stored))), len(stored), "a text has a twin")
	for key, text := range before {
		require.True(s, after[key] == text || slices.Contains(report.Updated, key), "%s has changed unnamed", key)
	}
	missing := slices.DeleteFunc(slices.Clone(s.sections), func(o *storySection) bool {
		return slices.Contains(stored, o.text)
	})
	named := slices.DeleteFunc(report.Skipped,
		func(k vault.Skipped) bool { return strings.Contains(k.Reason, "no longer") })
	require.Len(s, named, len(missing), "each text that stays out is named")
}

func TestNoCorrectionIsUndoneAndNothingForgottenReturns(t *testing.T) {
	for seed := range uint64(12) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			s := story{Memory: memtest.NewHome(t).Open(), random: rand.New(rand.NewPCG(seed, 0))}
			for range 14 {
				for range s.random.IntN(4) {
					s.changeSource()
				}
				for range s.random.IntN(2) {
					s.changeVault()
				}
				s.importAndCheck()
			}
		})
	}
}
