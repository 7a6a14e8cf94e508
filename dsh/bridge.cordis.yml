# mcp-memory through DSH's stock MCP bridge:
#
#   dsh --profile web --patch dsh/bridge.cordis.yml
#
# The bridge carries only tools, and names no session or folder, so the model passes
# taskId itself. `mcp-memory setup dsh` installs a bundle without these limits; use one
# or the other. Remove dsh-task-memory and dsh-memory-budget first: they take no locks.
- insert:
    - id: mcp-memory-bridge
      name: '@deepseek-ai/dsh-mcp-client'
      config:
        serverName: memory
        transport: stdio
        command: mcp-memory
        args: [serve, --shared-connection]
        env:
          # The bridge drops DSH_* variables. Empty means ~/.dsh.
          DSH_HOME: !!js process.env.DSH_HOME ?? ''
        failOnStartupError: true
