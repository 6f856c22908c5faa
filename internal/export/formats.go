package export

import (
	"encoding/json"
	"fmt"
	gofmt "go/format"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/repro-project/repro/script"
)

// Formats are the names that Write takes.
var Formats = []string{"playwright", "page-objects", "cypress", "go", "markdown"}

var writers = map[string]func(*script.Script) string{
	"playwright": flatSpec, "page-objects": pageObjectSpec, "cypress": cypressSpec, "go": goTest, "markdown": numberedSteps,
}

// reaches has the formats that cannot express every script.
var reaches = map[string]reach{"cypress": cypressReach, "go": goReach}

// Write returns a script in one of the Formats. An error lists all that the format cannot express.
func Write(format string, s *script.Script) ([]byte, error) {
	write := writers[format]
	if write == nil {
		return nil, fmt.Errorf("unknown format %q: use one of %s", format, strings.Join(Formats, ", "))
	}
	current := *s
	current.Version = script.Version
	if err := current.Validate(); err != nil {
		return nil, fmt.Errorf("the script is not valid: %w", err)
	}
	if limits, ok := reaches[format]; ok {
		if err := limits.refuse(s); err != nil {
			return nil, err
		}
	}
	text := []byte(write(s) + "\n")
	if format == "go" {
		return gofmt.Source(text)
	}
	return text, nil
}

func paragraphs(texts ...string) string { return strings.Join(present(texts), "\n\n") }

// otherEngine names the browser that a script's bug needs, if it has not shown in Chromium. A good check there clears nothing.
func otherEngine(s *script.Script) string {
	if s.Reproduced {
		return ""
	}
	return s.Engine
}

// headNote is the first line of a test's file.
func headNote(s *script.Script) string {
	if s.Passed != "" {
		return "// Written by repro, from a test that passed. It fails once an expectation no longer holds.\n"
	}
	return "// Written by repro. This test asserts the right behaviour: it fails while the bug lives, and passes once it is fixed.\n"
}

// reach is what a format can express. It lists what is known, so that whatever scripts gain later is refused.
type reach struct {
	format string
	// environment and actions have the stored names of fields. Every action may have the fields in remarks.
	environment string
	actions     map[script.Action]string
	// unmeasured are the properties that it cannot read, and step names a further obstacle in step i, if any.
	unmeasured []script.Property
	step       func(s *script.Script, i int) string
}

const remarks = "action caption source assumed destructive"

// refuse returns an error that names everything in a script that is out of reach.
func (r reach) refuse(s *script.Script) error {
	var obstacles []string
	note := func(place string, found ...string) {
		for _, what := range present(found) {
			obstacles = append(obstacles, place+": "+what)
		}
	}
	locator := func(place string, l *script.Locator) {
		if l != nil && l.Frame != nil {
			note(place, "a target in a frame")
		}
	}
	probe := func(place string, p script.Probe, conditions ...*script.Condition) {
		if locator(place, p.Target); slices.Contains(r.unmeasured, p.Property) {
			note(place, fmt.Sprintf("the property %q", p.Property))
		}
		if slices.ContainsFunc(conditions, func(c *script.Condition) bool { return c != nil && c.Other != nil }) {
			note(place, `a comparison with an "other" measurement`)
		}
	}
	note("the environment", fieldsBeyond(s.Environment, r.environment)...)
	if engine := otherEngine(s); engine != "" {
		note("the environment", fmt.Sprintf("the browser %q", engine))
	}
	for i, step := range s.Steps {
		place := fmt.Sprint("step ", i+1)
		if known, ok := r.actions[step.Action]; ok {
			note(place, append(fieldsBeyond(step, remarks+" "+known), r.step(s, i))...)
			locator(place, step.Target)
		} else {
			note(place, fmt.Sprintf("the action %q", step.Action))
		}
	}
	for i, g := range s.Guards {
		if probe(fmt.Sprint("guard ", i+1), g.Probe, &g.Holds); looksAhead(g) {
			note(fmt.Sprint("guard ", i+1), "a comparison with a later step")
		}
	}
	if c := s.Check; c != nil {
		probe("the check", c.Probe, &c.Bad, c.Good)
	}
	if len(obstacles) == 0 {
		return nil
	}
	return fmt.Errorf("the %s format cannot express all of this script, though playwright can:\n%s", r.format, strings.Join(obstacles, "\n"))
}

// fieldsBeyond gives the stored fields of a value that are not among the known ones: `"delay_ms": 400`.
func fieldsBeyond(value any, known string) (names []string) {
	var fields map[string]json.RawMessage
	text, _ := json.Marshal(value) // a valid script always encodes
	_ = json.Unmarshal(text, &fields)
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		if !slices.Contains(strings.Fields(known), name) {
			names = append(names, fmt.Sprintf("%q: %s", name, fields[name]))
		}
	}
	return names
}

var nameWord = regexp.MustCompile(`\pL[\pL\d]*`)

// pascal makes a name of the first few words of a text. It is empty if the text has no letters.
func pascal(text string, most int) string {
	var name strings.Builder
	for _, word := range nameWord.FindAllString(strings.ReplaceAll(text, "'", ""), most) {
		runes := []rune(word)
		name.WriteString(string(unicode.ToUpper(runes[0])) + string(runes[1:min(len(runes), 24)]))
	}
	return name.String()
}

func camel(name string) string {
	runes := []rune(name)
	return string(unicode.ToLower(runes[0])) + string(runes[1:])
}
