package plan

import (
	"context"
	"errors"
	"fmt"

	"github.com/repro-project/repro/script"
	"github.com/repro-project/repro/verify"
)

// session is the state of one call of Discover or Replay.
type session struct {
	*Runner
	report      string
	environment script.Environment
	// wrote says that steps have changed the app's data.
	wrote bool
	// opened counts what searches have opened.
	opened int
}

// run is what came of one fresh browser context.
type run struct {
	script    *script.Script
	steps     []script.StepResult
	recording *script.Recording
	judgement verify.Judgement
	// box is where the check's subject ended up.
	box *script.Box
	// stop says why the run has no judgement.
	stop *stop
	// unmet is the test's expectation that the judgement is about, if that is not the script's check.
	unmet *script.Check
	// swept is the number of timings at which a sweep judged the script, and late says that it could not keep one of them.
	swept int
	late  bool
}

// inherit copies how each target was found from an earlier run, in which step i was step at(i).
func (r *run) inherit(earlier *run, at func(i int) int) {
	for i := range r.steps {
		if j := at(i); j < len(earlier.steps) {
			r.steps[i].Strategy, r.steps[i].RunnersUp = earlier.steps[j].Strategy, earlier.steps[j].RunnersUp
		}
	}
}

// Replay runs a script with no model. The result is never nil. An error means an interrupt,
// a failed reset or a browser that would not start; all else is an inconclusive result.
func (r *Runner) Replay(ctx context.Context, sc *script.Script) (*script.Result, error) {
	s := &session{Runner: r, environment: sc.Environment.Override(r.Environment)}
	moved := *sc
	moved.URL, moved.Environment = r.URL, s.environment
	s.tell(Progress{Phase: "Replaying the script"})
	first, err := s.play(ctx, &moved, true)
	o := &outcome{run: first}
	if err == nil {
		o, err = s.confirm(ctx, first)
	}
	if o.verdict == script.NotReproduced && !sc.Reproduced && sc.Engine != "" {
		o.withhold(otherEngine(sc.Engine))
	}
	if o.verdict == script.NotReproduced && !sc.Reproduced && sc.Passed == "" && guesses(sc.Steps) > 0 {
		o.withhold(stopf(script.NeedsInfo, "the symptom did not show, but this script has never shown it and has guessed steps"))
	}
	return s.result(o, sc.Title, ""), err
}

func guesses(steps []script.Step) (n int) {
	for _, step := range steps {
		if step.Assumed {
			n++
		}
	}
	return n
}

// play runs a script once. With show, its steps are reported as they happen.
func (s *session) play(ctx context.Context, sc *script.Script, show bool) (*run, error) {
	played := &run{script: sc}
	there := *s
	there.environment = sc.Environment
	x, err := there.start(ctx)
	defer func() { s.wrote = there.wrote }()
	if err == nil {
		played.judgement, err = x.playSteps(ctx, sc, show)
	}
	return played, played.end(ctx, x, err)
}

func (x *executor) playSteps(ctx context.Context, sc *script.Script, show bool) (verify.Judgement, error) {
	check, guards := sc.Check, watchGuards(sc.Guards)
	seen := verify.Observations{Before: map[int]verify.Sample{}}
	for i, step := range sc.Steps {
		n := i + 1
		if i > 0 && step.AfterMS == nil {
			if err := x.settle(ctx); err != nil {
				return x.despite(ctx, err, check, seen)
			}
		}
		if err := guards.at(ctx, x, n); err != nil {
			return verify.Judgement{}, err
		}
		if check != nil && (n == check.Trigger || n == check.Bad.Before || (check.Good != nil && n == check.Good.Before)) {
			sample, err := x.sampleCheck(ctx, check)
			if err != nil {
				return verify.Judgement{}, err
			}
			seen.Before[n] = sample
		}
		err := x.perform(ctx, step)
		if show {
			x.tell(Progress{Step: &x.results[i]})
		}
		if err != nil {
			return x.despite(ctx, err, check, seen)
		}
	}
	if check == nil {
		return verify.Judgement{}, stopf(script.Unverifiable, "the script has no check")
	}
	judgement, err := x.watchWindow(ctx, check, seen)
	if err != nil {
		return judgement, err
	}
	return judgement, guards.at(ctx, x, 0)
}

