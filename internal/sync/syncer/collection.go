package syncer

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"mcp-memory/internal/project"
	"mcp-memory/internal/sync/exchange"
	"mcp-memory/vault"
)

// A collection is one machine's name for a vault or a notes file in the place. It starts with one of these.
const (
	// byName is for a task that someone has named, and for the task *. All machines use the same.
	byName = "task:"
	// byMachine is for a folder's task. It has a machine's name and the task's ID there.
	byMachine = "folder:"
	// byRemote is what the first format had for a repository's task.
	byRemote = "remote:"
	// ofNotes has the target, and then the user unless that is the owner.
	ofNotes = "notes:"
)

func isProjects(collection string) bool {
	return strings.HasPrefix(collection, byMachine) || strings.HasPrefix(collection, byRemote)
}

// A pairing ties a vault to its collection, for good.
type pairing struct {
	// Header is what this machine's files say.
	exchange.Header `json:",embed"`
	// Own is the remote that the vault's project had at the last sync, unless another clone here was found by that.
	Own string `json:"own,omitempty"`
	// Arrived means that the vault has come from another machine.
	Arrived bool `json:"arrived,omitzero"`
	// Left means that another vault here has taken its place, and that it no longer travels.
	Left bool `json:"left,omitzero"`
}

// A plan says which vault meets which collections. Making it reads nothing.
type plan struct {
	machine string
	records *project.Records
	// pairings is by the vaults' names. Stored has the names of those that exist.
	pairings map[string]*pairing
	stored   []string
	circles  circles
	// seen has the highest Count that any header knows of each collection.
	seen map[string]int
	// problems name the collections that cannot have a vault here.
	problems []string
}

// newPlan updates a state's pairings, from the records of the projects and the headers of the place's files.
func newPlan(st *state, records *project.Records, stored []string, inPlace []exchange.Header) *plan {
	p := &plan{machine: st.Machine, records: records, pairings: st.Vaults, stored: stored, seen: map[string]int{}}
	p.pairNewVaults()
	headers := slices.Clone(inPlace)
	for _, paired := range p.pairings {
		headers = append(headers, paired.Header)
	}
	for _, h := range headers {
		for collection, count := range h.Seen {
			p.seen[collection] = max(p.seen[collection], count)
		}
	}
	p.circles = circlesOf(headers...)

	p.leaveRemotes()
	p.takeRemotes()
	p.joinByRemote()
	for _, h := range inPlace {
		p.adopt(p.circles[h.Collection])
	}
	for name, paired := range p.pairings {
		c := p.circleOf(name)
		isOwn := func(collection string) bool { return collection == paired.Collection }
		paired.Partners = slices.DeleteFunc(slices.Clone(c.names), isOwn)
		paired.Remote, paired.Count = c.remote, c.count
		paired.Left = !records.IsInUse(name) && (paired.Left || p.isInUse(c))
	}
	return p
}

func (p *plan) names() []string { return slices.Sorted(maps.Keys(p.pairings)) }

func (p *plan) circleOf(name string) *circle { return p.circles[p.pairings[name].Collection] }

func (p *plan) staysHome(name string) project.Reason {
	task, _ := vault.SplitName(name)
	return p.records.StaysHome(task)
}

// pairNewVaults also pairs a project's task whose vault is missing, so that it is refilled.
func (p *plan) pairNewVaults() {
	names := slices.Clone(p.stored)
	for _, owner := range p.records.Projects {
		names = append(names, owner.Task)
	}
	for _, name := range names {
		if name == "" || p.pairings[name] != nil {
			continue
		}
		p.pairings[name] = &pairing{Header: exchange.Header{Collection: byName + name}}
		if vault.IsFolderID(name) {
			p.pairings[name].Collection = byMachine + p.machine + "/" + name
		}
	}
}

// travelling yields the vaults of the projects that travel, with the remote that each project has now.
func (p *plan) travelling(yield func(name, remote string) bool) {
	for _, name := range p.names() {
		paired := p.pairings[name]
		isLeft := paired.Left && !p.records.IsInUse(name)
		if isProjects(paired.Collection) && !isLeft && p.staysHome(name) == "" &&
			!yield(name, p.records.RemoteOf(name, paired.Own)) {
			return
		}
	}
}

// leaveRemotes makes sure that nobody finds a project by a remote that it has had.
func (p *plan) leaveRemotes() {
	for name, remote := range p.travelling {
		switch paired := p.pairings[name]; {
		case paired.Arrived && p.records.Owner(name) == nil && !p.records.IsInUse(name):
			paired.Own = p.circleOf(name).remote // No project here has a say in it.
		case paired.Own != "" && paired.Own != remote:
			if paired.Own = ""; p.circleOf(name).remote != remote {
				p.circleOf(name).setRemote("")
			}
		}
	}
}

