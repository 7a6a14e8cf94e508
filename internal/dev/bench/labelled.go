package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json"

	"mcp-memory/internal/app"
	"mcp-memory/internal/base/config"
	"mcp-memory/internal/base/textfile"
	"mcp-memory/internal/project/scope"
	"mcp-memory/internal/upkeep/transfer"
	"mcp-memory/vault"
)

// A labelledVault is one line of a labelled file.
type labelledVault struct {
	Entries []vault.Entry   `json:"entries"`
	Queries []labelledQuery `json:"queries"`
	// caller is in the task that holds the entries.
	caller scope.Caller
}

type labelledQuery struct {
	Query    string   `json:"query"`
	Relevant []string `json:"relevant"`
}

type labelledSet struct {
	name   string
	vaults []labelledVault
}

// loadSets opens a service in a scratch home, with a task for each line of each file.
func loadSets(
	ctx context.Context, home scratch, settings config.Settings, files []string,
) (*app.App, []labelledSet, error) {
	settings.Home, settings.MaxEntries = string(home), 1<<30
	settings.StorageRoot = filepath.Join(settings.Home, "vaults")
	memory, err := app.Open(&settings, time.Now)
	if err != nil {
		return nil, nil, err
	}
	sets := make([]labelledSet, len(files))
	for i, file := range files {
		sets[i].name = strings.TrimSuffix(filepath.Base(file), filepath.Ext(file))
		if sets[i].vaults, err = loadVaults(ctx, memory, file, i); err != nil {
			return nil, nil, fmt.Errorf("%s: %w", file, err)
		}
	}
	return memory, sets, nil
}

func loadVaults(
	ctx context.Context, memory *app.App, file string, set int,
) (vaults []labelledVault, err error) {
	data, err := os.ReadFile(file)
	if err == nil {
		data, err = textfile.Decode(data)
	}
	if err != nil {
		return nil, err
	}
	for n, line := range bytes.Split(data, []byte("\n")) {
		if len(bytes.TrimSpace(line)) == 0 {
			continue
		}
		v := labelledVault{caller: scope.Caller{}.In(fmt.Sprint(set, "-", n))}
		if err := v.load(ctx, memory, line); err != nil {
			return nil, fmt.Errorf("line %d: %w", n+1, err)
		}
		vaults = append(vaults, v)
	}
	if vaults == nil {
		return nil, errors.New("the file is empty")
	}
	return vaults, nil
}

func (v *labelledVault) load(ctx context.Context, memory *app.App, line []byte) error {
	if err := json.Unmarshal(line, v); err != nil {
		return err
	}
	unlabelled := func(q labelledQuery) bool { return len(q.Relevant) == 0 }
	if len(v.Entries) == 0 || len(v.Queries) == 0 || slices.ContainsFunc(v.Queries, unlabelled) {
		return errors.New(`it needs "entries", and "queries" that each have "relevant" keys`)
	}
	content := transfer.Content{Tasks: []transfer.Task{{Source: vault.Source{Entries: v.Entries}}}}
	report, err := transfer.Import(ctx, memory.Service, v.caller, content, false)
	for _, into := range report {
		for _, skipped := range into.Skipped {
			fmt.Fprintf(os.Stderr, "Entry %s counts as missed: %s\n", skipped.Key, skipped.Reason)
		}
	}
	return err
}

// A mean is shown as a percentage.
type mean struct{ sum, count float64 }

func (m *mean) add(x float64) { m.sum, m.count = m.sum+x, m.count+1 }

func (m *mean) addIf(yes bool) {
	m.count++
	if yes {
		m.sum++
	}
}

func (m mean) String() string {
	if m.count == 0 {
		return "–"
	}
	return fmt.Sprintf("%.1f", 100*m.sum/m.count)
}