// despite lets an error that the page has thrown, or its freeze, stand, although a later step failed.
func (x *executor) despite(ctx context.Context, failure error, check *script.Check, seen verify.Observations) (verify.Judgement, error) {
	if froze(failure, check) {
		return x.judgeFreeze(ctx, failure, check, seen)
	}
	if check != nil && check.Property == script.Errors && reasonOf(failure) == script.StepFailed {
		if judgement, err := x.watchWindow(ctx, check, seen); err == nil && judgement.State == verify.Bad {
			return judgement, nil
		}
	}
	return verify.Judgement{}, failure
}

// end closes the run's context, if it got one. It turns what ended the run into a stop, or returns it if it is fatal.
func (r *run) end(ctx context.Context, x *executor, err error) error {
	if failed, ok := errors.AsType[*unmet](err); ok {
		r.unmet, r.judgement, err = failed.check, failed.judgement, nil
	}
	if x != nil {
		if err == nil && r.script.Check != nil {
			r.box = x.boxOf(ctx, r.script.Check.Target)
		}
		r.steps, r.recording = x.results, x.close()
		if refusal := blocked(r.recording.Timeline); refusal != nil && ctx.Err() == nil {
			err = refusal
		}
	}
	if err == nil {
		return nil
	}
	r.judgement = verify.Judgement{}
	switch {
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		r.stop = stopf(script.Budget, "the time limit was reached; raise --timeout")
	case ctx.Err() != nil:
		r.stop = stopf(script.Budget, "the run was interrupted")
		return ctx.Err()
	case errors.As(err, &r.stop):
	case errors.Is(err, script.ErrUnreachable):
		r.stop = stopf(script.AppUnreachable, "%v", err)
	case x != nil:
		r.stop = stopf(script.StepFailed, "%v", err)
	default:
		r.stop = stopf(script.AppUnreachable, "%v", err)
		return err
	}
	return nil
}

// boxOf finds a subject for the evidence, which does without it if it is not there.
func (x *executor) boxOf(ctx context.Context, target *script.Locator) *script.Box {
	if target == nil {
		return nil
	}
	refs, err := x.page.Resolve(ctx, target)
	if err != nil || len(refs) == 0 {
		return nil
	}
	snap, err := x.page.Snapshot(ctx)
	if err != nil {
		return nil
	}
	if i := snap.Index(refs[len(refs)-1]); i >= 0 && !snap.Elements[i].Hidden {
		return &snap.Elements[i].Box
	}
	return nil
}

// confirm repeats a run's script in fresh contexts until there is a verdict.
func (s *session) confirm(ctx context.Context, first *run) (*outcome, error) {
	o := &outcome{run: first}
	var states []verify.State
	for latest := first; ; {
		if latest.stop != nil && (latest == first || latest.stop.reason != script.StepFailed) {
			o.withhold(latest.stop)
			return o, nil
		}
		states = append(states, latest.judgement.State)
		if latest.judgement.State == verify.Bad {
			o.run = latest
			o.rate.Shown++
		}
		o.rate.Runs++
		verdict, reason, again := verify.Decide(states, first.script.Race, s.mayRepeat())
		if !again {
			o.conclude(verdict, reason)
			return o, nil
		}
		s.tell(Progress{Phase: fmt.Sprintf("Confirming in a fresh browser (run %d)", len(states)+1)})
		var err error
		if latest, err = s.play(ctx, first.script, false); err != nil {
			o.withhold(latest.stop)
			return o, err
		}
	}
}

func (s *session) tell(progress Progress) {
	if s.Progress != nil {
		s.Progress(progress)
	}
}
