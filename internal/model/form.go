package model

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"

	"github.com/invopop/jsonschema"
	validator "github.com/santhosh-tekuri/jsonschema/v6"
)

// form is the shape that a reply must have.
type form struct {
	schema   json.RawMessage
	compiled *validator.Schema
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
	document, err := validator.UnmarshalJSON(bytes.NewReader(schema))
	if err != nil {
		return nil, fmt.Errorf("schema of %T: %w", reply, err)
	}
	const location = "urn:reply"
	compiler := validator.NewCompiler()
	if err := compiler.AddResource(location, document); err != nil {
		return nil, fmt.Errorf("schema of %T: %w", reply, err)
	}
	compiled, err := compiler.Compile(location)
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
	value, err := validator.UnmarshalJSON(strings.NewReader(object))
	if err != nil {
		return fmt.Errorf("the reply is not JSON: %w", err)
	}
	if err := f.compiled.Validate(value); err != nil {
		_, causes, _ := strings.Cut(err.Error(), "\n")
		return fmt.Errorf("the reply does not fit its schema: %s", strings.Join(strings.Fields(causes), " "))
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
