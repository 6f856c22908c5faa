package intent

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
)

// Marshal writes a reading as JSON for a person to edit.
func Marshal(in Intent) []byte {
	// An empty list shows where to add, and null does not.
	in.Units = append([]Unit{}, in.Units...)
	in.Symptoms = append([]Symptom{}, in.Symptoms...)
	var out bytes.Buffer
	enc := json.NewEncoder(&out)
	enc.SetEscapeHTML(false)
	enc.SetIndent("", "  ")
	_ = enc.Encode(in) // Only NaN and infinity fail, and no reader makes either.
	return out.Bytes()
}

// Unmarshal reads what Marshal wrote and a person may have edited. An error names the line, unit or symptom at fault.
func Unmarshal(data []byte) (Intent, error) {
	data, err := io.ReadAll(decoded(bytes.NewReader(data)))
	if err != nil {
		return Intent{}, fmt.Errorf("decoding the plan: %w", err)
	}
	var file struct {
		Intent
		Units    []json.RawMessage `json:"units"`
		Symptoms []json.RawMessage `json:"symptoms"`
	}
	if err := decodeStrictly(data, &file); err != nil {
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			return Intent{}, fmt.Errorf("line %d: %w", 1+bytes.Count(data[:syntax.Offset], []byte("\n")), err)
		}
		return Intent{}, err
	}
	in := file.Intent
	in.Reader = Person
	if in.Units, err = decodeEach[Unit]("unit", file.Units); err != nil {
		return Intent{}, err
	}
	if in.Symptoms, err = decodeEach[Symptom]("symptom", file.Symptoms); err != nil {
		return Intent{}, err
	}
	return in, nil
}

func decodeEach[T interface{ Valid() error }](kind string, raws []json.RawMessage) ([]T, error) {
	var items []T
	for i, raw := range raws {
		var item T
		err := decodeStrictly(raw, &item)
		if err == nil {
			err = item.Valid()
		}
		if err != nil {
			return nil, fmt.Errorf("%s %d: %w", kind, i+1, err)
		}
		items = append(items, item)
	}
	return items, nil
}

func decodeStrictly(data []byte, into any) error {
	dec := json.NewDecoder(bytes.NewReader(data))
	dec.DisallowUnknownFields()
	err := dec.Decode(into)
	mistyped, isMistyped := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case errors.Is(err, io.EOF):
		return errors.New("the plan is empty")
	case errors.Is(err, io.ErrUnexpectedEOF):
		return errors.New("the plan ends too early: a closing bracket or quote is missing")
	case isMistyped && mistyped.Field == "":
		return fmt.Errorf("found a JSON %s where an object belongs", mistyped.Value)
	case isMistyped:
		return fmt.Errorf("%q cannot be a JSON %s", strings.TrimPrefix(mistyped.Field, "Intent."), mistyped.Value)
	case err != nil:
		return err
	case len(bytes.TrimSpace(data[dec.InputOffset():])) > 0:
		return errors.New("there is text after the plan's closing bracket")
	default:
		return nil
	}
}
