package browser

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"

	"github.com/repro-project/repro/script"
)

const maxMarks = 20000

// buttonBits are the values of MouseEvent.buttons.
var buttonBits = map[string]int64{"left": 1, "right": 2, "middle": 4}

// hands is the state of the pointer and the keyboard. Only the tab's user touches it.
type hands struct {
	at        script.Point
	buttons   int64
	modifiers int64
	// watching says that the page has been told to look out for a native drag since the button went down.
	watching bool
	// dragging is what a native drag carries, while there is one.
	dragging *input.DragData
	marks    []script.PointerMark
}

func (h *hands) mark() {
	if len(h.marks) < maxMarks {
		h.marks = append(h.marks, script.PointerMark{At: time.Now(), Point: h.at, Down: h.buttons != 0})
	}
}

// held is the button that a moving pointer reports.
func (h *hands) held() input.MouseButton {
	for _, button := range []string{"left", "right", "middle"} {
		if h.buttons&buttonBits[button] != 0 {
			return input.MouseButton(button)
		}
	}
	return input.MouseButtonNone
}

// dispatch sends one input event and waits until the page has handled it, which keeps input in order.
func dispatch[P any](ctx context.Context, t *Tab, command cdp.Command[P, cdp.Empty], params P) error {
	var w *window
	t.locked(func() { w, t.touched = t.current, true })
	if err := w.err(); err != nil {
		return err
	}
	if _, err := ask(ctx, t, w.host, command, params); !errors.Is(err, errDetached) { // the input closed its window
		return err
	}
	return nil
}

func (t *Tab) mouse(ctx context.Context, event input.DispatchMouseEventParams) error {
	h := &t.hands
	event.X, event.Y, event.Buttons, event.Modifiers = h.at.X, h.at.Y, h.buttons, h.modifiers
	if h.buttons != 0 {
		event.Force = 0.5 // what a mouse reports as its pressure
	}
	return dispatch(ctx, t, input.DispatchMouseEvent, event)
}

func (t *Tab) touch(ctx context.Context, kind input.DispatchTouchEventType) error {
	points := []*input.TouchPoint{}
	if kind != input.DispatchTouchEventTypeTouchEnd {
		points = append(points, &input.TouchPoint{X: t.hands.at.X, Y: t.hands.at.Y})
	}
	return dispatch(ctx, t, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: points, Modifiers: t.hands.modifiers})
}

// Move moves the pointer. While the button is down it carries on a native drag, if one began.
func (t *Tab) Move(ctx context.Context, to script.Point) error {
	h, mobile := &t.hands, t.options.Environment.Mobile
	h.at = to
	h.mark()
	move := func() error {
		return t.mouse(ctx, input.DispatchMouseEventParams{Type: input.DispatchMouseEventTypeMouseMoved, Button: h.held()})
	}
	switch left := h.held() == input.MouseButtonLeft; {
	case mobile && left:
		return t.touch(ctx, input.DispatchTouchEventTypeTouchMove)
	case mobile:
		return nil // a finger does not hover
	case h.dragging != nil:
		return t.dragEvents(ctx, input.DispatchDragEventTypeDragOver)
	case left:
		return t.watchForDrag(ctx, move)
	default:
		return move()
	}
}

// Press pushes a button down where the pointer is. In a Mobile context the left button is a finger.
func (t *Tab) Press(ctx context.Context, button string, clickCount int) error {
	t.hands.buttons |= buttonBits[button]
	t.hands.watching = false
	return t.button(ctx, button, clickCount, input.DispatchMouseEventTypeMousePressed, input.DispatchTouchEventTypeTouchStart)
}

// Release lets a button go, and drops what a native drag carries.
func (t *Tab) Release(ctx context.Context, button string, clickCount int) error {
	t.hands.buttons &^= buttonBits[button]
	if t.hands.dragging != nil {
		t.hands.mark()
		return t.endDrag(ctx, input.DispatchDragEventTypeDragOver, input.DispatchDragEventTypeDrop)
	}
	return t.button(ctx, button, clickCount, input.DispatchMouseEventTypeMouseReleased, input.DispatchTouchEventTypeTouchEnd)
}

func (t *Tab) button(ctx context.Context, button string, clickCount int, mouse input.DispatchMouseEventType, touch input.DispatchTouchEventType) error {
	if buttonBits[button] == 0 {
		return fmt.Errorf("%w: a mouse has no %q button", script.ErrRefused, button)
	}
	t.hands.mark()
	if t.options.Environment.Mobile && button == "left" {
		return t.touch(ctx, touch)
	}
	return t.mouse(ctx, input.DispatchMouseEventParams{Type: mouse, Button: input.MouseButton(button), ClickCount: int64(clickCount)})
}

// Wheel scrolls where the pointer is.
func (t *Tab) Wheel(ctx context.Context, by script.Point) error {
	// The generated parameters leave out a delta of zero, which Chromium refuses.
	h, command := &t.hands, cdp.Command[map[string]any, cdp.Empty]{Method: input.DispatchMouseEvent.Method}
	return dispatch(ctx, t, command, map[string]any{
		"type": input.DispatchMouseEventTypeMouseWheel, "x": h.at.X, "y": h.at.Y, "modifiers": h.modifiers, "deltaX": by.X, "deltaY": by.Y,
	})
}
