package syncer_test

import (
	"cmp"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"mcp-memory/internal/base/config"
	"mcp-memory/internal/dev/memtest"
	"mcp-memory/internal/project/scope"
	"mcp-memory/internal/sync/syncer"
)

var seeds = flag.Uint64("seeds", 12, "how many seeds the property test of three homes tries")

// A world is three real homes and one place, beside a plain model of what may meet and what must stay at home. Each
// write has a text that no other has, so that each text can be followed.
type world struct {
	*testing.T
	*rand.Rand
	place  memtest.Home
	homes  []*home
	repos  []*repo
	texts  []*written
	serial int
	// log has the steps so far, for a failure's message.
	log []string
}

type home struct {
	machine
	isOffline bool
	// known has, for each remote, the repositories that could be found by it at this home's last sync.
	known map[string][]*repo
	// vacated has the folders that a repository has moved out of.
	vacated []string
}

// A repo is one project in the model.
type repo struct {
	home           *home
	folder, remote string
	outer          *repo
	isGone         bool
	// hasMovedUnseen means that the program has not run in it since it moved, and so cannot look at it.
	hasMovedUnseen bool
	// seen is the last remote that the program could know of, and had has all that it has ever had.
	seen string
	had  []string
	// sent is the last one that a sync has seen.
	sent string
	// findable has the remotes by which another machine may find it.
	findable map[string]bool
	// isLate means that it has changed its remote to one by which another was found already, and so may stay apart.
	isLate bool
	// met leads towards the one repository that stands for all which may share their texts.
	met                        *repo
	isLinked, wasLinked        bool
	isExcluded, isOff, wasHeld bool
}

type written struct {
	text, task string
	by         *repo
	// isOwn means that it went to the repository's own task, and isLinked to another project's.
	isOwn, isLinked bool
	mayTravel       bool
}

func TestNoTextReachesAProjectOrAPlaceThatItShouldNotAndNoneIsLost(t *testing.T) {
	for seed := range *seeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			w := newWorld(t, seed)
			defer func() {
				if t.Failed() {
					t.Log(strings.Join(w.log, "\n"))
				}
			}()
			for range 50 {
				w.step()
			}
			w.settle()
		})
	}
}

func newWorld(t *testing.T, seed uint64) *world {
	w := &world{T: t, Rand: rand.New(rand.NewPCG(seed, 30)), place: memtest.NewHome(t)}
	for range 3 {
		h := &home{machine: open(memtest.NewHome(t))}
		h.Owner.ByHand = true
		require.NoError(t, os.Symlink(w.place.Root, h.Path("place")))
		_, err := h.sync.Choose(t.Context(), h.Path("place"))
		require.NoError(t, err)
		w.homes = append(w.homes, h)
		w.clone(h, w.name("repo"), "starter", nil)
	}
	return w
}

func (w *world) name(kind string) string {
	w.serial++
	return fmt.Sprintf("%s%03d", kind, w.serial)
}

func (w *world) note(h *home, format string, args ...any) {
	w.log = append(w.log, fmt.Sprintf("home %d: ", slices.Index(w.homes, h))+fmt.Sprintf(format, args...))
}

func (w *world) anyRemote() string {
	return []string{"starter", "starter", "shop", "api", "", w.name("remote")}[w.IntN(6)]
}

func (w *world) present(test func(*repo) bool) []*repo {
	return slices.DeleteFunc(slices.Clone(w.repos), func(r *repo) bool { return r.isGone || !test(r) })
}

func (w *world) step() {
	all := w.present(func(*repo) bool { return true })
	r := all[w.IntN(len(all))]
	h, isAlone := r.home, r.outer == nil && len(w.present(func(inner *repo) bool { return inner.outer == r })) == 0
	switch dice := w.IntN(100); {
	case dice < 22:
		w.write(r, w.IntN(5) == 0)
	case dice < 48:
		w.sync(w.homes[w.IntN(3)])
	case dice < 55:
		w.cloneAnywhere(h)
	case dice < 57 && r.outer == nil:
		w.clone(h, r.folder+"/"+w.name("nested"), w.anyRemote(), r)
	case dice < 64 && r.outer == nil:
		w.move(r)
	case dice < 67 && isAlone:
		w.copy(r)
	case dice < 72 && isAlone:
		w.cloneAgain(r, w.IntN(2) == 0)
	case dice < 80:
		w.setRemote(r, w.anyRemote())
	case dice < 84:
		w.link(r)
	case dice < 88:
		w.exclude(r, !r.isExcluded)
	case dice < 92:
		w.turnOff(r, !r.isOff)
	case dice < 96:
		w.setOffline(h, !h.isOffline)
	default:
		w.look(r)
	}
}

