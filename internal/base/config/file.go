package config

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"

	"mcp-memory/internal/base/text"
	"mcp-memory/internal/base/textfile"
)

// A settingsFile has the values of mcp-memory.json, as they would be typed.
type settingsFile struct {
	path   string
	values map[string]string
}

// FileKey returns a flag's key in the settings file: max-entries is maxEntries.
func FileKey(flag string) string {
	words := strings.Split(flag, "-")
	for i, word := range words[1:] {
		words[i+1] = strings.ToUpper(word[:1]) + word[1:]
	}
	return strings.Join(words, "")
}

func readFile(path string, fields []field) (settingsFile, error) {
	file := settingsFile{path: path, values: map[string]string{}}
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return file, nil
	}
	if err == nil {
		err = file.parse(data, fields)
	}
	if err != nil {
		return file, fmt.Errorf("cannot read %s: %w", path, err)
	}
	return file, nil
}

func (f settingsFile) parse(data []byte, fields []field) error {
	data, err := textfile.Decode(data)
	if err != nil || len(bytes.TrimSpace(data)) == 0 {
		return err
	}
	doc, err := textfile.ParseJSON(data)
	if err != nil {
		return err
	}
	var values map[string]any
	if err := doc.Unmarshal(&values); err != nil {
		return err
	}
	keys := text.Each(fields, func(setting field) string { return FileKey(setting.flag) })
	for _, key := range slices.Sorted(maps.Keys(values)) {
		if !slices.Contains(keys, key) {
			cause, cure := unknownKey(key, keys)
			return doc.ErrorIn("/"+key, cause).Fix(cure)
		}
		switch value := values[key].(type) {
		case nil:
		case string, bool:
			f.values[key] = fmt.Sprint(value)
		case float64:
			f.values[key] = strconv.FormatFloat(value, 'f', -1, 64)
		default:
			return doc.ErrorIn("/"+key, key+" must be a single value")
		}
	}
	return nil
}

func unknownKey(key string, known []string) (cause, cure string) {
	switch similar := text.Similar(key, slices.Values(known)); {
	case key == "home":
		return "home cannot be set in a file that is found through it", "use --home or DSH_HOME"
	case key == "promptOrder":
		return "promptOrder is a setting of the DSH bundle", "move it to the bundle's row"
	case len(similar) > 0:
		return fmt.Sprintf("unknown setting %q", key), fmt.Sprintf("did you mean %q?", similar[0])
	}
	return fmt.Sprintf("unknown setting %q", key), "the settings are " + strings.Join(known, ", ")
}
