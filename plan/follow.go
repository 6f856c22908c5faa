package plan

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/repro-project/repro/intent"
	"github.com/repro-project/repro/script"
	"github.com/repro-project/repro/verify"
)

// follow performs the reading's units.
func (a *attempt) follow(ctx context.Context) error {
	units := slices.DeleteFunc(slices.Clone(a.reading.Units), func(u intent.Unit) bool { return u.Role == intent.Control })
	if err := a.resume(ctx, a.lead); err != nil {
		return err
	}
	if err := a.enter(ctx, units); err != nil {
		return err
	}
	if a.pilot != nil {
		return a.pilot.steer(ctx, a, units)
	}
	for _, sentence := range a.reading.Unread {
		unread := caveat{fmt.Sprintf("the step %s was not understood", quote(sentence)), sentence}
		if amongSteps(a.report, sentence, units) {
			a.doubts = append(a.doubts, unread)
		} else {
			a.guesses = append(a.guesses, unread)
		}
	}
	if a.provoking {
		return a.provoke(ctx, units)
	}
	return a.doAll(ctx, units)
}

// resume repeats the first steps of an earlier attempt.
func (a *attempt) resume(ctx context.Context, steps []script.Step) error {
	err := a.redo(ctx, steps)
	a.begin = 1 + slices.IndexFunc(steps, func(step script.Step) bool { return step.Source != "" })
	a.race = slices.ContainsFunc(steps, func(step script.Step) bool { return step.AfterMS != nil || step.Count > 1 })
	return err
}

// amongSteps reports whether a sentence may be one of the steps: it follows the first, and comes no later than the
// paragraph of the last. What stands before them is set-up, and what stands after is comment.
func amongSteps(report, sentence string, units []intent.Unit) bool {
	if len(units) == 0 {
		return true
	}
	paragraphs := strings.Split(report, "\n\n")
	for i := range paragraphs {
		paragraphs[i] = letters(paragraphs[i])
	}
	text := strings.Join(paragraphs, "\n") + "\n"
	at, first, last := strings.Index(text, letters(sentence)), strings.Index(text, letters(units[0].Source)), strings.LastIndex(text, letters(units[len(units)-1].Source))
	return min(at, first, last) < 0 || (at >= first && at <= last+strings.Index(text[last:], "\n"))
}

func (a *attempt) doAll(ctx context.Context, units []intent.Unit) error {
	trigger := triggerOf(units)
	for i, unit := range units {
		if err := a.do(ctx, unit, following(units, i), i == trigger); err != nil {
			return err
		}
		if a.threw() {
			return nil
		}
	}
	return a.commit(ctx)
}

func following(units []intent.Unit, i int) intent.Unit {
	if i+1 < len(units) {
		return units[i+1]
	}
	return intent.Unit{}
}

// triggerOf gives the index of the unit that brings the symptom on, or -1.
func triggerOf(units []intent.Unit) int {
	if i := slices.IndexFunc(units, func(u intent.Unit) bool { return u.Role == intent.Trigger }); i >= 0 {
		return i
	}
	for i, unit := range slices.Backward(units) {
		if unit.Role != intent.Observation && unit.Action != intent.Wait && unit.Action != intent.Answer {
			return i
		}
	}
	return -1
}

// do performs one unit. next is the unit after it, if any.
func (a *attempt) do(ctx context.Context, unit, next intent.Unit, trigger bool) error {
	a.unit, a.next, a.triggering = unit, next, trigger
	// A burst or a flick is quick in itself, and does not follow the step before at once.
	a.hurry = len(a.steps) > 0 && unit.Timing != "" && (unit.Timing != intent.Quick || unit.Times < 2 && unit.Action != intent.Drag)
	if err := a.followWindow(ctx); err != nil {
		return err
	}
	if err := a.anchor(ctx); err != nil {
		return err
	}
	had := len(a.steps)
	if a.begin == 0 {
		a.begin = had + 1
	}
	if next.Action == intent.Answer {
		a.answer = dialogAnswer(next.Value)
	}
	err := a.lower(ctx)
	a.hurry, a.triggering, a.answer, a.pin, a.pinTo, a.pinAt, a.pinToAt = false, false, nil, "", "", nil, nil
	if trigger && len(a.steps) > had {
		a.trigger = len(a.steps)
	}
	missing, isMissing := errors.AsType[*notFound](err)
	switch {
	case isMissing && a.pilot == nil && a.mayGoOn(unit, trigger):
		a.tell(Progress{Note: "Skipped, because it is not on the page: " + unit.String()})
		if unit.Role != intent.Setup && unit.Role != intent.Observation {
			a.doubt("%s was not found", missing.about)
		}
		return nil
	case isMissing && a.pilot == nil:
		a.results = append(a.results, script.StepResult{
			Number: len(a.results) + 1, Caption: unit.String(), Source: unit.Source, Outcome: script.Failed, Detail: missing.text,
			RunnersUp: missing.nearest, Started: a.sent, Ended: a.sent,
		})
		a.tell(Progress{Step: &a.results[len(a.results)-1]})
	case err == nil && unit.Assumed:
		a.guess("the report only implies the step %s", quote(unit.String()))
	}
	return err
}

// mayGoOn reports whether the run is worth finishing without a unit.
// Going on without a step of the report's own leaves a doubt, so only a symptom that speaks for itself can still count.
func (a *attempt) mayGoOn(unit intent.Unit, trigger bool) bool {
	maySpeak := slices.ContainsFunc(a.watchers, func(w *watcher) bool {
		return w.Property == script.Errors || w.Bad == intent.Repeated || w.Bad == intent.Lags || w.Bad == intent.Contains && w.Expected != ""
	})
	return !trigger && (unit.Role == intent.Setup || unit.Role == intent.Observation || maySpeak && (unit.Action == intent.Open || unit.Assumed || len(a.doubts) < 2))
}

// threw reports whether the very error that the report quotes has been thrown, which ends the steps.
func (a *attempt) threw() bool {
	return len(a.watchers) > 0 && isException(a.watchers[0].Symptom) && isFingerprint(a.watchers[0].Name) && a.hasThrown(a.watchers[0].Name)
}

// hasThrown reports whether the page has thrown an error with that name since the report's steps began.
func (a *attempt) hasThrown(name string) bool {
	return a.begin > 0 && a.begin <= len(a.results) &&
		verify.FromTimeline(script.Probe{Property: script.Errors, Name: name}, a.page.Timeline(), a.results[a.begin-1].Started) != ""
}
