package plan

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/repro-project/repro/script"
	"github.com/repro-project/repro/verify"
)

// measure reads a probe now. trigger is the step from which the timeline counts.
func (x *executor) measure(ctx context.Context, probe script.Probe, trigger int) (script.Value, error) {
	if probe.Property.OnTimeline() {
		var since time.Time
		if trigger > len(x.results) {
			since = time.Now()
		} else if trigger > 0 {
			since = x.results[trigger-1].Started
		}
		return verify.FromTimeline(probe, x.page.Timeline(), since), nil
	}
	value, err := x.page.Measure(ctx, probe)
	if errors.Is(err, script.ErrGone) {
		return nil, nil //nolint:nilnil // A nil value is how a probe says unknown.
	}
	if probe.Property == script.Content && value != nil {
		// These are reactions too, though the document does not show them.
		value = fmt.Sprint(value, "+", len(verify.Texts(x.page.Timeline(), script.Dialog, script.Opened, script.Download)))
	}
	return value, err
}

// sample measures a probe together with the other probes that the conditions name.
func (x *executor) sample(ctx context.Context, probe script.Probe, trigger int, conditions ...*script.Condition) (verify.Sample, error) {
	value, err := x.measure(ctx, probe, trigger)
	sample := verify.Sample{Value: value, Others: map[*script.Probe]script.Value{}}
	for _, c := range conditions {
		if err == nil && c != nil && c.Other != nil {
			sample.Others[c.Other], err = x.measure(ctx, *c.Other, trigger)
		}
	}
	return sample, err
}

func (x *executor) sampleCheck(ctx context.Context, check *script.Check) (verify.Sample, error) {
	return x.sample(ctx, check.Probe, check.Trigger, &check.Bad, check.Good)
}

// watchWindow samples a check through its window, which opens now, and judges it.
func (x *executor) watchWindow(ctx context.Context, check *script.Check, seen verify.Observations) (verify.Judgement, error) {
	enough := func() (bool, error) {
		sample, err := x.sampleCheck(ctx, check)
		seen.Window = append(seen.Window, sample)
		return seen.Enough(check), err
	}
	wait := milliseconds(check.WaitMS)
	if check.When != script.Settled {
		_, err := poll(ctx, wait, enough)
		return verify.Judge(check, seen), err
	}
	for _, horizon := range []time.Duration{settleHorizon, wait} {
		err := x.page.Settle(ctx, horizon, max(settleLimit, 2*horizon))
		if errors.Is(err, script.ErrFrozen) && check.Property == script.LongestStall {
			err = nil
		}
		done, sampleErr := enough()
		if err = cmp.Or(err, sampleErr); err != nil || done {
			return verify.Judge(check, seen), err
		}
	}
	return verify.Judge(check, seen), nil
}

// guardWatch measures a script's guards as a run passes their moments.
type guardWatch struct {
	guards []script.Guard
	seen   []verify.Observations
}

func watchGuards(guards []script.Guard) *guardWatch {
	w := &guardWatch{guards: guards}
	for range guards {
		w.seen = append(w.seen, verify.Observations{Before: map[int]verify.Sample{}})
	}
	return w
}

// at handles the moment before a step, or with zero the end of the run.
func (w *guardWatch) at(ctx context.Context, x *executor, step int) error {
	for i, guard := range w.guards {
		if step != guard.Before && (step == 0 || step != guard.Holds.Before) {
			continue
		}
		held, err := poll(ctx, targetWait, func() (bool, error) {
			sample, err := x.sample(ctx, guard.Probe, 0, &guard.Holds)
			w.seen[i].Before[step] = sample
			holds, _ := w.seen[i].Holds(guard.Holds, sample)
			return holds || step != guard.Before, err
		})
		if err != nil {
			return err
		}
		if !held {
			return breach(guard, w.seen[i].Before[step])
		}
	}
	return nil
}
