package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"mcp-memory/internal/dev/processtest"
	"mcp-memory/vault"
)

type args = processtest.Args

// A server says how to start and call one memory server.
type server struct {
	name    string
	command []string
	// load stores entries in a home, before the measured process starts.
	load func(s server, home string, facts []vault.Entry) error

	write  func(fact vault.Entry) (tool string, a args)
	get    func(n int, key string) (tool string, a args)
	search func(query string) (tool string, a args)
}

func projectIn(home string) string { return filepath.Join(home, "project") }

// start runs a server as a host does, so that it has to find its project.
func (s server) start(home string) (*processtest.Client, error) {
	cmd := inHome(home, s.command[0], s.command[1:]...)
	cmd.Env = append(cmd.Env, "ENGRAM_DATA_DIR="+home, "MEMORY_FILE_PATH="+filepath.Join(home, "memory.jsonl"))
	cmd.Dir = projectIn(home)
	return processtest.Start(cmd, args{})
}

func ourVault(home, task string) string {
	return filepath.Join(home, ".dsh", "storages", "task-memory", task+".json")
}

func writeVault(home, task string, facts []vault.Entry) error {
	data, err := json.MarshalIndent(args{"taskId": task, "entries": facts}, "", "  ")
	path := ourVault(home, task)
	return errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, data, 0o600))
}

func ours(program string) server {
	return server{
		name:    "mcp-memory",
		command: []string{program, "serve", "--max-entries", "1000000"},
		load: func(_ server, home string, facts []vault.Entry) error {
			return writeVault(home, vault.FolderID(projectIn(home)), facts)
		},
		write: func(f vault.Entry) (string, args) {
			return "memory_remember", args{"key": f.Key, "content": f.Content}
		},
		get:    func(_ int, key string) (string, args) { return "memory_recall", args{"key": key} },
		search: func(query string) (string, args) { return "memory_search", args{"query": query} },
	}
}

func engram(program string) server {
	return server{
		name:    "Engram",
		command: []string{program, "mcp"},
		load: func(s server, home string, facts []vault.Entry) error {
			writeOne := func(f []vault.Entry) (string, args) { return s.write(f[0]) }
			if err := loadByCalls(s, home, facts, 1, writeOne); err != nil {
				return err
			}
			// Without statistics, SQLite picks a plan that makes its search 300 times slower.
			return exec.Command("sqlite3", filepath.Join(home, "engram.db"), "ANALYZE").Run()
		},
		write:  func(f vault.Entry) (string, args) { return "mem_save", args{"title": f.Key, "content": f.Content} },
		get:    func(n int, _ string) (string, args) { return "mem_get_observation", args{"id": n + 1} },
		search: func(query string) (string, args) { return "mem_search", args{"query": query} },
	}
}

func serverMemory(script string) server {
	create := func(facts []vault.Entry) (string, args) {
		var entities []args
		for _, f := range facts {
			entities = append(entities, args{"name": f.Key, "entityType": "fact", "observations": []string{f.Content}})
		}
		return "create_entities", args{"entities": entities}
	}
	return server{
		name:    "server-memory",
		command: []string{"node", script},
		load: func(s server, home string, facts []vault.Entry) error {
			return loadByCalls(s, home, facts, 500, create)
		},
		write:  func(f vault.Entry) (string, args) { return create([]vault.Entry{f}) },
		get:    func(_ int, key string) (string, args) { return "open_nodes", args{"names": []string{key}} },
		search: func(query string) (string, args) { return "search_nodes", args{"query": query} },
	}
}

func loadByCalls(s server, home string, facts []vault.Entry, batch int, call func([]vault.Entry) (string, args)) error {
	client, err := s.start(home)
	if err != nil {
		return err
	}
	for some := range slices.Chunk(facts, batch) {
		if err = expect("")(client.Call(call(some))); err != nil {
			break
		}
	}
	return errors.Join(err, client.Close())
}

// expect returns a check that a call succeeded, with some text in its answer.
func expect(text string) func(processtest.Result, error) error {
	return func(r processtest.Result, err error) error {
		if err == nil && (r.IsError || !strings.Contains(r.Text(), text)) {
			return fmt.Errorf("wrong answer: %.200s", r.Text())
		}
		return err
	}
}
