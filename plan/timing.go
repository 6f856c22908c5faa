package plan

import (
	"context"
	"fmt"
	"slices"

	"github.com/repro-project/repro/intent"
	"github.com/repro-project/repro/script"
	"github.com/repro-project/repro/verify"
)

// sweepRuns is how many gaps a sweep tries.
const sweepRuns = 4

// gaps are the milliseconds tried where a report gives none, likeliest first. Races live in windows,
// so a gap that is too short misses as surely as one that is too long.
type gaps [sweepRuns]int

var (
	// No hand clicks twice within 80 ms. What shows only at such a speed is not what a person reported.
	burstGaps = gaps{100, 200, 80, 320}
	quickGaps = gaps{60, 0, 200, 450}
	busyGaps  = gaps{300, 100, 0, 700}
)

// time gives the step the current unit's timing, and remembers a gap that is open to a sweep.
func (a *attempt) time(step *script.Step) {
	var options gaps
	switch {
	case step.Count > 1 && (a.unit.Timing == intent.Quick || a.unit.Action == intent.DoubleClick && a.expects(intent.Repeated)):
		options = burstGaps
	case a.hurry && a.unit.Timing == intent.WhileBusy:
		options = busyGaps
	case a.hurry:
		options = quickGaps
	default:
		return
	}
	a.race = true
	if a.unit.GapMS > 0 {
		setGap(step, a.unit.GapMS)
		return
	}
	setGap(step, options[0])
	a.openGaps[len(a.steps)] = options
}

func setGap(step *script.Step, gap int) {
	if step.Count > 1 {
		step.GapMS = gap
	} else {
		step.AfterMS = &gap
	}
}

// edited copies a script, with its steps changed by edit.
func edited(sc *script.Script, edit func(i int, step *script.Step)) *script.Script {
	changed := *sc
	changed.Steps = slices.Clone(sc.Steps)
	for i := range changed.Steps {
		edit(i, &changed.Steps[i])
	}
	return &changed
}

// sweep plays a script at the other gaps until the symptom shows. open holds the gaps by step index.
// It returns the run that showed it, or else one that could not be judged, or else the first.
func (s *session) sweep(ctx context.Context, first *run, open map[int]gaps) (*run, error) {
	kept := first
	for n := 1; n < sweepRuns && len(open) > 0 && kept.judgement.State != verify.Bad && s.mayRepeat(); n++ {
		s.tell(Progress{Phase: fmt.Sprintf("Trying other timing (%d of %d)", n+1, sweepRuns)})
		latest, err := s.play(ctx, edited(first.script, func(i int, step *script.Step) {
			if options, ok := open[i]; ok {
				setGap(step, options[n])
			}
		}), false)
		if err != nil {
			return latest, err
		}
		if latest.judgement.State != verify.Good {
			kept = latest
		}
	}
	return kept, nil
}

// unhurried is the script as a patient person would do it. With once, a burst is a single click or key.
func unhurried(sc *script.Script, once bool) *script.Script {
	const patientGapMS = 900
	return edited(sc, func(_ int, step *script.Step) {
		step.AfterMS = nil
		switch {
		case step.Count > 1 && once:
			step.Count, step.GapMS = 0, 0
		case step.Count > 1:
			step.GapMS = patientGapMS
		}
	})
}
