package plan

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/repro-project/repro/locate"
	"github.com/repro-project/repro/script"
)

// choose performs a choose unit: it finds the widget, and has it commit the value.
func (a *attempt) choose(ctx context.Context) error {
	if err := a.look(ctx); err != nil {
		return err
	}
	u := a.unit
	if widget := a.lastWidget(); widget != nil && a.pin == "" && (u.Target == "" || oneEnd.MatchString(u.Target) && isKind(&widget.Element, locate.KindRange)) && u.Context == "" && (u.Value == "" || a.drive(widget).mayOffer(u.Value)) {
		return a.chooseIn(ctx, widget)
	}
	unclear := a.pin == "" && !a.ready(a.rank(a.query(locate.ToChoose)), locate.Clear)
	if field := a.pickerField(); unclear && field != nil {
		return a.chooseIn(ctx, field)
	}
	if unclear && u.Value != "" {
		if widget := a.selectOffering(u.Value); widget != nil {
			return a.chooseIn(ctx, widget)
		}
		// No widget is named, so the value is a target like any other, and the search opens what hides it.
		on, err := a.find(ctx, a.queryFor(u.Value, cmp.Or(u.Target, u.Context), locate.ToClick))
		if err != nil {
			return err
		}
		if a.above(on.index, isColumn) >= 0 {
			return a.drive(nil).run(ctx)
		}
		return a.click(ctx, on, script.Step{})
	}
	if unclear && len(a.drive(nil).options()) > 0 {
		return a.drive(nil).run(ctx)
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

// pickerField finds the one slider or plain input whose caption the unit names. An input has to be read-only, or be given a date or time.
func (a *attempt) pickerField() *found {
	var named []int
	isMoment := len(parseMoments(a.unit.Value)) > 0
	for i := range a.snap.Elements {
		e := &a.snap.Elements[i]
		fits := e.Role == "slider" || e.Tag == "input" && e.Role == "textbox" && (!e.Editable || isMoment)
		if caption := letters(cmp.Or(e.Label, e.Caption())); fits && !e.Hidden && !e.Covered && caption != "" && strings.Contains(letters(a.unit.Target), caption) {
			named = append(named, i)
		}
	}
	if len(named) != 1 {
		return nil
	}
	return a.element(named[0], "aria")
}

// lastWidget gives the widget that the last steps used, looking past the clicks in its panel.
func (a *attempt) lastWidget() *found {
	for _, ref := range slices.Backward(a.targets) {
		i := a.snap.Index(ref)
		if i < 0 || a.snap.Elements[i].Hidden {
			continue
		}
		if root := a.widgetRoot(i); root >= 0 {
			return a.element(root, "structure")
		}
		if !isOption(&a.snap.Elements[i]) && a.above(i, func(e *script.Element) bool { return e.Floating && e.Role != "dialog" }) < 0 {
			break
		}
	}
	return nil
}

// chooseIn has a widget commit the current unit's value, or any value.
func (a *attempt) chooseIn(ctx context.Context, widget *found) error {
	switch {
	case widget.Tag == "select":
		return a.chooseNative(ctx, widget)
	case slices.Contains(setTypes, widget.Type) && widget.Type != "range":
		return a.setWhole(ctx, widget, a.valueFor(widget))
	case widget.Tag == "input" && len(widget.Options) > 0: // its suggestions are the browser's, and not on the page
		value := cmp.Or(a.unit.Value, widget.Options[0])
		return a.step(ctx, script.Step{Action: script.Fill, Value: value, Caption: fmt.Sprintf("Type %s into %s", quote(value), widget.phrase)}, widget)
	case isOption(&widget.Element):
		return a.click(ctx, widget, script.Step{})
	}
	return a.drive(widget).run(ctx)
}

func (a *attempt) setWhole(ctx context.Context, input *found, value string) error {
	return a.setNative(ctx, script.Step{Action: script.Set, Value: value, Caption: fmt.Sprintf("Set %s to %s", input.phrase, quote(value))}, input)
}

// setNative gives a value to one of the browser's own controls, and reads it back unless that is the trigger.
func (a *attempt) setNative(ctx context.Context, step script.Step, control *found) error {
	if err := a.step(ctx, step, control); err != nil || a.triggering || a.next.Timing != "" {
		return err
	}
	if err := a.look(ctx); err != nil {
		return err
	}
	if i := a.snap.Index(control.Ref); i >= 0 && !sameInput(a.snap.Elements[i].Value, step.Value) {
		a.uncertain(fmt.Sprintf("%s holds %s", control.phrase, quote(a.snap.Elements[i].Value)))
	}
	return nil
}

func (a *attempt) chooseNative(ctx context.Context, widget *found) error {
	label, best := "", 0.5
	for _, option := range widget.Options {
		score := locate.Similarity(a.unit.Value, option)
		if a.unit.Value == "" && !slices.Contains(strings.Split(widget.Value, ", "), option) && letters(option) != "" {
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
	return a.setNative(ctx, script.Step{Action: script.Select, Value: label, Caption: fmt.Sprintf("Choose %s in %s", quote(label), widget.phrase)}, widget)
}
