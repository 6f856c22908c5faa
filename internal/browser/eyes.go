package browser

import (
	"context"
	"errors"
	"fmt"

	"github.com/repro-project/repro/script"
)

// maxFrames is the most frames that one snapshot enters.
const maxFrames = 32

// walk is one frame's part of a snapshot, as the agent gives it.
type walk struct {
	script.Snapshot
	Elements []struct {
		script.Element
		ID int `json:"ref"`
	} `json:"elements"`
}

// joiner makes one snapshot of the walks of many frames.
type joiner struct {
	tab      *Tab
	words    []string
	frames   int
	snapshot script.Snapshot
}

// Snapshot walks the page, in every frame and shadow root.
func (t *Tab) Snapshot(ctx context.Context, words ...string) (*script.Snapshot, error) {
	return fromTop(ctx, t, func(top *document) (*script.Snapshot, error) {
		j := joiner{tab: t, words: words}
		if err := j.add(ctx, top, -1); err != nil {
			return nil, err
		}
		return &j.snapshot, nil
	})
}

// add appends a document's elements below the element at index iframe, which is -1 for the top document.
func (j *joiner) add(ctx context.Context, d *document, iframe int) error {
	w, err := run[walk](ctx, j.tab, d, "snapshot", j.words)
	if err != nil {
		return err
	}
	place, err := j.tab.placement(ctx, d)
	if err != nil {
		return err
	}
	if iframe < 0 {
		j.snapshot = w.Snapshot
	}
	index := make([]int, len(w.Elements))
	for i, found := range w.Elements {
		e := found.Element
		e.Ref, e.Box, e.Parent = d.ref(found.ID), place.box(e.Box), iframe
		if found.Parent >= 0 && found.Parent < i {
			e.Parent = index[found.Parent]
		}
		e.Covered = e.Covered || iframe >= 0 && j.snapshot.Elements[iframe].Covered
		index[i] = len(j.snapshot.Elements)
		j.snapshot.Elements = append(j.snapshot.Elements, e)
		if (e.Tag != "iframe" && e.Tag != "frame") || e.Hidden || j.frames == maxFrames {
			continue
		}
		j.frames++
		child, err := j.tab.enter(ctx, d, found.ID)
		if child != nil {
			err = j.add(ctx, child, index[i])
		}
		if err := fatal(ctx, err); err != nil {
			return err
		}
	}
	return nil
}

// Describe makes a durable locator that matches only this element.
func (t *Tab) Describe(ctx context.Context, ref script.Ref) (*script.Locator, error) {
	return t.describe(ctx, ref, "target")
}

// DescribeSubject is Describe without the element's own text, value or state.
func (t *Tab) DescribeSubject(ctx context.Context, ref script.Ref) (*script.Locator, error) {
	return t.describe(ctx, ref, "subject")
}

// DescribeKin makes a locator that matches this element and the others of its kind.
func (t *Tab) DescribeKin(ctx context.Context, ref script.Ref) (*script.Locator, error) {
	return t.describe(ctx, ref, "kin")
}

func (t *Tab) describe(ctx context.Context, ref script.Ref, mode string) (*script.Locator, error) {
	d, id, err := t.element(ref)
	if err != nil {
		return nil, err
	}
	locator, err := run[script.Locator](ctx, t, d, "describe", id, mode)
	if err == nil && d.parent != nil {
		locator.Frame, err = t.Describe(ctx, d.parent.ref(d.owner))
	}
	if err != nil {
		return nil, err
	}
	return &locator, nil
}

// Resolve returns what a locator matches now.
func (t *Tab) Resolve(ctx context.Context, target *script.Locator) ([]script.Ref, error) {
	return fromTop(ctx, t, func(top *document) (refs []script.Ref, err error) {
		d, ids, err := t.resolve(ctx, top, target)
		for _, id := range ids {
			refs = append(refs, d.ref(id))
		}
		return refs, err
	})
}

// ElementAt returns the element at a point of the viewport, and its box.
func (t *Tab) ElementAt(ctx context.Context, point script.Point) (script.Ref, script.Box, error) {
	type hit struct {
		ID    int
		Box   script.Box
		Frame bool
	}
	var ref script.Ref
	var box script.Box
	d, err := t.top(ctx)
	for d != nil && err == nil {
		place, placeErr := t.placement(ctx, d)
		found, hitErr := run[*hit](ctx, t, d, "elementAt", place.inward(point))
		if err = errors.Join(placeErr, hitErr); err != nil || found == nil {
			break
		}
		if ref, box = d.ref(found.ID), place.box(found.Box); !found.Frame {
			break
		}
		d, err = t.enter(ctx, d, found.ID)
	}
	if err == nil && ref == "" {
		err = fmt.Errorf("%w: there is nothing at %.0f,%.0f", script.ErrGone, point.X, point.Y)
	}
	return ref, box, err
}

// Measure runs the page-side probe on what the probe's target matches. The value is nil if its frame is not there.
func (t *Tab) Measure(ctx context.Context, probe script.Probe) (script.Value, error) {
	return fromTop(ctx, t, func(top *document) (script.Value, error) {
		d, err := t.frameOf(ctx, top, probe.Target)
		if d == nil {
			return nil, err
		}
		query := struct {
			Property script.Property `json:"property"`
			Name     string          `json:"name,omitempty"`
			Pointer  *script.Point   `json:"pointer,omitempty"`
		}{Property: probe.Property, Name: probe.Name}
		if len(t.hands.marks) > 0 {
			place, err := t.placement(ctx, d)
			if err != nil {
				return nil, err
			}
			query.Pointer = new(place.inward(t.hands.at))
		}
		return run[script.Value](ctx, t, d, "measure", probe.Target, query)
	})
}

// Origin is that of the document that holds the element, as the browser tells it. It is empty once that has gone.
func (t *Tab) Origin(ref script.Ref) string {
	d, _, err := t.element(ref)
	if err != nil {
		return ""
	}
	return d.origin
}
