package syncer

import (
	"maps"
	"slices"

	"mcp-memory/internal/sync/exchange"
)

// A circle is the collections that are one project, one named task or one notes file. Each machine reads them all, and
// writes only its own. Circles join, and never part.
type circle struct {
	// names is in order.
	names []string
	// remote, unless empty, is the one by which the project is found. Count rises with each change to it.
	remote string
	count  int
}

// circles leads from each collection to its circle.
type circles map[string]*circle

// circlesOf returns those that some headers describe.
func circlesOf(headers ...exchange.Header) circles {
	cs := circles{}
	for _, h := range headers {
		c := cs.of(h.Collection)
		if !isProjects(h.Collection) {
			continue
		}
		c.learn(h.Remote, h.Count)
		for _, partner := range h.Partners {
			if isProjects(partner) {
				cs.join(c, cs.of(partner))
			}
		}
	}
	return cs
}

func (cs circles) of(collection string) *circle {
	if cs[collection] == nil {
		cs[collection] = &circle{names: []string{collection}}
	}
	return cs[collection]
}

// learn keeps the later of two remotes. Where two machines have changed it at once, all choose the same.
func (c *circle) learn(remote string, count int) {
	if count > c.count || count == c.count && remote > c.remote {
		c.remote, c.count = remote, count
	}
}

func (c *circle) setRemote(remote string) {
	if remote != c.remote {
		c.remote, c.count = remote, c.count+1
	}
}

// join moves all of another circle into c.
func (cs circles) join(c, other *circle) {
	if c == other {
		return
	}
	c.names = slices.Sorted(slices.Values(append(c.names, other.names...)))
	c.learn(other.remote, other.count)
	for _, name := range other.names {
		cs[name] = c
	}
}

// all returns each circle once, in order.
func (cs circles) all() (all []*circle) {
	for _, name := range slices.Sorted(maps.Keys(cs)) {
		if cs[name].names[0] == name {
			all = append(all, cs[name])
		}
	}
	return all
}

// covers reports whether c knows all that a header says.
func (c *circle) covers(h exchange.Header) bool {
	isMissing := func(partner string) bool { return !slices.Contains(c.names, partner) }
	return c.count >= h.Count && !slices.ContainsFunc(h.Partners, isMissing)
}
