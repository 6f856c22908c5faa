package plan

import (
	"context"
	"regexp"

	"github.com/repro-project/repro/intent"
	"github.com/repro-project/repro/locate"
	"github.com/repro-project/repro/script"
)

// whileShown finds a passing message that a step has to fall within.
var whileShown = regexp.MustCompile(`(?i)\b(?:while|before)\b[^,.]{0,40}?\b(?:toast|snack ?bar|notification|message)\b|(?:提示|通知|toast)[^，。]{0,4}(?:消失[之以]?前|还?没有?消失|显示(?:时|期间))`)

// isAnchor reports whether a step waits for the event from which the next one is timed.
func isAnchor(step script.Step) bool {
	return step.Action == script.Wait && step.Target != nil && step.AfterMS != nil
}

// anchor times a unit that happens "while the toast shows" from the toast's coming, and not from the step before.
func (a *attempt) anchor(ctx context.Context) error {
	if !a.hurry || a.unit.Timing != intent.WhileBusy || !whileShown.MatchString(a.unit.Source) {
		return nil
	}
	var toast *found
	_, err := poll(ctx, targetWait, func() (bool, error) {
		a.stale = true
		if err := a.look(ctx); err != nil {
			return false, err
		}
		for i := range a.snap.Elements {
			if e := &a.snap.Elements[i]; !e.Hidden && e.Text != "" && isKind(e, locate.KindToast) && !showsText(a.before[len(a.before)-1], e.Text) {
				toast = a.element(i, "structure")
				break
			}
		}
		return toast != nil, nil
	})
	if err != nil || toast == nil {
		a.guess("the message that the step %s has to overlap was not seen", quote(a.unit.String()))
		return err
	}
	step := script.Step{Action: script.Wait, AfterMS: new(0), Caption: "Wait for " + toast.phrase, Source: a.unit.Source}
	if step.Target, err = a.page.DescribeSubject(ctx, toast.Ref); err != nil {
		return err
	}
	err = a.perform(ctx, step)
	a.record(step, "")
	a.tell(Progress{Step: &a.results[len(a.results)-1]})
	return err
}
