package plan

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/repro-project/repro/script"
)

// A drag moves in small, paced steps and lingers at the end, since drop zones react to a stream of moves.
const (
	dragMoves  = 12
	dragPace   = 16 * time.Millisecond
	dragLinger = 6
	lingerPace = 60 * time.Millisecond
)

// send gives the page one step's input.
func (x *executor) send(ctx context.Context, step script.Step, result *script.StepResult) error {
	if err := x.due(ctx, step, aimLead); err != nil {
		return err
	}
	ref, aim, err := x.reach(ctx, step)
	if err != nil {
		return err
	}
	if aim.Box.Width > 0 {
		result.Box = &aim.Box
	}
	if err := x.due(ctx, step, 0); err != nil {
		return err
	}
	x.page.DelayAnswers(milliseconds(step.DelayMS))
	if step.AfterMS != nil {
		result.GapsMS = []int{int(time.Since(x.sent).Milliseconds())}
	}
	err = x.holding(ctx, step.Modifiers, func() error { return x.input(ctx, step, ref, aim, result) })
	x.sent = time.Now()
	return err
}

// reach finds a step's target, and for pointer input the point on it.
func (x *executor) reach(ctx context.Context, step script.Step) (script.Ref, script.Aim, error) {
	switch {
	case step.Target == nil || step.Action == script.Wait:
		return "", script.Aim{}, nil
	case slices.Contains([]script.Action{script.Select, script.Set, script.Mark, script.Upload}, step.Action):
		ref, err := x.resolve(ctx, step.Target, nil)
		return ref, script.Aim{}, err
	}
	return x.aim(ctx, step.Target, step.At, step.AfterMS != nil)
}

func (x *executor) input(ctx context.Context, step script.Step, ref script.Ref, aim script.Aim, result *script.StepResult) error {
	switch step.Action {
	case script.Navigate:
		address, err := x.address(step.Value)
		if err != nil {
			return err
		}
		return x.page.Navigate(ctx, address)
	case script.Back:
		return x.page.History(ctx, -1)
	case script.Forward:
		return x.page.History(ctx, 1)
	case script.Reload:
		return x.page.History(ctx, 0)
	case script.Click:
		return x.click(ctx, step, aim.Point, result)
	case script.Hover:
		return x.page.Move(ctx, aim.Point)
	case script.Fill:
		return x.fill(ctx, step, ref, aim.Point, result)
	case script.Type:
		return x.page.Type(ctx, step.Value)
	case script.Key:
		return burst(ctx, step, result, func(int) error { return x.chord(ctx, step.Value) })
	case script.Paste:
		return x.paste(ctx, step.Value)
	case script.Select, script.Set:
		return x.page.Set(ctx, ref, step.Value)
	case script.Mark:
		return x.page.Mark(ctx, ref, step.Value)
	case script.Scroll:
		return x.scroll(ctx, step, aim.Point)
	case script.Drag:
		return x.drag(ctx, step, aim.Point)
	case script.Upload:
		return x.page.Upload(ctx, ref, step.Files, func() error {
			_, aim, err := x.aim(ctx, step.Target, nil, false)
			if err != nil {
				return err
			}
			return x.click(ctx, script.Step{}, aim.Point, result)
		})
	case script.Window:
		return x.window(ctx, step.Value)
	case script.Resize:
		return x.page.Resize(ctx, int(step.By.X), int(step.By.Y))
	case script.Wait:
		return x.wait(ctx, step)
	default:
		return fmt.Errorf("unknown action %q", step.Action)
	}
}

// holding keeps keys down while act runs.
func (x *executor) holding(ctx context.Context, keys []string, act func() error) error {
	if len(keys) == 0 {
		return act()
	}
	if err := x.page.KeyDown(ctx, keys[0]); err != nil {
		return err
	}
	return cmp.Or(x.holding(ctx, keys[1:], act), x.page.KeyUp(ctx, keys[0]))
}

func (x *executor) chord(ctx context.Context, chord string) error {
	keys := strings.FieldsFunc(chord, func(r rune) bool { return r == '+' })
	if strings.HasSuffix(chord, "+") {
		keys = append(keys, "+")
	}
	return x.holding(ctx, keys, func() error { return nil })
}

// burst calls once for each repeat of a step, on the step's rhythm, and records the gaps that it achieved.
func burst(ctx context.Context, step script.Step, result *script.StepResult, once func(n int) error) error {
	var previous time.Time
	for n := 1; n <= max(step.Count, 1); n++ {
		if n > 1 {
			if err := sleep(ctx, time.Until(previous.Add(milliseconds(step.GapMS)))); err != nil {
				return err
			}
			result.GapsMS = append(result.GapsMS, int(time.Since(previous).Milliseconds()))
		}
		previous = time.Now()
		if err := once(n); err != nil {
			return err
		}
	}
	return nil
}

