package usage

import (
	"context"
	"io"
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/internal/storage"
)

func TestCountsOfManyProcessesAddUpAndStaySmall(t *testing.T) {
	log, start := storage.NewFileLog(t.TempDir()), time.Date(2026, 1, 1, 12, 0, 0, 0, time.Local)
	const uses = 1500
	for i := range uses {
		counts := newCounts()
		at := start.AddDate(0, 0, i/1000).UnixMilli()
		counts.add(Counts{Since: at, Uses: map[string]Use{"a": {Count: 1, At: at}}})
		require.NoError(t, NewCounter(log).append(t.Context(), "shop", counts))
	}
	counts := NewCounter(log).Read(t.Context(), "shop")
	assert.Equal(t, []any{uses, start.UnixMilli()}, []any{counts.Uses["a"].Count, counts.Since})
	assert.Equal(t, start.UnixMilli(), counts.Uses["a"].BeforeToday(start.AddDate(0, 0, 1)).At)
	info, err := os.Stat(log.Locate("shop.jsonl"))
	require.NoError(t, err)
	assert.Less(t, info.Size(), int64(step))
}

// A stuck is a log whose writes never end.
type stuck struct {
	storage.Log
	release chan struct{}
}

func (s stuck) Append(context.Context, string, []byte) (int64, error) {
	<-s.release
	return 0, io.EOF
}

func TestALogThatIsStuckHoldsUpNobody(t *testing.T) {
	log := stuck{storage.NewFileLog(t.TempDir()), make(chan struct{})}
	defer close(log.release)
	c := NewCounter(log)
	c.Add("shop", time.Now(), map[string]Use{"a": {Count: 1}}, Activity{})
	c.Close()
	assert.Empty(t, c.Read(t.Context(), "blog").Uses)
}
