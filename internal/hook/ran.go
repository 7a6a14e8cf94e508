package hook

import (
	"os"
	"path/filepath"
	"time"

	"mcp-memory/internal/config"
	"mcp-memory/internal/host"
	"mcp-memory/internal/service"
)

// runFile is empty, and has the time of a host's last event. It is on this machine whatever the store.
func runFile(settings *config.Settings, hostName string) string {
	return filepath.Join(settings.StateDir("hooks"), hostName)
}

// noteRun is only for doctor, so it neither syncs nor fails.
func noteRun(memory *service.Service, h host.Host) {
	path, now := runFile(memory.Settings(), h.Name), memory.Now()
	if os.Chtimes(path, now, now) != nil && os.MkdirAll(filepath.Dir(path), 0o700) == nil {
		_ = os.WriteFile(path, nil, 0o600)
	}
}

// LastRun returns when a host last ran the hook, or the zero time.
func LastRun(settings *config.Settings, hostName string) time.Time {
	info, err := os.Stat(runFile(settings, hostName))
	if err != nil {
		return time.Time{}
	}
	return info.ModTime()
}
