package plan

import (
	"context"
	"fmt"
	"slices"

	"github.com/repro-project/repro/script"
	"github.com/repro-project/repro/verify"
)

// The gaps and the delays of answers, in milliseconds, among which a race's window is looked for.
var (
	windowGaps   = []int{0, 40, 100, 220, 450, 900}
	windowDelays = []int{600, 300, 0}
)

// findWindow names the gaps, and the delay of answers, at which a race shows.
func (s *session) findWindow(ctx context.Context, o *outcome) {
	if o.run.script.Race {
		s.findDelay(ctx, o)
		s.findGaps(ctx, o)
	}
}

// edge plays a script at each value in turn while the bug shows. It gives the last value that showed it,
// and whether the next was seen not to.
func (s *session) edge(ctx context.Context, from int, values []int, variant func(value int) *script.Script) (last int, closed bool) {
	for _, next := range values {
		if state := s.state(ctx, variant(next)); state != verify.Bad {
			return from, state == verify.Good
		}
		from = next
	}
	return from, false
}

// findGaps walks outwards from the gap that showed a race, until the bug stops showing on each side.
func (s *session) findGaps(ctx context.Context, o *outcome) {
	sc := o.run.script
	timed := slices.IndexFunc(sc.Steps, func(step script.Step) bool { return !isAnchor(step) && (step.AfterMS != nil || step.Count > 1) })
	if timed < 0 {
		return
	}
	found := sc.Steps[timed].GapMS
	if after := sc.Steps[timed].AfterMS; after != nil {
		found = *after
	}
	withGap := func(gap int) *script.Script {
		return regapped(sc, map[int]gaps{timed: {}}, func(int) int { return gap })
	}
	shorter := slices.DeleteFunc(slices.Clone(windowGaps), func(gap int) bool { return gap >= found })
	slices.Reverse(shorter)
	high, closedAbove := s.edge(ctx, found, slices.DeleteFunc(slices.Clone(windowGaps), func(gap int) bool { return gap <= found }), withGap)
	low, closedBelow := s.edge(ctx, found, shorter, withGap)
	if closedAbove || closedBelow {
		o.conditions = slices.DeleteFunc(o.conditions, func(condition string) bool { return condition == onlyQuickly })
		o.conditions = append(o.conditions, fmt.Sprintf("only with a gap of about %s ms at step %d", span(low, high), timed+1))
	}
}

// findDelay shortens the delay of the answers until the bug stops showing.
func (s *session) findDelay(ctx context.Context, o *outcome) {
	sc := o.run.script
	slow := slices.IndexFunc(sc.Steps, func(step script.Step) bool { return step.DelayMS > 0 })
	if slow < 0 {
		return
	}
	least, closed := s.edge(ctx, sc.Steps[slow].DelayMS, windowDelays, func(delay int) *script.Script {
		return edited(sc, func(_ int, step *script.Step) { step.DelayMS = min(step.DelayMS, delay) })
	})
	if closed {
		o.conditions = append(o.conditions, fmt.Sprintf("only when the server takes about %d ms or more to answer step %d", least, slow+1))
	}
}

func span(low, high int) string {
	if low == high {
		return fmt.Sprint(low)
	}
	return fmt.Sprintf("%d-%d", low, high)
}
