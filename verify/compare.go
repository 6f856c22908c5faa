// Package verify turns observations and a check into a verdict. It is pure: it never touches a page.
package verify

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/repro-project/repro/script"
)

// Sample is a probe's value at one moment, with those of the other probes that its conditions name.
type Sample struct {
	Value  script.Value
	Others map[*script.Probe]script.Value
}

// Observations are what one run measured of one probe.
type Observations struct {
	// Before holds the samples taken just before steps, by step number.
	Before map[int]Sample
	// Window holds the samples taken after the last step, in order.
	Window []Sample
}

// Holds compares a sample by a condition. known is false when either side could not be read.
func (o Observations) Holds(c script.Condition, s Sample) (holds, known bool) {
	want := o.operand(c, s)
	if s.Value == nil || want == nil {
		return false, false
	}
	switch c.Op {
	case script.Contains:
		return strings.Contains(text(s.Value), text(want)), true
	case script.Lacks:
		return !strings.Contains(text(s.Value), text(want)), true
	case script.Shows, script.Omits, script.Reads:
		found, err := regexp.MatchString("(?i)"+c.Pattern(), text(s.Value))
		return found != (c.Op == script.Omits), err == nil
	case script.Is, script.IsNot:
		same := text(s.Value) == text(want)
		if got, isNumber := s.Value.(float64); isNumber {
			if other, ok := number(want); ok {
				same = math.Abs(got-other) <= c.Tolerance
			}
		}
		return same == (c.Op == script.Is), true
	case script.More, script.Less:
		got, ok := number(s.Value)
		other, otherOK := number(want)
		if c.Op == script.Less {
			got, other = other, got
		}
		return got-other > c.Tolerance, ok && otherOK
	default:
		return false, false
	}
}

// operand is the right-hand side of a condition.
func (o Observations) operand(c script.Condition, s Sample) script.Value {
	switch {
	case c.Other != nil:
		return s.Others[c.Other]
	case c.Before == 0:
		return c.Value
	}
	earlier := o.Before[c.Before].Value
	base, isNumber := earlier.(float64)
	if offset, ok := number(c.Value); ok && isNumber {
		return base + offset
	}
	return earlier
}

func text(v script.Value) string {
	if n, ok := v.(float64); ok {
		return strconv.FormatFloat(n, 'f', -1, 64)
	}
	return fmt.Sprint(v)
}

func number(v script.Value) (float64, bool) {
	n, err := strconv.ParseFloat(strings.TrimSpace(text(v)), 64)
	return n, err == nil && !math.IsNaN(n)
}