func (w *world) clone(h *home, folder, remote string, outer *repo) *repo {
	w.note(h, "clone %s", folder)
	r := &repo{home: h, folder: folder, outer: outer, findable: map[string]bool{}}
	for _, before := range w.repos {
		// A fresh clone in a known folder, with the same remote, is the same project.
		if before.isGone && before.home == h && before.folder == folder && before.seen == remote {
			meet(r, before)
		}
	}
	w.repos = append(w.repos, r)
	w.setRemote(r, remote)
	return r
}

func (w *world) cloneAnywhere(h *home) {
	folder := w.name("repo")
	if n := len(h.vacated); n > 0 && w.IntN(2) == 0 {
		folder, h.vacated = h.vacated[n-1], h.vacated[:n-1]
	}
	w.clone(h, folder, w.anyRemote(), nil)
}

func (w *world) setRemote(r *repo, remote string) {
	w.note(r.home, "%s gets the remote %q", r.folder, remote)
	r.remote, r.had = remote, append(r.had, remote)
	if r.home.clone(r.folder, "git@example.com:team/"+remote); remote == "" {
		r.home.Write(r.folder+"/.git/config", "")
	}
}

func (w *world) move(r *repo) {
	from, to := r.folder, w.name("moved")
	w.note(r.home, "move %s to %s", from, to)
	require.NoError(w, os.Rename(r.home.Path(from), r.home.Path(to)))
	for _, moved := range w.present(func(other *repo) bool { return other == r || other.outer == r }) {
		moved.folder, moved.hasMovedUnseen = to+strings.TrimPrefix(moved.folder, from), true
	}
	// Until the program has seen the move, a clone in the old folder would be the same project.
	if w.IntN(2) == 0 {
		w.look(r)
		r.home.vacated = append(r.home.vacated, from)
	}
}

func (w *world) copy(r *repo) {
	w.look(r)
	folder := w.name("copy")
	require.NoError(w, os.CopyFS(r.home.Path(folder), os.DirFS(r.home.Path(r.folder))))
	w.look(w.clone(r.home, folder, r.remote, nil))
}

// cloneAgain deletes a repository, and puts a clone of the same remote or of a new one in its folder.
func (w *world) cloneAgain(r *repo, isSame bool) {
	w.look(r)
	w.note(r.home, "delete %s", r.folder)
	require.NoError(w, os.RemoveAll(r.home.Path(r.folder)))
	if r.isGone = !isSame; isSame {
		w.setRemote(r, r.remote)
		w.look(r)
	} else {
		// Until it has memory and so a mark, the new clone is known only by its folder and its remote.
		w.write(w.clone(r.home, r.folder, w.name("remote"), nil), false)
	}
}

func (w *world) link(r *repo) {
	others := w.present(func(other *repo) bool { return other.home == r.home })
	other, task := others[w.IntN(len(others))], ""
	if w.look(r); other != r {
		task = w.look(other).Task.ID
		if !w.look(other).Own.Exists() {
			return // Until it has a vault, the other project may still get another task.
		}
		meet(r, other)
	} else if !r.isLinked {
		return
	}
	w.note(r.home, "link %s to %q", r.folder, task)
	_, _, err := r.home.Link(w.Context(), r.home.Owner, r.home.Path(r.folder), false, task)
	require.NoError(w, err)
	r.isLinked, r.wasLinked = task != "", true
	for _, t := range w.texts {
		t.mayTravel = t.mayTravel || t.by == r && t.isLinked && !r.staysHome()
	}
}

