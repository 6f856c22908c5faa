package browser

import (
	"context"
	"errors"

	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/runtime"

	"github.com/repro-project/repro/script"
)

// viewport is where a frame lies in the one around it.
type viewport struct{ X, Y, Scale float64 }

func (v viewport) outward(p script.Point) script.Point {
	return script.Point{X: v.X + p.X*v.Scale, Y: v.Y + p.Y*v.Scale}
}

func (v viewport) inward(p script.Point) script.Point {
	return script.Point{X: (p.X - v.X) / v.Scale, Y: (p.Y - v.Y) / v.Scale}
}

func (v viewport) box(b script.Box) script.Box {
	corner := v.outward(script.Point{X: b.X, Y: b.Y})
	return script.Box{X: corner.X, Y: corner.Y, Width: b.Width * v.Scale, Height: b.Height * v.Scale}
}

// placement returns where a document's frame lies in the top window.
func (t *Tab) placement(ctx context.Context, d *document) (viewport, error) {
	whole := viewport{Scale: 1}
	for ; d.parent != nil; d = d.parent {
		v, err := run[viewport](ctx, t, d.parent, "viewportOf", d.owner)
		if err != nil {
			return whole, err
		}
		corner := v.outward(script.Point{X: whole.X, Y: whole.Y})
		whole = viewport{X: corner.X, Y: corner.Y, Scale: whole.Scale * v.Scale}
	}
	return whole, nil
}

// enter returns the document in an iframe, or nil if the element holds none.
func (t *Tab) enter(ctx context.Context, parent *document, id int) (*document, error) {
	iframe, err := t.evaluate(ctx, parent, runtime.EvaluateParams{Expression: invocation("element", id)})
	if err != nil || iframe.ObjectID == "" {
		return nil, err
	}
	defer send(parent.host.session, runtime.ReleaseObject, runtime.ReleaseObjectParams{ObjectID: iframe.ObjectID})
	described, err := ask(ctx, t, parent.host, dom.DescribeNode, dom.DescribeNodeParams{ObjectID: iframe.ObjectID})
	if isProtocolError(err) {
		return nil, script.ErrGone
	} else if err != nil {
		return nil, err
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	child := t.documentIn(described.Node.FrameID)
	if child == nil || child == parent { // the html element names its own frame
		return nil, nil
	}
	child.parent, child.owner = parent, id
	return child, nil
}

// frameOf returns the document that a locator's frames lead to, or nil if one of them is not there.
func (t *Tab) frameOf(ctx context.Context, top *document, target *script.Locator) (*document, error) {
	if target == nil || target.Frame == nil {
		return top, nil
	}
	parent, ids, err := t.resolve(ctx, top, target.Frame)
	if err != nil || len(ids) == 0 {
		return nil, err
	}
	return t.enter(ctx, parent, ids[0])
}

func (t *Tab) resolve(ctx context.Context, top *document, target *script.Locator) (*document, []int, error) {
	d, err := t.frameOf(ctx, top, target)
	if d == nil {
		return nil, nil, err
	}
	ids, err := run[[]int](ctx, t, d, "resolve", target)
	return d, ids, err
}

// fatal keeps a frame's error only if it matters to the page around the frame.
func fatal(ctx context.Context, err error) error {
	if err != nil && (ctx.Err() != nil || errors.Is(err, script.ErrCrashed)) {
		return err
	}
	return nil
}
