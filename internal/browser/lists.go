package browser

import (
	"context"

	"github.com/repro-project/repro/script"
)

// VirtualLists finds the lists, in every frame, that keep only the rows near their window in the document.
func (t *Tab) VirtualLists(ctx context.Context) (lists []script.Element, err error) {
	for _, d := range t.documentsOf(t.window()) {
		found, err := t.listsIn(ctx, d)
		if err := fatal(ctx, err); err != nil {
			return nil, err
		}
		lists = append(lists, found...)
	}
	return lists, nil
}

func (t *Tab) listsIn(ctx context.Context, d *document) (lists []script.Element, err error) {
	found, err := run[[]struct {
		ID  int
		Box script.Box
	}](ctx, t, d, "virtualLists")
	if len(found) == 0 {
		return nil, err
	}
	place, err := t.placement(ctx, d)
	if err != nil {
		return nil, err
	}
	for _, list := range found {
		lists = append(lists, script.Element{Ref: d.ref(list.ID), Box: place.box(list.Box)})
	}
	return lists, nil
}
