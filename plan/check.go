package plan

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/repro-project/repro/intent"
	"github.com/repro-project/repro/script"
	"github.com/repro-project/repro/verify"
)

// How long a check's window is open, in milliseconds.
const (
	settledWaitMS = 5000
	passingWaitMS = 2000
)

// relative are the comparisons with the subject's own earlier value.
var relative = map[intent.Comparison]script.Op{
	intent.Changed: script.IsNot, intent.Unchanged: script.Is, intent.Increased: script.More, intent.Decreased: script.Less,
}

// tolerances, in pixels, are the differences that nobody would report.
var tolerances = map[script.Property]float64{
	script.ScrollTop: 50, script.ScrollLeft: 50, script.Left: 3, script.Top: 3, script.Width: 3, script.Height: 3,
}

// judge binds the first symptom that can be measured as the script's check, and judges it.
// What the check asks, and in which direction, is the symptom's own, and never depends on the outcome.
func (a *attempt) judge(ctx context.Context, sc *script.Script) (verify.Judgement, error) {
	var first verify.Judgement
	for n, w := range a.watchers {
		if err := a.lookFor(ctx, w); err != nil {
			return first, err
		}
		check := a.checkFor(w)
		if check == nil {
			continue
		}
		judgement, err := a.watchWindow(ctx, check, verify.Observations{Before: w.seen})
		if err != nil {
			return first, err
		}
		_, measured := w.seen[check.Trigger]
		missed := check.Trigger > 0 && !measured && (check.Bad.Before > 0 || a.predates(w, check.Trigger))
		if known := judgement.State != verify.Unknown || missed; known || sc.Check == nil {
			first, sc.Check, sc.Guards, a.symptom = judgement, check, a.guardsFor(ctx, check, w), w.Symptom
			a.evident, a.unmeasured = a.speaksForItself(check, w), a.unmeasured || missed
			if known {
				a.doubtCheck(check, w, judgement.State)
				if judgement.State == verify.Good && len(a.doubts)+len(a.guesses) == 0 {
					return first, a.crossCheck(ctx, a.watchers[n+1:])
				}
				break
			}
		}
	}
	if sc.Check != nil {
		return first, nil
	}
	why := stopf(script.Unverifiable, "the report does not say what goes wrong in a way that can be checked")
	if why.ask = askSymptom; len(a.watchers) > 0 {
		why.about = quote(cmp.Or(roleNames[a.watchers[0].Subject], a.watchers[0].Subject, a.watchers[0].Literal, a.watchers[0].Source))
		why.text = "what the report complains of, " + why.about + ", could not be told on the page"
	}
	if len(a.reading.Units) == 0 && a.pilot == nil {
		why.reason, why.ask = script.NeedsInfo, askSteps
	}
	return first, why
}

// crossCheck withholds an all-clear while another of the report's symptoms holds. That one cannot give a verdict
// in its turn, since it would have been chosen for its outcome.
func (a *attempt) crossCheck(ctx context.Context, others []*watcher) error {
	for _, w := range others {
		if w.subject == nil && !w.elementless() {
			continue
		}
		check := a.checkFor(w)
		if check == nil {
			continue
		}
		sample, err := a.sampleCheck(ctx, check)
		if err != nil {
			return err
		}
		if verify.Judge(check, verify.Observations{Before: w.seen, Window: []verify.Sample{sample}}).State == verify.Bad {
			a.guess("%s is as the report says", check.Subject)
		}
	}
	return nil
}

// lookFor binds a watcher's subject after the last step. One that may only flash is looked for at once.
func (a *attempt) lookFor(ctx context.Context, w *watcher) error {
	passing := w.When == script.Ever || w.When == script.Throughout
	if passing && (w.subject != nil || w.elementless()) {
		return nil
	}
	a.unit = intent.Unit{Target: w.Subject, Value: w.Literal, Source: w.Source}
	if passing {
		a.hurry, a.unmeasured = true, true
		_, err := poll(ctx, time.Second, func() (bool, error) {
			a.stale = true
			if err := a.look(ctx); err != nil {
				return false, err
			}
			err := a.bind(ctx, w, nil)
			return w.subject != nil, err
		})
		if a.hurry = false; err != nil || w.subject != nil {
			return err
		}
	}
	if err := a.look(ctx); err != nil || w.elementless() {
		return err
	}
	if err := a.bindAtEnd(ctx, w); err != nil || (w.subject != nil && w.subject.ref != "") {
		return err
	}
	// It may be waiting on a timer.
	if err := a.page.Settle(ctx, lateHorizon, lateHorizon); err != nil {
		return err
	}
	a.stale = true
	if err := a.look(ctx); err != nil || w.Bad == intent.Increased {
		return err
	}
	return a.bindAtEnd(ctx, w)
}

// predates reports whether the subject was on the page before the given step.
func (a *attempt) predates(w *watcher, step int) bool {
	if w.subject == nil {
		return !w.Property.OnTimeline()
	}
	before := a.before[step-1]
	if w.subject.ref == "" {
		return len(verify.Showing(before, w.subject.target.Text)) > 0
	}
	i := before.Index(w.subject.ref)
	return i >= 0 && !before.Elements[i].Hidden
}

// triggerStep gives the number of the step from which a symptom counts, or zero when there are no steps of the report's own.
func (a *attempt) triggerStep(w *watcher) int {
	if a.begin == 0 || a.begin > len(a.steps) {
		return 0
	}
	n := cmp.Or(a.trigger, len(a.steps))
	if w.Property == script.Errors && (w.Name != "" || a.trigger == 0) {
		return a.begin
	}
	for n > 1 && a.steps[n-1].AfterMS != nil { // nothing is measured within a timed group
		n--
	}
	return n
}

