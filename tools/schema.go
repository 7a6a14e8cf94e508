package tools

import "github.com/go-json-experiment/json"

// A param declares an argument, for both its schema and its decoding.
type param struct {
	name        string
	kind        kind
	description string
	required    bool
	choices     []string
	// most, for a list, is the limit that its refusal names.
	most int
	// example, unless empty, goes with the refusal of a bad value.
	example string
	// fields are those of each item, for a list of objects.
	fields []param
}

type kind int

const (
	textKind kind = iota
	flagKind
	countKind
	textsKind
	// linesKind is textsKind for texts that may have commas in them.
	linesKind
	objectsKind
)

// taskID is the argument that every vault tool takes.
var taskID = param{name: "taskId", description: "Default: the current task"}

// A jsonSchema has single types and no combinators, which every provider accepts.
type jsonSchema struct {
	Type        string                `json:"type"`
	Description string                `json:"description,omitempty"`
	Enum        []string              `json:"enum,omitempty"`
	Items       *jsonSchema           `json:"items,omitempty"`
	Properties  map[string]jsonSchema `json:"properties,omitzero"`
	Required    []string              `json:"required,omitempty"`
}

func schema(params []param) []byte {
	data, _ := json.Marshal(object(params), json.Deterministic(true)) // It has only strings, lists and maps.
	return data
}

func object(params []param) *jsonSchema {
	s := &jsonSchema{Type: "object", Properties: map[string]jsonSchema{}}
	for _, p := range params {
		property := jsonSchema{Description: p.description, Enum: p.choices}
		switch p.kind {
		case textKind:
			property.Type = "string"
		case flagKind:
			property.Type = "boolean"
		case countKind:
			property.Type = "integer"
		case textsKind, linesKind:
			property.Type, property.Items = "array", &jsonSchema{Type: "string"}
		case objectsKind:
			property.Type, property.Items = "array", object(p.fields)
		}
		s.Properties[p.name] = property
		if p.required {
			s.Required = append(s.Required, p.name)
		}
	}
	return s
}
