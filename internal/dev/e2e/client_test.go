package e2e

import (
	"os/exec"

	"github.com/stretchr/testify/require"

	"mcp-memory/internal/dev/memtest"
	"mcp-memory/internal/dev/processtest"
)

type client = memtest.Client

func (m machine) serve(flags ...string) client {
	return m.connect(m.command("mcp-memory", append([]string{"serve"}, flags...)...), args{})
}

func (m machine) connect(cmd *exec.Cmd, capabilities args) client {
	c, err := processtest.Start(cmd, capabilities)
	require.NoError(m, err)
	return client{Client: c, T: m.TB, Meta: args{}}
}
