package plan

import (
	"context"
	"fmt"
	"reflect"
	"time"

	"github.com/repro-project/repro/locate"
	"github.com/repro-project/repro/script"
	"github.com/repro-project/repro/verify"
)

// healAfter is how long a locator gets to fit before it is replaced. It is within the executor's own wait.
const healAfter = targetWait - time.Second

// Repair replaces one locator of a script.
type Repair struct {
	// Place says whose locator it is: "step 2", "the check".
	Place string         `json:"place"`
	Old   script.Locator `json:"old"`
	// New points into the healed script.
	New *script.Locator `json:"new"`
	// Step is the number of the step at which the element was found.
	Step int `json:"step"`
	// Screenshot is a PNG of the page, with the element at Box. Only a step's repair has one.
	Screenshot []byte     `json:"-"`
	Box        script.Box `json:"-"`
}

// Healing is a proposal for a script whose locators no longer fit.
type Healing struct {
	// Script is a copy with the repairs made.
	Script  *script.Script `json:"-"`
	Repairs []Repair       `json:"repairs"`
	// Trouble says why even the healed script did not get to a judgement. It is empty if it did.
	Trouble string `json:"trouble,omitempty"`
}

// Heal plays a script once, under the policy of Replay, and replaces each step's locator that no longer fits with
// a clear match. It gives no verdict, since looking for an element upsets timed steps. Errors are as for Replay.
func (r *Runner) Heal(ctx context.Context, stored *script.Script) (*Healing, error) {
	healed, err := script.Parse(script.Marshal(stored))
	if err != nil {
		return nil, err
	}
	healing, runner := &Healing{Script: healed, Repairs: []Repair{}}, *r
	s := &session{Runner: &runner}
	runner.Open = func(ctx context.Context, environment script.Environment) (Page, error) {
		page, err := r.Open(ctx, environment)
		return &healer{Page: page, Healing: healing, disposable: s.disposable()}, err
	}
	moved := *healed // shares its steps, guards and check with healed
	moved.URL, moved.Environment = r.URL, healed.Environment.Override(r.Environment)
	s.tell(Progress{Phase: "Replaying the script, to find locators that no longer fit"})
	played, err := s.play(ctx, &moved, true)
	switch {
	case played.stop != nil:
		healing.Trouble = howFar(played.steps, played.stop)
	case played.judgement.State == verify.Unknown:
		healing.Trouble = fmt.Sprintf("The check could not be judged: %s.", played.judgement.Why)
	}
	return healing, err
}

// healer is a page on which a step's locator that has not fitted for a while is rewritten in place.
type healer struct {
	Page
	*Healing
	disposable bool
	// stale is the locator that has not fitted since then.
	stale *script.Locator
	since time.Time
}

func (h *healer) Resolve(ctx context.Context, target *script.Locator) ([]script.Ref, error) {
	refs, err := h.Page.Resolve(ctx, target)
	switch {
	case err != nil:
		return nil, err
	case len(refs) == 1:
		h.stale = nil
	case h.stale != target:
		h.stale, h.since = target, time.Now()
	case time.Since(h.since) >= healAfter:
		for i, step := range h.Script.Steps {
			if step.Action != script.Wait && (step.Target == target || step.To == target) {
				if err := h.repair(ctx, i, target); err != nil {
					return nil, err
				}
				return h.Page.Resolve(ctx, target)
			}
		}
	}
	return refs, nil
}

// repair rewrites a locator of step i, if there is a clear match for it.
func (h *healer) repair(ctx context.Context, i int, target *script.Locator) error {
	snap, err := h.Snapshot(ctx)
	if err != nil {
		return err
	}
	e := clearMatch(snap, healQueries(h.Script.Steps, i, target))
	if e == nil {
		return nil
	}
	step := &h.Script.Steps[i]
	destructive := step.Action == script.Click && locate.Destructive(e)
	if destructive && !h.disposable {
		return stopf(script.BlockedByPolicy, "its likely replacement, %s, deletes, pays or invites; add --disposable or --reset if this target's data may be destroyed", quote(e.Caption()))
	}
	fresh, err := h.Describe(ctx, e.Ref)
	if err != nil {
		return err
	}
	repair := Repair{Place: fmt.Sprint("step ", i+1), Old: *target, New: target, Step: i + 1, Box: e.Box}
	// Aiming scrolls, which would move the source of a drag from under the pointer.
	if target == step.Target && !e.Hidden {
		aim, err := h.Aim(ctx, e.Ref, nil)
		if err != nil {
			return err
		}
		repair.Box = aim.Box
	}
	if repair.Screenshot, err = h.Screenshot(ctx); err != nil {
		return err
	}
	*target, step.Destructive, h.stale = *fresh, step.Destructive || destructive, nil
	h.Repairs = append(h.Repairs, repair)
	h.carryOver(repair)
	return nil
}

// carryOver gives a repair to the waits, guards and check that had the very same locator. They are never healed on
// their own: that their subject is missing may be the bug, or the fix.
func (h *healer) carryOver(from Repair) {
	carry := func(place string, target *script.Locator) {
		if target != nil && reflect.DeepEqual(*target, from.Old) {
			*target = *from.New
			h.Repairs = append(h.Repairs, Repair{Place: place, Old: from.Old, New: target, Step: from.Step})
		}
	}
	measured := func(place string, probe script.Probe, conditions ...*script.Condition) {
		carry(place, probe.Target)
		for _, c := range conditions {
			if c != nil && c.Other != nil {
				carry(place, c.Other.Target)
			}
		}
	}
	for i, step := range h.Script.Steps {
		if step.Action == script.Wait {
			carry(fmt.Sprint("step ", i+1), step.Target)
		}
	}
	for i, guard := range h.Script.Guards {
		measured(fmt.Sprint("guard ", i+1), guard.Probe, &guard.Holds)
	}
	if check := h.Script.Check; check != nil {
		measured("the check", check.Probe, &check.Bad, check.Good)
	}
}
