#!/bin/sh
# The Claude Code plugin's command. It starts the plugin's program for this platform.

machine=$(uname -sm)
case $machine in
  "Linux x86_64") program=../platforms/linux-x64/mcp-memory ;;
  "Linux aarch64" | "Linux arm64") program=../platforms/linux-arm64/mcp-memory ;;
  "Darwin x86_64") program=../platforms/darwin-x64/mcp-memory ;;
  "Darwin arm64") program=../platforms/darwin-arm64/mcp-memory ;;
  MINGW* | MSYS* | CYGWIN*) program=mcp-memory.exe ;;
  *) program=none ;;
esac

if [ ! -x "${0%/*}/$program" ]; then
  echo "mcp-memory: the plugin has no build for $machine; build it from source with Go" >&2
  # To Claude Code, status 2 would mean that the user's prompt must be stopped.
  exit 1
fi
exec "${0%/*}/$program" "$@"
