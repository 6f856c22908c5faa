package plan

import (
	"context"
	"errors"
	"fmt"

	"github.com/repro-project/repro/intent"
	"github.com/repro-project/repro/locate"
	"github.com/repro-project/repro/script"
)

// attempt is one try at turning a reading into a script, by doing it.
type attempt struct {
	*executor
	reading intent.Intent
	choices *choices
	// pilot is set when a strong model steers.
	pilot *pilot
	// lead are steps to repeat before the units, and bound a watcher to use in place of the reading's symptoms.
	lead  []script.Step
	bound *watcher
	// provoking says that the attempt searches for the exception that the report tells of.
	provoking bool
	// review is that model's opinion of how the attempt went, if it gave one.
	review *review

	steps []script.Step
	// before holds the page as it was before each step, and targets what each acted on.
	before  []*script.Snapshot
	targets []script.Ref
	// snap is the page as last seen. It is current unless stale.
	snap   *script.Snapshot
	stale  bool
	recent map[script.Ref]bool

	// unit is being performed, and next follows it. triggering says that it is the trigger, and hurry that its next step is timed.
	unit, next        intent.Unit
	triggering, hurry bool
	// pin and pinTo are elements that the pilot chose for the unit, with the points on them.
	pin, pinTo     script.Ref
	pinAt, pinToAt *script.Point
	// answer is the reply to native dialogs that the unit opens.
	answer *script.DialogAnswer
	// begin is the number of the report's own first step, and trigger that of the one that brings the symptom on.
	begin, trigger int
	typed          string
	loggedIn       bool
	// searched counts what has been opened in searches, and uploaded names the files made up.
	searched int
	uploaded []string
	// windowsBefore is the number of windows before the last click, or zero once that has been dealt with.
	windowsBefore int
	race          bool
	openGaps      map[int]gaps

	watchers []*watcher
	// symptom is the one that was bound. evident says that it could not show by accident, whatever the steps.
	symptom intent.Symptom
	evident bool
	// subjectUnseen says that the text which the report quotes never showed, so the steps may not have got there.
	subjectUnseen bool
	// settledFor says that a target fitted its words only in part, so that a search may find the real one.
	settledFor bool
	// closeCalls are the words of the targets that were not clear.
	closeCalls []string
	// doubts may have left the app in another state than the reporter's. guesses are choices that the report leaves open.
	doubts, guesses []caveat
	// stepDoubts is how many of the doubts arose before the check was judged.
	stepDoubts int
	// detoured says that more was done than the steps say, and unmeasured that a measurement was missed.
	// Either way only a replay can judge the script.
	detoured, unmeasured bool
}

// caveat is a weak point of an attempt, with the report's words that it concerns.
type caveat struct{ why, about string }

// try runs the attempt in a fresh context.
func (a *attempt) try(ctx context.Context, s *session) (*run, error) {
	tried := &run{script: s.newScript(a.reading)}
	var err error
	if a.executor, err = s.start(ctx); err == nil {
		a.openGaps, a.stale = map[int]gaps{}, true
		if a.watch(a.reading.Symptoms); a.bound != nil {
			a.watchers = []*watcher{a.bound}
		}
		if err = a.follow(ctx); err == nil {
			a.stepDoubts = len(a.doubts)
			tried.judgement, err = a.judge(ctx, tried.script)
		}
		if errors.Is(err, script.ErrFrozen) {
			tried.judgement, err = a.despiteFreeze(ctx, err, tried.script)
		}
		if reason := reasonOf(err); a.pilot != nil && (err == nil || reason == script.Unverifiable || reason == script.StepFailed) {
			a.review = a.askReview(ctx, tried, err)
		}
	}
	tried.script.Steps, tried.script.Race = append(tried.script.Steps, a.steps...), a.race
	return tried, tried.end(ctx, a.executor, err)
}

func (a *attempt) doubt(format string, args ...any) {
	a.doubts = append(a.doubts, caveat{fmt.Sprintf(format, args...), a.unit.Source})
}

