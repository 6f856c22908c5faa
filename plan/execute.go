package plan

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/repro-project/repro/script"
)

// Waits. The exported test uses the same ones.
const (
	// settleHorizon is the longest timer that is waited out between steps; debounces are shorter.
	settleHorizon = time.Second
	settleLimit   = 8 * time.Second
	// targetWait is how long a target may take to be there and uncovered, once the page has settled.
	targetWait = 4 * time.Second
	pollEvery  = 25 * time.Millisecond
	// aimLead is how long before a timed step is due that its target is found.
	aimLead = 25 * time.Millisecond
)

// stop ends a run without a verdict.
type stop struct {
	reason script.Reason
	text   string
	// ask, with about filled in, is the question for the reporter.
	ask   question
	about string
	// nearest are labels that the page has instead.
	nearest []string
}

func (s *stop) Error() string { return s.text }

func stopf(reason script.Reason, format string, args ...any) *stop {
	return &stop{reason: reason, text: fmt.Sprintf(format, args...)}
}

// reasonOf gives the reason of a stop, and nothing for other errors.
func reasonOf(err error) script.Reason {
	if s, ok := errors.AsType[*stop](err); ok {
		return s.reason
	}
	return ""
}

// executor performs steps in one fresh browser context, in discovery and on replay alike.
type executor struct {
	*session
	page    Page
	results []script.StepResult
	// firstStep is when the first step began, and sent is when the last one's input ended.
	firstStep, sent time.Time
	// signOn is where the target's own redirects led, and so where a log-in may be typed.
	signOn string
}

// start resets the app and loads the target in a fresh context.
// When the executor is not nil it must be closed, whatever the error.
func (s *session) start(ctx context.Context) (*executor, error) {
	if s.Reset != nil {
		if err := s.Reset(ctx); err != nil {
			return nil, err
		}
	}
	page, err := s.Open(ctx, s.environment)
	if err != nil {
		return nil, err
	}
	x := &executor{session: s, page: page}
	if err := page.Navigate(ctx, s.URL); err != nil {
		return x, err
	}
	if err := x.settle(ctx); err != nil {
		return x, err
	}
	if x.signOn, err = landing(page.Timeline(), s.URL); err != nil {
		return x, err
	}
	x.sent = time.Now()
	if s.environment.Offline {
		return x, page.SetOffline(ctx, true)
	}
	return x, nil
}

func (x *executor) settle(ctx context.Context) error {
	return x.page.Settle(ctx, settleHorizon, settleLimit)
}

// perform sends one step and records how it went. The caller has let the page settle, unless the step is timed.
func (x *executor) perform(ctx context.Context, step script.Step) error {
	result := script.StepResult{
		Number: len(x.results) + 1, Action: step.Action, Caption: step.Caption, Source: step.Source,
		Assumed: step.Assumed, Outcome: script.Done, Started: time.Now(),
	}
	if step.Target != nil {
		result.Strategy = "script"
	}
	if x.firstStep.IsZero() {
		x.firstStep = result.Started
	}
	x.page.AnswerDialogs(step.Dialog)
	err := x.permit(step)
	if err == nil {
		err = x.send(ctx, step, &result)
	}
	if errors.Is(err, script.ErrGone) || errors.Is(err, script.ErrRefused) {
		err = stopf(script.StepFailed, "%v", err)
	}
	if err != nil {
		result.Outcome, result.Detail = script.Failed, err.Error()
	}
	result.Ended = time.Now()
	x.results = append(x.results, result)
	return err
}

// due sleeps until lead before a timed step's moment.
func (x *executor) due(ctx context.Context, step script.Step, lead time.Duration) error {
	if step.AfterMS == nil {
		return nil
	}
	return sleep(ctx, time.Until(x.sent.Add(milliseconds(*step.AfterMS)-lead)))
}

// resolve waits until the locator matches exactly one element, and ready, if given, has no complaint about it.
func (x *executor) resolve(ctx context.Context, target *script.Locator, ready func(script.Ref) (string, error)) (script.Ref, error) {
	var ref script.Ref
	var complaint string
	found, err := poll(ctx, targetWait, func() (bool, error) {
		refs, err := x.page.Resolve(ctx, target)
		switch {
		case err != nil:
			return false, err
		case len(refs) == 0:
			complaint = fmt.Sprintf("nothing on the page matches %s", target)
		case len(refs) > 1:
			complaint = fmt.Sprintf("%d elements match %s", len(refs), target)
		default:
			ref, complaint = refs[0], ""
			if ready != nil {
				complaint, err = ready(ref)
			}
		}
		return complaint == "", err
	})
	if err == nil && !found {
		err = stopf(script.StepFailed, "%s", complaint)
	}
	return ref, err
}

// aim waits until input can land on the target. Unless it is in a hurry, the target must also have come to rest.
func (x *executor) aim(ctx context.Context, target *script.Locator, at *script.Point, hurry bool) (script.Ref, script.Aim, error) {
	var aim script.Aim
	ref, err := x.resolve(ctx, target, func(ref script.Ref) (string, error) {
		first, err := x.page.Aim(ctx, ref, at)
		if aim = first; err == nil && !hurry {
			aim, err = x.page.Aim(ctx, ref, at)
		}
		switch {
		case aim.Cover != "":
			return "it is covered by " + aim.Cover, err
		case aim.Point != first.Point:
			return "it keeps moving", err
		}
		return "", err
	})
	return ref, aim, err
}

// poll tries until done says so or the limit passes. An element that has just gone is a reason to try again.
func poll(ctx context.Context, limit time.Duration, done func() (bool, error)) (bool, error) {
	for deadline := time.Now().Add(limit); ; {
		ok, err := done()
		switch {
		case err == nil && ok:
			return true, nil
		case err != nil && !errors.Is(err, script.ErrGone):
			return false, err
		case time.Now().After(deadline):
			return false, err
		}
		if err := sleep(ctx, pollEvery); err != nil {
			return false, err
		}
	}
}

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(d):
		return nil
	}
}

func milliseconds(n int) time.Duration { return time.Duration(n) * time.Millisecond }
