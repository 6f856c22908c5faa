package plan

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/repro-project/repro/intent"
	"github.com/repro-project/repro/locate"
	"github.com/repro-project/repro/script"
)

// setTypes are the native inputs whose value is set whole, since their keys differ by locale.
var setTypes = []string{"date", "time", "datetime-local", "month", "week", "color", "range"}

// focused gives the field that has the focus, if any.
func (a *attempt) focused() *found {
	for i, e := range slices.Backward(a.snap.Elements) {
		if e.Focused && e.Editable {
			return a.element(i, "structure")
		}
	}
	return nil
}

// field finds where the current unit types. A field that has just taken the focus needs no description.
func (a *attempt) field(ctx context.Context) (*found, error) {
	if err := a.look(ctx); err != nil {
		return nil, err
	}
	if f := a.focused(); f != nil && a.pin == "" && len(a.steps) > 0 {
		unnamed := a.unit.Target == "" && a.unit.Context == ""
		m := a.rank(a.query(locate.ToType))
		if unnamed || (!a.ready(m, locate.Clear) && (a.recent[f.Ref] || a.isCandidate(m, f))) {
			return f, nil
		}
	}
	return a.find(ctx, a.query(locate.ToType))
}

func (a *attempt) isCandidate(m locate.Match, f *found) bool {
	return m.Confidence > locate.Missing && slices.ContainsFunc(m.Candidates, func(c locate.Candidate) bool { return a.snap.Inside(f.index, c.Index) })
}

// enterText performs the units that change a field's text.
func (a *attempt) enterText(ctx context.Context) error {
	u := a.unit
	if u.Target == intent.Each {
		return a.fillEach(ctx)
	}
	if a.pin == "" && u.Target == "" && u.Context == "" && (a.hurry || u.Action == intent.Paste) {
		return a.typeOn(ctx, &found{phrase: "the page"})
	}
	on, err := a.field(ctx)
	switch {
	case err != nil:
		return err
	case u.Action == intent.Clear:
		return a.step(ctx, script.Step{Action: script.Fill, Caption: "Clear " + on.phrase}, on)
	case on.Tag == "select":
		return a.chooseIn(ctx, on)
	case slices.Contains(setTypes, on.Type):
		return a.setWhole(ctx, on, a.valueFor(on))
	}
	if editor, isCode := a.editorOf(on); editor != nil && u.Action != intent.Paste {
		return a.edit(ctx, editor, isCode)
	}
	if on.Editable && u.Action != intent.Paste && (u.Action == intent.Fill || (on.Value == "" && !on.Focused)) {
		value := a.valueFor(on)
		return a.step(ctx, script.Step{Action: script.Fill, Value: value, Caption: fmt.Sprintf("Type %s into %s", quote(value), on.phrase)}, on)
	}
	if !on.Focused {
		if err := a.focusEnd(ctx, on); err != nil {
			return err
		}
	}
	return a.typeOn(ctx, on)
}

// focusEnd clicks into a field or widget, and moves the caret behind any text that it has.
func (a *attempt) focusEnd(ctx context.Context, on *found) error {
	triggering := a.triggering
	defer func() { a.triggering = triggering }()
	a.triggering = false
	if err := a.click(ctx, on, script.Step{}); err != nil || on.Value == "" || !on.Editable {
		return err
	}
	return a.press(ctx, "Control+End", 1)
}

// typeOn types or pastes wherever the focus is.
func (a *attempt) typeOn(ctx context.Context, on *found) error {
	if a.unit.Action == intent.Paste && a.unit.Value == "" && (!on.Editable || a.copied()) {
		return a.step(ctx, script.Step{Action: script.Paste, Caption: "Paste"}, nil)
	}
	value := a.valueFor(on)
	if a.unit.Action == intent.Paste {
		return a.step(ctx, script.Step{Action: script.Paste, Value: value, Caption: "Paste " + quote(value)}, nil)
	}
	return a.step(ctx, script.Step{Action: script.Type, Value: value, Caption: "Type " + quote(value)}, nil)
}

// copied reports whether a step has put something on the clipboard.
func (a *attempt) copied() bool {
	return slices.ContainsFunc(a.steps, func(s script.Step) bool {
		return s.Value == "Control+c" || s.Value == "Control+x" || strings.Contains(strings.ToLower(s.Caption), "copy")
	})
}

// valueFor gives the text that the current unit enters, inventing it where the report has none.
func (a *attempt) valueFor(on *found) string {
	a.typed = a.unit.Value
	switch a.unit.Value {
	case intent.Long:
		a.typed = longText
	case "":
		a.typed = invent(&on.Element)
		a.guess("the report does not say what to type, and %s was typed", quote(a.typed))
	}
	return a.typed
}

