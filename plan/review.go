package plan

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/repro-project/repro/intent"
	"github.com/repro-project/repro/prompts"
	"github.com/repro-project/repro/script"
	"github.com/repro-project/repro/verify"
)

// maxRevisions is how often the model may revise its plan.
const maxRevisions = 3

// review is the model's opinion of an attempt. It can withhold a verdict or ask for another attempt, and never give a verdict.
type review struct {
	Analysis string `json:"analysis"`
	// Corrected is what the check would measure without the bug. Asking for it makes the model think that through.
	Corrected string `json:"corrected_app"`
	// Faithful says that the steps did what the reporter did, and that the check measures what the reporter means.
	Faithful bool `json:"faithful"`
	// Retry says what to do differently. It is empty when nothing is left to try.
	Retry string `json:"retry,omitempty"`
	// RetryKeepsSteps is how many of the first steps were right.
	RetryKeepsSteps int `json:"retry_keeps_steps,omitempty"`
	// Variant is the nearest way of doing the steps that the bug does not touch.
	Variant *variant `json:"working_variant,omitempty"`
}

// variant is the first few steps of an attempt, followed by others.
type variant struct {
	KeepsSteps int           `json:"keeps_steps"`
	Steps      []intent.Unit `json:"steps"`
}

// first gives the first n of the attempt's steps, whatever number a model has named.
func (a *attempt) first(n int) []script.Step { return a.steps[:min(max(n, 0), len(a.steps))] }

// stateNames tell the model what a check yielded.
var stateNames = map[verify.State]string{
	verify.Bad: "the symptom is there", verify.Good: "the symptom is not there", verify.Unknown: "no result",
}

// askReview shows the model how an attempt ended, while its page is still open. It gives nil for a lost vote.
func (a *attempt) askReview(ctx context.Context, tried *run, failure error) *review {
	a.stale, a.hurry = true, true
	if err := a.look(ctx); err != nil {
		return nil
	}
	view, _ := a.view(a.pilot.lessons)
	view.State, view.Sweeps = stateNames[tried.judgement.State], len(a.openGaps) > 0
	if check := tried.script.Check; check != nil {
		view.Check = a.viewCheck(ctx, check, tried.judgement)
	}
	for _, doubt := range a.doubts {
		view.Doubts = append(view.Doubts, doubt.why)
	}
	if view.Trouble = tried.judgement.Why; failure != nil {
		view.Trouble = failure.Error()
	}
	opinion := &review{}
	if err := a.consult(ctx, "review", prompts.Checking, view, true, opinion); err != nil {
		return nil
	}
	return opinion
}

// overruled reports whether the review keeps a state from counting.
// It has seen only the first gap, so it has no say on an evident symptom that a sweep brings out.
func (a *attempt) overruled(state verify.State) bool {
	return a.review != nil && !a.review.Faithful && (state == verify.Good || !a.evident || !a.race)
}

// pursueWithModel has a strong model steer attempts at its own reading, revising the plan after each that fails.
func (s *session) pursueWithModel(ctx context.Context, reading intent.Intent) (*outcome, error) {
	var best *outcome
	var kept []script.Step
	next := &pilot{}
	for n := 1; ; n++ {
		s.tell(Progress{Phase: attemptPhase(n)})
		steering := next
		a := &attempt{reading: reading, choices: &choices{}, pilot: steering, lead: kept}
		tried, err := a.try(ctx, s)
		o := &outcome{run: tried}
		if err == nil {
			o, err = s.weigh(ctx, a, tried)
		}
		opinion := a.review
		if o.verdict == script.NotReproduced && opinion != nil && opinion.Retry != "" {
			o.withhold(stopf(script.NeedsInfo, "the symptom did not show, but the steps may not be the reporter's"))
		}
		vouched := (best != nil && best.vouched) || (opinion != nil && opinion.Faithful && tried.judgement.State != verify.Unknown)
		best = better(best, o)
		best.vouched = vouched
		if err != nil || o.final() || n > maxRevisions || !s.mayRepeat() {
			return best, err
		}
		lesson := a.lesson(o)
		if lesson == "" {
			return best, nil
		}
		next = &pilot{lessons: append(steering.lessons, lesson), locked: steering.locked}
		if kept = nil; opinion != nil {
			kept = a.first(opinion.RetryKeepsSteps)
		}
		if tried.judgement.State == verify.Good {
			next.locked = cmp.Or(next.locked, &a.watchers[0].asked)
		}
	}
}

// lesson tells the next attempt what went wrong in this one. It is empty if there is no point in another.
func (a *attempt) lesson(o *outcome) string {
	var advice string
	switch {
	case a.review != nil && a.review.Retry != "":
		advice = a.review.Retry
	case o.controlled:
		advice = "A working app would measure the same. Find a measurement that only the bug explains."
	case a.review != nil && o.why.reason != script.NeedsInfo && o.run.judgement.State != verify.Good && a.review.Faithful:
		advice = "It did not hold up when it was repeated in a fresh browser."
	default:
		return ""
	}
	var captions []string
	for _, step := range a.steps {
		captions = append(captions, step.Caption)
	}
	return fmt.Sprintf("Steps: %s. Symptom: %s. Result: %s. Advice: %s", strings.Join(captions, "; "), a.symptom.String(), o.why.text, advice)
}
