// Mcp-memory gives AI agents long-term memory over MCP.
//
// With no arguments it serves MCP on stdio. Run "mcp-memory --help" for the other
// commands.
package main

import (
	"os"
	"time"

	"mcp-memory/internal/front/cli"
)

func main() { os.Exit(cli.Main(os.Args[1:], time.Now)) }
