package intent

import (
	"cmp"
	"fmt"
	"strings"
)

// String says the unit for people: `type "tea" in the search box, 2 times (quick)`.
func (u Unit) String() string {
	parts := []string{spaced(u.Action)}
	value := fmt.Sprintf("%q", u.Value)
	switch {
	case u.Value == "":
		parts = append(parts, u.Target)
	case u.Target == "":
		parts = append(parts, value)
	case u.Action == Fill:
		parts = append(parts, u.Target, "with", value)
	case u.Action == Drag || u.Action == Scroll || u.Action == Wait:
		parts = append(parts, u.Target, "→", u.Value)
	default:
		parts = append(parts, value, "in", u.Target)
	}
	parts = append(parts, labelled("in ", u.Context), labelled("holding ", u.Keys))
	if u.Times > 1 {
		parts = append(parts, fmt.Sprintf("%d times", u.Times))
	}
	notes := []string{spaced(u.Timing), string(u.Role)}
	if u.GapMS > 0 {
		notes = append(notes, fmt.Sprintf("%d ms apart", u.GapMS))
	}
	if u.Assumed {
		notes = append(notes, "assumed")
	}
	return withNotes(parts, notes)
}

// String says for people how the page looks while the bug is there: `the total: text contains "NaN" (expected "12.00")`.
func (s Symptom) String() string {
	var parts, notes []string
	if subject := joinWords(" ", s.Subject, quoted(s.Literal), labelled("in ", s.Context)); subject != "" {
		parts = append(parts, subject+":")
	}
	value := quoted(s.Value)
	if s.Bad == Is || s.Bad == IsNot {
		value = cmp.Or(value, "empty")
	}
	parts = append(parts, spaced(s.Property), quoted(s.Name), spaced(s.Bad), value)
	if s.Stays {
		notes = append(notes, "still")
	}
	return withNotes(parts, append(notes, string(s.When), labelled("expected ", quoted(s.Expected))))
}

func withNotes(parts, notes []string) string {
	if note := joinWords(", ", notes...); note != "" {
		parts = append(parts, "("+note+")")
	}
	return joinWords(" ", parts...)
}

// joinWords joins the parts that are not empty.
func joinWords(separator string, parts ...string) string {
	var kept []string
	for _, part := range parts {
		if part != "" {
			kept = append(kept, part)
		}
	}
	return strings.Join(kept, separator)
}

func spaced[T ~string](name T) string { return strings.ReplaceAll(string(name), "_", " ") }

func labelled(label, text string) string {
	if text == "" {
		return ""
	}
	return label + text
}

func quoted(text string) string {
	if text == "" {
		return ""
	}
	return `"` + text + `"`
}
