package plan

import (
	"context"
	"slices"

	"github.com/repro-project/repro/intent"
	"github.com/repro-project/repro/script"
	"github.com/repro-project/repro/verify"
)

const onlyQuickly = "only when done quickly"

// control withdraws a reproduction whose check is also bad where the report says that the app works,
// for then the check measures something other than the bug.
func (s *session) control(ctx context.Context, a *attempt, o *outcome) error {
	sc := o.run.script
	repeated := a.symptom.Bad == intent.Repeated && sc.Check.Bad.Before > 0
	if !s.mayRepeat() {
		if repeated && !sentTwice(o.run.recording.Timeline) {
			o.withhold(stopf(script.Unverifiable, "it takes a second run to see what one click does; add --disposable or --reset"))
		}
		return nil
	}
	if repeated || (sc.Race && !a.evident) {
		s.tell(Progress{Phase: "Running a control: the same steps without haste"})
		slow, err := s.play(ctx, unhurried(sc, repeated), false)
		switch {
		case slow.judgement.State == verify.Good:
			o.conditions = append(o.conditions, onlyQuickly)
		case slow.judgement.State == verify.Bad || repeated:
			o.withhold(stopf(script.Unverifiable, "%s is no different when the steps are done without haste", sc.Check.Subject))
			o.why.ask = askSymptom
		}
		return err
	}
	working := a.reading
	working.Symptoms, working.Units = []intent.Symptom{a.symptom}, controlUnits(a.reading.Units)
	if working.Units == nil || sc.Check.Onset != script.Appears || a.evident {
		return nil
	}
	s.tell(Progress{Phase: "Running a control: the steps that the report says work"})
	control := &attempt{reading: working, choices: &choices{}}
	tried, err := control.try(ctx, s)
	if tried.judgement.State == verify.Bad && len(control.doubts) == 0 {
		o.withhold(stopf(script.Unverifiable, "%s is the same after the steps that the report says work", sc.Check.Subject))
		o.why.ask = askSymptom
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
			unit.Role = ""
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
