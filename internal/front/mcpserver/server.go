// Package mcpserver assembles the MCP server, tells who each request is from, and
// serves it on stdio.
package mcpserver

import (
	"context"
	"errors"
	"io"

	"github.com/mark3labs/mcp-go/server"

	"mcp-memory/internal/app"
	"mcp-memory/prompts"
	"mcp-memory/tools"
)

// New returns the server for a service, in both eras of the protocol. Its transport
// must give each request's context to [WithConnection].
func New(memory *app.App, version string) *server.MCPServer {
	s := server.NewMCPServer("mcp-memory", version,
		server.WithInstructions(prompts.Instructions),
		server.WithToolCapabilities(false),
		server.WithPromptCapabilities(false),
		server.WithResourceCapabilities(false, false),
		server.WithCompletions(),
		server.WithRecovery(),
		server.WithResourceRecovery(),
	)
	tools.Register(s, memory, identifier(memory))
	prompts.Register(s, memory, identifier(memory))
	return s
}

// ServeNothing is a server on stdio with no tool, prompt or instruction. It stands in for one that the host has
// twice, since the host would report a server that just ends as broken.
func ServeNothing(ctx context.Context, version string, in io.Reader, out io.Writer) error {
	err := server.NewStdioServer(server.NewMCPServer("mcp-memory", version)).Listen(ctx, in, out)
	if errors.Is(err, context.Canceled) {
		return nil
	}
	return err
}
