package config

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"mcp-memory/internal/base/advice"
	"mcp-memory/internal/base/fspath"
	"mcp-memory/internal/base/guard"
	"mcp-memory/internal/base/lazy"
	"mcp-memory/vault"
)

// A field is one setting, as its tags in [Settings] describe it.
type field struct {
	flag  string
	tag   reflect.StructTag
	value reflect.Value
}

var wordStart = lazy.Regexp(`(.)([A-Z])`)

func (s *Settings) fields() (all []field) {
	for declared, value := range reflect.ValueOf(s).Elem().Fields() {
		if !declared.IsExported() {
			continue
		}
		flag, named := declared.Tag.Lookup("name")
		if !named {
			flag = strings.ToLower(wordStart().ReplaceAllString(declared.Name, "$1-$2"))
		}
		all = append(all, field{flag, declared.Tag, value})
	}
	return all
}

// Variable returns a flag's environment variable: max-entries is MCP_MEMORY_MAX_ENTRIES.
func Variable(flag string) string {
	return "MCP_MEMORY_" + strings.ToUpper(strings.ReplaceAll(flag, "-", "_"))
}

func (f field) set(value string) error {
	switch target := f.value.Addr().Interface().(type) {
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
func (f field) check(base string) error {
	if least, err := strconv.ParseInt(f.tag.Get("min"), 10, 0); err == nil && f.value.Int() < least {
		return fmt.Errorf("must be at least %d", least)
	}
	if target, isText := reflect.TypeAssert[*string](f.value.Addr()); isText {
		return f.checkText(target, base)
	}
	return nil
}

func (f field) checkText(target *string, base string) (err error) {
	switch _, isPath := f.tag.Lookup("path"); {
	case f.flag == "scope":
		*target = strings.ToLower(strings.TrimSpace(*target))
		if !slices.Contains([]string{"project", "cwd", "remote"}, *target) {
			return errors.New("must be project or cwd, or remote")
		}
	case f.flag == "mode":
		*target = strings.ToLower(strings.TrimSpace(*target))
		if !slices.Contains([]Mode{On, ReadOnly, Off}, Mode(*target)) {
			return errors.New("must be on, read-only or off")
		}
	case *target == "":
	case f.flag == "store":
		if !strings.HasPrefix(*target, "postgres://") && !strings.HasPrefix(*target, "postgresql://") {
			return errors.New("must be a URL that starts with postgres://")
		}
	case strings.Contains(*target, "${"):
		return advice.New("holds a ${…} variable that nothing has expanded", "give the value itself")
	case isPath:
		*target, err = fspath.Absolute(strings.TrimSpace(*target), base)
	case f.flag == "task":
		// It stays as typed, since lower case would disguise a credential.
		_, err = nameID(*target)
	case f.flag == "user":
		if err = guard.NoSecret("is refused: it", *target); err == nil {
			*target, err = nameID(strings.ReplaceAll(*target, vault.Everywhere, " "))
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

// shown returns the value without the secrets that it may hold.
func (f field) shown() string {
	value := fmt.Sprint(f.value.Interface())
	if f.tag.Get("placeholder") == "URL" {
		return HidePasswords(value)
	}
	return guard.Redact(value)
}
