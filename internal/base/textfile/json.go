package textfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/tailscale/hujson"
)

// maxDepth is how deep encoding/json lets values nest.
const maxDepth = 10000

// JavaScript writes half a surrogate pair as an escape, which is no reason to
// refuse a file. Decode has vouched for the bytes themselves.
var lenient = jsontext.AllowInvalidUTF8(true)

// JSON is the text of a JSON file.
type JSON struct {
	// Data is standard JSON in UTF-8. Comments and trailing commas are blanked,
	// so its lines are those of the file.
	Data []byte
	// Comments are the comments that were blanked.
	Comments []string
}

// ParseJSON checks the syntax of a JSON file, which may have comments and
// trailing commas.
func ParseJSON(file []byte) (JSON, error) {
	data, err := Decode(file)
	if err != nil {
		return JSON{}, err
	}
	// Unmarshal finds a name that appears twice.
	if jsontext.Value(data).IsValid(lenient, jsontext.AllowDuplicateNames(true)) {
		return JSON{Data: data}, nil
	}
	tree, err := ParseTree(data)
	if err != nil {
		return JSON{}, err
	}
	tree.AfterExtra = append(tree.AfterExtra, '\n') // Only a comment that has ended is seen.
	found := comments(&tree)
	tree.Standardize()
	return JSON{Data: tree.Pack(), Comments: found}, nil
}

// ParseTree parses UTF-8 JSON into a tree that keeps its comments and layout.
func ParseTree(data []byte) (hujson.Value, error) {
	if len(bytes.TrimSpace(data)) == 0 {
		return hujson.Value{}, &Error{Line: 1, Cause: "the file is empty"}
	}
	// hujson recurses without a limit.
	if at := tooDeep(data); at >= 0 {
		return hujson.Value{}, errorAt(data, at, fmt.Sprintf("values are nested more than %d deep", maxDepth))
	}
	tree, err := hujson.Parse(data)
	if err == nil {
		return tree, nil
	}
	// hujson wants a line end after a last comment, which many editors do not add.
	if tree, err := hujson.Parse(append(slices.Clip(data), '\n')); err == nil {
		tree.AfterExtra = tree.AfterExtra[:len(tree.AfterExtra)-1]
		return tree, nil
	}
	if err := CheckMerged(data); err != nil {
		return hujson.Value{}, err
	}
	return hujson.Value{}, syntaxError(err)
}

// syntaxError rewords a failure of hujson, which gives its position only as text and may quote a secret.
func syntaxError(err error) error {
	failure := &Error{Line: 1, Cause: errors.Unwrap(err).Error()}
	_, _ = fmt.Sscanf(err.Error(), "hujson: line %d", &failure.Line)
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF):
		failure.Cause = "the file ends in the middle of a value"
	case strings.HasPrefix(failure.Cause, `invalid literal: "`):
		failure.Cause = "a string holds a line break, a tab or a lone backslash"
		return failure.Fix(`write them as \n, \t and \\`)
	case strings.HasPrefix(failure.Cause, "invalid literal"):
		failure.Cause = "text must be in straight double quotes"
	}
	return failure
}

// Unmarshal stores the file's value in v.
func (j JSON) Unmarshal(v any, opts ...json.Options) error {
	if jsontext.Value(j.Data).Kind() == 'n' {
		return &Error{Line: 1, Cause: "the file must be an object in { }"}
	}
	err := json.Unmarshal(j.Data, v, append(opts, lenient)...)
	if bad, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		if errors.Is(bad.Err, jsontext.ErrDuplicateName) {
			return errorAt(j.Data, int(bad.ByteOffset), fmt.Sprintf("%q appears twice", bad.JSONPointer.LastToken())).
				Fix("keep one")
		}
		return errorAt(j.Data, int(bad.ByteOffset), bad.Err.Error())
	}
	if bad, ok := errors.AsType[*json.SemanticError](err); ok {
		return errorAt(j.Data, int(bad.ByteOffset), mismatch(bad))
	}
	return err
}

// ErrorIn reports a cause at the value that a JSON pointer names.
func (j JSON) ErrorIn(pointer, cause string) *Error {
	dec := jsontext.NewDecoder(bytes.NewReader(j.Data), lenient)
	for {
		if _, err := dec.ReadToken(); err != nil {
			return &Error{Line: 1, Cause: cause}
		}
		if string(dec.StackPointer()) == pointer {
			return errorAt(j.Data, int(dec.InputOffset()), cause)
		}
	}
}

func mismatch(bad *json.SemanticError) string {
	name := "the file"
	if bad.JSONPointer != "" {
		name = strings.TrimPrefix(string(bad.JSONPointer), "/")
	}
	if errors.Is(bad.Err, json.ErrUnknownName) {
		return name + " is not a field of this format"
	}
	if bad.GoType == nil {
		return fmt.Sprintf("%s: %v", name, bad.Err)
	}
	want := "a number"
	switch bad.GoType.Kind() {
	case reflect.String:
		want = "text in double quotes"
	case reflect.Bool:
		want = "true or false"
	case reflect.Slice:
		want = "a list in [ ]"
	case reflect.Struct, reflect.Map:
		want = "an object in { }"
	}
	return name + " must be " + want
}

func comments(tree *hujson.Value) []string {
	var found []string
	keep := func(extra hujson.Extra) {
		if comment := bytes.TrimSpace(extra); len(comment) > 0 {
			found = append(found, string(comment))
		}
	}
	for v := range tree.All() {
		keep(v.BeforeExtra)
		keep(v.AfterExtra)
		switch inner := v.Value.(type) {
		case *hujson.Object:
			keep(inner.AfterExtra)
		case *hujson.Array:
			keep(inner.AfterExtra)
		}
	}
	return found
}

// tooDeep returns the offset at which data nests past maxDepth, or -1.
func tooDeep(data []byte) int {
	depth := 0
	for i := 0; i < len(data); i++ {
		switch rest := data[i:]; {
		case rest[0] == '[' || rest[0] == '{':
			depth++
			if depth > maxDepth {
				return i
			}
		case rest[0] == ']' || rest[0] == '}':
			depth--
		case rest[0] == '"':
			for i++; i < len(data) && data[i] != '"'; i++ {
				if data[i] == '\\' {
					i++
				}
			}
		case bytes.HasPrefix(rest, []byte("//")):
			line, _, _ := bytes.Cut(rest, []byte("\n"))
			i += len(line)
		case bytes.HasPrefix(rest, []byte("/*")):
			body, _, _ := bytes.Cut(rest[2:], []byte("*/"))
			i += len(body) + 3
		}
	}
	return -1
}
