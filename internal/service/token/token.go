// Package token issues and checks the bearer tokens of the HTTP server. Only a
// token's hash is stored.
package token

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"encoding/hex"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	"mcp-memory/internal/base/advice"
	"mcp-memory/internal/base/guard"
	"mcp-memory/internal/base/text"
	"mcp-memory/internal/storage"
	"mcp-memory/vault"
)

// A token is the prefix, the slot that its name hashes to, and a secret.
const (
	prefix     = "mcpm_"
	slotLength = 16
)

// ErrInvalid means that a token was never issued, or has been revoked.
var ErrInvalid = errors.New("the token is wrong or has been revoked")

// A Grant says what the holder of a token may do.
type Grant struct {
	Name string `json:"name"`
	// Tasks are glob patterns. With none, every task is allowed.
	Tasks    []string `json:"tasks"`
	ReadOnly bool     `json:"readOnly"`
	// Notes allows the notes in spite of Tasks.
	Notes     bool      `json:"notes"`
	User      string    `json:"user"`
	CreatedAt time.Time `json:"createdAt"`
}

// Owner identifies the token, and differs from that of an earlier one of its name.
func (g *Grant) Owner() string { return g.Name + " " + g.CreatedAt.Format(time.RFC3339Nano) }

// AllowsTask reports whether the holder may use a task. A nil Grant allows all.
func (g *Grant) AllowsTask(id string) bool {
	if id == vault.Everywhere {
		return g.AllowsNotes()
	}
	return g == nil || len(g.Tasks) == 0 || slices.ContainsFunc(g.Tasks, func(pattern string) bool {
		ok, _ := path.Match(pattern, id) // Add has checked the pattern.
		return ok
	})
}

// AllowsNotes reports whether the holder may use the notes.
func (g *Grant) AllowsNotes() bool { return g == nil || len(g.Tasks) == 0 || g.Notes }

type stored struct {
	Grant `json:",embed"`
	Hash  string `json:"hash"`
}

// A Store keeps one document per token.
type Store struct{ state storage.State[stored] }

// NewStore returns the tokens kept in docs.
func NewStore(docs storage.Store) Store { return Store{storage.State[stored]{Store: docs}} }

// Add issues a token. It cannot be shown again.
func (s Store) Add(ctx context.Context, g Grant) (token string, err error) {
	if err := guard.NoSecret("the token's name", g.Name); err != nil {
		return "", err
	}
	if g.Name, err = vault.TaskID(g.Name); err != nil || g.Name == vault.Everywhere {
		return "", errors.New("a token's name needs a letter or digit")
	}
	for i, pattern := range g.Tasks {
		g.Tasks[i] = strings.ToLower(strings.TrimSpace(pattern))
		if !strings.ContainsAny(pattern, "*?[") {
			g.Tasks[i], _ = vault.TaskID(pattern) // An empty one is refused below.
		}
		if _, err := path.Match(g.Tasks[i], ""); err != nil || g.Tasks[i] == "" {
			return "", fmt.Errorf("%q is not a pattern of task IDs, such as \"shop-*\"", pattern)
		}
	}
	token = prefix + slot(g.Name) + "_" + rand.Text()
	return token, s.state.Change(ctx, slot(g.Name)+".json", func(t *stored) error {
		if t.Hash != "" {
			return advice.Errorf("a token named %q exists", g.Name).
				Fix("revoke it or choose another name")
		}
		*t = stored{g, hash(token)}
		return nil
	})
}

// Check returns what a token allows, or [ErrInvalid].
func (s Store) Check(ctx context.Context, token string) (*Grant, error) {
	slot, _, _ := strings.Cut(strings.TrimPrefix(token, prefix), "_")
	if _, err := hex.DecodeString(slot); err != nil || len(slot) != slotLength {
		return nil, ErrInvalid
	}
	t, err := s.state.Get(ctx, slot+".json")
	if err != nil {
		return nil, err
	}
	if subtle.ConstantTimeCompare([]byte(t.Hash), []byte(hash(token))) != 1 {
		return nil, ErrInvalid
	}
	return &t.Grant, nil
}

// List returns the grants in order of name.
func (s Store) List(ctx context.Context) ([]Grant, error) {
	infos, err := s.state.List(ctx)
	if err != nil {
		return nil, err
	}
	grants := []Grant{}
	for _, info := range infos {
		t, err := s.state.Get(ctx, info.Name)
		if err != nil {
			return nil, err
		}
		grants = append(grants, t.Grant)
	}
	slices.SortFunc(grants, func(a, b Grant) int { return strings.Compare(a.Name, b.Name) })
	return grants, nil
}

// Revoke ends a token. Servers refuse it from their next request on.
func (s Store) Revoke(ctx context.Context, name string) error {
	id, _ := vault.TaskID(name) // No token has a name that is not an ID.
	found := false
	err := s.state.RemoveIf(ctx, slot(id)+".json", func(t stored) bool {
		found = t.Hash != ""
		return found
	})
	if err == nil && !found {
		return advice.Errorf("there is no token named %q", name).
			Fix("see `mcp-memory token list`")
	}
	return err
}

func slot(name string) string { return hash(name)[:slotLength] }

// hash need not be slow: a token is random, so there is nothing to guess.
func hash(s string) string { return text.Digest(s, 32) }
