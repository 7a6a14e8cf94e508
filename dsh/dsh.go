// Package dsh holds what connects mcp-memory to DeepSeek Harness: a config for DSH's
// stock bridge, and a bundle that also gives each session its memory block.
package dsh

import "embed"

// Bundle has the bundle's files, which `mcp-memory setup dsh` installs.
//
//go:embed package.json cordis.patch.yml *.js
var Bundle embed.FS

// Programs is the folder in which a released bundle has the program, in a folder for each platform.
const Programs = "platforms"
