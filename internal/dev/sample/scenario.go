package sample

import (
	"embed"
	"encoding/json"
	"io/fs"
)

// A Scenario is three months of one project's memory, and what happens next. In a prompt
// or an event, Keys are those of the facts that would help.
type Scenario struct {
	Name    string
	Files   []string
	Facts   []ScenarioFact
	Prompts []struct {
		Prompt string
		Keys   []string
	}
	Events []struct {
		// Kind is "edit", with a Path, or "failure", with a Command and its Output.
		Kind, Path, Command, Output string
		Keys                        []string
	}
}

// A ScenarioFact names the earlier facts that it outdates, repeats or only looks like.
type ScenarioFact struct {
	Key, Content                      string
	DaysAgo                           int
	Supersedes, Duplicates, Resembles []string
}

// Scenarios has the files of invented projects. They are model-written and model-labelled.
//
//go:embed scenarios
var Scenarios embed.FS

// ReadScenario reads a scenario's file.
func ReadScenario(files fs.FS, name string) (s Scenario, err error) {
	data, err := fs.ReadFile(files, name)
	if err == nil {
		err = json.Unmarshal(data, &s)
	}
	return s, err
}
