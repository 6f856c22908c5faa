package plan

import (
	"slices"

	"github.com/repro-project/repro/intent"
	"github.com/repro-project/repro/script"
)

// gaps are the milliseconds tried where a report gives none, likeliest first. Races live in windows,
// so a gap that is too short misses as surely as one that is too long.
type gaps [4]int

// handGapMS is the shortest gap between a hand's clicks. What shows only when faster is not what a person reported.
const handGapMS = 80

var (
	burstGaps = gaps{100, 200, handGapMS, 320}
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
		if options[0] = a.unit.GapMS; a.reading.Reader != intent.Model { // a model's gap is a guess
			setGap(step, options[0])
			return
		}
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

// unhurried is the script as a patient person would do it, who lets a passing message go.
// With once, a burst is a single click or key.
func unhurried(sc *script.Script, once bool) *script.Script {
	const patientGapMS = 1200
	return edited(sc, func(_ int, step *script.Step) {
		step.Gone, step.AfterMS = step.Gone || isAnchor(*step), nil
		switch {
		case step.Count > 1 && once:
			step.Count, step.GapMS = 0, 0
		case step.Count > 1:
			step.GapMS = patientGapMS
		}
	})
}
