package quote

import (
	"bytes"
	"errors"
	"io"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"mcp-memory/internal/base/guard"
)

// JSON encodes a value for a model, with each of its strings redacted.
func JSON(v any) (string, error) {
	lenient := jsontext.AllowInvalidUTF8(true)
	data, err := json.Marshal(v, lenient)
	if err != nil {
		return "", err
	}
	var out bytes.Buffer
	dec := jsontext.NewDecoder(bytes.NewReader(data), lenient)
	enc := jsontext.NewEncoder(&out, lenient, jsontext.AllowDuplicateNames(true))
	for {
		token, err := dec.ReadToken()
		if errors.Is(err, io.EOF) {
			return string(bytes.TrimSpace(out.Bytes())), nil
		}
		if err != nil {
			return "", err
		}
		if token.Kind() == '"' {
			token = jsontext.String(guard.RedactUnder(dec.StackPointer().LastToken(), token.String()))
		}
		if err := enc.WriteToken(token); err != nil {
			return "", err
		}
	}
}
