package verify

import "github.com/repro-project/repro/script"

// How many fresh runs a verdict takes.
const (
	badRunsToClaim  = 2
	raceRunsToClear = 3
	raceRunsAtMost  = 5
)

// Decide gives the verdict for the states of a script's fresh runs so far, of which there is at least one.
// It is final unless again is true, which it never is when the script may not be repeated.
func Decide(states []State, race, mayRepeat bool) (verdict script.Verdict, reason script.Reason, again bool) {
	count := map[State]int{}
	for _, state := range states {
		count[state]++
	}
	runs := len(states)
	switch {
	case count[Bad] >= badRunsToClaim, count[Bad] == runs && !mayRepeat:
		return script.Reproduced, "", false
	case count[Good] == runs && (!race || runs >= raceRunsToClear):
		return script.NotReproduced, "", false
	case count[Unknown] == runs:
		return script.Inconclusive, script.Unverifiable, false
	}
	return script.Inconclusive, script.Flaky, mayRepeat && (runs < badRunsToClaim || (race && runs < raceRunsAtMost))
}
