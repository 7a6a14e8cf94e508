package config

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/alecthomas/kong"

	"mcp-memory/internal/guard"
	"mcp-memory/vault"
)

// Group is the kong group that a command line must embed Settings in.
const Group = "Settings"

// Resolve fills in the settings that the parsed command line left out, and checks
// them all.
func (s *Settings) Resolve(parsed *kong.Context) error {
	flags := slices.DeleteFunc(parsed.Flags(), func(f *kong.Flag) bool { return f.Group == nil || f.Group.Key != Group })
	given := func(f *kong.Flag) bool {
		return slices.ContainsFunc(parsed.Path, func(p *kong.Path) bool { return p.Flag == f })
	}
	sources := make([]Source, len(flags))
	var file settingsFile
	for i, flag := range flags {
		var err error
		if sources[i], err = resolve(flag, given(flag), file); err != nil {
			return err
		}
		// The home folder is the first setting, since the file is found through it.
		if i == 0 {
			if sources[i], err = s.findHome(sources[i]); err != nil {
				return err
			}
			if file, err = readFile(s.File(), flags[1:]); err != nil {
				return err
			}
		}
	}
	s.StorageRoot = cmp.Or(s.StorageRoot, filepath.Join(s.Home, "storages", "task-memory"))
	s.Dir = cmp.Or(s.Dir, filepath.Join(s.Home, "memories"))
	s.origins = nil
	for i, flag := range flags {
		s.origins = append(s.origins, Origin{flag.Name, shown(flag), sources[i]})
	}
	if (s.EmbeddingsURL == "") != (s.EmbeddingsModel == "") {
		return errors.New("--embeddings-url and --embeddings-model go together; set both or neither")
	}
	return nil
}

func resolve(flag *kong.Flag, given bool, file settingsFile) (source Source, err error) {
	variable := "MCP_MEMORY_" + strings.ToUpper(strings.ReplaceAll(flag.Name, "-", "_"))
	value, inFile := file.values[FileKey(flag.Name)]
	name, base := "--"+flag.Name, ""
	switch {
	case given:
		source = FromFlag
	case os.Getenv(variable) != "":
		source, name, err = FromEnvironment, variable, set(flag, os.Getenv(variable))
	case inFile:
		source, name, err = FromFile, FileKey(flag.Name)+" in "+file.path, set(flag, value)
		base = filepath.Dir(file.path)
	default:
		return FromDefault, nil
	}
	if err == nil {
		err = check(flag, base)
	}
	if err != nil {
		return source, fmt.Errorf("%s %w", name, err)
	}
	return source, nil
}

func set(flag *kong.Flag, value string) error {
	switch target := flag.Target.Addr().Interface().(type) {
	case *string:
		*target = value
	case *int:
		n, err := strconv.Atoi(strings.TrimSpace(value))
		*target = n
		if err != nil {
			return errors.New("must be a whole number")
		}
	case *bool:
		b, err := strconv.ParseBool(strings.TrimSpace(value))
		*target = b
		if err != nil {
			return errors.New("must be true or false")
		}
	}
	return nil
}

// check refuses a bad value, and makes a path absolute.
func check(flag *kong.Flag, base string) (err error) {
	if least, err := strconv.ParseInt(flag.Tag.Get("min"), 10, 0); err == nil && flag.Target.Int() < least {
		return fmt.Errorf("must be at least %d", least)
	}
	target, isText := reflect.TypeAssert[*string](flag.Target.Addr())
	switch {
	case !isText:
	case flag.Name == "scope":
		*target = strings.ToLower(strings.TrimSpace(*target))
		if *target != "project" && *target != "cwd" {
			return errors.New("must be project or cwd")
		}
	case *target == "":
	case flag.Name == "store":
		if !strings.HasPrefix(*target, "postgres://") && !strings.HasPrefix(*target, "postgresql://") {
			return errors.New("must be a URL that starts with postgres://")
		}
	case strings.Contains(*target, "${"):
		return errors.New("holds a ${…} variable that nothing has expanded; give the value itself")
	case flag.Tag.Has("path"):
		*target, err = AbsolutePath(strings.TrimSpace(*target), base)
	case flag.Name == "task":
		// It stays as typed, since lower case would disguise a credential.
		_, err = nameID(*target)
	case flag.Name == "user":
		if err = guard.NoSecret("is refused: it", *target); err == nil {
			*target, err = nameID(*target)
		}
	}
	return err
}

func nameID(label string) (string, error) {
	id, err := vault.TaskID(label)
	if err != nil {
		return "", errors.New("needs a letter or digit")
	}
	return id, nil
}

// shown returns a setting's value without the secrets that it may hold.
func shown(flag *kong.Flag) string {
	value := fmt.Sprint(flag.Target.Interface())
	if flag.PlaceHolder == "URL" {
		return HidePasswords(value)
	}
	return guard.Redact(value)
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
	if s.Home, err = AbsolutePath(cmp.Or(home, "~/.dsh"), ""); err != nil {
		return source, fmt.Errorf("--home %w", err)
	}
	return source, nil
}

// StartsAtHome reports whether a path has a leading ~ that [AbsolutePath] expands.
func StartsAtHome(path string) bool {
	return path == "~" || strings.HasPrefix(path, "~/") || strings.HasPrefix(path, `~\`)
}

// AbsolutePath expands a leading ~, and starts a relative path from base or, if
// that is empty, the working folder.
func AbsolutePath(path, base string) (string, error) {
	if StartsAtHome(path) {
		home, err := os.UserHomeDir()
		if err != nil {
			return "", fmt.Errorf("starts with ~, but %w", err)
		}
		path = filepath.Join(home, strings.TrimLeft(path[1:], `/\`))
	}
	if !filepath.IsAbs(path) {
		path = filepath.Join(base, path)
	}
	return filepath.Abs(path)
}

var password = regexp.MustCompile(`(://[^\s:/]*:)\S*(@)|((?i:password|key|token)=)[^\s&]*`)

// HidePasswords blanks the passwords of the URLs in s.
func HidePasswords(s string) string { return password.ReplaceAllString(s, "${1}${3}xxxxx${2}") }