func (w *world) exclude(r *repo, exclude bool) {
	p := w.look(r)
	w.note(r.home, "exclude %s: %t", r.folder, exclude)
	if err := r.home.Exclude(w.Context(), p, exclude); err != nil {
		require.ErrorContains(w, err, "covers task")
		return
	}
	if r.isExcluded = exclude; !exclude {
		// That goes for all clones of the repository, and for what a project has left in a task that it was linked to.
		for _, clone := range w.repos {
			clone.isExcluded = clone.isExcluded && (clone.home != r.home || r.remote == "" || clone.seen != r.remote)
		}
		w.release(p.Task.ID)
	}
}

func (w *world) release(task string) {
	for _, t := range w.texts {
		t.mayTravel = t.mayTravel || t.task == task && t.isLinked
	}
}

func (w *world) turnOff(r *repo, off bool) {
	p := w.look(r)
	w.note(r.home, "turn %s off: %t", r.folder, off)
	mode := map[bool]config.Mode{true: config.Off, false: config.On}[off]
	if err := r.home.SetMode(w.Context(), p, mode); err != nil {
		require.ErrorContains(w, err, "covers task")
		return
	}
	r.isOff = off
}

func (w *world) setOffline(h *home, offline bool) {
	w.note(h, "offline: %t", offline)
	require.NoError(w, os.RemoveAll(h.Path("place")))
	if h.isOffline = offline; !offline {
		require.NoError(w, os.Symlink(w.place.Root, h.Path("place")))
	}
}

func (r *repo) isClosed() bool { return r != nil && (r.isOff || r.outer.isClosed()) }

func (r *repo) staysHome() bool { return r != nil && (r.isOff || r.isExcluded || r.outer.staysHome()) }

func (r *repo) group() *repo {
	for r.met != nil {
		r = r.met
	}
	return r
}

func meet(a, b *repo) {
	if a, b = a.group(), b.group(); a != b {
		a.met = b
	}
}

// see is what the program learns when it looks at a repository.
func (r *repo) see() {
	r.seen, r.hasMovedUnseen, r.findable[r.remote] = r.remote, false, true
	for _, other := range r.home.known[r.remote] {
		if other.home != r.home {
			meet(r, other)
		}
	}
}

// look runs the program in a repository, and checks what that has.
func (w *world) look(r *repo) scope.Scope {
	w.note(r.home, "look at %s", r.folder)
	r.see()
	p := r.home.in(r.folder).Here()
	contents := r.home.in(r.folder).Contents()
	for _, t := range w.texts {
		if _, isThere := contents[t.text]; isThere {
			require.Same(w, t.by.group(), r.group(), "%s of %s is in %s", t.text, t.by.folder, r.folder)
		} else {
			require.False(w, t.by == r && t.isOwn && !r.isLinked, "%s has lost %s", r.folder, t.text)
		}
		if t.by == r && r.isClosed() && !t.isLinked {
			_, err := r.home.Resolve(w.Context(), scope.Caller{}.In(t.task))
			require.ErrorIs(w, err, scope.ErrOff, "%s from elsewhere", t.task)
		}
	}
	model := r.home.in(r.folder).Owner
	model.ByHand = false
	if _, err := r.home.Resolve(w.Context(), model); r.isClosed() {
		require.ErrorIs(w, err, scope.ErrOff)
	}
	return p
}

// write stores a text in a repository's task, or in a new task that has a name.
func (w *world) write(r *repo, isNamed bool) {
	w.look(r)
	m := r.home.in(r.folder)
	if isNamed {
		m.Owner.Task = w.name("named")
	}
	t := &written{text: w.name("text"), by: r, isOwn: !isNamed && !r.isLinked, isLinked: !isNamed && r.isLinked}
	t.task = m.Put(t.text, t.text).Task
	w.note(r.home, "write %s from %s to %s", t.text, r.folder, t.task)
	w.texts = append(w.texts, t)
}

