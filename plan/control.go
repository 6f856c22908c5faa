package plan

import (
	"context"
	"slices"

	"github.com/repro-project/repro/intent"
	"github.com/repro-project/repro/script"
	"github.com/repro-project/repro/verify"
)

const onlyQuickly = "only when done quickly"

// control withdraws a reproduction whose check is also bad where the app should work,
// for then the check measures something other than the bug.
func (s *session) control(ctx context.Context, a *attempt, o *outcome) error {
	sc := o.run.script
	repeated := a.symptom.Bad == intent.Repeated && sc.Check.Bad.Before > 0
	switch {
	case !s.mayRepeat():
		if repeated && !sentTwice(o.run.recording.Timeline) {
			o.withhold(stopf(script.Unverifiable, "it takes a second run to see what one click does; add --disposable or --reset"))
		}
		return nil
	case repeated || (sc.Race && !a.evident):
		return s.controlHaste(ctx, o, repeated)
	case a.evident:
		return nil
	}
	if err := s.controlIdle(ctx, o); err != nil || o.controlled {
		return err
	}
	return s.controlSteps(ctx, a, o)
}

// withdraw takes a reproduction back because of a control.
func (o *outcome) withdraw(circumstance string) {
	o.withhold(stopf(script.Unverifiable, "%s is no different %s", o.run.script.Check.Subject, circumstance))
	o.why.ask, o.controlled = askSymptom, true
}

// controlHaste does a race slowly, or a burst once.
func (s *session) controlHaste(ctx context.Context, o *outcome, repeated bool) error {
	s.tell(Progress{Phase: "Running a control: the same steps without haste"})
	slow, err := s.play(ctx, unhurried(o.run.script, repeated), false)
	switch {
	case slow.judgement.State == verify.Good:
		o.conditions = append(o.conditions, onlyQuickly)
	case slow.judgement.State == verify.Bad || repeated:
		o.withdraw("when the steps are done without haste")
	}
	return err
}

// controlIdle leaves out a trigger that is blamed for making something go, since a toast or a tooltip goes by itself.
func (s *session) controlIdle(ctx context.Context, o *outcome) error {
	sc := o.run.script
	check := sc.Check
	if check.Property != script.Visible || check.Onset != script.Appears || (check.Bad.Op == script.Is) != (check.Bad.Value == "false") {
		return nil
	}
	s.tell(Progress{Phase: "Running a control: the same steps without the trigger"})
	idle := *sc
	idle.Guards, idle.Steps = nil, append(slices.Clone(sc.Steps[:check.Trigger-1]), script.Step{Action: script.Wait, HoldMS: 1})
	played, err := s.play(ctx, &idle, false)
	if played.judgement.State == verify.Bad {
		o.withdraw("when nothing is done at all")
	}
	return err
}

// controlSteps does what the report, or a strong model's review, says works.
func (s *session) controlSteps(ctx context.Context, a *attempt, o *outcome) error {
	control := &attempt{reading: a.reading, choices: &choices{}}
	control.reading.Symptoms, control.reading.Units = []intent.Symptom{a.symptom}, nil
	switch {
	case a.review != nil && a.review.Variant != nil:
		control.lead, control.bound = a.first(a.review.Variant.KeepsSteps), a.watchers[0].asBound()
		control.reading.Units = a.review.Variant.Steps
	case a.review == nil && o.run.script.Check.Onset == script.Appears:
		control.reading.Units = controlUnits(a.reading.Units)
	}
	if len(control.reading.Units) == 0 || slices.ContainsFunc(control.reading.Units, func(u intent.Unit) bool { return u.Valid() != nil }) {
		return nil
	}
	for i := range control.reading.Units {
		control.reading.Units[i].Role = ""
	}
	s.tell(Progress{Phase: "Running a control: steps that should work"})
	tried, err := control.try(ctx, s)
	// A doubt about the check is what the control is here to settle.
	if tried.judgement.State == verify.Bad && (len(control.doubts) == 0 || control.bound != nil && control.stepDoubts == 0) {
		o.withdraw("after steps that should work")
	}
	return err
}

// controlUnits is the working sequence, with the steps that lead up to it, or nil if the report gives none.
func controlUnits(units []intent.Unit) []intent.Unit {
	first := slices.IndexFunc(units, func(u intent.Unit) bool { return u.Role == intent.Control })
	if first < 0 || slices.ContainsFunc(units[:first], func(u intent.Unit) bool { return u.Role == intent.Trigger }) {
		return nil
	}
	var working []intent.Unit
	for i, unit := range units {
		if i < first || unit.Role == intent.Control {
			working = append(working, unit)
		}
	}
	return working
}

// sentTwice reports whether the page made the same write more than once.
func sentTwice(timeline script.Timeline) bool {
	sent := map[string]bool{}
	return slices.ContainsFunc(verify.Writes(timeline), func(x script.Exchange) bool {
		key := x.Method + x.URL + x.RequestBody
		again := sent[key]
		sent[key] = true
		return again
	})
}
