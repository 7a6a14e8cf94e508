package app_test

import (
	"os"
	"reflect"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/internal/dev/memtest"
	"mcp-memory/internal/project/team"
	"mcp-memory/internal/upkeep/transfer"
	"mcp-memory/vault"
)

// These tests give a value to every field of an entry, also to one that is added later, and look for it after each
// way that an entry can go.

// fill sets each exported field that is still zero.
func fill(t *testing.T, value reflect.Value) {
	switch {
	case !value.CanSet() || !value.IsZero() && value.Kind() != reflect.Struct:
	case value.Kind() == reflect.String:
		value.SetString("x")
	case value.Kind() == reflect.Bool:
		value.SetBool(true)
	case value.CanInt():
		value.SetInt(time.Date(2020, 1, 1, 0, 0, 0, 0, time.UTC).UnixMilli())
	case value.Kind() == reflect.Pointer:
		value.Set(reflect.New(value.Type().Elem()))
		fill(t, value.Elem())
	case value.Kind() == reflect.Slice:
		value.Set(reflect.MakeSlice(value.Type(), 1, 1))
		fill(t, value.Index(0))
	default:
		require.Equal(t, reflect.Struct, value.Kind(), "teach fill this kind")
		for _, inner := range value.Fields() {
			fill(t, inner)
		}
	}
}

func fullEntry(t *testing.T) vault.Entry {
	e := vault.Entry{Key: "k", Avoid: []string{"run x"}, ExpiresAt: time.Now().AddDate(1, 0, 0).UnixMilli()}
	fill(t, reflect.ValueOf(&e).Elem())
	e.SharedIn = ""
	return e
}

// lost names the fields that an entry lacks.
func lost(e vault.Entry) (names []string) {
	for field, value := range reflect.ValueOf(e).Fields() {
		if field.IsExported() && field.Name != "SharedIn" && value.IsZero() {
			names = append(names, field.Name)
		}
	}
	return names
}

func TestAVaultAndAnExportKeepEveryField(t *testing.T) {
	m := memtest.Parallel(t, "shop")
	m.WriteVault("shop", []vault.Entry{fullEntry(t)})
	export, err := m.ExportAll(t.Context())
	require.NoError(t, err)
	file, err := export.JSON()
	require.NoError(t, err)
	require.NoError(t, os.Remove(m.Path(memtest.VaultFile("shop"))))

	content, err := transfer.Read(transfer.File{Data: []byte(file), Now: m.Now()})
	require.NoError(t, err)
	_, err = transfer.Import(t.Context(), m.Service, m.Owner, content, false)
	require.NoError(t, err)
	e, _ := m.Here().Own.Get("k")
	assert.Empty(t, lost(e), "add it to the table in vault/entry.go")
}

func TestASharedFileKeepsEveryFieldButThoseOfThisMachine(t *testing.T) {
	top := t.TempDir()
	_, err := team.Write(top, []vault.Entry{fullEntry(t)})
	require.NoError(t, err)
	entries := team.List(top).Read().Entries
	require.Len(t, entries, 1)
	assert.Equal(t, []string{"ImportedFrom", "Branch", "Folder", "Session", "ConflictsWith"}, lost(entries[0]),
		"add it to internal/project/team/file.go, unless it means nothing on a teammate's machine")
}

func TestAnImportOfMarkdownKeepsAllThatASharedFileHas(t *testing.T) {
	m := memtest.Parallel(t, "shop")
	_, err := team.Write(m.Root, []vault.Entry{fullEntry(t)})
	require.NoError(t, err)
	content, err := transfer.Open(transfer.File{Name: m.Path(team.PathOf("k")), Now: m.Now()}, nil)
	require.NoError(t, err)
	_, err = transfer.Import(t.Context(), m.Service, m.Owner, content, false)
	require.NoError(t, err)
	e, _ := m.Here().Own.Get("k")
	// An import looks for an entry's files itself.
	assert.Subset(t, append(lost(team.List(m.Root).Read().Entries[0]), "Files"), lost(e),
		"add it to internal/upkeep/transfer/front.go")
}

func TestAWriteAnAmendmentAndASyncKeepAllThatAFactSays(t *testing.T) {
	m, full := memtest.Parallel(t, "shop"), fullEntry(t)
	fact := vault.Fact{Key: "k", Content: "x", Avoid: full.Avoid, ExpiresAt: full.ExpiresAt}
	var settable []string
	for field, value := range reflect.ValueOf(&fact).Elem().Fields() {
		if field.Tag.Get("json") != "-" && field.Name != "Replaces" {
			fill(t, value)
			settable = append(settable, field.Name)
		}
	}
	written, err := m.Remember(t.Context(), m.Here(), fact)
	require.NoError(t, err)
	fact.Key = "bare"
	bare := m.Put("bare", "x").Entry
	amended, err := m.Amend(t.Context(), m.Here(), bare, fact)
	require.NoError(t, err)
	bare.ExpiresAt = full.ExpiresAt
	combined, _ := bare.CombinedWith(amended.Entry)

	for way, e := range map[string]vault.Entry{"write": written.Entry, "amendment": amended.Entry, "sync": combined} {
		for _, name := range settable {
			assert.NotContains(t, lost(e), name, way)
		}
	}
}
