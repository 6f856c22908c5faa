package plan

import (
	"context"
	"fmt"
	"slices"

	"github.com/repro-project/repro/script"
	"github.com/repro-project/repro/verify"
)

// A local app answers and draws faster than the reporter's did, which can close a race's window altogether.
const (
	slowAnswerMS = 1200
	slowCPU      = 4
	// The gaps that go with them. The longer one lets a debounced request start, and an animation end.
	slowBurstGapMS = 200
	slowGapMS      = 450
)

// sweep plays a script at other gaps, and then with slow answers and a slow processor, until the symptom shows.
// open holds the gaps by step index. It returns the run that showed it, or else one that could not be judged,
// or else the first.
func (s *session) sweep(ctx context.Context, first *run, open map[int]gaps) (*run, error) {
	if len(open) == 0 {
		return first, nil
	}
	var variants []*script.Script
	for n := 1; n < len(gaps{}); n++ {
		variants = append(variants, regapped(first.script, open, func(i int) int { return open[i][n] }))
	}
	plain := len(variants)
	variants = append(variants, slowed(first, open)...)
	kept, runs, late := first, 1, first.lateAt(open)
	for n := 0; n < len(variants) && kept.judgement.State != verify.Bad && s.mayRepeat(); n++ {
		s.tell(Progress{Phase: fmt.Sprintf("Trying other timing (%d of %d)", n+2, len(variants)+1)})
		latest, err := s.play(ctx, variants[n], false)
		if err != nil {
			return latest, err
		}
		// That the steps cannot be done on a slowed page says nothing about the report.
		if state := latest.judgement.State; state == verify.Bad || state == verify.Unknown && n < plain {
			kept = latest
		} else if state == verify.Good {
			runs++
		}
		late = late || n < plain && latest.lateAt(open)
	}
	kept.swept, kept.late = runs, late
	return kept, nil
}

// regapped copies a script, giving each step with an open gap another one.
func regapped(sc *script.Script, open map[int]gaps, gap func(i int) int) *script.Script {
	return edited(sc, func(i int, step *script.Step) {
		if _, ok := open[i]; ok {
			setGap(step, gap(i))
		}
	})
}

// slowed gives the variants of a run's script on a slower server and a slower machine, where those could matter.
// A check that watches a period has none, since slowness alone would change what it sees.
func slowed(first *run, open map[int]gaps) (variants []*script.Script) {
	sc := first.script
	if sc.Check == nil || sc.Check.When != script.Settled || sc.Check.Property == script.LongestStall || first.stop != nil {
		return nil
	}
	delayed := regapped(sc, open, func(i int) int {
		if sc.Steps[i].Count > 1 {
			return slowBurstGapMS
		}
		return slowGapMS
	})
	asks, bursts := false, false
	for i := range open {
		if sc.Steps[i].Count > 1 {
			bursts = true
		} else {
			i-- // the race is with what the step before began
		}
		if first.asksFrom(i) {
			delayed.Steps[i].DelayMS, asks = slowAnswerMS, true
		}
	}
	if asks {
		variants = append(variants, delayed)
	}
	// A slow page would stretch a burst into separate clicks.
	if !bursts && sc.Environment.CPUSlowdown == 0 {
		throttled := *sc
		throttled.Environment.CPUSlowdown = slowCPU
		variants = append(variants, &throttled)
	}
	return variants
}

// asksFrom reports whether the page's scripts sent a request once step i had begun.
func (r *run) asksFrom(i int) bool {
	return i >= 0 && i < len(r.steps) && slices.ContainsFunc(r.recording.Exchanges, func(x script.Exchange) bool {
		return (x.Kind == "XHR" || x.Kind == "Fetch") && x.At.After(r.steps[i].Started)
	})
}

// missedMS is how far past its gap a step has missed the moment that the sweep meant to try.
const missedMS = 100

// lateAt reports whether a step with an open gap missed its moment, as it does on a busy machine.
func (r *run) lateAt(open map[int]gaps) bool {
	for i := range open {
		step := r.script.Steps[i]
		gap := step.GapMS
		if step.AfterMS != nil {
			gap = max(gap, *step.AfterMS)
		}
		if i < len(r.steps) && slices.ContainsFunc(r.steps[i].GapsMS, func(achieved int) bool { return achieved > gap+missedMS }) {
			return true
		}
	}
	return false
}