// checkFor turns a bound symptom into a check. It is nil if the symptom has no subject.
func (a *attempt) checkFor(w *watcher) *script.Check {
	if w.subject == nil && !w.elementless() {
		return nil
	}
	check := &script.Check{
		Probe: w.probe(), Subject: w.caption(), Source: w.Source, Trigger: a.triggerStep(w),
		When: cmp.Or(w.When, script.Settled), WaitMS: settledWaitMS, Onset: script.Appears,
		Bad: script.Condition{Op: script.Op(w.Bad), Value: a.spelled(w.Value)},
	}
	if check.When != script.Settled {
		check.WaitMS = min(cmp.Or(max(w.WithinMS, 0), passingWaitMS), int(maxWait.Milliseconds()))
	}
	switch {
	case w.Property == script.Caret && w.Bad == intent.Increased:
		// Any typing moves the caret on. The complaint is that it goes all the way.
		check.Bad = script.Condition{Op: script.Is, Other: &script.Probe{Property: script.Length, Target: check.Target}}
	case w.Property == script.Top && w.Bad == intent.Increased && check.Trigger > 0 && a.steps[check.Trigger-1].Action == script.Scroll && a.steps[check.Trigger-1].By != nil:
		// A layer that follows its anchor may still stop at the window's edge, so only one that kept pace with the scroll counts.
		check.Bad = script.Condition{Op: script.More, Before: check.Trigger, Tolerance: 0.8 * a.steps[check.Trigger-1].By.Y}
	case relative[w.Bad] != "":
		check.Bad = script.Condition{Op: relative[w.Bad], Before: check.Trigger, Tolerance: tolerances[w.Property]}
	case w.Bad == intent.Repeated:
		check.Bad = script.Condition{Op: script.More, Before: check.Trigger, Value: "1"}
	case w.Bad == intent.Returned:
		check.Bad = script.Condition{Op: script.Is, Value: "true"}
	case w.Bad == intent.Lags:
		if check.Trigger == 0 || a.steps[check.Trigger-1].By == nil {
			return nil
		}
		moved := map[script.Property]float64{script.Left: a.steps[check.Trigger-1].By.X, script.Top: a.steps[check.Trigger-1].By.Y}[w.Property]
		check.Bad = script.Condition{Op: script.IsNot, Before: check.Trigger, Value: fmt.Sprint(moved), Tolerance: max(15, math.Abs(moved)/4)}
	default:
		a.setExpected(check, w)
	}
	if check.Trigger == 0 && (relative[w.Bad] != "" || w.Bad == intent.Repeated) {
		return nil
	}
	a.setOnset(check, w)
	return check
}

// isWording reports whether a property is text that a report could spell out.
func isWording(property script.Property) bool {
	return slices.Contains([]script.Property{script.Text, script.FieldValue, script.Title, script.URL}, property)
}

// setExpected gives a check its good value, where the report itself spells one out.
func (a *attempt) setExpected(check *script.Check, w *watcher) {
	expected := a.spelled(w.Expected)
	if !isWording(w.Property) || expected == "" || (check.Bad.Op != script.Is && check.Bad.Op != script.Contains) {
		return
	}
	// A wrong wording is found within a longer text too, unless the right one has it in it.
	check.Bad.Op = script.Contains
	if strings.Contains(expected, check.Bad.Value) {
		check.Bad.Op = script.Is
	}
	if strings.Contains(a.report, w.Expected) {
		check.Good = &script.Condition{Op: script.Contains, Value: expected}
	}
}

// setOnset says how the symptom arises. When it was there before the trigger, an earlier step may have brought it.
func (a *attempt) setOnset(check *script.Check, w *watcher) {
	seen := verify.Observations{Before: w.seen}
	switch {
	case check.Trigger == 0:
		check.Onset = script.OnLoad
	case w.Bad == intent.Unchanged || (w.Stays && check.Bad.Before == 0):
		check.Onset = script.Stays
	case w.absence() && w.subject != nil && !a.predates(w, check.Trigger):
		check.Onset = script.Stays // what was not there cannot vanish: the trigger fails to bring it
	case check.Bad.Before > 0 || seen.Classify(check, w.seen[check.Trigger]) != verify.Bad:
	case w.subject != nil && w.subject.ref != "" && !a.predates(w, check.Trigger):
		check.Onset = script.Stays // the trigger made a new one like it
	default:
		for n := check.Trigger - 1; n >= a.begin; n-- {
			if seen.Classify(check, w.seen[n]) == verify.Good || (w.subject != nil && w.Property == script.Visible && !w.absence() && n < w.subject.since) {
				check.Trigger = n
				return
			}
		}
		if a.pilot != nil && (w.Bad == intent.IsNot || w.Bad == intent.Lacks) && isWording(w.Property) {
			check.Onset = script.Stays // it names the right value, which the trigger fails to bring
		}
	}
}

// subjectNames say what a property measures of the page or, with a verb to fill, of an element.
var subjectNames = map[script.Property]string{
	script.Errors: "the page's errors", script.Dialogs: "the page's alerts", script.Requests: "the requests", script.RequestText: "the request",
	script.Status: "the response status", script.LongestStall: "the longest freeze", script.URL: "the address", script.Title: "the page title",
}

func (w *watcher) caption() string {
	if w.subject == nil {
		return cmp.Or(subjectNames[w.Property], "the page")
	}
	switch w.Property {
	case script.Class, script.Style, script.Attribute:
		return fmt.Sprintf("the %s %s of %s", w.Property, quote(w.Name), w.subject.phrase)
	case script.FieldValue, script.Caret, script.Length:
		return fmt.Sprintf("the %s of %s", w.Property, w.subject.phrase)
	default:
		return w.subject.phrase
	}
}
