package question

import (
	"context"
	"slices"

	"github.com/repro-project/repro/locate"
	"github.com/repro-project/repro/prompts"
	"github.com/repro-project/repro/script"
)

// None is the Element of a Choice whose target is not there.
const None = -1

// Choice asks which element of a page a description means.
type Choice struct {
	Page  *script.Snapshot
	Query locate.Query
	// Among is the shortlist. Without one, the page's whole outline is shown.
	Among   []int
	Element int
}

// Job implements Question.
func (Choice) Job() prompts.Job { return prompts.Choosing }

// ForStrong implements Question.
func (q Choice) ForStrong() bool { return q.Among == nil }

// Ranked returns the question on code's own first candidates. If the element is not among them, the answer is None.
func (q Choice) Ranked() Choice {
	q.Among = []int{}
	candidates := locate.Rank(q.Page, q.Query).Candidates
	for _, c := range candidates[:min(len(candidates), locate.ShortlistSize)] {
		q.Among = append(q.Among, c.Index)
	}
	if !slices.Contains(q.Among, q.Element) {
		q.Element = None
	}
	return q
}

// Ask returns the model's element or None, and false for a lost vote.
func (q Choice) Ask(ctx context.Context, model prompts.Model) (int, bool) {
	finder := &locate.Finder{Model: model}
	if q.Among == nil {
		return finder.AskOutline(ctx, q.Page, q.Query)
	}
	return finder.AskAmong(ctx, q.Page, q.Query, q.Among)
}

// Put implements Question.
func (q Choice) Put(ctx context.Context, model prompts.Model) bool {
	got, voted := q.Ask(ctx, model)
	return voted && got == q.Element
}

// ByCode implements Question.
func (q Choice) ByCode() bool {
	match := locate.Rank(q.Page, q.Query)
	if q.Element == None {
		return match.Confidence == locate.Missing
	}
	first := slices.IndexFunc(match.Candidates, func(c locate.Candidate) bool { return q.Among == nil || slices.Contains(q.Among, c.Index) })
	return first >= 0 && match.Candidates[first].Index == q.Element
}

func (q Choice) answer() any {
	listed := q.Among
	if listed == nil {
		_, listed = locate.Listing(q.Page, q.Query.Recent, 0)
	}
	return map[string]any{"element": slices.Index(listed, q.Element) + 1}
}
