package plan

import (
	"context"
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/repro-project/repro/intent"
	"github.com/repro-project/repro/locate"
	"github.com/repro-project/repro/script"
)

// drawWait is how long a field may take to show what was typed. Editors draw in a later frame.
const drawWait = 300 * time.Millisecond

var codeEditorClass = regexp.MustCompile(`(?i)(^| )(code-?mirror|cm-editor|cm-content|ace[-_]editor|monaco-editor)( |$)`)

// editorOf gives the code or rich-text editor that a field is, or lies in. It is nil for a plain field.
func (a *attempt) editorOf(field *found) (editor *found, isCode bool) {
	if i := a.above(field.index, func(e *script.Element) bool { return codeEditorClass.MatchString(e.Hints) }); i >= 0 && (i != field.index || !field.Editable) {
		return a.element(i, field.strategy), true
	}
	if isCode = codeEditorClass.MatchString(field.Hints); isCode || (field.Editable || isKind(&field.Element, locate.KindEditor)) && field.Tag != "input" && field.Tag != "textarea" {
		return field, isCode
	}
	return nil, false
}

// edit performs a typing unit in an editor, and reads the text back. Lines of code are pasted, because a code editor
// would indent them again, close their brackets and complete their words.
func (a *attempt) edit(ctx context.Context, editor *found, isCode bool) error {
	value, replaces := a.valueFor(editor), a.unit.Action == intent.Fill
	step := script.Step{Action: script.Type, Value: value, Caption: "Type " + quote(value)}
	var on *found
	if isCode && strings.Contains(strings.TrimSpace(value), "\n") {
		step.Action, step.Caption = script.Paste, "Paste "+quote(value)
	} else if replaces && (isCode || editor.Editable) {
		step.Action, step.Caption, on = script.Fill, step.Caption+" into "+editor.phrase, editor
	}
	if on == nil {
		if err := a.enterEditor(ctx, editor, replaces); err != nil {
			return err
		}
	}
	target, err := a.page.DescribeSubject(ctx, editor.Ref)
	if err != nil {
		return err
	}
	before, _, err := a.readBack(ctx, target, func(string) bool { return true })
	if err != nil {
		return err
	}
	if err := a.step(ctx, step, on); err != nil || a.triggering {
		return err // whether a trigger takes is for the check to say
	}
	held, took, err := a.readBack(ctx, target, func(held string) bool { return sameInput(held, value) && (replaces || held != before) })
	if err == nil && !took {
		a.uncertain(fmt.Sprintf("%s holds %s", editor.phrase, quote(held)))
	}
	return err
}

// enterEditor puts the caret at the end of an editor that does not have the focus, or selects all its text.
func (a *attempt) enterEditor(ctx context.Context, editor *found, selectAll bool) error {
	focus := a.focused()
	focused := editor.Focused || focus != nil && a.snap.Inside(focus.index, editor.index)
	defer func(triggering bool) { a.triggering = triggering }(a.triggering)
	a.triggering = false
	if !focused {
		if err := a.click(ctx, editor, script.Step{}); err != nil {
			return err
		}
	}
	switch {
	case selectAll:
		return a.press(ctx, "Control+a", 1)
	case !focused && (editor.Text != "" || editor.Value != ""):
		return a.press(ctx, "Control+End", 1)
	}
	return nil
}

// readBack gives a field's text once it fits, or has had the time to. One that cannot be read any more counts as fitting.
func (x *executor) readBack(ctx context.Context, field *script.Locator, fits func(held string) bool) (held string, ok bool, err error) {
	ok, err = poll(ctx, drawWait, func() (bool, error) {
		value, err := x.measure(ctx, script.Probe{Property: script.FieldValue, Target: field}, 0)
		text, readable := value.(string)
		held = text
		return !readable || fits(held), err
	})
	return held, ok, err
}

// sameInput reports whether a field holds what was typed, give or take a mask's punctuation, or a password's dots.
// Of a long text, a code editor has only the lines near the caret in the document.
func sameInput(held, typed string) bool {
	const fewestDrawn = 5
	if typed == "" {
		return held == ""
	}
	return held == strings.Repeat("*", len(typed)) || strings.Contains(letters(held), letters(typed)) ||
		strings.Count(held, "\n") >= fewestDrawn && strings.HasSuffix(letters(typed), letters(held))
}
