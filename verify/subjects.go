package verify

import (
	"regexp"
	"slices"
	"strings"

	"github.com/repro-project/repro/script"
)

// Gain is a kind of thing of which the page shows more than it did.
type Gain struct {
	// Index is that of the last such element in the later snapshot.
	Index int
	// By is how many more there are.
	By int
}

var digits = regexp.MustCompile(`\d+`)

// likeness is equal for elements that show the same thing, apart from serial numbers and times.
func likeness(e *script.Element) string {
	return e.Tag + "\x00" + e.Role + "\x00" + digits.ReplaceAllString(e.Text, "0")
}

// Gains lists what after shows more of than before, leaving out the parts of a gained thing.
// It counts by likeness, so a list that was only drawn again gains nothing.
func Gains(before, after *script.Snapshot) []Gain {
	had := map[string]int{}
	for i := range before.Elements {
		if e := &before.Elements[i]; !e.Hidden {
			had[likeness(e)]++
		}
	}
	groups := map[string][]int{}
	for i := range after.Elements {
		e := &after.Elements[i]
		wrapped := e.Parent >= 0 && likeness(&after.Elements[e.Parent]) == likeness(e)
		if !e.Hidden && e.Text != "" && !wrapped {
			groups[likeness(e)] = append(groups[likeness(e)], i)
		}
	}
	var gains []Gain
	for key, members := range groups {
		last := members[len(members)-1]
		if by := len(members) - had[key]; by > 0 {
			gains = append(gains, Gain{Index: last, By: by})
		}
	}
	slices.SortFunc(gains, func(a, b Gain) int { return a.Index - b.Index })
	var outermost []Gain
	for _, gain := range gains {
		grew := gain.By == 1 && before.Index(after.Elements[gain.Index].Ref) >= 0
		part := slices.ContainsFunc(outermost, func(outer Gain) bool { return outer.By >= gain.By && after.Inside(gain.Index, outer.Index) })
		if !grew && !part {
			outermost = append(outermost, gain)
		}
	}
	return outermost
}

// Showing lists the innermost shown elements whose text is the literal, or failing that contains it.
// It ignores case only where nothing has the literal's own.
func Showing(snap *script.Snapshot, literal string) []int {
	literal = strings.Join(strings.Fields(literal), " ")
	if literal == "" {
		return nil
	}
	tests := []func(text, literal string) bool{
		func(text, literal string) bool { return text == literal },
		strings.EqualFold,
		strings.Contains,
		func(text, literal string) bool {
			return strings.Contains(strings.ToLower(text), strings.ToLower(literal))
		},
	}
	for _, shows := range tests {
		var found []int
		for i := range snap.Elements {
			if e := &snap.Elements[i]; !e.Hidden && i > 0 && shows(e.Text, literal) {
				found = append(slices.DeleteFunc(found, func(outer int) bool { return snap.Inside(i, outer) }), i)
			}
		}
		if len(found) > 0 {
			return found
		}
	}
	return nil
}
