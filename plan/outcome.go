package plan

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/repro-project/repro/script"
	"github.com/repro-project/repro/verify"
)

// outcome is a verdict, with the run that shows it best.
type outcome struct {
	run     *run
	verdict script.Verdict
	// why explains an inconclusive verdict.
	why        *stop
	rate       script.Rate
	conditions []string
	// evident says that the symptom could not show by accident, whatever the steps.
	evident bool
	// vouched says that a strong model saw the right steps measured. Rules do not second-guess that.
	vouched bool
	// controlled says that a control withdrew the reproduction.
	controlled bool
}

func (o *outcome) withhold(why *stop) { o.verdict, o.why = script.Inconclusive, why }

func (o *outcome) conclude(verdict script.Verdict, reason script.Reason) {
	o.verdict = verdict
	switch {
	case reason == script.Flaky:
		o.why = stopf(reason, "the symptom showed in %d of %d fresh runs", o.rate.Shown, o.rate.Runs)
	case reason != "":
		o.why = stopf(reason, "%s could not be judged: %s", o.run.script.Check.Subject, o.run.judgement.Why)
		o.why.ask = askSymptom
	}
}

// otherEngine is why a miss in Chromium clears nothing.
func otherEngine(engine string) *stop {
	return stopf(script.UnsupportedEnvironment, "it did not show in Chromium, and the report needs %s", engine)
}

// final reports whether another attempt could not do better.
func (o *outcome) final() bool {
	return o.why == nil || o.why.reason == script.BlockedByPolicy || o.why.reason == script.AppUnreachable || o.why.reason == script.Budget
}

// better picks the outcome that tells a maintainer more, preferring the earlier one.
func better(earlier, later *outcome) *outcome {
	progress := func(o *outcome) int {
		if o.run.judgement.State != verify.Unknown {
			return 1000
		}
		return len(o.run.steps) - guesses(o.run.script.Steps)
	}
	if earlier == nil || later.final() || progress(later) > progress(earlier) {
		return later
	}
	return earlier
}

// question is something to ask a reporter, in English and Chinese. Its verb takes stop.about.
type question struct{ en, zh string }

var (
	askTarget   = question{"Where is %s? Please give the screen and its exact label.", "%s在哪里？请给出所在页面和它的准确文字。"}
	askSteps    = question{"Which steps lead to the problem, from the start page on?%.0s", "从首页开始，要做哪些操作才会出现这个问题？%.0s"}
	askSymptom  = question{"What exactly do you see after the last step, and what should be there instead?%.0s", "最后一步之后你看到的具体是什么？本来应该是什么？%.0s"}
	askAccount  = question{"Which test account can be used to log in?%.0s", "可以用哪个测试账号登录？%.0s"}
	askDetail   = question{"It did not show here. What exactly did you do at %s?", "这里没有出现该问题。%s这一步你具体是怎么操作的？"}
	askVerbatim = question{"%s", "%s"}
)

func (q question) in(language, about string) string {
	switch {
	case q.en == "":
		return ""
	case language == "zh":
		return fmt.Sprintf(q.zh, about)
	}
	return fmt.Sprintf(q.en, about)
}

// result words an outcome for people.
func (s *session) result(o *outcome, title, language string) *script.Result {
	r := o.run
	result := &script.Result{
		Verdict: cmp.Or(o.verdict, script.Inconclusive), Rate: o.rate, Conditions: o.conditions, Title: title, URL: s.URL,
		Steps: append([]script.StepResult{}, r.steps...), Script: r.script, Recording: r.recording,
	}
	if check := cmp.Or(r.unmet, r.script.Check); check != nil && r.judgement.Observed != "" {
		result.Finding = &script.Finding{
			Sentence: check.Source, Subject: check.Subject, Expected: r.judgement.Expected, Observed: r.judgement.Observed, Box: r.box,
		}
	}
	switch result.Verdict {
	case script.Reproduced:
		r.script.Reproduced = true
		result.Summary = fmt.Sprintf("Reproduced in %d of %d fresh runs. %s", o.rate.Shown, o.rate.Runs, contrast(result.Finding))
		if o.rate.Runs == 1 {
			result.Summary = "Reproduced in one run. " + contrast(result.Finding)
		}
	case script.NotReproduced:
		result.Summary = "Not reproduced: every step was done. " + contrast(result.Finding)
	case script.Inconclusive:
		why := cmp.Or(o.why, r.stop)
		result.Reason, result.Summary, result.Question = why.reason, howFar(r.steps, why), why.ask.in(language, why.about)
	}
	if !s.mayRepeat() && o.rate.Runs == 1 {
		result.Notes = append(result.Notes, "The steps changed the app's data, so this rests on one run. Add --disposable or --reset to have it repeated.")
	}
	return result
}

func contrast(f *script.Finding) string {
	return fmt.Sprintf("For %s, expected: %s; observed: %s.", cmp.Or(f.Subject, "the check"), f.Expected, f.Observed)
}

func howFar(steps []script.StepResult, why *stop) string {
	text := why.text
	if len(why.nearest) > 0 {
		text += "; the nearest are " + strings.Join(why.nearest, ", ")
	}
	if len(steps) == 0 {
		return "No verdict: " + text + "."
	}
	if last := steps[len(steps)-1]; last.Outcome == script.Failed {
		return fmt.Sprintf("Stopped at step %d (%s): %s.", last.Number, last.Caption, text)
	}
	return fmt.Sprintf("No verdict after step %d: %s.", len(steps), text)
}
