package host

import (
	"os"
	"path/filepath"
	"time"
)

// DSH is the name of the one host that is not in the table, and that of its client.
const DSH = "dsh"

// Runs is a folder with empty files, whose times say when each host last sent an event, and last started our
// server. It is on this machine whatever the store.
type Runs string

// Starts follows a host's name in that of the file for its server.
const Starts = ".server"

// RunsIn returns the record of runs in the program's state folder.
func RunsIn(stateDir string) Runs { return Runs(filepath.Join(stateDir, "hooks")) }

// Note is only for doctor, so it neither syncs nor fails.
func (r Runs) Note(host string, now time.Time) {
	path := filepath.Join(string(r), host)
	if os.Chtimes(path, now, now) != nil && os.MkdirAll(string(r), 0o700) == nil {
		_ = os.WriteFile(path, nil, 0o600)
	}
}

// Last returns when a host last sent an event, or the zero time.
func (r Runs) Last(host string) time.Time {
	info, err := os.Stat(filepath.Join(string(r), host))
	if err != nil {
		return time.Time{}
	}
	return info.ModTime()
}
