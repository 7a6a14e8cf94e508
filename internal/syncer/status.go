package syncer

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"time"

	"mcp-memory/internal/config"
	"mcp-memory/internal/service"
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
	// Alone means that it travels but joins no other task, and AtHome that it does not travel.
	Alone  bool `json:"alone,omitzero"`
	AtHome bool `json:"atHome,omitzero"`
}

// Status changes nothing, and does not reach for the place.
func (s *Syncer) Status(ctx context.Context) (Status, error) {
	chosen, err := s.chosen(ctx)
	if errors.Is(err, errOff) {
		err = nil
	}
	st, stateErr := documents[state](s, nil).Get(ctx, stateFile)
	if err := cmp.Or(err, stateErr); err != nil {
		return Status{}, err
	}
	status := Status{config.HidePasswords(chosen.Address), st.Machine, st.SyncedAt, st.Failure, st.Problems, nil}
	c, err := s.catalogue(ctx, &st)
	for _, name := range slices.Sorted(maps.Keys(c.Tasks)) {
		collection := c.Tasks[name]
		task := Task{
			Alone:  strings.HasPrefix(collection, byMachine),
			AtHome: collection == "" || c.staysHome(collection),
		}
		if remote, isRemote := strings.CutPrefix(collection, byRemote); isRemote {
			task.Remote = remote
		}
		task.ID, _ = vault.SplitName(name)
		status.Tasks = append(status.Tasks, task)
	}
	return status, err
}

// Exclude keeps a task at home, or ends that. In its own project, that goes for the whole project.
func (s *Syncer) Exclude(ctx context.Context, a service.Address, exclude bool) error {
	task := vault.NameOf(a.Task.ID, s.memory.Settings().User)
	return documents[atHome](s, nil).Change(ctx, homeFile, func(home *atHome) error {
		home.Tasks = slices.DeleteFunc(home.Tasks, func(id string) bool { return id == task })
		if exclude {
			home.Tasks = append(home.Tasks, task)
		}
		switch {
		case !a.InOwnProject():
		case !exclude:
			delete(home.Projects, a.Checkout.Root)
		case home.Projects == nil:
			home.Projects = map[string]string{a.Checkout.Root: a.Checkout.Remote()}
		default:
			home.Projects[a.Checkout.Root] = a.Checkout.Remote()
		}
		return nil
	})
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
