package plan

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/repro-project/repro/locate"
	"github.com/repro-project/repro/script"
)

// A search opens at most searchWidth things on a page, and goes searchDepth deep.
// It opens searchBudget in a whole attempt, and sessionBudget in all the attempts at a report.
const (
	searchDepth   = 2
	searchWidth   = 4
	searchBudget  = 12
	sessionBudget = 20
)

// search opens the things most likely to hide a target until it shows, and reports whether it does.
// It looks only for the report's targets, never for its symptom. What led nowhere is undone.
func (a *attempt) search(ctx context.Context, q locate.Query, depth int) (bool, error) {
	defer func(triggering bool) { a.triggering = triggering }(a.triggering)
	a.triggering = false
	if shown, err := a.uncover(ctx, q); shown || err != nil {
		return shown, err
	}
	nested := depth < searchDepth
	tried := map[string]bool{}
	for len(tried) < searchWidth/(1+searchDepth-depth) && a.searched < searchBudget && a.opened < sessionBudget {
		on := a.nextRevealer(q, tried, nested)
		if on == nil {
			break
		}
		a.searched, a.opened = a.searched+1, a.opened+1
		had, origin := len(a.steps), a.snap
		err := a.click(ctx, on, script.Step{Assumed: true})
		if err = cmp.Or(err, a.look(ctx)); err != nil && reasonOf(err) != script.StepFailed {
			return false, err
		}
		if err == nil {
			if m := a.rank(q); a.ready(m, locate.Peers) || a.isSynonym(q, m) {
				return true, nil
			}
			if depth > 1 && !samePage(origin, a.snap) {
				if shown, err := a.search(ctx, q, depth-1); shown || err != nil {
					return shown, err
				}
			}
		}
		if nested && had < len(a.steps) && a.snap.URL == origin.URL && a.openedLayer() < 0 {
			// The caller undoes this along with its own step.
			return false, nil
		}
		if err := a.undo(ctx, had, origin); err != nil {
			return false, err
		}
	}
	if nested {
		return false, nil
	}
	return a.scrollFor(ctx, q, false)
}

// nextRevealer gives the best thing to open that has not been tried. A nested search stays within what has just opened.
func (a *attempt) nextRevealer(q locate.Query, tried map[string]bool, nested bool) *found {
	named := a.namedPlaces()
	q.Mentions = slices.Concat(named, q.Mentions)
	revealers := locate.Revealers(a.snap, a.located(q))
	if n := slices.IndexFunc(revealers, func(c locate.Candidate) bool {
		e := &a.snap.Elements[c.Index]
		return slices.Contains(named, e.Caption()) && !e.Selected && !e.Expanded && !slices.Contains(a.targets, e.Ref)
	}); n > 0 {
		revealers = slices.Insert(revealers, 0, revealers[n])
	}
	for _, c := range revealers {
		on := a.element(c.Index, c.Strategy)
		if key := on.phrase + on.Tag; !tried[key] && (!nested || a.recent[on.Ref]) && a.staysOnTarget(on) {
			tried[key] = true
			return on
		}
	}
	return nil
}

// uncover closes a menu or dialog that an earlier step left lying over the target.
func (a *attempt) uncover(ctx context.Context, q locate.Query) (bool, error) {
	m := a.rank(q)
	if m.Confidence < locate.Peers || !a.snap.Elements[m.Candidates[0].Index].Covered {
		return false, nil
	}
	had := len(a.steps)
	if err := cmp.Or(a.escape(ctx), a.look(ctx)); err != nil {
		return false, err
	}
	if a.ready(a.rank(q), locate.Peers) {
		return true, nil
	}
	a.forget(had)
	return false, a.look(ctx)
}

func (a *attempt) escape(ctx context.Context) error {
	return a.step(ctx, script.Step{Action: script.Key, Value: "Escape", Caption: "Press Escape", Assumed: true}, nil)
}

// openedLayer gives what the last step opened that floats over the page, or -1.
func (a *attempt) openedLayer() int {
	return slices.IndexFunc(a.snap.Elements, func(e script.Element) bool { return e.Floating && !e.Hidden && a.recent[e.Ref] })
}

// undo takes the page back to how it was before the steps from index had on:
// by the way that a person would try, and failing that from a fresh context.
func (a *attempt) undo(ctx context.Context, had int, origin *script.Snapshot) error {
	if had == len(a.steps) {
		return a.look(ctx)
	}
	a.tell(Progress{Note: "That did not help; going back"})
	a.forget(had)
	var err error
	switch {
	case samePage(origin, a.snap):
	case a.snap.URL != origin.URL:
		if a.page.History(ctx, -1) != nil { // the app has replaced its address
			return a.restart(ctx)
		}
	default:
		err = cmp.Or(a.chord(ctx, "Escape"), a.page.Move(ctx, script.Point{}))
	}
	if err = cmp.Or(err, a.settle(ctx), a.look(ctx)); err != nil || samePage(origin, a.snap) {
		return err
	}
	return a.restart(ctx)
}

// restart does the steps so far again in a fresh context.
func (a *attempt) restart(ctx context.Context) error {
	if a.noteWrites(a.page.Timeline()); !a.mayRepeat() {
		return stopf(script.StepFailed, "the search would have to start again, but the steps have changed the app's data; add --disposable or --reset")
	}
	old := a.executor
	old.close()
	fresh, err := a.start(ctx)
	if fresh != nil {
		a.executor = fresh
	}
	if err != nil {
		return err
	}
	steps := a.steps
	a.steps, a.before, a.targets, a.stale = nil, nil, nil, true
	if err := a.redo(ctx, steps); err != nil {
		return err
	}
	for i := range a.results {
		a.results[i].Strategy, a.results[i].RunnersUp = old.results[i].Strategy, old.results[i].RunnersUp
	}
	return a.look(ctx)
}

// redo performs steps that are bound already, keeping the attempt's view of the page in step.
func (a *attempt) redo(ctx context.Context, steps []script.Step) error {
	defer func(hurry bool) { a.hurry = hurry }(a.hurry)
	for _, step := range steps {
		var ref script.Ref
		if a.hurry = step.AfterMS != nil; !a.hurry {
			if err := cmp.Or(a.look(ctx), a.observe(ctx, nil)); err != nil {
				return err
			}
		}
		if step.Target != nil && !a.hurry {
			if refs, err := a.page.Resolve(ctx, step.Target); err == nil && len(refs) == 1 {
				ref = refs[0]
			}
		}
		err := a.perform(ctx, step)
		a.record(step, ref)
		if err != nil {
			return err
		}
	}
	return nil
}

// samePage reports whether two snapshots show the same things, apart from numbers, which clocks change.
func samePage(a, b *script.Snapshot) bool {
	outline := func(snap *script.Snapshot) string {
		var out strings.Builder
		for i := range snap.Elements {
			if e := &snap.Elements[i]; !e.Hidden && (e.OwnText || e.Editable) {
				out.WriteString(strings.Trim(e.Text, "0123456789:") + e.Value)
			} else if e.Checked {
				out.WriteString("✓")
			}
		}
		return out.String()
	}
	return a.URL == b.URL && outline(a) == outline(b)
}

// staysOnTarget reports whether following a link would stay within the app.
func (a *attempt) staysOnTarget(f *found) bool {
	if !strings.Contains(f.Href, "://") {
		return !strings.HasPrefix(f.Href, "//") && !strings.HasPrefix(f.Href, "mailto:") && !strings.HasPrefix(f.Href, "tel:")
	}
	origin := originOf(f.Href)
	return origin == originOf(a.URL) || origin == a.signOn || origin == originOf(a.snap.URL)
}
