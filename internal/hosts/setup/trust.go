package setup

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/pelletier/go-toml/v2"

	"mcp-memory/internal/base/advice"
	"mcp-memory/internal/base/fspath"
	"mcp-memory/internal/base/lazy"
	"mcp-memory/internal/hosts/host"
)

var wordStart = lazy.Regexp(`\B[A-Z]`)

// untrusted warns of our hooks that Codex skips without a word. It reads the hooks' file as it
// will be after setup.
func (m Machine) untrusted(h host.Host) []error {
	if !h.Hooks.Trusted {
		return nil
	}
	path, hooks := h.Hooks.File(), m.hooksOf(h)
	_, d, err := readDocument(path) // What is wrong with a file is reported elsewhere.
	if err != nil || hooks.add(d) != nil {
		return nil
	}
	trusted := trustedHashes(h.Server.File(), path)
	var due []string
	for i, event := range h.Hooks.Events {
		handler, _ := hooks.handlerOf(d, i) // It has just been added.
		place, hash := identity(d, event.Name, handler.pointer)
		isTrusted := trusted[place] != "" && (hash == "" || trusted[place] == hash)
		if !isTrusted && !slices.Contains(due, event.Name) {
			due = append(due, event.Name)
		}
	}
	if due == nil {
		return nil
	}
	cause := advice.Errorf("Codex skips our hooks for %s until you trust them", strings.Join(due, ", "))
	return []error{cause.Fix("start Codex, and trust them in /hooks")}
}

// trustedHashes returns what the user has trusted of one file, by place.
func trustedHashes(configPath, hooksPath string) map[string]string {
	var config struct {
		Hooks struct {
			State map[string]struct {
				Hash string `toml:"trusted_hash"`
			}
		}
	}
	file, _ := readContent(configPath)
	_ = toml.Unmarshal([]byte(file.text), &config) // What cannot be read trusts nothing.
	hashes := map[string]string{}
	for key, state := range config.Hooks.State {
		if path, place, _ := strings.Cut(key, ".json:"); fspath.IsSame(path+".json", hooksPath) {
			hashes[place] = state.Hash
		}
	}
	return hashes
}

// identity returns a handler's place and hash, as Codex has them. The hash is empty for a
// handler with options, whose defaults we do not know.
func identity(d *document, event, pointer string) (place, hash string) {
	event = strings.ToLower(wordStart().ReplaceAllString(event, "_$0"))
	parts := strings.Split(pointer, "/") // As in /hooks/EVENT/0/hooks/0.
	place = event + ":" + parts[3] + ":" + parts[5]

	var group, handler map[string]any
	d.get(strings.Join(parts[:4], "/"), &group)
	d.get(pointer, &handler)
	if len(handler) != 2 {
		return place, ""
	}
	handler["async"], handler["timeout"] = false, 600
	group["event_name"], group["hooks"] = event, []any{handler}
	canonical, _ := json.Marshal(group, json.Deterministic(true)) // What was decoded can be encoded.
	return place, fmt.Sprintf("sha256:%x", sha256.Sum256(canonical))
}
