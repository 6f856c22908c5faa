package verify

import (
	"slices"

	"github.com/repro-project/repro/script"
)

// State is what a check yields.
type State int

// The states.
const (
	Unknown State = iota
	Good
	Bad
)

// Judgement is a check's state in one run.
type Judgement struct {
	State State
	// Expected and Observed are for people.
	Expected, Observed string
	// Why explains an Unknown state.
	Why string
}

// Classify gives the state of one sample.
func (o Observations) Classify(check *script.Check, s Sample) State {
	bad, known := o.Holds(check.Bad, s)
	switch {
	case !known:
		return Unknown
	case bad:
		return Bad
	case check.Good == nil:
		return Good
	}
	if good, _ := o.Holds(*check.Good, s); good {
		return Good
	}
	return Unknown
}

// Enough reports whether the samples so far decide the check, so that waiting longer could not change it.
func (o Observations) Enough(check *script.Check) bool {
	last := o.Classify(check, o.Window[len(o.Window)-1])
	if check.When == script.Ever || (check.When == script.Settled && check.Onset == script.Appears) {
		return last == Bad
	}
	return last == Good
}

// Judge gives a check's state from one run's observations.
func Judge(check *script.Check, o Observations) Judgement {
	if len(o.Window) == 0 {
		return Judgement{Why: "nothing was measured"}
	}
	sample := o.deciding(check)
	j := Judgement{State: o.Classify(check, sample), Expected: o.expected(check, sample), Observed: o.observed(check, sample)}
	switch {
	case j.State == Bad && check.Onset == script.Appears && o.badBefore(check):
		j.State, j.Why = Unknown, "it was like that before the step that should cause it"
	case j.State == Unknown && sample.Value == nil:
		j.Why = "it was not on the page to be measured"
	case j.State == Unknown && o.operand(check.Bad, sample) == nil:
		j.Why = "the value to compare it with could not be measured"
	case j.State == Unknown:
		j.Why = "it shows neither what the report complains of nor what it expects"
	}
	return j
}

// deciding picks the sample on which the window's state rests.
func (o Observations) deciding(check *script.Check) Sample {
	var precedence []State
	switch check.When {
	case script.Ever:
		precedence = []State{Bad, Good}
	case script.Throughout:
		precedence = []State{Good, Unknown}
	case script.Settled:
	}
	for _, state := range precedence {
		if i := slices.IndexFunc(o.Window, func(s Sample) bool { return o.Classify(check, s) == state }); i >= 0 {
			return o.Window[i]
		}
	}
	return o.Window[len(o.Window)-1]
}

// badBefore reports whether the symptom was there already. A comparison with that same moment cannot be.
func (o Observations) badBefore(check *script.Check) bool {
	return check.Bad.Before != check.Trigger && o.Classify(check, o.Before[check.Trigger]) == Bad
}
