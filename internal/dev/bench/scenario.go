package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"mcp-memory/internal/agent"
	"mcp-memory/internal/agent/toolcall"
	"mcp-memory/internal/dev/sample"
	"mcp-memory/vault"
)

type scenarioCommand struct {
	Files []string `arg:"" type:"existingfile" help:"Scenarios, such as those in internal/dev/sample/scenarios."`
}

func (c *scenarioCommand) Run(ctx context.Context, home scratch) error {
	printHeader("%", "Found", "Fires", "Stale alone", "Marked: true / outdated",
		"Prompts: hits / noise / precision", "Files: the same", "Failures: the same")
	for i, file := range c.Files {
		var m scenarioMeasures
		s, err := sample.ReadScenario(os.DirFS(filepath.Dir(file)), filepath.Base(file))
		if err == nil {
			err = m.measure(ctx, filepath.Join(string(home), fmt.Sprint(i)), s)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", file, err)
		}
		printRow(s.Name, m.found.String(), m.fires.String(), m.staleAlone.String(),
			m.marked.String()+" / "+m.caught.String(), m.prompts.String(), m.files.String(), m.failures.String())
	}
	return nil
}

type scenarioMeasures struct {
	found, fires, staleAlone, marked, caught mean
	prompts, files, failures                 offerMeasures
}

type offerMeasures struct{ hits, noise, precision mean }

func (m *offerMeasures) add(offered, helpful []string) {
	helps := func(key string) bool { return slices.Contains(helpful, key) }
	if len(helpful) > 0 {
		m.hits.addIf(slices.ContainsFunc(offered, helps))
	} else {
		m.noise.addIf(len(offered) > 0)
	}
	for _, key := range offered {
		m.precision.addIf(helps(key))
	}
}

func (m offerMeasures) String() string {
	return fmt.Sprintf("%v / %v / %v", m.hits, m.noise, m.precision)
}

func (m *scenarioMeasures) measure(ctx context.Context, dir string, s sample.Scenario) error {
	successors := map[string][]string{}
	for _, fact := range s.Facts {
		for _, old := range fact.Supersedes {
			successors[old] = append(successors[old], fact.Key)
		}
	}
	p, err := newProject(dir, s.Files)
	if err != nil {
		return err
	}
	defer p.memory.Close()
	m.measureWrites(ctx, p, s)
	m.measureStaleness(ctx, p, s, successors)
	m.measureMarks(ctx, p, s, successors)
	for old := range successors {
		_, err := p.memory.Forget(ctx, p.here(ctx), old)
		p.note(err)
	}
	m.measureOffers(ctx, p, s)
	return p.err
}

func (m *scenarioMeasures) measureWrites(ctx context.Context, p *project, s sample.Scenario) {
	defer func() { p.daysAgo = 0 }()
	for _, fact := range s.Facts {
		p.daysAgo = fact.DaysAgo
		r, err := p.memory.Remember(ctx, p.here(ctx), vault.Fact{Key: fact.Key, Content: fact.Content})
		p.note(err)
		earlier := slices.Concat(fact.Supersedes, fact.Duplicates)
		if len(earlier) > 0 {
			m.found.addIf(slices.ContainsFunc(r.Similar, func(e vault.Entry) bool {
				return slices.Contains(earlier, e.Key)
			}))
		} else if len(fact.Resembles) == 0 {
			m.fires.addIf(len(r.Similar) > 0)
		}
	}
}

func (m *scenarioMeasures) measureStaleness(
	ctx context.Context, p *project, s sample.Scenario, successors map[string][]string,
) {
	for _, prompt := range s.Prompts {
		reply := p.handle(ctx, agent.Event{Moment: agent.Prompt, Prompt: prompt.Prompt})
		stale := slices.DeleteFunc(reply.Offered, func(key string) bool { return successors[key] == nil })
		isAlone := func(key string) bool {
			return !slices.ContainsFunc(successors[key], func(next string) bool {
				return strings.Contains(reply.Text, next)
			})
		}
		if len(stale) > 0 {
			m.staleAlone.addIf(slices.ContainsFunc(stale, isAlone))
		}
	}
}

// measureMarks counts the warnings on facts that no other outdates or repeats, and on those that are outdated.
func (m *scenarioMeasures) measureMarks(
	ctx context.Context, p *project, s sample.Scenario, successors map[string][]string,
) {
	var overtaken []string
	for _, fact := range s.Facts {
		overtaken = slices.Concat(overtaken, fact.Supersedes, fact.Duplicates)
	}
	all, err := p.memory.List(ctx, p.here(ctx))
	p.note(err)
	for _, e := range all.Views {
		if successors[e.Key] != nil {
			m.caught.addIf(len(e.Newer) > 0)
		} else if !slices.Contains(overtaken, e.Key) {
			m.marked.addIf(len(e.Newer) > 0)
		}
	}
}

func (m *scenarioMeasures) measureOffers(ctx context.Context, p *project, s sample.Scenario) {
	for _, prompt := range s.Prompts {
		reply := p.handle(ctx, agent.Event{Moment: agent.Prompt, Prompt: prompt.Prompt})
		m.prompts.add(reply.Offered, prompt.Keys)
	}
	for _, e := range s.Events {
		call, measures := toolcall.Call{Files: []string{filepath.Join(p.dir, e.Path)}}, &m.files
		if e.Kind == "failure" {
			call, measures = toolcall.Call{Line: e.Command, Failure: "Exit code 1\n" + e.Output}, &m.failures
		}
		reply := p.handle(ctx, agent.Event{Moment: agent.AfterTool, Call: call})
		measures.add(reply.Offered, e.Keys)
	}
}
