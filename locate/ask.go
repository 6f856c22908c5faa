package locate

import (
	"context"

	"github.com/repro-project/repro/script"
)

// AskAmong puts a weak model's question by itself: which of these elements is meant. It returns the element's
// index or -1 for none, and false for a lost vote.
func (f *Finder) AskAmong(ctx context.Context, snap *script.Snapshot, q Query, indexes []int) (int, bool) {
	candidates := make([]Candidate, len(indexes))
	for n, index := range indexes {
		candidates[n].Index = index
	}
	return f.askFor(ctx, question{q, snap.Title, shortlist(snap, candidates)}, indexes)
}

// AskOutline is AskAmong with a strong model's question, which shows the whole page.
func (f *Finder) AskOutline(ctx context.Context, snap *script.Snapshot, q Query) (int, bool) {
	listing, indexes := Listing(snap, q.Recent, listingLimit)
	return f.askFor(ctx, question{q, snap.Title, listing}, indexes)
}

func (f *Finder) askFor(ctx context.Context, data question, indexes []int) (int, bool) {
	answer, voted := f.choose(ctx, data, len(indexes))
	if answer.Element == 0 {
		return -1, voted
	}
	return indexes[answer.Element-1], true
}
