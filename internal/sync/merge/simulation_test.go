package merge

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/stretchr/testify/require"
)

var runs = flag.Int("runs", 150, "how many seeds the simulation tries")

// In the simulation every write has a text that no other has, so each text's fate can be followed.
type texts struct{}

func (texts) SayTheSame(a, b Value) bool { return string(a) == string(b) }

func (texts) Combine(a, b Value) (Value, bool) { return a, string(a) == string(b) }

func (texts) Unchanged(_, _ Value) []string { return nil }

func (texts) TakeParts(into, _ Value, _ []string) Value { return into }

func (texts) Aside(v Version) (string, Value) { return v.Key + "@" + v.By + Hash(v.Value), v.Value }

// A machine has a store with a record of its edits, a saved replica, and its own view of the common place.
type machine struct {
	name   string
	values map[string]Value
	// edits and restored are those since the replica was last saved.
	edits    map[string][]Edit
	restored bool
	backup   map[string]Value
	saved    []byte
	// files has those that have arrived. Torn ones have only begun to.
	files map[file][]Version
	torn  map[file]bool
	// undo is the key and the value that the last edit replaced.
	undoKey   string
	undoValue Value
	offline   bool
}

type file struct {
	by string
	n  int
}

type simulation struct {
	*testing.T
	*rand.Rand
	machines []*machine
	place    map[file][]Version
	serial   int
	// written has each text's keys. Seen has the texts that someone has replaced, deleted or evicted with their
	// eyes open, and deleted those pairs of a key and a text that were deleted and not written again.
	written, seen, deleted map[string]bool
	evictions              bool
}

func TestMachinesConvergeAndLoseNothing(t *testing.T) {
	for seed := range uint64(*runs) {
		s := &simulation{T: t, Rand: rand.New(rand.NewPCG(seed, 25)), place: map[file][]Version{}}
		s.written, s.seen, s.deleted, s.evictions = map[string]bool{}, map[string]bool{}, map[string]bool{}, seed%2 == 0
		for i := range 3 + s.IntN(3) {
			s.machines = append(s.machines, &machine{
				name: fmt.Sprint("m", i), values: map[string]Value{}, edits: map[string][]Edit{}, saved: []byte("{}"),
				files: map[file][]Version{}, torn: map[file]bool{},
			})
		}
		for range 150 {
			s.step(s.machines[s.IntN(len(s.machines))])
		}
		s.settle()
		s.check(seed)
	}
}

func (s *simulation) anyKey(m *machine) string {
	if keys := slices.Sorted(maps.Keys(m.values)); len(keys) > 0 && s.IntN(2) == 0 {
		return keys[s.IntN(len(keys))]
	}
	return fmt.Sprint("k", s.IntN(5))
}

func (s *simulation) fresh() Value {
	s.serial++
	return Value(fmt.Sprintf(`"text %d"`, s.serial))
}

func (s *simulation) step(m *machine) {
	switch key, dice := s.anyKey(m), s.IntN(100); {
	case dice < 18:
		s.edit(m, key, s.fresh(), Meant)
	case dice < 25:
		s.edit(m, key, nil, Meant)
	case dice < 28:
		if to, value := s.anyKey(m), m.values[key]; m.values[to] == nil && value != nil {
			s.edit(m, key, nil, Meant)
			s.edit(m, to, value, Meant)
		}
	case dice < 31 && s.evictions:
		s.edit(m, key, nil, Evicted)
	case dice < 36 && s.mayEditByHand(m):
		s.edit(m, key, []Value{nil, s.fresh()}[s.IntN(2)], byHand)
	case dice < 39 && m.undoKey != "":
		s.edit(m, m.undoKey, m.undoValue, Meant)
	case dice < 41:
		s.backUpOrRestore(m)
	case dice < 44:
		m.offline = !m.offline
	case dice < 45:
		clear(s.place)
	case dice < 70 && !m.offline:
		s.deliver(m, false)
	default:
		s.sync(m, s.IntN(12))
	}
}

const byHand Cause = -1

// mayEditByHand is false in the two cases that the manual names: after a restore, and after a merge was killed.
func (s *simulation) mayEditByHand(m *machine) bool {
	for _, reg := range s.load(m).Keys {
		if reg.Next != nil {
			return false
		}
	}
	return !m.restored
}

func (s *simulation) edit(m *machine, key string, value Value, cause Cause) {
	old := m.values[key]
	if old == nil && value == nil {
		return
	}
	if cause != Received {
		s.seen[string(old)], s.written[string(value)] = true, true
		s.deleted[key+string(old)] = value == nil && cause != Evicted && !s.wasRewritten(key, old)
		s.deleted["again "+key+string(value)] = s.seen[string(value)]
	}
	if cause != byHand {
		m.edits[key] = append(m.edits[key], Edit{Hash(old), Hash(value), cause, old})
	}
	if m.undoKey, m.undoValue = key, old; value == nil {
		delete(m.values, key)
	} else {
		m.values[key] = value
	}
}

