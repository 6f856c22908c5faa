package plan

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/repro-project/repro/intent"
	"github.com/repro-project/repro/locate"
	"github.com/repro-project/repro/script"
)

var submitWords = regexp.MustCompile(`(?i)^\W*(save|submit|send|execute|run|try|apply|search|ok|confirm|create|update|保\s?存|提\s?交|发\s?送|确\s?[定认]|查\s?询)( \w+)?\W*$`)

// submitter gives the first button after the last target that hands a form over, or nil.
func (a *attempt) submitter() *found {
	for i := max(a.snap.Index(a.lastTarget()), 0) + 1; i < len(a.snap.Elements); i++ {
		if e := &a.snap.Elements[i]; e.Clickable && !e.Hidden && !e.Covered && !e.Disabled && submitWords.MatchString(e.Caption()) && !locate.Destructive(e) {
			return a.element(i, "structure")
		}
	}
	return nil
}

// commit hands over an entry that the report leaves hanging. A symptom in a request needs that. For any other,
// the first attempt does not, and later ones press Enter, press the form's button, or leave the field.
func (a *attempt) commit(ctx context.Context) error {
	n := len(a.steps)
	if n == 0 || a.trigger != n || !slices.Contains([]script.Action{script.Fill, script.Type, script.Set, script.Upload}, a.steps[n-1].Action) {
		return nil
	}
	if err := a.look(ctx); err != nil {
		return err
	}
	const submit = "submit"
	ways, button := []string{"", "Enter", "Tab"}, a.submitter()
	switch {
	case button == nil:
	case len(a.watchers) > 0 && slices.Contains([]script.Property{script.RequestText, script.Requests, script.Status}, a.watchers[0].Property):
		ways = []string{submit}
	default:
		ways = []string{"", "Enter", submit, "Tab"}
	}
	unit := intent.Unit{Action: intent.Key, Value: ways[a.choices.pick(len(ways))], Assumed: true, Role: intent.Observation}
	switch unit.Value {
	case "":
		if button != nil && slices.ContainsFunc(a.watchers, func(w *watcher) bool { return w.Literal != "" }) {
			a.guess("the report does not say whether to press %s", button.phrase)
		}
		return nil
	case submit:
		unit.Action, unit.Value, unit.Target, a.pin = intent.Click, "", button.phrase, button.Ref
	}
	return a.do(ctx, unit, intent.Unit{}, false)
}

// finishAdding picks something from the menu that an Add button has opened, unless the next unit does.
func (a *attempt) finishAdding(ctx context.Context, more bool) error {
	if !strings.HasPrefix(a.unit.Target, "add ") || a.pilot != nil || a.next.Timing != "" || !more && slices.Contains([]intent.Action{intent.Click, intent.Choose, intent.Check}, a.next.Action) {
		return nil
	}
	if err := a.look(ctx); err != nil {
		return err
	}
	i := slices.IndexFunc(a.snap.Elements, func(e script.Element) bool {
		return a.recent[e.Ref] && strings.HasPrefix(e.Role, "menuitem") && !e.Hidden && !e.Disabled && !e.Checked && !locate.Destructive(&e)
	})
	if i < 0 || a.openedAt(a.snap.Elements[i].Ref) != len(a.steps) {
		return nil
	}
	on := a.element(i, "structure")
	a.guess("the report does not say what to add, and %s was taken", on.phrase)
	return a.click(ctx, on, script.Step{Assumed: true})
}

// fillEach enters something in every empty field that the steps have brought onto the page.
func (a *attempt) fillEach(ctx context.Context) error {
	if err := a.look(ctx); err != nil {
		return err
	}
	var fields []script.Ref
	for i := range a.snap.Elements {
		if e := &a.snap.Elements[i]; (e.Editable || e.Role == "combobox") && !e.Hidden && e.Value == "" && a.openedAt(e.Ref) > 0 {
			fields = append(fields, e.Ref)
		}
	}
	if len(fields) == 0 {
		return a.missing(a.queryFor("an empty field", "", locate.ToType), locate.Match{})
	}
	a.unit.Target = "field"
	for _, a.pin = range fields {
		enter := a.enterText
		if i := a.snap.Index(a.pin); i >= 0 && !a.snap.Elements[i].Editable {
			enter = a.choose
		}
		if err := enter(ctx); err != nil {
			return err
		}
	}
	return nil
}
