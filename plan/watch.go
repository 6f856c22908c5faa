package plan

import (
	"cmp"
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/repro-project/repro/intent"
	"github.com/repro-project/repro/locate"
	"github.com/repro-project/repro/script"
	"github.com/repro-project/repro/verify"
)

// watcher follows one symptom through an attempt. It binds the subject as soon as it shows, and measures it
// before every step, so that what the trigger changed can be told even if the subject is gone by the end.
type watcher struct {
	intent.Symptom
	// asked is the symptom as it was given. Binding may put the same question in other terms.
	asked intent.Symptom
	// pin is the element that the pilot chose.
	pin     script.Ref
	subject *subject
	seen    map[int]verify.Sample
}

// subject is what a check measures.
type subject struct {
	target *script.Locator
	ref    script.Ref
	phrase string
	score  float64
	// since is the number of the step before which it was first seen.
	since int
}

// scoreSlack is how much better a later match must be to replace a subject that is still there.
const scoreSlack = 0.05

// byPart is the score of a subject that is known by its part in the steps. No match of words replaces it.
const byPart = 1.5

// ofSets are the properties that measure all elements of a kind, and not one.
var ofSets = []script.Property{script.Count, script.Duplicates}

// wholePage are the properties that the page itself has.
var wholePage = []script.Property{script.URL, script.Title, script.Content, script.ScrollTop, script.ScrollLeft}

var isPassing = regexp.MustCompile(`(?i)spinner|load(er|ing)|加载`)

var wholeForm = regexp.MustCompile(`(?i)(\bform|表单)$`)

var quoted = regexp.MustCompile(`"([^"]+)"`)

func (a *attempt) watch(symptoms []intent.Symptom) {
	a.watchers = nil
	for _, symptom := range symptoms {
		if symptom.Property == script.Content && a.pilot == nil {
			// Any change on the page counts: a part of it, chosen by words alone, may stay as it is on a working app too.
			symptom.Subject, symptom.Context, symptom.Literal = "", "", ""
		}
		if symptom.Property == script.Errors && symptom.Bad == intent.Contains {
			// Frameworks catch exceptions and log them, and only a named error is looked for in the console too.
			symptom.Name, symptom.Bad, symptom.Value = symptom.Value, intent.IsNot, ""
		}
		if symptom.Property == script.Visible && symptom.Value == "false" && symptom.Stays && symptom.When == "" && kindLocator(symptom.Subject) != nil && isPassing.MatchString(symptom.Subject) {
			symptom.When = script.Throughout // it is gone from a settled page in any case
		}
		if label := quoted.FindStringSubmatch(symptom.Subject); label != nil && symptom.Literal == "" && symptom.Property == script.InView {
			symptom.Literal = label[1] // a section is in view when its heading is
		}
		a.watchers = append(a.watchers, &watcher{Symptom: symptom, asked: symptom, seen: map[int]verify.Sample{}})
	}
}

// asBound gives a watcher for another attempt that keeps to this one's locator. Its pin is on no page.
func (w *watcher) asBound() *watcher {
	bound := &watcher{Symptom: w.Symptom, asked: w.asked, seen: map[int]verify.Sample{}}
	if w.subject != nil {
		bound.pin, bound.subject = "bound", &subject{target: w.subject.target, phrase: w.subject.phrase}
	}
	return bound
}

// comparesLooks reports whether a symptom compares the page's looks with those just before the trigger.
func (a *attempt) comparesLooks() bool {
	return slices.ContainsFunc(a.watchers, func(w *watcher) bool {
		return relative[w.Bad] != "" && slices.Contains([]script.Property{script.Content, script.ScrollTop, script.ScrollLeft, script.Class, script.Style}, w.Property)
	})
}

// elementless reports whether the symptom is measured without an element.
func (w *watcher) elementless() bool {
	unnamed := w.pin == "" && w.Subject == "" && w.Literal == ""
	return w.Property.OnTimeline() || w.Property == script.URL || w.Property == script.Title || (unnamed && slices.Contains(wholePage, w.Property))
}

func (w *watcher) probe() script.Probe {
	probe := script.Probe{Property: w.Property, Name: w.Name}
	if w.subject != nil {
		probe.Target = w.subject.target
	}
	return probe
}

// observe binds and measures the symptoms just before a step on the given target.
func (a *attempt) observe(ctx context.Context, on *found) error {
	n := len(a.steps) + 1
	for _, w := range a.watchers {
		if a.stale || w.Bad == intent.Repeated || (w.Property == script.Content && !a.triggering) {
			continue
		}
		if a.trigger == 0 || w.subject == nil {
			if err := a.bind(ctx, w, on); err != nil {
				return err
			}
		}
		if w.subject == nil && !w.elementless() {
			continue
		}
		sample, err := a.sample(ctx, w.probe(), n)
		if err != nil {
			return err
		}
		w.seen[n] = sample
	}
	return nil
}

