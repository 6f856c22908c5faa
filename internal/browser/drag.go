package browser

import (
	"context"
	"time"

	"github.com/chromedp/cdproto/input"
)

// dragLimit is how long the browser may take to hand over a drag that the page has begun.
const dragLimit = time.Second

// watchForDrag makes a move, and takes over the native drag that it may begin.
// Chromium reports that drag only some time after the move, so the page is asked whether to expect it.
func (t *Tab) watchForDrag(ctx context.Context, move func() error) error {
	if !t.hands.watching {
		t.hands.watching = true
		t.dragBegan(ctx)
		t.locked(func() { t.drag = nil })
	}
	if err := move(); err != nil {
		return err
	}
	var limit time.Duration
	if t.dragBegan(ctx) {
		limit = dragLimit
	}
	err := t.linger(ctx, limit, func() bool {
		t.hands.dragging = t.drag
		return t.drag != nil
	})
	if err != nil || t.hands.dragging == nil {
		return err
	}
	return t.dragEvents(ctx, input.DispatchDragEventTypeDragEnter)
}

func (t *Tab) dragBegan(ctx context.Context) (began bool) {
	for _, d := range t.documentsOf(t.window()) {
		here, _ := run[bool](ctx, t, d, "dragBegan") // a frame that cannot answer has begun none
		began = began || here
	}
	return began
}

func (t *Tab) dragEvents(ctx context.Context, kinds ...input.DispatchDragEventType) error {
	h := &t.hands
	for _, kind := range kinds {
		event := input.DispatchDragEventParams{Type: kind, X: h.at.X, Y: h.at.Y, Data: h.dragging, Modifiers: h.modifiers}
		if err := dispatch(ctx, t, input.DispatchDragEvent, event); err != nil {
			return err
		}
	}
	return nil
}

func (t *Tab) endDrag(ctx context.Context, kinds ...input.DispatchDragEventType) error {
	err := t.dragEvents(ctx, kinds...)
	t.hands.dragging = nil
	t.locked(func() { t.drag = nil })
	return err
}
