package advice

import (
	"errors"
	"fmt"
	"io"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAdviceIsDataAndNotAPartOfAMessage(t *testing.T) {
	cause, advice := Split(fmt.Errorf("in a;b: %w", Errorf("%w: %q", io.EOF, "x; y").Fix("do this; or %s", "that")))
	assert.Equal(t, []string{`in a;b: EOF: "x; y"`, "do this; or that"}, []string{cause, advice})
	require.ErrorIs(t, For(io.EOF).Fix("try again"), io.EOF)
	cause, advice = Split(errors.New("a path; with a semicolon"))
	assert.Equal(t, []string{"a path; with a semicolon", ""}, []string{cause, advice})
}