func (w *world) sync(h *home) {
	w.note(h, "sync")
	before := w.place.Files()
	report, err := h.sync.Run(w.Context())
	after := w.place.Files()
	if h.isOffline {
		require.Error(w, err)
		require.Equal(w, before, after)
		return
	}
	require.NoError(w, err)
	require.Empty(w, report.Problems)
	status, err := h.sync.Status(w.Context())
	require.NoError(w, err)
	w.publish(h, status)

	// Each line of a file but its first is one change.
	added := 0
	for name, content := range after {
		if before[name] == "" {
			added += strings.Count(content, "\n") - 1
		}
	}
	require.Equal(w, added, report.Sent)
	inPlace := fmt.Sprint(after)
	for _, t := range w.texts {
		t.mayTravel = t.mayTravel || t.by.home == h && !t.by.staysHome()
		require.True(w, t.mayTravel || !strings.Contains(inPlace, t.text), "%s is in the place", t.text)
	}
	for _, task := range status.Tasks {
		for text := range h.contentsOf(task.ID) {
			require.True(w, task.AtHome || strings.Contains(inPlace, text), "the place lacks %s of %s", text, task.ID)
		}
	}
}

// publish does to the model what a sync may do: repositories meet by their remotes, and give up their former ones.
func (w *world) publish(h *home, status syncer.Status) {
	records := h.At(scope.Caller{Task: "any", ByHand: true}).Project.Records
	ours := slices.DeleteFunc(slices.Clone(w.repos), func(r *repo) bool { return r.home != h })
	for _, r := range ours {
		if !r.isGone && !r.hasMovedUnseen {
			r.see()
		}
		// A project may also be held by a clone that is excluded. Then it says nothing of a new remote.
		isHeld := slices.ContainsFunc(status.Tasks, func(t syncer.Task) bool {
			owner := records.Owner(t.ID)
			return t.AtHome && owner != nil && (owner.Folder == h.Path(r.folder) || r.hasMovedUnseen)
		})
		hasIt := func(other *repo) bool { return other != r && other.findable[r.seen] }
		r.isLate = r.isLate || r.sent != "" && r.sent != r.seen && slices.ContainsFunc(w.repos, hasIt)
		r.sent = cmp.Or(r.seen, r.sent)
		if r.wasHeld = r.wasHeld || isHeld || r.staysHome(); !isHeld && !r.staysHome() && !r.wasLinked {
			r.findable = map[string]bool{r.seen: true}
		}
	}
	h.known = map[string][]*repo{}
	for _, r := range w.repos {
		for remote := range r.findable {
			h.known[remote] = append(h.known[remote], r)
		}
	}
	delete(h.known, "")
	for _, r := range ours {
		for remote := range r.findable {
			for _, other := range h.known[remote] {
				// The task that a linked project has left behind is free for another clone.
				if other.home != h || other.wasLinked {
					meet(r, other)
				}
			}
		}
	}
}

func (h *home) contentsOf(task string) map[string]string {
	m := h.machine
	m.Owner.Task = task
	return m.Contents()
}

// settle lets all homes sync, and checks that each text is where it should be.
func (w *world) settle() {
	for range 3 {
		for _, h := range w.homes {
			w.setOffline(h, false)
			w.sync(h)
		}
		for _, r := range w.present(func(*repo) bool { return true }) {
			w.look(r)
		}
	}
	for _, t := range w.texts {
		require.Contains(w, t.by.home.contentsOf(t.task), t.text)
		for _, r := range w.present(func(r *repo) bool { return t.isOwn && w.mustMeet(r, t.by) }) {
			require.Contains(w, r.home.in(r.folder).Contents(), t.text, "%s has not met %s", r.folder, t.by.folder)
		}
	}
}

// mustMeet reports whether two repositories are the only clones on their homes of a remote that nobody has left.
func (w *world) mustMeet(a, b *repo) bool {
	clones := map[*home]int{}
	for _, r := range w.repos {
		if !slices.Contains(r.had, a.remote) {
			continue
		}
		if clones[r.home]++; r.remote != a.remote || r.wasLinked || r.wasHeld || r.isLate || clones[r.home] > 1 {
			return false
		}
		// A partner that has another remote may have taken it along.
		hasAnother := func(other *repo) bool { return other.group() == r.group() && other.remote != r.remote }
		if slices.ContainsFunc(w.repos, hasAnother) {
			return false
		}
	}
	return a.remote != "" && a.remote == b.remote
}
