package plan

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/repro-project/repro/locate"
	"github.com/repro-project/repro/script"
)

// choose performs a choose unit: it finds the widget, and has it commit the value.
func (a *attempt) choose(ctx context.Context) error {
	if err := a.look(ctx); err != nil {
		return err
	}
	u := a.unit
	if a.pin == "" && u.Value != "" && !a.ready(a.rank(a.query(locate.ToChoose)), locate.Clear) {
		if widget := a.selectOffering(u.Value); widget != nil {
			return a.chooseIn(ctx, widget)
		}
		// No widget is named, so the value is a target like any other, and the search opens what hides it.
		on, err := a.find(ctx, a.queryFor(u.Value, cmp.Or(u.Target, u.Context), locate.ToClick))
		if err != nil {
			return err
		}
		return a.click(ctx, on, script.Step{})
	}
	if a.pin == "" && u.Value == "" && len(a.options()) > 0 && !a.ready(a.rank(a.query(locate.ToChoose)), locate.Clear) {
		return a.chooseAny(ctx, nil)
	}
	widget, err := a.find(ctx, a.query(locate.ToChoose))
	if err != nil {
		return err
	}
	return a.chooseIn(ctx, widget)
}

// selectOffering finds the one native select that has an option with this label.
func (a *attempt) selectOffering(label string) *found {
	var offering []int
	for i := range a.snap.Elements {
		if e := &a.snap.Elements[i]; !e.Hidden && slices.ContainsFunc(e.Options, func(o string) bool { return letters(o) == letters(label) }) {
			offering = append(offering, i)
		}
	}
	if len(offering) != 1 {
		return nil
	}
	return a.element(offering[0], "text")
}

// chooseIn has a widget commit the current unit's value, or any value.
func (a *attempt) chooseIn(ctx context.Context, widget *found) error {
	switch {
	case widget.Tag == "select":
		return a.chooseNative(ctx, widget)
	case slices.Contains(setTypes, widget.Type):
		value := a.valueFor(widget)
		return a.step(ctx, script.Step{Action: script.Set, Value: value, Caption: fmt.Sprintf("Set %s to %s", widget.phrase, quote(value))}, widget)
	case isOption(&widget.Element):
		return a.click(ctx, widget, script.Step{})
	case a.unit.Value == "":
		return a.chooseAny(ctx, widget)
	}
	if err := a.unfold(ctx, widget); err != nil {
		return err
	}
	q := a.queryFor(a.unit.Value, "", locate.ToClick)
	m := a.rank(q)
	if !a.ready(m, locate.Peers) {
		return a.missing(q, m)
	}
	return a.click(ctx, a.candidate(m, 0), script.Step{})
}

func (a *attempt) chooseNative(ctx context.Context, widget *found) error {
	label, best := "", 0.5
	for _, option := range widget.Options {
		score := locate.Similarity(a.unit.Value, option)
		if a.unit.Value == "" && option != widget.Value && letters(option) != "" {
			score = 1
		}
		if score > best || letters(option) == letters(a.unit.Value) && a.unit.Value != "" {
			label, best = option, score
		}
	}
	if label == "" {
		why := stopf(script.StepFailed, "%s has no option %s", widget.phrase, quote(a.unit.Value))
		why.ask, why.about = askTarget, quote(a.unit.Value)
		return &notFound{why}
	}
	if a.unit.Value == "" {
		a.guess("the report does not say what to choose, and %s was chosen", quote(label))
	}
	return a.step(ctx, script.Step{Action: script.Select, Value: label, Caption: fmt.Sprintf("Choose %s in %s", quote(label), widget.phrase)}, widget)
}

// unfold opens a widget's list, unless one is open.
func (a *attempt) unfold(ctx context.Context, widget *found) error {
	if err := a.look(ctx); err != nil || widget == nil {
		return err
	}
	if slices.ContainsFunc(a.options(), func(i int) bool { return a.snap.Inside(i, a.snap.Index(widget.Ref)) || a.floats(i) }) {
		return nil
	}
	triggering := a.triggering
	a.triggering = false
	err := a.click(ctx, widget, script.Step{})
	a.triggering = triggering
	return cmp.Or(err, a.look(ctx))
}

func (a *attempt) floats(i int) bool {
	for ; i > 0; i = a.snap.Elements[i].Parent {
		if e := &a.snap.Elements[i]; e.Floating {
			return e.Role != "dialog" || a.recent[e.Ref]
		}
	}
	return false
}

func isOption(e *script.Element) bool {
	return slices.ContainsFunc(locate.Kinds(e), func(kind string) bool { return kind == "option" || kind == "day" })
}

// options lists the choices that the page offers now.
func (a *attempt) options() (indexes []int) {
	for i := range a.snap.Elements {
		if e := &a.snap.Elements[i]; !e.Hidden && !e.Covered && !e.Disabled && isOption(e) && (len(indexes) == 0 || !a.snap.Inside(i, indexes[len(indexes)-1])) {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// chooseAny picks options that are not chosen yet, as many as the unit says.
func (a *attempt) chooseAny(ctx context.Context, widget *found) error {
	var taken []string
	for range max(a.unit.Times, 1) {
		if err := a.unfold(ctx, widget); err != nil {
			return err
		}
		free := slices.DeleteFunc(a.options(), func(i int) bool {
			e := &a.snap.Elements[i]
			return e.Checked || slices.Contains(taken, e.Text) || !a.inSight(i)
		})
		if len(free) == 0 {
			return a.missing(a.queryFor("an option", a.unit.Target, locate.ToClick), locate.Match{})
		}
		// The middle of a list or month is clear of placeholders, the current value and other months' days.
		on := a.element(free[min(len(free)/2+3*len(taken), len(free)-1)], "structure")
		on.assumed, taken = true, append(taken, on.Text)
		a.guess("the report does not say what to choose, and %s was chosen", on.phrase)
		if err := a.click(ctx, on, script.Step{}); err != nil {
			return err
		}
	}
	return nil
}

// inSight reports whether element i lies within the part of its list that is scrolled into view.
func (a *attempt) inSight(i int) bool {
	middle := a.snap.Elements[i].Box.At(centre)
	for up := a.snap.Elements[i].Parent; up > 0; up = a.snap.Elements[up].Parent {
		if e := &a.snap.Elements[up]; e.Scrollable {
			return distance(middle, e.Box) == 0
		}
	}
	return true
}
