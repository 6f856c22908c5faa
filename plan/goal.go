package plan

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/repro-project/repro/intent"
	"github.com/repro-project/repro/script"
	"github.com/repro-project/repro/verify"
)

// Test follows a test's steps and measures its expectations. "Not reproduced" is a pass and "reproduced" a failure,
// as they are when the result's script is replayed. Errors are as for Replay.
func (r *Runner) Test(ctx context.Context, goal intent.Goal) (*script.Result, error) {
	s := &session{Runner: r, environment: r.Environment}
	reading := intent.Intent{Title: goal.Title, Mentions: goal.Mentions, Reader: intent.Code}
	if why := s.unfit(goal); why != nil {
		o := &outcome{run: &run{script: s.newScript(reading)}}
		o.withhold(why)
		return s.result(o, goal.Title, ""), nil
	}
	var best *outcome
	choices := &choices{}
	for n := 1; ; n++ {
		s.tell(Progress{Phase: map[bool]string{true: "Following the test", false: attemptPhase(n)}[n == 1]})
		a := &attempt{reading: reading, choices: choices}
		tried, err := a.tryGoal(ctx, s, goal)
		o := &outcome{run: tried}
		if err == nil {
			o, err = s.weighTest(ctx, a, tried)
		}
		best = better(best, o)
		// Trying other elements until the expectations hold would make false passes.
		stuck := tried.stop != nil && tried.stop.reason == script.StepFailed
		if err != nil || !stuck || n == maxAttempts || !s.mayRepeat() || !choices.advance() {
			return s.result(best, goal.Title, ""), err
		}
	}
}

// unfit says what keeps a test from having a result, where its words alone show that.
func (s *session) unfit(goal intent.Goal) *stop {
	for _, part := range goal.Parts {
		switch {
		case part.Checks && part.Expected == nil:
			return stopf(script.Unverifiable, `the expectation %s was not understood; word it like: the total is 12.00, "Saved" is shown, the "Pay" button is disabled`, quote(part.Text))
		case part.Unread && s.Model == nil:
			return stopf(script.NeedsInfo, "the step %s was not understood; reword it, or let a model try with --model", quote(part.Text))
		case part.LogIn && cmp.Or(part.Account, s.Account) == nil:
			return stopf(script.NeedsInfo, "the test logs in; set REPRO_USERNAME and REPRO_PASSWORD")
		}
	}
	return nil
}

// tryGoal runs an attempt at a test in a fresh context.
func (a *attempt) tryGoal(ctx context.Context, s *session, goal intent.Goal) (*run, error) {
	tried := &run{script: s.newScript(a.reading)}
	var err error
	if a.executor, err = s.start(ctx); err == nil {
		a.openGaps, a.stale = map[int]gaps{}, true
		err = a.reach(ctx, goal.Parts, tried)
	}
	sc := tried.script
	sc.Steps, sc.Race = append(sc.Steps, a.steps...), a.race
	for i := range sc.Guards {
		if sc.Guards[i].Before > len(sc.Steps) {
			sc.Guards[i].Before = 0
		}
	}
	return tried, tried.end(ctx, a.executor, err)
}

// reach does the parts in order, up to the first expectation that does not hold. That one, or else the last,
// becomes the script's check, and those before it become guards.
func (a *attempt) reach(ctx context.Context, parts []intent.Part, tried *run) error {
	vanishing := a.watchVanishing(parts)
	sc := tried.script
	for len(parts) > 0 {
		if n := slices.IndexFunc(append(slices.Clone(parts), intent.Part{Checks: true}), func(p intent.Part) bool { return p.Checks }); n > 0 {
			if err := a.doStretch(ctx, parts[:n]); err != nil {
				return err
			}
			parts = parts[n:]
			continue
		}
		part := parts[0]
		parts = parts[1:]
		guards, err := a.bindExpectation(ctx, part, vanishing[part.Expected])
		if err != nil {
			return err
		}
		for i, guard := range guards {
			if guard.Fails != nil {
				check := a.expectationCheck(guard, part)
				if tried.judgement, err = a.measureExpectation(ctx, check); err != nil {
					return err
				}
				if tried.judgement.State != verify.Good || len(parts) == 0 && i == len(guards)-1 {
					sc.Check = check
					return nil
				}
			}
			guard.Before = len(a.steps) + 1
			sc.Guards = append(sc.Guards, guard)
		}
	}
	if err := a.settle(ctx); err != nil {
		return err
	}
	return stopf(script.Unverifiable, `the steps were done, but a test must end with something to check, as in: check that "Saved" is shown`)
}