// bind looks for a watcher's subject on the current page. on is the target of the step about to be sent, if any.
func (a *attempt) bind(ctx context.Context, w *watcher, on *found) error {
	if w.elementless() {
		return nil
	}
	literal := a.spelled(w.Literal)
	if w.Property == script.Text && (w.Bad == intent.Is || w.Bad == intent.Contains) && strings.EqualFold(literal, a.spelled(w.Value)) {
		literal = "" // a subject found by its wrong text would be gone once that is put right
	}
	if i := a.snap.Index(w.pin); i >= 0 {
		if w.subject != nil && w.subject.ref == w.pin {
			return nil
		}
		set := slices.Contains(ofSets, w.Property)
		if set && isKind(&a.snap.Elements[i], locate.KindList, locate.KindTable) {
			if member := a.memberOf(i, locate.Clear, w.Subject); member >= 0 {
				i = member // what is counted in a list is its items
			}
		}
		return a.adopt(ctx, w, i, 2, "", set)
	}
	switch {
	case w.pin != "" && w.subject != nil:
		return nil
	case literal != "":
		if i := a.likeliest(verify.Showing(a.snap, literal), w); i >= 0 && (a.recent[a.snap.Elements[i].Ref] || w.subject == nil) {
			return a.adopt(ctx, w, i, 1, literal, true)
		}
		if w.Subject == "" || w.Property == script.Visible || w.Property == script.Count || w.subject != nil {
			return nil
		}
	case w.Subject == "" && w.Literal != "":
		return nil
	case w.Subject == "":
		if on = cmp.Or(on, a.focused()); on != nil && a.triggering {
			return a.adopt(ctx, w, a.snap.Index(on.Ref), 1, "", slices.Contains(ofSets, w.Property))
		}
		return nil
	}
	q := a.subjectQuery(w)
	m := a.rank(q)
	// A layer that the steps opened is the one that the report means, unless its words clearly name another.
	named := m.Confidence == locate.Clear && floating(a.snap, m.Candidates[0].Index)
	if i := a.byRole(w, on); roleNames[w.Subject] != "" || i >= 0 && !named {
		if i < 0 || w.subject != nil && w.subject.ref == a.snap.Elements[i].Ref {
			return nil
		}
		return a.adopt(ctx, w, i, byPart, "", false)
	}
	scrolls := w.Property == script.ScrollTop || w.Property == script.ScrollLeft
	if m.Confidence == locate.Close && m.Unrivalled(a.snap) {
		m.Confidence = locate.Peers
		if len(m.Candidates) == 1 || m.Candidates[1].Score < m.Candidates[0].Score-scoreSlack {
			m.Confidence = locate.Clear
		}
	}
	if i := a.removedItem(w, on); i >= 0 && (m.Confidence < locate.Peers || !a.snap.Inside(on.index, m.Candidates[0].Index)) {
		return a.adopt(ctx, w, i, byPart, "", false)
	}
	if m.Confidence >= locate.Peers && (!scrolls || a.snap.Elements[m.Candidates[0].Index].Scrollable || m.Candidates[0].Index == 0) {
		return a.adoptMatch(ctx, w, m)
	}
	// The words do not settle it, but the report may name the field elsewhere, or the steps work in the list.
	const implied = 0.7
	switch {
	case w.subject != nil && w.subject.score > implied:
	case q.Purpose == locate.ToType:
		return a.adopt(ctx, w, a.mentionedField(), implied, "", false)
	case scrolls && on != nil:
		for i := a.snap.Index(on.Ref); i > 0; i = a.snap.Elements[i].Parent {
			if a.snap.Elements[i].Scrollable {
				return a.adopt(ctx, w, i, implied, "", false)
			}
		}
	}
	return nil
}

func (a *attempt) subjectQuery(w *watcher) locate.Query {
	q := a.queryFor(w.Subject, w.Context, locate.ToObserve)
	q.Sentence = w.Source
	switch w.asked.Property {
	case script.FieldValue, script.Length, script.Caret, script.Invalid:
		if !wholeForm.MatchString(w.Subject) {
			q.Purpose = locate.ToType
		}
	case script.Disabled:
		q.Purpose = locate.ToClick
	case script.Checked:
		q.Purpose = locate.ToCheck
	case script.ScrollTop, script.ScrollLeft:
		q.Purpose = locate.ToScroll
	default:
	}
	return q
}

// anyOf are the properties that read well of a whole set: they ask whether any member has them.
var anyOf = []script.Property{script.Visible, script.Text, script.Overflows, script.Covered, script.Lines}

// adoptMatch takes a ranking's leader as the subject, unless the present one fits as well.
func (a *attempt) adoptMatch(ctx context.Context, w *watcher, m locate.Match) error {
	leader := m.Candidates[0]
	e := &a.snap.Elements[leader.Index]
	if e.Hidden {
		return nil
	}
	if old := w.subject; old != nil {
		slack := -scoreSlack
		if a.shows(old.ref) && !a.recent[e.Ref] {
			slack = scoreSlack
		}
		if old.ref == e.Ref || leader.Score < old.score+slack {
			return nil
		}
	}
	set := slices.Contains(ofSets, w.Property) || (m.Confidence == locate.Peers && slices.Contains(anyOf, w.Property))
	if m.Confidence == locate.Peers && !set {
		// Of several alike, the report means the one that the steps were about.
		i := slices.IndexFunc(m.Candidates, func(c locate.Candidate) bool { return a.touched(c.Index) })
		if i < 0 {
			return nil
		}
		leader = m.Candidates[i]
	}
	return a.adopt(ctx, w, leader.Index, leader.Score, "", set)
}

