package plan

import (
	"context"
	"slices"
	"strings"

	"github.com/repro-project/repro/intent"
	"github.com/repro-project/repro/script"
)

// guardsFor gives what must hold, bug or no bug, for the check to mean anything.
func (a *attempt) guardsFor(ctx context.Context, check *script.Check, w *watcher) []script.Guard {
	var guards []script.Guard
	if w.Bad == intent.Lags {
		guards = append(guards, script.Guard{
			Probe: check.Probe, Holds: script.Condition{Op: script.IsNot, Before: check.Trigger}, Says: "the drag moved " + check.Subject,
		})
	}
	// Something that is absent, or is wrong from the start, is so on a blank or wrong page too.
	countable := check.Property == script.Visible || slices.Contains(ofSets, check.Property)
	if countable || check.Onset == script.OnLoad {
		guards = append(guards, a.landmark(ctx, check)...)
	}
	return guards
}

// landmark guards on a text that the page has shown ever since the report's steps began, and that therefore
// owes nothing to the bug. It gives no guard where there is no such text.
func (a *attempt) landmark(ctx context.Context, check *script.Check) []script.Guard {
	const mostTries = 5
	history := a.before[min(max(a.begin, 1)-1, len(a.before)):]
	subject := -1 // what it holds may go with it
	if check.Target != nil && check.Property == script.Visible {
		if refs, _ := a.page.Resolve(ctx, check.Target); len(refs) == 1 {
			subject = a.snap.Index(refs[0])
		}
	}
	var headings, others []string
	for i := range a.snap.Elements {
		e := &a.snap.Elements[i]
		plain := len(letters(e.Text)) > 3 && len(e.Text) < 60 && !strings.ContainsAny(e.Text, "0123456789") && !strings.Contains(check.Source, e.Text)
		switch {
		case !plain || !e.OwnText || e.Hidden || floating(a.snap, i) || subject > 0 && a.snap.Inside(i, subject):
		case slices.ContainsFunc(history, func(snap *script.Snapshot) bool { return !showsText(snap, e.Text) }):
		case e.Role == "heading":
			headings = append(headings, e.Text)
		case len(others) < mostTries:
			others = append(others, e.Text)
		}
		if len(headings) == mostTries {
			break
		}
	}
	for _, text := range slices.Concat(headings, others) {
		probe := script.Probe{Property: script.Visible, Target: &script.Locator{Text: text}}
		if shown, _ := a.page.Measure(ctx, probe); shown == true {
			return []script.Guard{{Probe: probe, Holds: script.Condition{Op: script.Is, Value: "true"}, Says: "the page shows " + quote(text)}}
		}
	}
	return nil
}

func showsText(snap *script.Snapshot, text string) bool {
	return slices.ContainsFunc(snap.Elements, func(e script.Element) bool { return !e.Hidden && e.Text == text })
}

// floating reports whether element i lies in a menu, dialog or other layer.
func floating(snap *script.Snapshot, i int) bool {
	for ; i > 0; i = snap.Elements[i].Parent {
		if snap.Elements[i].Floating {
			return true
		}
	}
	return false
}