// takeRemotes lets each project be found by its remote, unless that would mix it with another.
func (p *plan) takeRemotes() {
	wanted := maps.Collect(p.travelling)
	for name, remote := range p.travelling {
		paired, c := p.pairings[name], p.circleOf(name)
		isRival := func(other string) bool {
			theirs := p.circleOf(other)
			wantsIt := theirs.remote == "" && wanted[other] == remote && slices.Contains(p.stored, other)
			return theirs != c && p.records.IsInUse(other) && (theirs.remote == remote || wantsIt)
		}
		// Joining cannot be undone, so a project that changes its remote to another project's stays apart from that.
		hasIt := func(other *circle) bool { return other.remote == remote }
		isTaken := c.count > 0 && slices.ContainsFunc(p.circles.all(), hasIt)
		if remote == "" || paired.Own != "" || c.remote == "" && (isTaken || slices.ContainsFunc(p.names(), isRival)) {
			continue
		}
		if paired.Own = remote; c.remote == "" {
			c.setRemote(remote)
			paired.Seen = p.changedCounts(c)
		}
	}
}

// changedCounts returns those of the other circles that have changed their remote. Files arrive in any order, so a
// machine may get a new clone's before it learns that an older project has left the same remote.
func (p *plan) changedCounts(c *circle) map[string]int {
	counts := map[string]int{}
	for name, other := range p.circles {
		if other != c && other.count > 1 {
			counts[name] = other.count
		}
	}
	return counts
}

// foundBy returns a circle's remote, or "" if a change to that is known to be on its way.
func (p *plan) foundBy(c *circle) string {
	if slices.ContainsFunc(c.names, func(name string) bool { return p.seen[name] > c.count }) {
		return ""
	}
	return c.remote
}

// isInUse reports whether a circle has the vault of one of this machine's projects.
func (p *plan) isInUse(c *circle) bool {
	for name := range p.pairings {
		if p.circleOf(name) == c && p.records.IsInUse(name) {
			return true
		}
	}
	return false
}

// joinByRemote joins the circles that are found by one remote, but no two that are in use here.
func (p *plan) joinByRemote() {
	first := map[string]*circle{}
	for _, c := range p.circles.all() {
		switch remote := p.foundBy(c); {
		case remote == "":
		case first[remote] == nil:
			first[remote] = c
		case !p.isInUse(c) || !p.isInUse(first[remote]):
			p.circles.join(first[remote], c)
		}
	}
}

// adopt gives a vault to a circle that has none here.
func (p *plan) adopt(c *circle) {
	collection := c.names[0]
	isPaired := func(name string) bool { return p.circleOf(name) == c }
	if strings.HasPrefix(collection, ofNotes) || slices.ContainsFunc(p.names(), isPaired) ||
		p.records.KeepsAtHome(c.remote) {
		return
	}
	isTaken := func(id string) bool { return p.pairings[id] != nil }
	var name string
	switch kind, rest, _ := strings.Cut(collection, ":"); {
	case c.remote != "":
		if name = vault.RemoteID(c.remote); isTaken(name) {
			name = project.FreeID(c.remote, isTaken)
		}
	case kind+":" == byName:
		task, _ := vault.SplitName(rest)
		if id, _ := vault.TaskID(rest); id == rest && id != vault.Everywhere || task != rest {
			name = rest
		}
	case kind+":" == byMachine:
		machine, task, _ := strings.Cut(rest, "/")
		name, _ = vault.TaskID(task + "-" + machine) // An empty one is refused below.
	case kind+":" == byRemote:
		name = project.FreeID(rest, isTaken)
	}
	if name == "" || isTaken(name) {
		p.problems = append(p.problems, fmt.Sprintf("there is no vault here for %q", collection))
		return
	}
	p.pairings[name] = &pairing{Header: exchange.Header{Collection: collection}, Own: c.remote, Arrived: true}
}

// noteArrivals tells the records which clone may take each vault that has come from another machine.
func (p *plan) noteArrivals(records *project.Records) error {
	for name, paired := range p.pairings {
		if paired.Arrived && isProjects(paired.Collection) {
			records.EditTask(name, func(t *project.Task) {
				if t.Arrived, t.Remote = true, p.foundBy(p.circleOf(name)); paired.Left {
					t.Remote = ""
				}
			})
		}
	}
	return nil
}
