package script

import (
	"bytes"
	"encoding/json"
	"encoding/json/jsontext"
	strict "encoding/json/v2"
	"errors"
	"fmt"
	"net/url"
	"reflect"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxSize is the size in bytes of the largest script that Parse reads, made-up files included.
const MaxSize = 32 << 20

// Marshal returns the stored form of a script: indented JSON in the current Version.
// It returns nil for a script with a number that is not finite, which Validate rejects.
func Marshal(s *Script) []byte {
	stored := *s
	stored.Version = Version
	if stored.Steps == nil {
		stored.Steps = []Step{}
	}
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if encoder.Encode(stored) != nil {
		return nil
	}
	return out.Bytes()
}

// Parse reads and validates a stored script, in UTF-8 or, after a byte order mark, UTF-16.
// An error names the line or the step that is wrong.
func Parse(data []byte) (*Script, error) {
	if len(data) > MaxSize {
		return nil, fmt.Errorf("the script is larger than the limit of %d MB", MaxSize>>20)
	}
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, fmt.Errorf("the script is not text: %w", err)
	}
	if len(bytes.TrimSpace(data)) == 0 {
		return nil, errors.New("the script is empty")
	}
	// The version comes first, since a newer format is bound to have fields that are unknown here.
	var head struct {
		Version int `json:"version"`
	}
	if err := strict.Unmarshal(data, &head); err != nil {
		return nil, explainJSON(data, err)
	}
	if err := checkVersion(head.Version); err != nil {
		return nil, err
	}
	var s Script
	if err := strict.Unmarshal(data, &s, strict.RejectUnknownMembers(true)); err != nil {
		return nil, explainJSON(data, err)
	}
	if err := s.Validate(); err != nil {
		return nil, err
	}
	return &s, nil
}

func checkVersion(version int) error {
	switch {
	case version > Version:
		return fmt.Errorf("the script has format version %d, and this repro reads version %d: upgrade repro", version, Version)
	case version != Version:
		return fmt.Errorf(`this is not a repro script: it must have "version": %d`, Version)
	default:
		return nil
	}
}

// jsonKinds names, for a person, what a field of each Go kind holds.
var jsonKinds = map[reflect.Kind]string{
	reflect.String: "text in quotes", reflect.Int: "a whole number", reflect.Float64: "a number",
	reflect.Bool: "true or false", reflect.Slice: "a list in [ ]", reflect.Struct: "an object in { }",
}

// explainJSON restates a decoder's error with the line and without Go's type names.
func explainJSON(data []byte, err error) error {
	line := func(offset int64) int { return 1 + bytes.Count(data[:min(int(offset), len(data))], []byte("\n")) }
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return fmt.Errorf("line %d: not valid JSON: %w", line(syntax.ByteOffset), syntax.Err)
	}
	meaning, ok := errors.AsType[*strict.SemanticError](err)
	if !ok {
		return err
	}
	at, field := line(meaning.ByteOffset), meaning.JSONPointer.LastToken()
	switch {
	case errors.Is(err, strict.ErrUnknownName):
		return fmt.Errorf("line %d: unknown field %q", at, field)
	case meaning.JSONPointer == "":
		return fmt.Errorf("line %d: a script must be %s", at, jsonKinds[reflect.Struct])
	case meaning.GoType == reflect.TypeFor[[]byte]():
		return fmt.Errorf("line %d: %q must be base64 text", at, field)
	case meaning.GoType != nil:
		return fmt.Errorf("line %d: %q must be %s", at, field, jsonKinds[meaning.GoType.Kind()])
	default:
		return fmt.Errorf("line %d: %w", at, err)
	}
}

// Resolve returns the address that a Navigate step's value leads to from base. It is always on base's origin:
// a reference with a scheme or a host is an error.
func Resolve(base, reference string) (string, error) {
	from, err := url.Parse(base)
	if err != nil || from.Hostname() == "" || (from.Scheme != "http" && from.Scheme != "https") {
		return "", fmt.Errorf("%q is not an http or https URL", base)
	}
	to, err := parseReference(reference)
	if err != nil {
		return "", err
	}
	return from.ResolveReference(to).String(), nil
}

func parseReference(reference string) (*url.URL, error) {
	parsed, err := url.Parse(reference)
	// Browsers drop leading spaces and read a backslash as a slash, so either could hide a host.
	if err != nil || parsed.Scheme != "" || strings.HasPrefix(reference, "//") ||
		strings.HasPrefix(reference, " ") || strings.Contains(parsed.Path, `\`) {
		return nil, fmt.Errorf(`%q is not a path on the script's own site, such as "/orders" or "#/cart"`, reference)
	}
	return parsed, nil
}

// String describes the locator for people: `button "Save" in dialog "Edit user"`.
func (l Locator) String() string {
	if l.Frame != nil {
		return l.words() + " in the frame " + l.Frame.String()
	}
	return l.words()
}

func (s Selector) words() string {
	var text string
	switch kind, value := s.Kind(); {
	case kind == "role" && s.Name != "":
		text = fmt.Sprintf("%s %q", value, s.Name)
	case kind == "role":
		text = value
	case kind == "css":
		text = "`" + value + "`"
	default:
		text = fmt.Sprintf("%s %q", strings.ReplaceAll(kind, "_", " "), value)
	}
	if s.HasText != "" {
		text += fmt.Sprintf(" with %q", s.HasText)
	}
	if s.Nth > 0 {
		text += fmt.Sprintf(" (number %d)", s.Nth)
	} else if s.Nth < 0 {
		text += " (the last)"
	}
	if s.Within != nil {
		text += " in " + s.Within.words()
	}
	return text
}

// Kind returns the stored name and the value of the field that the selector matches by: "label", "Email".
func (s Selector) Kind() (kind, value string) {
	if set := s.kinds(); len(set) > 0 {
		return set[0][0], set[0][1]
	}
	return "", ""
}

func (s Selector) kinds() (set [][2]string) {
	for _, field := range [][2]string{
		{"role", s.Role}, {"label", s.Label}, {"placeholder", s.Placeholder}, {"title", s.Title},
		{"text", s.Text}, {"test_id", s.TestID}, {"css", s.CSS},
	} {
		if field[1] != "" {
			set = append(set, field)
		}
	}
	return set
}
