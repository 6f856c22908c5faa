package plan

import (
	"cmp"
	"slices"
	"strings"

	"github.com/repro-project/repro/intent"
	"github.com/repro-project/repro/locate"
	"github.com/repro-project/repro/script"
	"github.com/repro-project/repro/verify"
)

// speaksForItself reports whether a check is so particular that wrong steps could hardly make it bad.
func (a *attempt) speaksForItself(check *script.Check, w *watcher) bool {
	switch {
	case check.Property == script.Errors:
		return check.Onset == script.Appears && (check.Name != "" || len(a.doubts) < 2)
	case check.Onset != script.Appears:
		return false
	case w.Bad == intent.Repeated || w.Bad == intent.Lags:
		return true // a control shows what once looks like, and a guard that the drag took hold
	case check.Bad.Op == script.Contains:
		return len(letters(check.Bad.Value)) > 2 && !strings.Contains(a.typed, check.Bad.Value) && check.Good != nil
	default:
		return false
	}
}

// doubtCheck notes the ways in which a check could be bad on a working app, or good on a broken one.
func (a *attempt) doubtCheck(check *script.Check, w *watcher, state verify.State) {
	if a.reading.Reader == intent.Person {
		return
	}
	a.unit = intent.Unit{Source: w.Source}
	if wording := cmp.Or(w.Literal, w.Value); isWording(w.Property) && wording != intent.Typed && !strings.Contains(a.report, wording) && check.Bad.Before == 0 {
		a.guess("the report does not say %s", quote(wording))
	}
	if slices.Contains([]script.Property{script.Covered, script.Overflows, script.Lines}, check.Property) {
		a.guess("layout depends on the reporter's window, fonts and data")
	}
	switch unseen := w.subject != nil && w.subject.ref == "" && w.Bad != intent.Increased; {
	case unseen && w.absence():
		a.doubt("%s was never seen, so it may look different", check.Subject)
	case unseen:
		a.subjectUnseen = true
		a.guess("%s was never seen, so it may look different", check.Subject)
	case check.Bad.Op == script.Lacks || (check.Bad.Op == script.IsNot && check.Bad.Before == 0 && check.Bad.Value != "" && w.Property != script.Visible && !a.seenGood(check, w)):
		a.doubt("the right value, %s, was never seen, so it may be written differently", quote(check.Bad.Value))
	case state == verify.Bad && check.Good != nil && check.Trigger > 0 && showsText(a.snap, check.Good.Value) && !showsText(a.before[check.Trigger-1], check.Good.Value):
		a.doubt("the expected %s has appeared elsewhere on the page", quote(check.Good.Value))
	case check.Property == script.Content && a.trigger > 0 && a.steps[a.trigger-1].Action == script.Click && !a.isControl(a.trigger):
		a.doubt("what was clicked is not a control, so it may not be meant to react")
	case check.Property == script.Content && a.trigger > 0 && floating(a.before[a.trigger-1], a.before[a.trigger-1].Index(a.targets[a.trigger-1])):
		a.guess("what changed may only be the menu or dialog itself")
	case check.Property == script.Visible && check.Onset != script.Appears && !w.absence() && w.Literal == "" && w.subject.since <= max(a.begin, 1) && !a.actedWithin(w):
		a.doubt("%s was there all along", check.Subject)
	}
}

// controlKinds are the kinds of element that a working app reacts to when they are clicked.
var controlKinds = []string{
	locate.KindButton, locate.KindLink, locate.KindIcon, locate.KindCheckbox, locate.KindSwitch, locate.KindRadio, locate.KindTab,
	locate.KindMenuItem, locate.KindOption, locate.KindSelect, locate.KindDay, locate.KindAccordion,
}

// isControl reports whether step n acted on a control that was free to react.
func (a *attempt) isControl(n int) bool {
	before := a.before[n-1]
	i := before.Index(a.targets[n-1])
	if i < 0 {
		return false
	}
	e := &before.Elements[i]
	return e.Clickable && !e.Selected && !e.Disabled && slices.ContainsFunc(locate.Kinds(e), func(kind string) bool { return slices.Contains(controlKinds, kind) })
}

// seenGood reports whether the check was good at some moment of the attempt.
func (a *attempt) seenGood(check *script.Check, w *watcher) bool {
	seen := verify.Observations{Before: w.seen}
	for _, sample := range w.seen {
		if seen.Classify(check, sample) == verify.Good {
			return true
		}
	}
	return false
}

// actedWithin reports whether a step acted on something inside the subject, as on the button that closes it.
func (a *attempt) actedWithin(w *watcher) bool {
	for n, ref := range a.targets {
		before := a.before[n]
		if i, outer := before.Index(ref), before.Index(w.subject.ref); outer >= 0 && i != outer && before.Inside(i, outer) {
			return true
		}
	}
	return false
}
