package plan

import (
	"context"
	"fmt"
	"slices"

	"github.com/repro-project/repro/script"
	"github.com/repro-project/repro/verify"
)

// rateRuns is how many fresh runs a full rate rests on.
const rateRuns = 5

// refine learns more about a reproduction, for as long as its budget lasts. It never changes the verdict.
func (s *session) refine(ctx context.Context, o *outcome) {
	ctx, cancel := context.WithTimeout(ctx, s.Refine)
	defer cancel()
	s.tell(Progress{Phase: "Finding what the bug depends on"})
	s.findEnvironment(ctx, o)
	s.findWindow(ctx, o)
	if o.evident {
		s.minimise(ctx, o)
	}
	for o.rate.Runs < rateRuns {
		switch s.state(ctx, o.run.script) {
		case verify.Unknown:
			return
		case verify.Bad:
			o.rate.Shown++
		case verify.Good:
		}
		o.rate.Runs++
	}
}

// state plays a variant of a script. One that cannot be played, or not in time, is unknown.
func (s *session) state(ctx context.Context, sc *script.Script) verify.State {
	if ctx.Err() != nil {
		return verify.Unknown
	}
	played, _ := s.play(ctx, sc, false) // whatever went wrong has left the judgement unknown
	return played.judgement.State
}

// settings are the parts of an environment that a bug can depend on. Each clears itself, and says what it was.
var settings = []func(env *script.Environment) string{
	func(env *script.Environment) string {
		width, _ := env.Viewport()
		env.Width, env.Height, env.Mobile = 0, 0, false
		return fmt.Sprintf("at a width of %d px, and not at 1280 px", width)
	},
	func(env *script.Environment) string {
		return "in the time zone " + take(&env.TimeZone) + ", and not in UTC"
	},
	func(env *script.Environment) string {
		return "with the locale " + take(&env.Locale) + ", and not with en-US"
	},
	func(env *script.Environment) string { return "with the clock at " + take(&env.Clock) },
	func(env *script.Environment) string {
		return fmt.Sprintf("at a pixel ratio of %g", take(&env.PixelRatio))
	},
	func(env *script.Environment) string {
		return fmt.Sprintf("with %d ms of network delay", take(&env.LatencyMS))
	},
	func(env *script.Environment) string {
		return fmt.Sprintf("on a processor %g times slower", take(&env.CPUSlowdown))
	},
	func(env *script.Environment) string { take(&env.Dark); return "in dark mode" },
	func(env *script.Environment) string { take(&env.Offline); return "offline" },
}

// take clears a value and returns what it was.
func take[T any](value *T) (was T) {
	was, *value = *value, was
	return was
}

// findEnvironment names the settings without which the bug does not show.
func (s *session) findEnvironment(ctx context.Context, o *outcome) {
	for _, clear := range settings {
		without := *o.run.script
		if setting := clear(&without.Environment); without.Environment != o.run.script.Environment && s.state(ctx, &without) == verify.Good {
			o.conditions = append(o.conditions, "only "+setting)
		}
	}
}

// minimise drops the steps without which the bug still shows, twice. It is safe only for a symptom that speaks
// for itself: without its preconditions, any other could hold on a working app too.
func (s *session) minimise(ctx context.Context, o *outcome) {
	for i := len(o.run.script.Steps) - 2; i >= 0 && ctx.Err() == nil; i-- {
		if !droppable(o.run.script, i) {
			continue
		}
		shorter := without(o.run.script, i)
		played, _ := s.play(ctx, shorter, false) // whatever went wrong has left the judgement unknown
		if played.judgement.State == verify.Bad && played.judgement.Observed == o.run.judgement.Observed && s.state(ctx, shorter) == verify.Bad {
			played.inherit(o.run, func(n int) int {
				if n >= i {
					return n + 1
				}
				return n
			})
			o.run, o.rate = played, script.Rate{Shown: 2, Runs: 2}
		}
	}
}

// droppable reports whether step i might not matter. The log-in, a timed group and the trigger do.
func droppable(sc *script.Script, i int) bool {
	step := sc.Steps[i]
	timed := step.AfterMS != nil || step.Count > 1 || sc.Steps[i+1].AfterMS != nil
	return step.Source != "" && !timed && (i+1 != sc.Check.Trigger || sc.Check.Property == script.Errors)
}

// without copies a script, leaving out step i.
func without(sc *script.Script, i int) *script.Script {
	renumber := func(numbers ...*int) {
		for _, n := range numbers {
			if *n > i+1 {
				*n--
			}
		}
	}
	shorter, check := *sc, *sc.Check
	shorter.Steps, shorter.Guards, shorter.Check = slices.Delete(slices.Clone(sc.Steps), i, i+1), slices.Clone(sc.Guards), &check
	renumber(&check.Trigger, &check.Bad.Before)
	for g := range shorter.Guards {
		renumber(&shorter.Guards[g].Before, &shorter.Guards[g].Holds.Before)
	}
	return &shorter
}