func (x *executor) click(ctx context.Context, step script.Step, at script.Point, result *script.StepResult) error {
	if err := x.page.Move(ctx, at); err != nil {
		return err
	}
	button := cmp.Or(step.Button, "left")
	return burst(ctx, step, result, func(n int) error {
		if err := x.page.Press(ctx, button, n); err != nil {
			return err
		}
		err := cmp.Or(sleep(ctx, milliseconds(step.HoldMS)), x.page.Release(ctx, button, n))
		if err != nil || n >= step.Count || step.GapMS < handGapMS {
			return err
		}
		// Input overtakes a page's queued work, so on a busy machine the next click would get past any guard.
		return x.page.Yield(ctx)
	})
}

func (x *executor) fill(ctx context.Context, step script.Step, ref script.Ref, at script.Point, result *script.StepResult) error {
	text, err := x.textFor(ctx, step, ref)
	if err != nil {
		return err
	}
	if err := x.click(ctx, script.Step{}, at, result); err != nil {
		return err
	}
	if err := x.page.Focus(ctx, ref, true); err != nil {
		return err
	}
	if text == "" {
		err = x.chord(ctx, "Backspace")
	} else {
		err = x.page.Type(ctx, text)
	}
	if err != nil {
		return err
	}
	held, took, err := x.readBack(ctx, step.Target, func(held string) bool { return step.Secret != "" || sameInput(held, text) })
	if err == nil && !took {
		result.Outcome, result.Detail = script.Uncertain, fmt.Sprintf("the field holds %q", held)
	}
	return err
}

func (x *executor) paste(ctx context.Context, text string) error {
	if text != "" {
		if err := x.page.SetClipboard(ctx, text); err != nil {
			return err
		}
	}
	return x.chord(ctx, "Control+v")
}

func (x *executor) scroll(ctx context.Context, step script.Step, at script.Point) error {
	if step.By == nil {
		return nil // aiming has brought the target into view
	}
	if step.Target == nil {
		width, height := x.environment.Viewport()
		at = script.Point{X: float64(width) / 2, Y: float64(height) / 2}
	}
	if err := x.page.Move(ctx, at); err != nil {
		return err
	}
	return x.page.Wheel(ctx, *step.By)
}

func (x *executor) drag(ctx context.Context, step script.Step, from script.Point) error {
	var to script.Point
	if step.To == nil {
		to = script.Point{X: from.X + step.By.X, Y: from.Y + step.By.Y}
	} else {
		end, err := x.dropPoint(ctx, step)
		if err != nil {
			return err
		}
		// Bringing the end into view may have moved the start.
		_, start, err := x.aim(ctx, step.Target, step.At, false)
		if err != nil {
			return err
		}
		from, to = start.Point, end
	}
	if err := cmp.Or(x.page.Move(ctx, from), x.page.Press(ctx, "left", 1), sleep(ctx, milliseconds(step.HoldMS))); err != nil {
		return err
	}
	span := script.Box{X: from.X, Y: from.Y, Width: to.X - from.X, Height: to.Y - from.Y}
	for i := 1; i <= dragMoves+dragLinger; i++ {
		along, pace := min(float64(i)/dragMoves, 1), dragPace
		point := span.At(script.Point{X: along, Y: along})
		if i > dragMoves {
			if step.To == nil {
				break
			}
			point.X, pace = point.X+float64(i%2), lingerPace
		}
		if err := cmp.Or(x.page.Move(ctx, point), sleep(ctx, pace)); err != nil {
			return err
		}
	}
	return x.page.Release(ctx, "left", 1)
}

// dropPoint is where a drag ends. Whatever lies over that point is dropped on too, so there is no hit test.
func (x *executor) dropPoint(ctx context.Context, step script.Step) (script.Point, error) {
	ref, err := x.resolve(ctx, step.To, nil)
	if err != nil {
		return script.Point{}, err
	}
	aim, err := x.page.Aim(ctx, ref, cmp.Or(step.ToAt, &centre))
	return aim.Point, err
}

func (x *executor) window(ctx context.Context, number string) error {
	n, err := strconv.Atoi(number)
	if err != nil {
		return fmt.Errorf("window number: %w", err)
	}
	opened, err := poll(ctx, targetWait, func() (bool, error) { return x.page.Windows() >= n, nil })
	switch {
	case err != nil:
		return err
	case !opened:
		return stopf(script.StepFailed, "no new window opened")
	}
	return x.page.Switch(ctx, n)
}

// waitLimit is how long a step that waits for an element may take.
const waitLimit = 20 * time.Second

func (x *executor) wait(ctx context.Context, step script.Step) error {
	if step.Target == nil {
		return sleep(ctx, milliseconds(step.HoldMS))
	}
	happened, err := poll(ctx, waitLimit, func() (bool, error) {
		refs, err := x.page.Resolve(ctx, step.Target)
		return (len(refs) == 0) == step.Gone, err
	})
	if err == nil && !happened {
		return stopf(script.StepFailed, "it did not happen within %s", waitLimit)
	}
	return err
}