func (a *attempt) guess(format string, args ...any) {
	a.guesses = append(a.guesses, caveat{fmt.Sprintf(format, args...), a.unit.Source})
}

// look brings snap up to date, after letting the page settle unless the next step is timed.
func (a *attempt) look(ctx context.Context) error {
	if !a.stale {
		return nil
	}
	if !a.hurry && len(a.results) > 0 {
		if err := a.settle(ctx); err != nil {
			return err
		}
	}
	words := locate.Words(locate.Query{Target: a.unit.Target + " " + a.unit.Value, Context: a.unit.Context, Mentions: a.reading.Mentions})
	_, err := poll(ctx, targetWait, func() (bool, error) {
		snap, err := a.page.Snapshot(ctx, words...)
		if err == nil {
			a.snap, a.stale = snap, false
		}
		return true, err
	})
	if err == nil && len(a.before) > 0 {
		if gained := newIn(a.snap, a.before[len(a.before)-1]); len(gained) > 0 {
			a.recent = gained
		}
	}
	return err
}

// newIn lists the elements that now shows and earlier did not.
func newIn(now, earlier *script.Snapshot) map[script.Ref]bool {
	gained := map[script.Ref]bool{}
	for i := range now.Elements {
		if e := &now.Elements[i]; !e.Hidden {
			gained[e.Ref] = true
		}
	}
	for i := range earlier.Elements {
		if e := &earlier.Elements[i]; !e.Hidden {
			delete(gained, e.Ref)
		}
	}
	return gained
}

// step performs a step and adds it to the script. on is its target, if it has one.
func (a *attempt) step(ctx context.Context, step script.Step, on *found) error {
	if err := a.look(ctx); err != nil {
		return err
	}
	var ref script.Ref
	if on != nil {
		if err := a.bindTarget(ctx, &step, on); err != nil {
			return err
		}
		ref = on.Ref
	}
	if !a.hurry {
		if err := a.observe(ctx, on); err != nil {
			return err
		}
	}
	step.Source, step.Dialog = a.unit.Source, a.answer
	step.Assumed = step.Assumed || a.unit.Assumed
	a.time(&step)
	a.hurry = false
	err := a.perform(ctx, step)
	a.record(step, ref)
	result := &a.results[len(a.results)-1]
	if on != nil {
		result.Strategy, result.RunnersUp = on.strategy, on.runnersUp
	}
	if result.Outcome == script.Uncertain {
		a.guess("after step %d %s", result.Number, result.Detail)
	}
	if step.AfterMS != nil && len(result.GapsMS) > 0 && result.GapsMS[0] > *step.AfterMS+lateMS {
		a.unmeasured = true
	}
	a.tell(Progress{Step: result})
	return err
}

// record adds a step that has been performed on the given element.
func (a *attempt) record(step script.Step, on script.Ref) {
	a.steps, a.before, a.targets, a.stale = append(a.steps, step), append(a.before, a.snap), append(a.targets, on), true
}

// lateMS is how far past its gap a timed step may land in discovery, and still count as that gap.
const lateMS = 20

// bindTarget gives a step a durable locator for its target.
func (a *attempt) bindTarget(ctx context.Context, step *script.Step, on *found) error {
	target, err := a.page.Describe(ctx, on.Ref)
	if errors.Is(err, script.ErrGone) {
		a.stale = true
		return stopf(script.StepFailed, "%s went away before it could be used", on.phrase)
	}
	step.Target, step.Assumed = target, step.Assumed || on.assumed
	if step.At == nil {
		step.At = on.at
	}
	step.Destructive = step.Action == script.Click && locate.Destructive(&on.Element)
	return err
}

// forget drops the steps from index n on, whose effect has been undone.
func (a *attempt) forget(n int) {
	a.steps, a.before, a.targets, a.results = a.steps[:n], a.before[:n], a.targets[:n], a.results[:n]
	for i := range a.openGaps {
		if i >= n {
			delete(a.openGaps, i)
		}
	}
	a.detoured, a.stale = true, true
}
