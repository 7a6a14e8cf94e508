package team

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"time"
	"unicode"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/unicode/norm"

	"mcp-memory/internal/base/guard"
	"mcp-memory/internal/base/lazy"
	"mcp-memory/internal/base/markdown"
	"mcp-memory/internal/base/text"
	"mcp-memory/internal/base/textfile"
	"mcp-memory/internal/match/avoid"
	"mcp-memory/vault"
)

const extension = ".md"

// reserved matches the names that Windows keeps for devices, and that of the folder's own page.
var reserved = lazy.Regexp(`^(con|prn|aux|nul|com\d|lpt\d|readme)(\.|$)`)

// fileName returns a name that is safe on any system, and that no other key has where letter
// case or the form of accents do not count.
func fileName(key string) string {
	const longest = 100
	key = norm.NFC.String(key)
	words := strings.FieldsFunc(strings.ToLower(key), func(r rune) bool {
		isHan := unicode.Is(unicode.Han, r) && unicode.IsLetter(r)
		return !isHan && !strings.ContainsRune("abcdefghijklmnopqrstuvwxyz0123456789_.", r)
	})
	name := strings.Trim(text.HeadBytes(strings.Join(words, "-"), longest), ".-")
	if name == key && !reserved().MatchString(name) {
		return name + extension
	}
	return cmp.Or(strings.ReplaceAll(name, ".", "-"), "fact") + "-" + text.Digest(key, 4) + extension
}

type frontMatter struct {
	Key      string   `yaml:"key"`
	Summary  string   `yaml:"summary,omitempty"`
	Rule     bool     `yaml:"rule,omitempty"`
	Paths    []string `yaml:"paths,flow,omitempty"`
	Avoid    []string `yaml:"avoid,omitempty"`
	Names    []string `yaml:"names,flow,omitempty"`
	Tags     []string `yaml:"tags,flow,omitempty"`
	Pinned   bool     `yaml:"pinned,omitempty"`
	Date     day      `yaml:"date,omitempty"`
	Expires  day      `yaml:"expires,omitempty"`
	Replaces []string `yaml:"replaces,flow,omitempty"`
	Files    []any    `yaml:"files,omitempty"`
}

// A day is written without quotes.
type day string

func (d day) MarshalYAML() (any, error) {
	return yaml.Node{Kind: yaml.ScalarNode, Value: string(d)}, nil
}

// encode returns an entry's file. It has nothing of this machine, not even its time zone.
func encode(e vault.Entry) []byte {
	utcDay := func(at int64) day { return day(time.UnixMilli(at).UTC().Format(time.DateOnly)) }
	front := frontMatter{Key: norm.NFC.String(e.Key), Tags: e.Tags, Pinned: e.Pinned, Replaces: e.Replaces}
	front.Summary, front.Rule, front.Paths, front.Names = e.Summary, e.Rule, e.Paths, e.Names
	front.Avoid = e.Avoid
	if e.UpdatedAt > 0 {
		front.Date = utcDay(e.UpdatedAt)
	}
	if e.ExpiresAt != 0 {
		// It is the end of a day somewhere from UTC-10 to UTC+13, and this is that day.
		front.Expires = utcDay(e.ExpiresAt + 1 - (11 * time.Hour).Milliseconds())
	}
	for _, file := range e.Files {
		if len(file.Names) == 0 && file.MovedTo == "" {
			front.Files = append(front.Files, file.Path)
		} else {
			front.Files = append(front.Files, file)
		}
	}
	out := bytes.NewBufferString("---\n")
	encoder := yaml.NewEncoder(out)
	encoder.SetIndent(2)
	_ = errors.Join(encoder.Encode(front), encoder.Close()) // Strings can be encoded, and a buffer written.
	return fmt.Appendf(out.Bytes(), "---\n%s\n", lineFeeds(e.Content))
}

func lineFeeds(s string) string {
	return strings.TrimSpace(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(s))
}

// decode returns the entry in a file, unless no tool could have stored it.
func decode(name string, data []byte) (e vault.Entry, err error) {
	doc, err := markdown.Parse(data)
	if err := cmp.Or(err, textfile.CheckMerged(data)); err != nil {
		return e, err
	}
	front := doc.Front
	e = vault.Entry{
		Key: norm.NFC.String(cmp.Or(front.Text("key"), stem(name))), Tags: []string{},
		Content: strings.TrimSpace(doc.Body), Replaces: front.List("replaces"), Files: filesOf(front),
		Summary: text.OneLine(front.Text("summary", "description")), Paths: front.Globs(), Names: front.List("names"),
		SharedIn: Folder + "/" + name,
	}
	e.ID = "s_" + text.Digest(e.Key, 6)
	for _, tag := range front.List("tags") {
		e.Tags = append(e.Tags, strings.ToLower(tag))
	}
	date, dateErr := front.Time("date")
	expires, expiryErr := front.Time("expires")
	var ruleErr, avoidErr error
	e.Avoid, avoidErr = avoid.Clean(front.Lines("avoid"))
	e.Pinned, err = front.Flag("pinned")
	e.Rule, ruleErr = front.Flag("rule")
	if now := time.Now(); date.After(now) {
		date = time.UnixMilli(text.StartOfDay(now)) // Or it would count as newer than every later write.
	}
	if !date.IsZero() {
		// It takes up its whole day, so that no fact of the same day counts as newer or older.
		e.CreatedAt, e.UpdatedAt = date.UnixMilli(), text.EndOfDay(date)
	}
	if !expires.IsZero() {
		e.ExpiresAt = text.EndOfDay(expires)
	}
	if e.Content = cmp.Or(e.Content, e.Summary); e.Content == "" {
		return e, errors.New("it has no text")
	}
	tags := strings.Join(front.List("tags"), " ")
	return e, cmp.Or(dateErr, expiryErr, err, ruleErr, avoidErr,
		guard.Length("its key", e.Key, guard.MaxKey),
		guard.Length("its text", e.Content, guard.MaxContent), guard.NoSecret("it", tags), e.Check())
}

func stem(name string) string { return strings.TrimSuffix(name, filepath.Ext(name)) }

// likelyKeys returns the keys that a file which does not load may be meant for. Each side of a merge
// conflict may name one.
func likelyKeys(name string, data []byte) (keys []string) {
	decoded, _ := textfile.Decode(data) // Failing that, the file's name is all that is known.
	for line := range bytes.Lines(decoded) {
		var front struct{ Key string }
		if bytes.HasPrefix(line, []byte("key:")) && yaml.Unmarshal(line, &front) == nil && front.Key != "" {
			keys = append(keys, norm.NFC.String(front.Key))
		}
	}
	if keys == nil {
		return []string{norm.NFC.String(stem(name))}
	}
	return keys
}

func filesOf(front markdown.Fields) (files []vault.File) {
	for _, path := range front.List("files") {
		files = append(files, vault.File{Path: strings.ReplaceAll(path, `\`, "/")})
	}
	if list := front["files"]; list != nil {
		for _, item := range list.Content {
			var file vault.File
			if item.Kind == yaml.MappingNode && item.Decode(&file) == nil && file.Path != "" {
				files = append(files, file)
			}
		}
	}
	return files
}
