package service

import (
	"path/filepath"
	"strings"

	"mcp-memory/internal/base/config"
	"mcp-memory/internal/match/avoid"
	"mcp-memory/internal/match/shell"
)

// An Action is a call that an agent is about to make: a command, or an edit of some files.
type Action struct {
	Command string
	Dialect shell.Dialect
	Files   []string
	// Folder, unless empty, is where relative paths start.
	Folder string
	// Content tells two edits of the same files apart. Only its hash is kept.
	Content string
}

// id is the same for a call and its repetition.
func (action Action) id() string {
	return shortHash(append([]string{action.Command, action.Content}, action.Files...)...)
}

// folderOfWork says in which of a project's worktrees the action takes place.
func (action Action) folderOfWork() string {
	if len(action.Files) > 0 && filepath.IsAbs(action.Files[0]) {
		return filepath.Dir(action.Files[0])
	}
	return action.Folder
}

// call returns the action's steps, with their files as seen from an address.
func (action Action) call(a Address) (call avoid.Call) {
	files := func(paths []string) (files []avoid.File) {
		for _, path := range paths {
			files = append(files, action.file(a, path))
		}
		return files
	}
	if action.Command != "" {
		for _, c := range shell.Commands(action.Command, action.Dialect) {
			call = append(call, avoid.Step{Command: c, Edits: files(c.Writes)})
		}
	}
	return append(call, avoid.Step{Edits: files(action.Files)})
}

func (action Action) file(a Address, path string) (f avoid.File) {
	if config.StartsAtHome(path) {
		path, _ = config.AbsolutePath(path, "") // Without a home folder it names nothing.
	} else if !filepath.IsAbs(path) {
		path = filepath.Join(action.Folder, path)
	}
	if filepath.IsAbs(path) {
		f.Absolute = path
	}
	// Windows has no /dev/null, and its shells discard output under these names.
	isNowhere := strings.EqualFold(filepath.Base(path), "nul") || filepath.Base(path) == "$null"
	if names := a.inProject([]string{path}); len(names) > 0 && !isNowhere {
		f.InProject = names[0]
	}
	return f
}
