package plan

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/repro-project/repro/intent"
	"github.com/repro-project/repro/locate"
	"github.com/repro-project/repro/script"
	"github.com/repro-project/repro/verify"
)

// attempt is one try at turning a reading into a script, by doing it.
type attempt struct {
	*executor
	reading intent.Intent
	choices *choices
	// pilot is set when a strong model steers.
	pilot *pilot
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

	// unit is being performed. triggering says that it is the trigger, and hurry that its next step is timed.
	unit              intent.Unit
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
	// searched and uploaded count what has been opened in searches, and the files made up.
	searched, uploaded int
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
	// doubts may have left the app in another state than the reporter's. guesses are choices that the report leaves open.
	doubts, guesses []caveat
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
		a.watch(a.reading.Symptoms)
		if err = a.follow(ctx); err == nil {
			tried.judgement, err = a.judge(ctx, tried.script)
		}
		if reason := reasonOf(err); a.pilot != nil && (err == nil || reason == script.Unverifiable || reason == script.StepFailed) {
			a.review = a.askReview(ctx, tried, err)
		}
	}
	tried.script.Steps, tried.script.Race = append(tried.script.Steps, a.steps...), a.race
	return tried, tried.end(ctx, a.executor, err)
}

// follow performs the reading's units.
func (a *attempt) follow(ctx context.Context) error {
	units := slices.DeleteFunc(slices.Clone(a.reading.Units), func(u intent.Unit) bool { return u.Role == intent.Control })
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
	if err := a.enter(ctx, units); err != nil {
		return err
	}
	return a.doAll(ctx, units)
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

// commit ends typing that the report leaves hanging. The first attempt does not; later ones press Enter or leave the field.
func (a *attempt) commit(ctx context.Context) error {
	if n := len(a.steps); n == 0 || (a.steps[n-1].Action != script.Fill && a.steps[n-1].Action != script.Type) || a.trigger != n {
		return nil
	}
	keys := []string{"", "Enter", "Tab"}
	if key := keys[a.choices.pick(len(keys))]; key != "" {
		return a.do(ctx, intent.Unit{Action: intent.Key, Value: key, Assumed: true, Role: intent.Observation}, intent.Unit{}, false)
	}
	return nil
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
	a.unit, a.triggering = unit, trigger
	a.hurry = len(a.steps) > 0 && unit.Timing != "" && (unit.Timing != intent.Quick || unit.Times < 2)
	if err := a.followWindow(ctx); err != nil {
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
// Going on leaves a doubt, so only a symptom that speaks for itself can still count.
func (a *attempt) mayGoOn(unit intent.Unit, trigger bool) bool {
	return !trigger && (unit.Role == intent.Setup || unit.Role == intent.Observation || unit.Action == intent.Open || unit.Assumed || len(a.doubts) < 2)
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

// threw reports whether the very error that the report quotes has been thrown, which ends the steps.
func (a *attempt) threw() bool {
	if len(a.watchers) == 0 || a.begin > len(a.results) {
		return false
	}
	symptom := a.watchers[0].Symptom
	if symptom.Property != script.Errors || symptom.Name == "" || strings.HasSuffix(symptom.Name, "Error") {
		return false
	}
	return verify.FromTimeline(script.Probe{Property: script.Errors, Name: symptom.Name}, a.page.Timeline(), a.results[a.begin-1].Started) != ""
}

// quote sets words in quotation marks, cut to a readable length.
func quote(words string) string {
	const most = 80
	runes := []rune(strings.Join(strings.Fields(words), " "))
	if len(runes) > most {
		runes = append(runes[:most], '…')
	}
	return `"` + string(runes) + `"`
}

// letters keeps only the letters and digits of s, in lower case.
func letters(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, s)
}
