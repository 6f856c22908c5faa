package plan

import (
	"cmp"
	"net/url"
	"regexp"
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

// layout are the properties that depend on the window, the fonts and the data.
var layout = []script.Property{script.Covered, script.Overflows, script.Lines}

// doubtCheck notes the ways in which a judged check could be bad on a working app, or good on a broken one.
func (a *attempt) doubtCheck(check *script.Check, w *watcher, state verify.State) {
	if a.reading.Reader == intent.Person {
		return
	}
	a.unit = intent.Unit{Source: w.Source}
	unseen := w.subject != nil && w.subject.ref == "" && w.Bad != intent.Increased
	if state == verify.Bad {
		if why := a.mayHoldAnyway(check, w, unseen); why != "" {
			a.doubt("%s", why)
		}
		// The link of the screen that is open stays marked, however often it is clicked.
		marked := check.Property == script.Selected || check.Property == script.Class && check.Name == "active"
		if check.Onset == script.Stays && !marked && a.reopens(check.Trigger) {
			a.doubt("the link that was clicked leads to the screen that was open already, which a working app may ignore or take for closing")
		}
		return
	}
	a.subjectUnseen = unseen
	if why := a.mayMiss(check, w, unseen); why != "" {
		a.guess("%s", why)
	}
}

var removal = regexp.MustCompile(`(?i)\b(remove|delete)\b|删除|移除`)

// mayHoldAnyway says why a bad check might be bad on a working app too, if there is a reason.
func (a *attempt) mayHoldAnyway(check *script.Check, w *watcher, unseen bool) string {
	var trigger script.Step
	if check.Trigger > 0 {
		trigger = a.steps[check.Trigger-1]
	}
	unlike := check.Bad.Op == script.Lacks || (check.Bad.Op == script.IsNot && check.Bad.Before == 0 && check.Bad.Value != "" && isWording(w.Property))
	remains := check.Property == script.Visible && check.Onset != script.Appears && !w.absence() && w.subject != nil
	removes := trigger.Destructive || removal.MatchString(trigger.Caption)
	switch {
	case unseen && w.absence():
		return check.Subject + " was never seen, so it may look different"
	case w.absence() && !w.Stays && check.Trigger > 0 && !a.predates(w, check.Trigger):
		return check.Subject + " was gone before the step that should remove it"
	case unlike && (w.Property != script.RequestText || w.Value != intent.Typed) && !w.was(check, verify.Good):
		return "the right value, " + quote(check.Bad.Value) + ", was never seen, so it may be written differently"
	case check.Good != nil && check.Trigger > 0 && showsText(a.snap, check.Good.Value) && !showsText(a.before[check.Trigger-1], check.Good.Value):
		return "the expected " + quote(check.Good.Value) + " has appeared elsewhere on the page"
	case isTyping(trigger) && check.Trigger == len(a.steps) && check.Bad.Value != "" && isWording(w.Property) &&
		(trigger.Value == check.Bad.Value || check.Bad.Op != script.Is && strings.Contains(trigger.Value, check.Bad.Value)):
		return "the last step itself typed " + quote(check.Bad.Value)
	case check.Property == script.Caret && !slices.ContainsFunc(a.steps, func(s script.Step) bool { return s.Action == script.Mark }):
		return "no step put the caret anywhere else"
	case check.Property == script.Content && trigger.Action == script.Click && !a.isControl(max(a.trigger, check.Trigger)):
		return "what was clicked is not a control, so it may not be meant to react"
	case check.Property == script.Content && trigger.Action == script.Key && !strings.Contains(trigger.Value, "+") && !hasFocus(a.before[check.Trigger-1]):
		return "nothing had the focus, so the key may not be meant to do anything"
	case check.Property == script.Visible && w.Literal != "" && len(a.spelled(w.Literal)) < 3 && !w.absence():
		return quote(w.Literal) + " is too short to be told from other text"
	case check.Property == script.Selected && check.Bad.Value == "false" && !w.was(check, verify.Good) && !a.peerSelected(w):
		return "nothing like " + check.Subject + " was ever seen selected, so that may look different"
	case slices.Contains(toggled, check.Property) && check.Onset == script.Stays && w.justSet(check) && a.snap.Inside(a.snap.Index(a.targets[check.Trigger-1]), a.snap.Index(w.subject.ref)):
		return "the last step itself made " + check.Subject + " so"
	case check.Property == script.ScrollTop && w.Bad == intent.Unchanged && w.subject == nil && !slices.ContainsFunc(a.snap.Elements, a.isBelowFold):
		return "the page has nothing to scroll to"
	case remains && check.Trigger > 0 && w.subject.since > check.Trigger:
		return check.Subject + " only came with the step that should remove it"
	case remains && w.Literal == "" && removes && !a.actedWithin(w):
		return check.Subject + " is not what the step removes"
	case remains && removes && a.openedLayer() >= 0 && isKind(&a.snap.Elements[a.openedLayer()], locate.KindDialog):
		return "a dialog is waiting for an answer"
	case remains && w.Literal == "" && w.subject.since <= max(a.begin, 1) && !a.actedWithin(w):
		return check.Subject + " was there all along"
	default:
		return ""
	}
}

var onLoad = regexp.MustCompile(`(?i)\b(on|at|after|during) (page )?(load|start-?up)|page (is )?(load|open)|页面加载|打开页面`)

// mayMiss says why a good check might be good on a broken app too, if there is a reason.
func (a *attempt) mayMiss(check *script.Check, w *watcher, unseen bool) string {
	switch wording := cmp.Or(w.Literal, w.Value); {
	case unseen && (w.Literal == "" || w.Stays || !strings.Contains(a.report, `"`+w.Literal)):
		return check.Subject + " was never seen, so it may look different"
	case w.Assumed:
		return "the report only points to what was checked"
	case check.Trigger == 0 && a.pilot == nil && !onLoad.MatchString(a.report):
		return "the report gives no steps"
	case unseen, check.Good != nil, check.Property.OnTimeline():
		return ""
	case isWording(w.Property) && wording != intent.Typed && !strings.Contains(a.report, wording) && check.Bad.Before == 0:
		return "the report does not say " + quote(wording)
	case slices.Contains(layout, check.Property):
		return "layout depends on the reporter's window, fonts and data"
	case check.Property == script.Content && a.trigger > 0 && floating(a.before[a.trigger-1], a.before[a.trigger-1].Index(a.targets[a.trigger-1])):
		return "what changed may only be the menu or dialog itself"
	case a.pilot == nil && w.subject != nil && w.Literal == "" && w.Bad != intent.Repeated && w.Bad != intent.Unchanged && !w.was(check, verify.Bad):
		return "nothing shows that " + check.Subject + " is what the report means"
	default:
		return ""
	}
}

// toggled are the states that a click on an element sets.
var toggled = []script.Property{script.Checked, script.Selected, script.Expanded}

// justSet reports whether the check was still good just before its trigger.
func (w *watcher) justSet(check *script.Check) bool {
	sample, measured := w.seen[check.Trigger]
	return measured && w.subject != nil && verify.Observations{Before: w.seen}.Classify(check, sample) == verify.Good
}

// peerSelected reports whether an element like the subject has been seen selected, which shows that the state can be read.
func (a *attempt) peerSelected(w *watcher) bool {
	i := a.snap.Index(w.subject.ref)
	return i >= 0 && slices.ContainsFunc(append(slices.Clone(a.before), a.snap), func(snap *script.Snapshot) bool {
		return slices.ContainsFunc(snap.Elements, func(e script.Element) bool {
			return e.Selected && e.Role == a.snap.Elements[i].Role && e.Tag == a.snap.Elements[i].Tag
		})
	})
}

func (a *attempt) isBelowFold(e script.Element) bool { return !e.Hidden && e.Box.Y > a.snap.Height }

func hasFocus(snap *script.Snapshot) bool {
	return slices.ContainsFunc(snap.Elements, func(e script.Element) bool { return e.Focused })
}

func isTyping(step script.Step) bool { return step.Action == script.Fill || step.Action == script.Type }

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
	return e.Clickable && !e.Selected && !e.Disabled && isKind(e, controlKinds...)
}

// was reports whether the check was in that state before some step.
func (w *watcher) was(check *script.Check, state verify.State) bool {
	seen := verify.Observations{Before: w.seen}
	for _, sample := range w.seen {
		if seen.Classify(check, sample) == state {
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

// reopens reports whether step n clicked a link to the address that an earlier step had led to.
func (a *attempt) reopens(n int) bool {
	before := a.before[n-1]
	i := before.Index(a.targets[n-1])
	here, err := url.Parse(before.URL)
	if i < 0 || err != nil || a.steps[n-1].Action != script.Click || before.URL == a.before[0].URL || strings.Trim(before.Elements[i].Href, "#") == "" {
		return false
	}
	there, err := here.Parse(before.Elements[i].Href)
	return err == nil && there.String() == here.String()
}
