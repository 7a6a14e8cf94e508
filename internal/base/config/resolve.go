package config

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"mcp-memory/internal/base/advice"
	"mcp-memory/internal/base/fspath"
	"mcp-memory/internal/base/lazy"
)

// Resolve fills in every setting but the flags that a command line has given, and checks
// them all.
func (s *Settings) Resolve(given ...string) error {
	// The home folder is the first setting, since the file is found through it.
	fields := s.fields()
	sources := make([]Source, len(fields))
	source, err := fields[0].resolve(given, settingsFile{})
	if err != nil {
		return err
	}
	if sources[0], err = s.findHome(source); err != nil {
		return err
	}
	file, err := readFile(s.File(), fields[1:])
	if err != nil {
		return err
	}
	for i := 1; i < len(fields); i++ {
		if sources[i], err = fields[i].resolve(given, file); err != nil {
			return err
		}
	}
	s.StorageRoot = cmp.Or(s.StorageRoot, filepath.Join(s.Home, "storages", "task-memory"))
	s.Dir = cmp.Or(s.Dir, filepath.Join(s.Home, "memories"))
	s.origins, s.isOffInFile = nil, Mode(file.values["mode"]) == Off
	for i, f := range fields {
		s.origins = append(s.origins, Origin{f.flag, f.shown(), sources[i]})
	}
	if (s.EmbeddingsURL == "") != (s.EmbeddingsModel == "") {
		return advice.New("--embeddings-url and --embeddings-model go together", "set both or neither")
	}
	return nil
}

func (f field) resolve(given []string, file settingsFile) (source Source, err error) {
	variable := Variable(f.flag)
	value, inFile := file.values[FileKey(f.flag)]
	name, base := "--"+f.flag, ""
	switch fallback, hasDefault := f.tag.Lookup("default"); {
	case slices.Contains(given, f.flag):
		source = FromFlag
	case os.Getenv(variable) != "":
		source, name, err = FromEnvironment, variable, f.set(os.Getenv(variable))
	case inFile:
		source, name, err = FromFile, FileKey(f.flag)+" in "+file.path, f.set(value)
		base = filepath.Dir(file.path)
	case hasDefault:
		return FromDefault, f.set(fallback)
	default:
		return FromDefault, nil
	}
	if err == nil {
		err = f.check(base)
	}
	if err != nil {
		return source, fmt.Errorf("%s %w", name, err)
	}
	return source, nil
}

func (s *Settings) findHome(source Source) (_ Source, err error) {
	if s.Home != "" {
		return source, nil
	}
	home := strings.TrimSpace(os.Getenv("DSH_HOME"))
	if strings.Contains(home, "${") {
		return source, errors.New("DSH_HOME holds a ${…} variable that nothing has expanded")
	}
	if home != "" {
		source = FromEnvironment
	}
	if s.Home, err = fspath.Absolute(cmp.Or(home, "~/.dsh"), ""); err != nil {
		return source, fmt.Errorf("--home %w", err)
	}
	return source, nil
}

var password = lazy.Regexp(`(://[^\s:/]*:)\S*(@)|((?i:password|key|token)=)[^\s&]*`)

// HidePasswords blanks the passwords of the URLs in s.
func HidePasswords(s string) string { return password().ReplaceAllString(s, "${1}${3}xxxxx${2}") }