func (a *attempt) shows(ref script.Ref) bool {
	i := a.snap.Index(ref)
	return i >= 0 && !a.snap.Elements[i].Hidden
}

// touched reports whether a step acted on element i, or on something in it.
func (a *attempt) touched(i int) bool {
	return slices.ContainsFunc(a.targets, func(ref script.Ref) bool { return a.snap.Inside(a.snap.Index(ref), i) })
}

// likeliest picks the element that a symptom means among those that show its literal, or -1:
// one that fits the symptom's words, else one that the steps brought, else the only one.
func (a *attempt) likeliest(showing []int, w *watcher) int {
	if w.Property == script.InView {
		// A link to the place is not the place.
		showing = slices.DeleteFunc(showing, func(i int) bool { return a.snap.Elements[i].Role == "link" && !a.underRole(i, "heading") })
	}
	if len(showing) > 1 && w.Subject+w.Context != "" {
		m := a.rank(a.queryFor(cmp.Or(w.Context, w.Subject), "", locate.ToObserve))
		for _, i := range showing {
			if m.Confidence >= locate.Peers && a.snap.Inside(i, m.Candidates[0].Index) {
				return i
			}
		}
	}
	for _, i := range showing {
		if a.recent[a.snap.Elements[i].Ref] {
			return i
		}
	}
	if len(showing) == 1 {
		return showing[0]
	}
	return -1
}

func (a *attempt) underRole(i int, role string) bool {
	parent := a.snap.Elements[i].Parent
	return parent >= 0 && a.snap.Elements[parent].Role == role
}

// adopt makes element i the subject. With set it is all elements of its kind, narrowed to those that show the literal.
func (a *attempt) adopt(ctx context.Context, w *watcher, i int, score float64, literal string, set bool) error {
	if i < 0 {
		return nil
	}
	if widget := a.selectAround(i); w.asked.Property == script.FieldValue && widget >= 0 && (w.Bad == intent.Lacks || w.Bad == intent.Contains) {
		i, w.Property = widget, script.Text // such a widget shows its value, and its field holds only a filter
	}
	if w.Property == script.FieldValue && w.pin == "" && !a.hasValue(i) {
		return nil
	}
	if floating(a.snap, i) && slices.Contains(ofPlace, w.Property) {
		i = a.faceOf(i)
	}
	e := &a.snap.Elements[i]
	describe := a.page.DescribeSubject
	switch {
	case set:
		describe = a.page.DescribeKin
	case !slices.Contains([]script.Property{script.Text, script.FieldValue, script.Length, script.Content}, w.Property):
		describe = a.page.Describe
	}
	target, err := describe(ctx, e.Ref)
	if errors.Is(err, script.ErrGone) {
		return nil
	} else if err != nil {
		return err
	}
	phrase := locate.Phrase(a.snap, i)
	if literal != "" {
		narrow(target, literal)
		phrase = "the text " + quote(literal)
	} else if w.Subject != "" && roleNames[w.Subject] == "" && (set || w.Property == script.Text) {
		phrase = w.Subject
	}
	since := len(a.steps) + 1
	if old := w.subject; old != nil && old.target.String() == target.String() {
		since = old.since
	} else {
		clear(w.seen)
	}
	w.subject = &subject{target: target, ref: e.Ref, phrase: phrase, score: score, since: since}
	return nil
}

// hasValue reports whether element i is a field or widget, or holds one. Anything else has the same value on any app.
func (a *attempt) hasValue(i int) bool {
	for j := i; j < len(a.snap.Elements) && a.snap.Inside(j, i); j++ {
		if e := &a.snap.Elements[j]; e.Editable || e.Role == "textbox" || e.Tag == "select" || isKind(e, widgetKinds...) {
			return true
		}
	}
	return a.widgetRoot(i) >= 0
}

// selectAround gives the outermost scripted select that element i is part of, or -1.
func (a *attempt) selectAround(i int) int {
	const tallest = 120
	widget := -1
	for ; i > 0 && a.snap.Elements[i].Box.Height < tallest; i = a.snap.Elements[i].Parent {
		if e := &a.snap.Elements[i]; e.Tag != "select" && e.Tag != "input" && isKind(e, locate.KindSelect) {
			widget = i
		}
	}
	return widget
}

// narrow keeps those of a locator's matches that show the text.
func narrow(target *script.Locator, text string) {
	target.HasText, target.Fallbacks = text, nil
}

// spelled replaces the placeholder for typed text.
func (a *attempt) spelled(text string) string { return strings.ReplaceAll(text, intent.Typed, a.typed) }
