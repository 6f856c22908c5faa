package plan

import (
	"context"
	"fmt"
	"iter"
	"slices"

	"github.com/repro-project/repro/intent"
	"github.com/repro-project/repro/script"
	"github.com/repro-project/repro/verify"
)

// maxAttempts bounds the backtracking over one reading.
const maxAttempts = 4

// Discover tries readings of a report, best first, until one gives a verdict. There must be at least one.
// Its result and errors are as Replay's.
func (r *Runner) Discover(ctx context.Context, report string, readings iter.Seq[intent.Intent]) (*script.Result, error) {
	s := &session{Runner: r, report: report}
	var best *outcome
	var title, language string
	var err error
	for reading := range readings {
		if best == nil {
			title, language = reading.Title, reading.Language
		}
		s.environment = reading.Environment.Override(r.Environment)
		var o *outcome
		o, err = s.pursue(ctx, reading)
		best = better(best, o)
		if err != nil || o.final() || o.vouched || !s.mayRepeat() {
			break
		}
	}
	if err == nil && best.verdict == script.Reproduced && s.Refine > 0 && s.mayRepeat() {
		s.tell(Progress{Verdict: s.result(best, title, language)})
		s.refine(ctx, best)
	}
	return s.result(best, title, language), err
}

// pursue tries one reading, going back over its open choices while that can help.
func (s *session) pursue(ctx context.Context, reading intent.Intent) (*outcome, error) {
	if reading.NotUI {
		o := &outcome{run: &run{script: s.newScript(reading)}}
		o.withhold(stopf(script.NotAUIBug, "the report is a question, or about something that a browser cannot show"))
		return o, nil
	}
	if reading.Reader == intent.Model && s.Model != nil {
		return s.pursueWithModel(ctx, reading)
	}
	var best *outcome
	choices := &choices{}
	for n := 1; ; n++ {
		s.tell(Progress{Phase: attemptPhase(n)})
		a := &attempt{reading: reading, choices: choices}
		tried, err := a.try(ctx, s)
		o := &outcome{run: tried}
		if err == nil {
			o, err = s.weigh(ctx, a, tried)
		}
		best = better(best, o)
		// Trying other elements until a weak symptom shows is how false reproductions are made.
		fishing := len(reading.Symptoms) == 0 || (o.run.judgement.State != verify.Unknown && !a.evident && !a.subjectUnseen && !a.settledFor)
		if err != nil || o.final() || !s.mayRepeat() {
			return best, err
		}
		if fishing || n == maxAttempts || !choices.advance() {
			return s.pursueException(ctx, reading, best)
		}
	}
}

// pursueException makes a last attempt at a reading whose complaint is an exception. Only a reproduction counts.
func (s *session) pursueException(ctx context.Context, reading intent.Intent, best *outcome) (*outcome, error) {
	if !s.provokes(reading) {
		return best, nil
	}
	s.tell(Progress{Phase: "Using the controls that the report names"})
	reading.Symptoms = []intent.Symptom{reading.Symptoms[slices.IndexFunc(reading.Symptoms, isException)]}
	a := &attempt{reading: reading, choices: &choices{}, provoking: true}
	tried, err := a.try(ctx, s)
	if err != nil {
		return best, err
	}
	o, err := s.weigh(ctx, a, tried)
	if o.verdict == script.Reproduced {
		return o, err
	}
	return best, err
}

func attemptPhase(n int) string {
	if n == 1 {
		return "Following the report"
	}
	return fmt.Sprintf("Trying another way (attempt %d)", n)
}

func (s *session) newScript(reading intent.Intent) *script.Script {
	return &script.Script{Version: script.Version, Title: reading.Title, URL: s.URL, Environment: s.environment, Engine: reading.Engine, Steps: []script.Step{}}
}

