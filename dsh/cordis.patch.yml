- insert:
    - id: dsh-mcp-memory
      name: dsh-mcp-memory
