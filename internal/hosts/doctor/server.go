package doctor

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"mcp-memory/internal/base/config"
)

// checkFolders tries each folder that writes go to, or the nearest one above it that exists.
func checkFolders(settings *config.Settings) (found []Finding) {
	if settings.Store != "" {
		return nil
	}
	for _, dir := range []string{settings.StorageRoot, settings.Dir, settings.StateDir()} {
		probe, err := os.CreateTemp(dir, ".doctor")
		for parent := dir; errors.Is(err, fs.ErrNotExist) && filepath.Dir(parent) != parent; {
			parent = filepath.Dir(parent)
			probe, err = os.CreateTemp(parent, ".doctor")
		}
		if err == nil {
			err = errors.Join(probe.Close(), os.Remove(probe.Name()))
		}
		if err != nil {
			found = append(found, Finding{
				Fault, "folders", fmt.Sprintf("cannot write to %s: %v", dir, err),
				"make it a folder that you may write to, or choose another",
			})
		}
	}
	return found
}

func checkServer(ctx context.Context) []Finding {
	if err := roundTrip(ctx); err != nil {
		const fix = "check that the temporary folder has room, and install mcp-memory again"
		return []Finding{{Fault, "server", "a round trip failed: " + err.Error(), fix}}
	}
	return []Finding{{OK, "server", "a fact stored over stdio came back, in a scratch home", ""}}
}

const (
	greeting = `{"jsonrpc":"2.0","id":1,"method":"initialize","params":` +
		`{"protocolVersion":"2025-11-25","capabilities":{},"clientInfo":{"name":"doctor","version":"1"}}}
{"jsonrpc":"2.0","method":"notifications/initialized"}
`
	call = `{"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":%q,"arguments":{"key":"probe"%s}}}` + "\n"
)

// roundTrip stores a fact through one server process, and reads it through another.
func roundTrip(ctx context.Context) error {
	home, err := os.MkdirTemp("", "mcp-memory-doctor")
	if err != nil {
		return err
	}
	defer os.RemoveAll(home)
	fact := rand.Text()
	if _, err := serve(ctx, home, fmt.Sprintf(call, "memory_remember", `,"content":"`+fact+`"`)); err != nil {
		return err
	}
	replies, err := serve(ctx, home, fmt.Sprintf(call, "memory_recall", ""))
	if err == nil && !bytes.Contains(replies, []byte(fact)) {
		return errors.New("the fact did not come back")
	}
	return err
}

func serve(ctx context.Context, home, request string) ([]byte, error) {
	program, err := os.Executable()
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, 20*time.Second)
	defer cancel()
	cmd := exec.CommandContext(ctx, program, "serve", "--home", home, "--task", "doctor")
	// The user's variables could lead it to the real memory.
	cmd.Env = slices.DeleteFunc(os.Environ(), func(v string) bool {
		return strings.HasPrefix(strings.ToUpper(v), "MCP_MEMORY_")
	})
	cmd.Stdin = strings.NewReader(greeting + request)
	replies, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		err = fmt.Errorf("%w: %s", err, bytes.TrimSpace(exit.Stderr))
	}
	return replies, err
}