// doStretch performs steps by rule, and hands over to a model, if there is one, where that fails.
func (a *attempt) doStretch(ctx context.Context, stretch []intent.Part) error {
	var units []intent.Unit
	for _, part := range stretch {
		units = append(units, part.Units...)
	}
	for _, part := range stretch {
		var err error
		if part.Unread {
			err = stopf(script.NeedsInfo, "the step %s was not understood", quote(part.Text))
		} else if part.LogIn {
			err = a.logInAs(ctx, part.Account)
		}
		for range part.Units {
			if err == nil {
				err, units = a.doStep(ctx, units[0], following(units, 0)), units[1:]
			}
		}
		if reason := reasonOf(err); a.Model != nil && !part.LogIn && (reason == script.StepFailed || reason == script.NeedsInfo) {
			return a.handOver(ctx, stretch, err)
		} else if err != nil {
			return err
		}
	}
	return nil
}

func (a *attempt) logInAs(ctx context.Context, account *intent.Account) error {
	a.reading.Account, a.loggedIn = account, false
	if err := a.enter(ctx, nil); err != nil || a.loggedIn {
		return err
	}
	return stopf(script.StepFailed, "no log-in form was found; say how to get to it")
}

// weighTest takes an attempt at a test to a verdict.
func (s *session) weighTest(ctx context.Context, a *attempt, tried *run) (o *outcome, err error) {
	o = &outcome{run: tried}
	defer func() { o.run.inherit(tried, func(i int) int { return i }) }()
	if tried.stop == nil && a.detoured && s.mayRepeat() {
		s.tell(Progress{Phase: "Replaying the steps that were found"})
		if o.run, err = s.play(ctx, tried.script, false); err != nil {
			return o, err
		}
	}
	switch weak, state := slices.Concat(a.doubts, a.guesses), o.run.judgement.State; {
	case state == verify.Bad && len(weak) > 0:
		o.withhold(stopf(script.NeedsInfo, "%s was not seen to hold, but %s", quote(cmp.Or(o.run.unmet, tried.script.Check).Source), weak[0].why))
		return o, nil
	case state == verify.Good && len(a.doubts) > 0:
		if why, err := s.holdsAnyway(ctx, tried.script, a.doubts[0].why); why != nil || err != nil {
			o.withhold(why)
			return o, err
		}
	}
	return s.confirm(ctx, o.run)
}

// holdsAnyway is the control for a pass whose steps are in doubt: the expectations must not hold without them.
func (s *session) holdsAnyway(ctx context.Context, sc *script.Script, doubt string) (*stop, error) {
	s.tell(Progress{Phase: "Running a control: the expectations without the steps"})
	idle := *sc
	idle.Steps, idle.Guards = nil, nil
	for _, guard := range sc.Guards {
		if guard.Before = 0; guard.Fails != nil {
			idle.Guards = append(idle.Guards, guard)
		}
	}
	control, err := s.play(ctx, &idle, false)
	switch {
	case control.stop != nil && control.stop.reason != script.Unverifiable:
		return control.stop, err
	case control.judgement.State == verify.Good:
		return stopf(script.NeedsInfo, "the expectations hold even without the steps, and %s", doubt), err
	}
	return nil, err
}

// unmet ends a run at one of a test's expectations, which was measured and does not hold.
type unmet struct {
	check     *script.Check
	judgement verify.Judgement
}

func (u *unmet) Error() string { return fmt.Sprintf("%s does not hold", quote(u.check.Source)) }

// breach gives the error for a guard that does not hold in its last sample.
func breach(guard script.Guard, sample verify.Sample) error {
	if guard.Fails != nil {
		check := guard.Expectation()
		if judgement := verify.Judge(check, verify.Observations{Window: []verify.Sample{sample}}); judgement.State == verify.Bad {
			return &unmet{check, judgement}
		}
	}
	return stopf(script.Unverifiable, "the run did not get to where %s", guard.Says)
}
