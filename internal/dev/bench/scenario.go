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
	Facts int      `help:"Deal out each scenario's facts to vaults of this size, and measure on all of those."`
}

func (c *scenarioCommand) Run(ctx context.Context, home scratch) error {
	printHeader("%", "Found", "Fires", "Stale alone", "Marked: true / outdated",
		"Prompts: hits / noise / precision", "Files: the same", "Failures: the same")
	for i, file := range c.Files {
		s, err := sample.ReadScenario(os.DirFS(filepath.Dir(file)), filepath.Base(file))
		if err != nil {
			return fmt.Errorf("%s: %w", file, err)
		}
		var m scenarioMeasures
		for j, part := range deal(s, c.Facts) {
			if err := m.measure(ctx, filepath.Join(string(home), fmt.Sprint(i, "-", j)), part); err != nil {
				return fmt.Errorf("%s: %w", file, err)
			}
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

// deal splits a scenario into ones with about so many facts each, as a young project has. Outdated facts are
// left out, and a prompt or an event keeps only the keys that its part has.
func deal(s sample.Scenario, size int) (parts []sample.Scenario) {
	if size == 0 {
		return []sample.Scenario{s}
	}
	live := slices.DeleteFunc(slices.Clone(s.Facts), func(f sample.ScenarioFact) bool {
		return slices.ContainsFunc(s.Facts, func(o sample.ScenarioFact) bool {
			return slices.Contains(o.Supersedes, f.Key)
		})
	})
	count := max(len(live)/size, 1)
	for n := range count {
		part, has := s, map[string]bool{}
		part.Facts, part.Prompts, part.Events = nil, slices.Clone(s.Prompts), slices.Clone(s.Events)
		for i := n; i < len(live); i += count {
			part.Facts = append(part.Facts, sample.ScenarioFact{Key: live[i].Key, Content: live[i].Content, DaysAgo: 1})
			has[live[i].Key] = true
		}
		lacks := func(key string) bool { return !has[key] }
		for i, prompt := range part.Prompts {
			part.Prompts[i].Keys = slices.DeleteFunc(slices.Clone(prompt.Keys), lacks)
		}
		for i, event := range part.Events {
			part.Events[i].Keys = slices.DeleteFunc(slices.Clone(event.Keys), lacks)
		}
		parts = append(parts, part)
	}
	return parts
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
	if err := m.measureWrites(ctx, p, s); err != nil {
		return err
	}
	if err := m.measureStaleness(ctx, p, s, successors); err != nil {
		return err
	}
	if err := m.measureMarks(ctx, p, s, successors); err != nil {
		return err
	}
	here, err := p.memory.Locate(ctx, p.caller)
	if err != nil {
		return err
	}
	for old := range successors {
		if _, err := p.memory.Forget(ctx, here, old); err != nil {
			return err
		}
	}
	return m.measureOffers(ctx, p, s)
}

func (m *scenarioMeasures) measureWrites(ctx context.Context, p *project, s sample.Scenario) error {
	defer func() { p.daysAgo = 0 }()
	for _, fact := range s.Facts {
		p.daysAgo = fact.DaysAgo
		here, err := p.memory.Locate(ctx, p.caller)
		if err != nil {
			return err
		}
		r, err := p.memory.Remember(ctx, here, vault.Fact{Key: fact.Key, Content: fact.Content})
		if err != nil {
			return err
		}
		earlier := slices.Concat(fact.Supersedes, fact.Duplicates)
		if len(earlier) > 0 {
			m.found.addIf(slices.ContainsFunc(r.Similar, func(e vault.Entry) bool {
				return slices.Contains(earlier, e.Key)
			}))
		} else if len(fact.Resembles) == 0 {
			m.fires.addIf(len(r.Similar) > 0)
		}
	}
	return nil
}

func (m *scenarioMeasures) measureStaleness(
	ctx context.Context, p *project, s sample.Scenario, successors map[string][]string,
) error {
	for _, prompt := range s.Prompts {
		reply, err := p.handle(ctx, agent.Event{Moment: agent.Prompt, Prompt: prompt.Prompt})
		if err != nil {
			return err
		}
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
	return nil
}

// measureMarks counts the warnings on facts that no other outdates or repeats, and on those that are outdated.
func (m *scenarioMeasures) measureMarks(
	ctx context.Context, p *project, s sample.Scenario, successors map[string][]string,
) error {
	var overtaken []string
	for _, fact := range s.Facts {
		overtaken = slices.Concat(overtaken, fact.Supersedes, fact.Duplicates)
	}
	here, err := p.memory.Locate(ctx, p.caller)
	if err != nil {
		return err
	}
	all, err := p.memory.List(ctx, here)
	for _, e := range all.Views {
		if successors[e.Key] != nil {
			m.caught.addIf(len(e.Newer) > 0)
		} else if !slices.Contains(overtaken, e.Key) {
			m.marked.addIf(len(e.Newer) > 0)
		}
	}
	return err
}

func (m *scenarioMeasures) measureOffers(ctx context.Context, p *project, s sample.Scenario) error {
	for _, prompt := range s.Prompts {
		reply, err := p.handle(ctx, agent.Event{Moment: agent.Prompt, Prompt: prompt.Prompt})
		if err != nil {
			return err
		}
		m.prompts.add(reply.Offered, prompt.Keys)
	}
	for _, e := range s.Events {
		call, measures := toolcall.Call{Files: []string{filepath.Join(p.dir, e.Path)}}, &m.files
		if e.Kind == "failure" {
			call, measures = toolcall.Call{Line: e.Command, Failure: "Exit code 1\n" + e.Output}, &m.failures
		}
		reply, err := p.handle(ctx, agent.Event{Moment: agent.AfterTool, Call: call})
		if err != nil {
			return err
		}
		measures.add(reply.Offered, e.Keys)
	}
	return nil
}
