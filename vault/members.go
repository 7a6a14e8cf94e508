package vault

import (
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// A member is one field of a JSON object, with its value as it was written.
type member struct {
	name  string
	value jsontext.Value
}

// membersOf takes apart an object that has been parsed before. Empty text has no members.
func membersOf(object string) (members []member) {
	if object == "" {
		return nil
	}
	dec := jsontext.NewDecoder(strings.NewReader(object), lenient)
	if _, err := dec.ReadToken(); err != nil {
		return nil
	}
	for dec.PeekKind() == '"' {
		token, _ := dec.ReadToken()
		name := token.String()
		value, _ := dec.ReadValue()
		members = append(members, member{name, value.Clone()})
	}
	return members
}

// objectOf is the reverse of membersOf.
func objectOf(members []member) string {
	if len(members) == 0 {
		return ""
	}
	parts := make([]string, len(members))
	for i, m := range members {
		parts[i] = string(slices.Concat(marshal(m.name), []byte(":"), m.value))
	}
	return "{" + strings.Join(parts, ",") + "}"
}
