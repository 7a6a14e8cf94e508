package service

import (
	"cmp"
	"context"

	"mcp-memory/internal/agent/session"
	"mcp-memory/internal/base/advice"
	"mcp-memory/internal/base/guard"
	"mcp-memory/internal/project/scope"
	"mcp-memory/internal/service/history"
	"mcp-memory/vault"
)

// An Address is a caller together with its task, its checkout and its branch. It is worked out once, at
// the start of a call and before any lock.
type Address struct {
	Caller Caller
	scope.Position
	// user is the one whose notes and whose task * the caller has.
	user string
}

// name returns the one under which the address's vault and its history are kept.
func (a Address) name() string { return vault.NameOf(a.Task.ID, a.user) }

func (a Address) history() history.List { return history.OfTask(a.name()) }

// A Place is an Address with the vaults that are seen from there, as they were at the start of the call.
type Place struct {
	Address
	// Own is the task's vault, to which writes go. Visible has the entries of all layers.
	Own, Visible *vault.Vault
	Shared       Shared
	// Read are the layers of other tasks, the task * last. Unread says why any is missing.
	Read   []vault.Layer
	Unread []error
}

// Resolve returns a caller's address, if the caller may use that task. After a failure the
// address has no task, and the rest of it still holds.
func (s *Service) Resolve(ctx context.Context, c Caller) (Address, error) {
	position, err := s.scope.Resolve(ctx, c.Request)
	a := Address{Caller: c, Position: position, user: s.user(c)}
	err = cmp.Or(s.checkTaskNames(ctx, c), err)
	if err == nil && !c.Grant.AllowsTask(a.Task.ID) {
		err = advice.Errorf("this token is limited to the tasks %q", c.Grant.Tasks).Fix("pass one of those as taskId")
	}
	if err == nil && a.Task.ID == vault.Everywhere {
		_, err = s.notesOf(c)
	}
	err = cmp.Or(a.admit(), err)
	if err != nil {
		a.Task = scope.Task{}
	}
	if !c.Grant.AllowsTask(a.DefaultTask) {
		a.DefaultTask = ""
	}
	return a, err
}

// checkTaskNames refuses a name that must not become a file's, such as a credential.
func (s *Service) checkTaskNames(ctx context.Context, c Caller) error {
	if err := guard.Check("taskId", cmp.Or(c.Task, c.ConnectionTask), guard.MaxQuery); err != nil {
		return err
	}
	if err := guard.NoSecret("the task setting", s.settings.Task); err != nil {
		// A vault that has such a name already must stay in reach.
		if has, _ := s.vaults.Has(ctx, s.settings.Task); !has {
			return err
		}
	}
	return nil
}

// in returns the same address for another task, which the caller is known to be allowed.
func (a Address) in(task string) Address {
	if task != a.Task.ID {
		a.Task, a.Reads = scope.Task{ID: task}, nil
	}
	return a
}

// Load reads the vaults that are seen from an address.
func (s *Service) Load(ctx context.Context, a Address) (Place, error) {
	others := s.loadRead(ctx, a)
	p, err := s.loadHome(ctx, a)
	if p.Read, p.Unread = others(); err != nil {
		return Place{Address: a}, err
	}
	return p.with(p.Own), nil
}

// loadHome is Load without the other tasks, and leaves Visible to the caller.
func (s *Service) loadHome(ctx context.Context, a Address) (Place, error) {
	// The vault comes first: an entry that is being shared reaches its file before it leaves the vault.
	own, err := s.vaults.Load(ctx, a.name())
	if err != nil {
		return Place{Address: a}, err
	}
	return Place{Address: a, Own: own, Shared: s.sharedAt(ctx, a)}, nil
}

// Locate is Resolve and then Load.
func (s *Service) Locate(ctx context.Context, c Caller) (Place, error) {
	a, err := s.Resolve(ctx, c)
	if err != nil {
		return Place{Address: a}, err
	}
	return s.Load(ctx, a)
}

// with returns the place with another state of its own vault.
func (p Place) with(own *vault.Vault) Place {
	p.Own = own
	p.Visible = vault.Stack(append([]vault.Layer{{Origin: "shared", Vault: p.Shared.Vault()}, {Vault: own}},
		p.Read...)...)
	return p
}

// TakeLossNotice returns a sentence for the model if its session has had to start afresh, and "" otherwise.
// It does so once.
func (s *Service) TakeLossNotice(ctx context.Context, a Address) string {
	if !a.SessionState.Lost {
		return ""
	}
	// If this fails, the model is only told once more.
	_ = s.Sessions().Change(ctx, a.Caller.Session, func(state *session.State) { state.Lost = false })
	return "What was stored about this session was damaged, so it has started afresh in its default task. " +
		"If you had bound another task, call memory_bind_task again."
}