// wasRewritten tells a text that an undo or a rename has written a second time, which a deletion need not know of.
func (s *simulation) wasRewritten(key string, value Value) bool {
	return s.deleted["again "+key+string(value)]
}

// backUpOrRestore restores only a store that has nothing unsent, since the restore itself would destroy that.
func (s *simulation) backUpOrRestore(m *machine) {
	s.sync(m, -1)
	if s.IntN(2) == 0 {
		m.backup = maps.Clone(m.values)
		return
	}
	m.values, m.restored, m.undoKey = map[string]Value{}, true, ""
	maps.Copy(m.values, m.backup)
}

// deliver brings some of the place's changes to a machine, or all.
func (s *simulation) deliver(m *machine, all bool) {
	names := slices.Concat(slices.Collect(maps.Keys(s.place)), slices.Collect(maps.Keys(m.files)))
	slices.SortFunc(names, func(a, b file) int { return a.n - b.n })
	for _, name := range names {
		switch versions, exists := s.place[name]; {
		case !all && s.IntN(3) == 0:
		case !exists:
			delete(m.files, name)
		case all || m.files[name] == nil || m.torn[name]:
			m.files[name], m.torn[name] = versions, !all && s.IntN(4) == 0
		}
	}
}

func (s *simulation) load(m *machine) (r Replica) {
	require.NoError(s, json.Unmarshal(m.saved, &r))
	return r
}

// sync takes the real steps in their order, and is killed before the one with some number.
func (s *simulation) sync(m *machine, kill int) {
	r, sent := s.load(m), Sent{Ours: Set{}, Theirs: Set{}}
	var arrived []Version
	var ours []file
	for _, name := range slices.SortedFunc(maps.Keys(m.files), func(a, b file) int { return a.n - b.n }) {
		switch versions := m.files[name]; {
		case m.torn[name]:
		case name.by == m.name:
			sent.Ours.Add(versions...)
			arrived, ours, sent.Files = append(arrived, versions...), append(ours, name), sent.Files+mostFiles/4
		default:
			sent.Theirs.Add(versions...)
			arrived = append(arrived, versions...)
		}
	}
	writes, err := r.Merge(m.name, Store{Values: m.values, Edits: m.edits, Restored: m.restored}, arrived, texts{})
	require.NotErrorIs(s, err, ErrTwin)
	save := func() {
		m.saved, err = json.Marshal(r)
		require.NoError(s, err)
		m.edits, m.restored = map[string][]Edit{}, false
	}
	versions, replaces := r.ToSend(sent)
	for i, step := range []func(){
		save,
		func() {
			for _, key := range slices.Sorted(maps.Keys(writes)) {
				s.edit(m, key, writes[key], Received)
			}
			if kill == 2 && s.IntN(2) == 0 { // The kill comes before history has its record.
				clear(m.edits)
			}
		},
		func() { r.Written(); save() },
		func() {
			if s.serial++; versions != nil {
				s.place[file{m.name, s.serial}], m.files[file{m.name, s.serial}] = versions, versions
			}
		},
		func() {
			for _, name := range ours {
				if replaces {
					delete(s.place, name)
					delete(m.files, name)
				}
			}
		},
	} {
		if i == kill {
			return
		}
		step()
	}
}

func (s *simulation) settle() {
	for range 4 {
		for _, m := range s.machines {
			s.deliver(m, true)
			s.sync(m, -1)
		}
	}
}

func (s *simulation) check(seed uint64) {
	first, anywhere := s.load(s.machines[0]), map[string]bool{"": true}
	for _, m := range s.machines {
		r := s.load(m)
		require.Equal(s, first.Versions(), r.Versions(), "seed %d", seed)
		for key, reg := range r.Keys {
			if len(reg.Versions) == 0 || reg.Held.Evicted && m.values[key] == nil {
				continue
			}
			want, _ := merging{Replica: &r, kind: texts{}}.resolve(reg.Versions)
			require.Equal(s, want, m.values[key], "seed %d: %s has not converged", seed, key)
		}
		for key, value := range m.values {
			anywhere[string(value)] = true
			isBack := s.deleted[key+string(value)] && !s.wasRewritten(key, value)
			require.False(s, isBack, "seed %d: the deletion of %s under %s is undone", seed, value, key)
		}
		if !s.evictions {
			require.Equal(s, s.machines[0].values, m.values, "seed %d", seed)
		}
	}
	for text := range s.written {
		require.True(s, anywhere[text] || s.seen[text], "seed %d: %s is lost", seed, text)
	}
}