// weigh takes an attempt to a verdict: it sweeps open gaps, confirms, and runs controls.
func (s *session) weigh(ctx context.Context, a *attempt, tried *run) (*outcome, error) {
	o := &outcome{run: tried}
	defer func() { o.run.inherit(tried, func(i int) int { return i }) }()
	if tried.stop != nil {
		o.withhold(tried.stop)
		return o, nil
	}
	if a.overruled(verify.Bad) && tried.judgement.State != verify.Unknown {
		o.withhold(a.doubtOn(tried)) // no further run could count
		return o, nil
	}
	var err error
	if (a.detoured || a.unmeasured) && s.mayRepeat() {
		s.tell(Progress{Phase: "Replaying the steps that were found"})
		if o.run, err = s.play(ctx, tried.script, false); err != nil {
			return o, err
		}
	}
	if o.run, err = s.sweep(ctx, o.run, a.openGaps); err != nil {
		return o, err
	}
	if doubt := a.doubtOn(o.run); doubt != nil {
		o.withhold(doubt)
		return o, nil
	}
	if o.run.judgement.State == verify.Good && len(a.openGaps) > 0 && s.mayRepeat() {
		o.verdict, o.rate = script.NotReproduced, script.Rate{Runs: o.run.swept}
		return o, nil
	}
	if o, err = s.confirm(ctx, o.run); err != nil || o.verdict != script.Reproduced {
		return o, err
	}
	if doubt := a.doubtOn(o.run); doubt != nil { // the first run of a race may not have been judged
		o.withhold(doubt)
		return o, nil
	}
	o.evident = a.evident && a.symptom.Bad != intent.Repeated && a.symptom.Bad != intent.Lags
	return o, s.control(ctx, a, o)
}

// doubtOn says why a run's judgement may not become a verdict, if there is a reason.
func (a *attempt) doubtOn(r *run) *stop {
	var doubt *stop
	switch state := r.judgement.State; {
	case state == verify.Good && a.reading.Reader == intent.Model && a.review == nil:
		doubt = stopf(script.Unverifiable, "the symptom did not show, but the model did not confirm that its steps are the report's")
		doubt.ask = askSymptom
		return doubt
	case state != verify.Unknown && a.overruled(state):
		doubt = stopf(script.Unverifiable, "the model doubts that these steps and this check are what the report means")
		doubt.ask = askSymptom
		return doubt
	case state == verify.Bad && !a.evident && len(a.doubts) > 0 && a.review == nil:
		doubt = stopf(script.NeedsInfo, "the page looks as the report says, but it might on a working app too, because %s", a.doubts[0].why)
		doubt.about = a.doubts[0].about
	case state == verify.Good && r.late:
		return stopf(script.Flaky, "the symptom did not show, but the steps could not be done as quickly as it may need")
	case state == verify.Good && a.reading.Engine != "":
		return otherEngine(a.reading.Engine)
	case state == verify.Good && len(a.doubts)+len(a.guesses) > 0:
		first := slices.Concat(a.doubts, a.guesses)[0]
		doubt = stopf(script.NeedsInfo, "the symptom did not show, but %s", first.why)
		doubt.about = first.about
	default:
		return nil
	}
	doubt.ask, doubt.about = askDetail, quote(doubt.about)
	return doubt
}

// choices makes an attempt's open choices. The first attempt takes the best option everywhere.
// Each later one departs from that at a single point, the latest first.
type choices struct {
	// sizes are the numbers of options at the points that the first attempt met.
	sizes []int
	// at is the number of the point at which this attempt departs, from 1, and option is what it takes there.
	at, option int
	met        int
}

// pick chooses one of n options.
func (c *choices) pick(n int) int {
	c.met++
	if c.at == 0 {
		c.sizes = append(c.sizes, n)
	}
	if c.met == c.at {
		return min(c.option, n-1)
	}
	return 0
}

// advance sets up the next attempt: every point's second option, then every third. It reports whether there is one.
func (c *choices) advance() bool {
	c.met = 0
	for len(c.sizes) > 0 && c.option < slices.Max(c.sizes) {
		if c.at--; c.at < 1 {
			c.at, c.option = len(c.sizes), c.option+1
		}
		if c.option < c.sizes[c.at-1] {
			return true
		}
	}
	return false
}