func (a *attempt) key(ctx context.Context) error {
	if a.unit.Value == "Tab" && a.unit.Target != "" && a.pilot == nil {
		if reached, err := a.tabTo(ctx); reached || err != nil {
			return err
		}
	}
	if a.pin != "" || a.unit.Target != "" {
		if err := a.look(ctx); err != nil {
			return err
		}
		on := a.pinned(&a.pin)
		if m := a.rank(a.query(locate.ToType)); on == nil && a.ready(m, locate.Clear) {
			on = a.candidate(m, 0)
		}
		if focus := a.focused(); on != nil && !on.Focused && (focus == nil || !a.snap.Inside(focus.index, on.index)) {
			if err := a.focusEnd(ctx, on); err != nil {
				return err
			}
		}
	}
	return a.press(ctx, a.unit.Value, a.unit.Times)
}

// tabTo presses Tab until a control has the focus. It reports false for a field, in which the key is meant to be pressed.
func (a *attempt) tabTo(ctx context.Context) (bool, error) {
	const mostPresses = 40
	on, err := a.find(ctx, a.query(locate.ToClick))
	if err != nil || on.Editable && (on.Focused || !tabsTo.MatchString(a.unit.Source)) {
		return false, err
	}
	had := len(a.steps)
	for n := 1; n <= mostPresses; n++ {
		if err := cmp.Or(a.press(ctx, "Tab", 1), a.look(ctx)); err != nil {
			return false, err
		}
		if n > 1 { // the presses are one step
			a.forget(had + 1)
			a.steps[had].Count, a.steps[had].GapMS, a.steps[had].Caption = n, typingGapMS, "Press Tab until "+on.phrase+" has the focus"
		}
		if focus := slices.IndexFunc(a.snap.Elements, func(e script.Element) bool { return e.Focused }); focus > 0 && a.snap.Inside(focus, a.snap.Index(on.Ref)) {
			return true, nil
		}
	}
	return false, stopf(script.StepFailed, "%s cannot be reached with Tab", on.phrase)
}

var tabsTo = regexp.MustCompile(`(?i)\btab\w* (\w+ )?(in|on)?to\b`)

const typingGapMS = 60

func (a *attempt) press(ctx context.Context, chord string, times int) error {
	step := script.Step{Action: script.Key, Value: chord, Caption: "Press " + chord}
	if times > 1 {
		step.Count, step.GapMS, step.Caption = times, typingGapMS, fmt.Sprintf("Press %s %d times", chord, times)
	}
	return a.step(ctx, step, nil)
}

// textHolder finds the field or passage whose text the current unit marks.
func (a *attempt) textHolder(ctx context.Context, words string) (*found, error) {
	if err := a.look(ctx); err != nil {
		return nil, err
	}
	if a.pin == "" && a.unit.Target == "" && words != "" {
		for i, e := range slices.Backward(a.snap.Elements) {
			if !e.Hidden && (strings.Contains(e.Value, words) || strings.Contains(e.Text, words)) {
				return a.element(i, "text"), nil
			}
		}
	}
	if m := a.rank(a.query(locate.ToObserve)); a.pin == "" && a.ready(m, locate.Clear) && !a.ready(a.rank(a.query(locate.ToType)), locate.Peers) {
		return a.candidate(m, 0), nil
	}
	return a.field(ctx)
}

func (a *attempt) selectText(ctx context.Context) error {
	words := a.unit.Value
	if words == "all" {
		words = ""
	}
	on, err := a.textHolder(ctx, words)
	if err != nil {
		return err
	}
	return a.mark(ctx, on, words)
}

func (a *attempt) mark(ctx context.Context, on *found, words string) error {
	what := "the text"
	if words != "" {
		what = quote(words)
	}
	return a.step(ctx, script.Step{Action: script.Mark, Value: words, Caption: "Select " + what + " in " + on.phrase}, on)
}

// placeCaret selects up to the wanted place, and collapses the selection with an arrow key.
func (a *attempt) placeCaret(ctx context.Context) error {
	words, arrow := cmp.Or(a.unit.Value, "end"), "ArrowRight"
	if words == "start" {
		arrow = "ArrowLeft"
	}
	middle := words == "middle"
	if words == "start" || words == "end" || middle {
		words = ""
	}
	on, err := a.textHolder(ctx, words)
	if err != nil {
		return err
	}
	if text := cmp.Or(on.Value, on.Text); middle {
		words = string([]rune(text)[:utf8.RuneCountInString(text)/2])
	}
	if err := a.mark(ctx, on, words); err != nil {
		return err
	}
	return a.press(ctx, arrow, 1)
}
