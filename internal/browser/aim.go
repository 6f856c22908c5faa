package browser

import (
	"context"
	"time"

	"github.com/repro-project/repro/script"
)

// scrollLag is how long scroll events, and the scrolling of frames in other processes, take to follow.
const scrollLag = 150 * time.Millisecond

// sight is act-aim.js's Sight.
type sight struct {
	Box    script.Box
	Points []script.Point
	Cover  string
	Scroll bool
}

// Aim brings the element into view if need be, and hit-tests the point at those fractions of its box.
func (t *Tab) Aim(ctx context.Context, ref script.Ref, at *script.Point) (script.Aim, error) {
	d, id, err := t.element(ref)
	if err != nil {
		return script.Aim{}, err
	}
	s, err := t.sight(ctx, d, id, at)
	if err == nil && s.Scroll {
		if err = t.reveal(ctx, d, id, at); err == nil {
			s, err = t.sight(ctx, d, id, at)
		}
	}
	if err != nil {
		return script.Aim{}, err
	}
	return script.Aim{Point: s.Points[0], Box: s.Box, Cover: s.Cover}, nil
}

func (t *Tab) reveal(ctx context.Context, d *document, id int, at *script.Point) error {
	if moved, err := run[bool](ctx, t, d, "reveal", id, at); err != nil || !moved && d.parent == nil {
		return err
	}
	// A page that closes its menus on scrolling must hear of it before the click that opens one.
	for ; d != nil; d = d.parent {
		if err := t.quiet(ctx, d, 0, scrollLag); err != nil {
			return err
		}
	}
	return nil
}

// sight hit-tests an element in its own frame, and then that frame in each frame around it.
func (t *Tab) sight(ctx context.Context, d *document, id int, at *script.Point) (sight, error) {
	s, err := run[sight](ctx, t, d, "aim", id, at)
	for ; err == nil && d.parent != nil; d = d.parent {
		var v viewport
		if v, err = run[viewport](ctx, t, d.parent, "viewportOf", d.owner); err != nil {
			break
		}
		s.Box = v.box(s.Box)
		for i, p := range s.Points {
			s.Points[i] = v.outward(p)
		}
		if s.Cover == "" {
			var outer sight
			outer, err = run[sight](ctx, t, d.parent, "passThrough", d.owner, s.Points)
			s.Points, s.Cover, s.Scroll = outer.Points, outer.Cover, s.Scroll || outer.Scroll
		}
	}
	if err == nil && len(s.Points) == 0 {
		err = script.ErrGone
	}
	return s, err
}
