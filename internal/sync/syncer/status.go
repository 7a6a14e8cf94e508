package syncer

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"mcp-memory/internal/base/config"
	"mcp-memory/internal/project"
	"mcp-memory/vault"
)

// A Status says what travels, and how the last sync went.
type Status struct {
	// Place is empty while sync is off.
	Place    string    `json:"place"`
	Machine  string    `json:"machine"`
	SyncedAt time.Time `json:"syncedAt,omitzero"`
	Failure  string    `json:"failure,omitempty"`
	Problems []string  `json:"problems"`
	Tasks    []Task    `json:"tasks"`
}

// A Task is one vault's part of the Status.
type Task struct {
	ID string `json:"taskId"`
	// Remote, unless empty, is that by which it meets its repository's task on other machines.
	Remote string `json:"remote,omitempty"`
	// Origin is that of its project here, if a partner has given the task another Remote.
	Origin string `json:"origin,omitempty"`
	// Alone means that it travels, but that no clone finds it. Crowded means that this is because another task here
	// has the same remote.
	Alone   bool `json:"alone,omitzero"`
	Crowded bool `json:"crowded,omitzero"`
	// AtHome means that it does not travel, and Reason says why.
	AtHome bool           `json:"atHome,omitzero"`
	Reason project.Reason `json:"reason,omitempty"`
}

// Replaced is the Reason of a task whose project has gone on in another.
const Replaced project.Reason = "replaced"

// Status does not reach for the place, and changes no memory.
func (s *Syncer) Status(ctx context.Context) (Status, error) {
	chosen, err := s.chosen(ctx)
	readRecords := s.stores.Projects.Survey
	if errors.Is(err, errOff) {
		err, readRecords = nil, s.stores.Projects.Load
	}
	st, stateErr := s.readState(ctx)
	stored, storedErr := s.stores.Vaults.Names(ctx)
	if err := cmp.Or(err, stateErr, storedErr); err != nil {
		return Status{}, err
	}
	status := Status{config.HidePasswords(chosen.Address), st.Machine, st.SyncedAt, st.Failure, st.Problems, nil}
	records, err := readRecords(ctx)
	if err != nil {
		return status, err
	}

	st.upgradeTasks()
	p := newPlan(&st, records, stored, nil)
	for _, name := range slices.Sorted(slices.Values(stored)) {
		paired := p.pairings[name]
		task := Task{Remote: paired.Remote, Reason: p.staysHome(name)}
		if task.ID, _ = vault.SplitName(name); paired.Left {
			task.Reason = Replaced
		}
		task.AtHome = task.Reason != ""
		isLinked := paired.Arrived && records.IsInUse(name) && records.Owner(name) == nil
		task.Alone = !task.AtHome && isProjects(paired.Collection) && task.Remote == "" && !isLinked
		if owner := records.Owner(name); owner != nil && task.Remote != "" && task.Remote != owner.Remote {
			task.Origin = owner.Remote
		}
		task.Crowded = task.Alone && paired.Own == "" && records.IsInUse(name) && records.RemoteOf(name, "") != ""
		status.Tasks = append(status.Tasks, task)
	}
	return status, nil
}

// LastSync says when that was, and why the latest attempt has failed.
func (s Status) LastSync() string {
	sentence := "No sync has worked yet."
	if !s.SyncedAt.IsZero() {
		sentence = "The last sync was on " + s.SyncedAt.Local().Format("2006-01-02 at 15:04") + "."
	}
	if s.Failure != "" {
		sentence += " The latest attempt failed: " + s.Failure + "."
	}
	return sentence
}

// Why says why a task is at home.
func (t Task) Why() string {
	return map[project.Reason]string{
		project.Excluded: "it is excluded",
		project.Off:      "memory is off there, or in another clone",
		project.Unplaced: "its folder is not known, and may be in a project that stays at home",
		Replaced:         "its project goes on in another task",
	}[t.Reason]
}
