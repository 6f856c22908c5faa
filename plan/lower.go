package plan

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/repro-project/repro/intent"
	"github.com/repro-project/repro/locate"
	"github.com/repro-project/repro/script"
)

const (
	longPressMS = 800
	// maxWait caps a wait that a report asks for.
	maxWait = 30 * time.Second
)

// lower performs the current unit as primitive steps.
func (a *attempt) lower(ctx context.Context) error {
	u := a.unit
	switch u.Action {
	case intent.Go:
		return a.step(ctx, script.Step{Action: script.Navigate, Value: u.Value, Caption: "Go to " + u.Value}, nil)
	case intent.Reload:
		return a.step(ctx, script.Step{Action: script.Reload, Caption: "Reload the page"}, nil)
	case intent.Back:
		return a.step(ctx, script.Step{Action: script.Back, Caption: "Go back"}, nil)
	case intent.Forward:
		return a.step(ctx, script.Step{Action: script.Forward, Caption: "Go forward"}, nil)
	case intent.Open:
		return a.open(ctx)
	case intent.Close:
		return a.dismiss(ctx)
	case intent.Click, intent.DoubleClick, intent.RightClick, intent.Hold:
		return a.clicks(ctx)
	case intent.Hover:
		return a.hover(ctx)
	case intent.Leave:
		return a.step(ctx, script.Step{Action: script.Hover, Caption: "Move the pointer away"}, nil)
	case intent.Fill, intent.Type, intent.Clear, intent.Paste:
		return a.enterText(ctx)
	case intent.Key:
		return a.key(ctx)
	case intent.SelectText:
		return a.selectText(ctx)
	case intent.Caret:
		return a.placeCaret(ctx)
	case intent.Choose:
		return a.choose(ctx)
	case intent.Check, intent.Uncheck:
		return a.check(ctx, u.Action == intent.Check)
	case intent.Scroll:
		return a.scrollBy(ctx)
	case intent.Drag:
		return a.dragTo(ctx)
	case intent.Upload:
		return a.upload(ctx)
	case intent.Window:
		return a.switchWindow(ctx, u.Value != "first")
	case intent.Resize:
		return a.resize(ctx)
	case intent.Wait:
		return a.waitFor(ctx)
	case intent.Answer:
		return a.answerDialog(ctx)
	default:
		return fmt.Errorf("unknown action %q", u.Action)
	}
}

// target finds the current unit's target. One that has no words is what the last unit was about.
func (a *attempt) target(ctx context.Context, purpose locate.Purpose) (*found, error) {
	if err := a.look(ctx); err != nil {
		return nil, err
	}
	if i := a.snap.Index(a.lastTarget()); i >= 0 && a.pin == "" && a.unit.Target == "" && a.unit.Context == "" && !a.snap.Elements[i].Hidden {
		return a.element(i, "structure"), nil
	}
	f, err := a.find(ctx, a.query(purpose))
	if err == nil && f.at == nil {
		f.at = spotIn(a.unit.Target)
	}
	return f, err
}

// uncertain records that the last step did not leave the state that it should have.
func (a *attempt) uncertain(detail string) {
	last := &a.results[len(a.results)-1]
	last.Outcome, last.Detail = script.Uncertain, detail
	a.doubt("after step %d %s", last.Number, detail)
}

// followWindow moves on to a window that the last click opened.
func (a *attempt) followWindow(ctx context.Context) error {
	if a.windowsBefore == 0 || a.hurry || a.unit.Action == intent.Window {
		return nil
	}
	if err := a.look(ctx); err != nil || a.page.Windows() == a.windowsBefore {
		return err
	}
	return a.switchWindow(ctx, true)
}

func (a *attempt) switchWindow(ctx context.Context, newest bool) error {
	if err := a.look(ctx); err != nil {
		return err
	}
	n, caption := 1, "Go back to the first window"
	if newest {
		n, caption = max(a.page.Windows(), 2), "Switch to the new window"
	}
	a.windowsBefore = 0
	for _, step := range slices.Backward(a.steps) {
		if step.Action == script.Window && step.Value == strconv.Itoa(n) {
			return nil // a click has led there already
		} else if step.Action == script.Window {
			break
		}
	}
	return a.step(ctx, script.Step{Action: script.Window, Value: strconv.Itoa(n), Caption: caption}, nil)
}

func (a *attempt) resize(ctx context.Context) error {
	var size script.Point
	if a.unit.Value == intent.Turned {
		if err := a.look(ctx); err != nil {
			return err
		}
		a.unit.Value = fmt.Sprintf("%.0fx%.0f", a.snap.Height, a.snap.Width)
	}
	if _, err := fmt.Sscanf(a.unit.Value, "%gx%g", &size.X, &size.Y); err != nil || min(size.X, size.Y) < 100 || max(size.X, size.Y) > 8000 {
		return stopf(script.NeedsInfo, "%s is not a window size such as 600x800", quote(a.unit.Value))
	}
	return a.step(ctx, script.Step{Action: script.Resize, By: &size, Caption: "Resize the window to " + a.unit.Value}, nil)
}

func (a *attempt) waitFor(ctx context.Context) error {
	if d, err := time.ParseDuration(a.unit.Value); err == nil && d > 0 {
		d = min(d, maxWait)
		return a.step(ctx, script.Step{Action: script.Wait, HoldMS: int(d.Milliseconds()), Caption: "Wait " + d.String()}, nil)
	}
	if a.unit.Target != "" {
		gone := a.unit.Value == "gone"
		if err := a.look(ctx); err != nil {
			return err
		}
		m, err := a.await(ctx, a.query(locate.ToObserve))
		if err != nil {
			return err
		}
		if a.ready(m, locate.Clear) {
			on := a.candidate(m, 0)
			caption := "Wait for " + on.phrase + map[bool]string{true: " to go"}[gone]
			return a.step(ctx, script.Step{Action: script.Wait, Gone: gone, Caption: caption}, on)
		}
	}
	return a.waitOut(ctx)
}

// waitOut waits for slow work that ordinary settling does not cover, and records how long that takes.
func (a *attempt) waitOut(ctx context.Context) error {
	if err := a.look(ctx); err != nil {
		return err
	}
	started := time.Now()
	if err := a.page.Settle(ctx, lateHorizon, settleLimit); err != nil {
		return err
	}
	took := time.Since(started)
	if took < settleHorizon/2 {
		return nil
	}
	step := script.Step{Action: script.Wait, HoldMS: int((took + time.Second).Truncate(time.Second).Milliseconds()), Caption: "Wait until the page has finished loading"}
	a.record(step, "")
	a.results = append(a.results, script.StepResult{
		Number: len(a.steps), Action: step.Action, Caption: step.Caption, Outcome: script.Done, Started: started, Ended: time.Now(),
	})
	return nil
}

func dialogAnswer(value string) *script.DialogAnswer {
	switch value {
	case "accept", "":
		return nil
	case "dismiss":
		return &script.DialogAnswer{Dismiss: true}
	}
	return &script.DialogAnswer{Text: value}
}

// answerDialog presses the button of a dialog that the page drew itself. A native one has had its answer already.
func (a *attempt) answerDialog(ctx context.Context) error {
	if err := a.look(ctx); err != nil || a.openedLayer() < 0 {
		return err
	}
	a.unit.Target = cmp.Or(map[string]string{"dismiss": "cancel"}[a.unit.Value], "confirm")
	if err := a.clicks(ctx); !errors.As(err, new(*notFound)) {
		return err
	}
	return nil
}
