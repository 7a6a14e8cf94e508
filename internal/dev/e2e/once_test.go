//go:build e2e

package e2e

import (
	"os"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
)

// madeOnce has a slot for each name that once has been given.
var madeOnce sync.Map

// once returns something that is slow to make and that no test changes, such as a built program. The first test
// that asks for a name makes it, on a machine that lasts until all tests have ended. If that fails, the next test
// tries again, so every test that needs it reports the cause.
func once[T any](t testing.TB, name string, create func(machine) T) T {
	type slot struct {
		sync.Mutex
		value *T
	}
	stored, _ := madeOnce.LoadOrStore(name, &slot{})
	s := stored.(*slot)
	s.Lock()
	defer s.Unlock()
	if s.value == nil {
		s.value = new(create(newMachine(lasting{t})))
	}
	return *s.value
}

// A lasting is a test whose folders and cleanups wait for the end of all tests.
type lasting struct{ testing.TB }

func (lasting) Cleanup(fn func()) { afterAll.add(fn) }

func (l lasting) TempDir() string {
	dir, err := os.MkdirTemp("", "e2e")
	require.NoError(l, err)
	l.Cleanup(func() { os.RemoveAll(dir) })
	return dir
}
