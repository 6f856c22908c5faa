package model

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"

	validator "github.com/google/jsonschema-go/jsonschema"
	"github.com/invopop/jsonschema"
)

// form is the shape that a reply must have.
type form struct {
	schema   json.RawMessage
	compiled *validator.Resolved
}

func formOf(reply any) (*form, error) {
	// Ollama leaves whatever is behind a $ref unconstrained, without saying so.
	reflector := jsonschema.Reflector{DoNotReference: true, Anonymous: true}
	reflected := reflector.Reflect(reply)
	reflected.Version = ""
	schema, err := json.Marshal(reflected)
	if err != nil {
		return nil, fmt.Errorf("schema of %T: %w", reply, err)
	}
	var document validator.Schema
	if err := json.Unmarshal(schema, &document); err != nil {
		return nil, fmt.Errorf("schema of %T: %w", reply, err)
	}
	compiled, err := document.Resolve(nil)
	if err != nil {
		return nil, fmt.Errorf("schema of %T: %w", reply, err)
	}
	return &form{schema: schema, compiled: compiled}, nil
}

// fill validates the text, since some servers ignore the schema, and only then decodes it into reply.
func (f *form) fill(text string, reply any) error {
	object, err := objectIn(text)
	if err != nil {
		return err
	}
	var value any
	if err := json.Unmarshal([]byte(object), &value); err != nil {
		return fmt.Errorf("the reply is not JSON: %w", err)
	}
	if err := f.compiled.Validate(value); err != nil {
		// The error names every level on the way down, and the last one says it all.
		causes := strings.Split(err.Error(), "validating ")
		return fmt.Errorf("the reply does not fit its schema: %s", strings.ReplaceAll(causes[len(causes)-1], "/properties", ""))
	}
	decoded := reflect.New(reflect.TypeOf(reply).Elem())
	if err := json.Unmarshal([]byte(object), decoded.Interface()); err != nil {
		return fmt.Errorf("the reply does not fit its schema: %w", err)
	}
	reflect.ValueOf(reply).Elem().Set(decoded.Elem())
	return nil
}

// objectIn drops what an unconstrained model puts around its answer: thoughts, a code fence, a remark.
func objectIn(text string) (string, error) {
	if !strings.HasPrefix(text, "{") {
		if _, answer, thought := strings.Cut(text, "</think>"); thought {
			text = answer
		}
	}
	start, end := strings.Index(text, "{"), strings.LastIndex(text, "}")
	if start < 0 || end < start {
		return "", errors.New("the reply holds no JSON object")
	}
	return text[start : end+1], nil
}

// withSchema spells the schema out, for a server that may not enforce it.
func withSchema(system string, schema json.RawMessage) string {
	return system + "\n\nReply with one JSON object that fits this schema:\n" + string(schema)
}
