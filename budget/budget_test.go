package budget_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/budget"
)

// edit applies ops to a MEMORY.md with a budget of 20, and returns what it then holds.
func edit(t *testing.T, before string, ops ...budget.Op) (after string, outcomes []budget.Outcome, err error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "MEMORY.md")
	require.NoError(t, os.WriteFile(path, []byte(before), 0o600))
	_, err = budget.Open(filepath.Dir(path), budget.Limits{Memory: 20}).Update(t.Context(), budget.Memory,
		func(n *budget.Notes) (err error) {
			outcomes, err = n.Apply(ops...)
			return err
		})
	data, readErr := os.ReadFile(path)
	require.NoError(t, readErr)
	if backup, missing := os.ReadFile(path + ".bak"); string(data) != before {
		assert.Equal(t, before, string(backup), "a write keeps the previous bytes")
	} else {
		assert.ErrorIs(t, missing, os.ErrNotExist, "no write, no backup")
	}
	return string(data), outcomes, err
}

func add(content string) budget.Op { return budget.Op{Content: content} }

func replace(old, content string) budget.Op { return budget.Op{OldText: old, Content: content} }

func remove(old string) budget.Op { return budget.Op{Action: budget.Remove, OldText: old} }

func TestEdits(t *testing.T) {
	long := strings.Repeat("x", 30)
	for name, c := range map[string]struct {
		before string
		ops    []budget.Op
		after  string
	}{
		"add appends":                {"one\n", []budget.Op{add(" two ")}, "one\n§\ntwo\n"},
		"a duplicate writes nothing": {"cafe\u0301", []budget.Op{add("café")}, "cafe\u0301"},
		"§ may be inside a line":     {"", []budget.Op{add("see §4")}, "see §4\n"},
		"replace takes the whole": {
			"Port 80. Use pnpm.", []budget.Op{replace("Port 80.", "Port 81.")}, "Port 81.\n",
		},
		"an equal entry comes first": {"go fast\n§\ngo", []budget.Op{remove("go")}, "go fast\n"},
		"CRLF":                       {"one\r\n§\r\ntwo", []budget.Op{remove("one")}, "two\n"},
		"BOM, blanks and empty ones": {
			"\ufeffone\n\n § \n\n§\ntwo\n§\n", []budget.Op{add("3")}, "one\n§\ntwo\n§\n3\n",
		},
		"the last one leaves no bytes": {"one\n", []budget.Op{remove("one")}, ""},
		"the budget counts characters": {"", []budget.Op{add(strings.Repeat("汉", 20))}, strings.Repeat("汉", 20) + "\n"},
		"only the final size counts":   {"one", []budget.Op{add(long), remove("xxx"), add("two")}, "one\n§\ntwo\n"},
		"over budget, it may shrink":   {long, []budget.Op{replace("x", long[:25])}, long[:25] + "\n"},
	} {
		t.Run(name, func(t *testing.T) {
			after, _, err := edit(t, c.before, c.ops...)
			require.NoError(t, err)
			assert.Equal(t, c.after, after)
		})
	}
}

func TestARefusedEditWritesNothing(t *testing.T) {
	long := strings.Repeat("x", 30)
	for want, c := range map[string]struct {
		before string
		ops    []budget.Op
	}{
		"would reach 36":       {"one", []budget.Op{add(long)}},
		"would reach 31":       {long, []budget.Op{replace("x", long+"x")}},
		"only §":               {"one", []budget.Op{add("a\n § \nb")}},
		"no entry contains":    {"one", []budget.Op{add("two"), remove("three")}},
		"needs content":        {"one", []budget.Op{replace("one", " ")}},
		"the limit is 200":     {"one", make([]budget.Op, 201)},
		"save it as UTF-8":     {"\xd3\xc3\xbb\xa7", []budget.Op{add("two")}},
		"invisible character ": {"one", []budget.Op{add("a\x00b")}},
	} {
		after, _, err := edit(t, c.before, c.ops...)
		require.ErrorContains(t, err, want)
		assert.Equal(t, c.before, after)
	}
}

func TestRevertMakesNoSecondCopy(t *testing.T) {
	notes := budget.Notes{Entries: []string{"B", "A"}}
	_, err := notes.Revert([]budget.Edit{{Before: "A", After: "B"}})
	require.NoError(t, err)
	assert.Equal(t, []string{"A"}, notes.Entries)
}

func TestAnOutcomeTellsWhatWasDisplaced(t *testing.T) {
	_, outcomes, err := edit(t, "go 1\n§\ngo 2", replace("go", "c"))
	require.NoError(t, err)
	assert.Equal(t, []budget.Outcome{{Action: budget.Replace, Displaced: "go 1", OtherMatches: 1}}, outcomes)
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"one\n§\ntwo\n", "\xff\xfea\x00", "§\r§\n \u3000§", "a\n\ufeff§\nb"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		entries, err := budget.Parse(data)
		if err != nil {
			return
		}
		again, err := budget.Parse([]byte(budget.Notes{Entries: entries}.Text()))
		require.NoError(t, err)
		assert.Equal(t, entries, again)
	})
}
