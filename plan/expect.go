package plan

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/repro-project/repro/intent"
	"github.com/repro-project/repro/locate"
	"github.com/repro-project/repro/script"
	"github.com/repro-project/repro/verify"
)

// watchVanishing follows the subjects that should be gone by their turn, since they can be found only while they show.
func (a *attempt) watchVanishing(parts []intent.Part) map[*intent.Expectation]*watcher {
	watchers := map[*intent.Expectation]*watcher{}
	for _, part := range parts {
		if e := part.Expected; e != nil && e.Absence() && e.Subject != "" {
			watchers[e] = watcherOf(part)
			a.watchers = append(a.watchers, watchers[e])
		}
	}
	return watchers
}

func watcherOf(part intent.Part) *watcher {
	e := part.Expected
	symptom := intent.Symptom{Subject: e.Subject, Context: e.Context, Property: e.Property, Source: part.Text}
	return &watcher{Symptom: symptom, asked: symptom, seen: map[int]verify.Sample{}}
}

func (a *attempt) expectationCheck(guard script.Guard, part intent.Part) *script.Check {
	check := guard.Expectation()
	check.WaitMS, check.Subject = settledWaitMS, cmp.Or(part.Expected.Subject, subjectNames[guard.Property], "the text "+quote(part.Expected.Literal))
	return check
}

// measureExpectation judges a check now. A value that was set is not given until its field is left.
func (a *attempt) measureExpectation(ctx context.Context, check *script.Check) (verify.Judgement, error) {
	judgement, err := a.watchWindow(ctx, check, verify.Observations{})
	n := len(a.steps)
	if err != nil || judgement.State == verify.Good || n == 0 || a.steps[n-1].Action != script.Fill || check.Property == script.Focused {
		return judgement, err
	}
	a.unit = intent.Unit{Source: a.steps[n-1].Source}
	if err := a.press(ctx, "Tab", 1); err != nil {
		return judgement, err
	}
	return a.watchWindow(ctx, check, verify.Observations{})
}

// bindExpectation gives the guards that an expectation comes to on the current page. w has followed its subject, or is nil.
// An element is chosen by the subject's words, and never by the value that is expected of it.
func (a *attempt) bindExpectation(ctx context.Context, part intent.Part, w *watcher) ([]script.Guard, error) {
	e := part.Expected
	a.unit = intent.Unit{Target: e.Subject, Value: e.Literal, Context: e.Context, Source: part.Text}
	if err := cmp.Or(a.followWindow(ctx), a.look(ctx)); err != nil {
		return nil, err
	}
	guard := script.Guard{Property: e.Property, Holds: e.Holds, Fails: &e.Fails, Says: part.Text}
	guards := []script.Guard{guard}
	var err error
	switch {
	case e.Literal != "":
		guards, err = a.textGuards(ctx, guard, e.Literal, e.Absence())
	case e.Absence():
		guards, err = a.absenceGuards(ctx, guard, w)
	case e.Subject != "":
		guards, err = a.subjectGuards(ctx, guard, watcherOf(part), e.Emptiness)
	}
	if err == nil && (e.Absence() || e.Property == script.Errors) {
		// Nothing is there on a blank page either.
		if !slices.ContainsFunc(a.snap.Elements, func(e script.Element) bool { return !e.Hidden && e.Caption() != "" }) {
			return nil, stopf(script.Unverifiable, "the page is blank")
		}
		a.begin = len(a.before) + 1
		guards = append(a.landmark(ctx, &script.Check{Source: part.Text}), guards...)
	}
	return guards, err
}

// textGuards look for a text anywhere on the page, as whole words.
func (a *attempt) textGuards(ctx context.Context, guard script.Guard, text string, absent bool) ([]script.Guard, error) {
	whole := script.Guard{Holds: script.Condition{Op: script.Shows, Value: text}, Fails: &script.Condition{Op: script.Omits, Value: text}, Says: guard.Says}
	guard.Target = textLocator(text)
	showing := verify.Showing(a.snap, text)
	if len(showing) > 0 {
		described, err := a.page.Describe(ctx, a.snap.Elements[showing[0]].Ref)
		if err != nil {
			return nil, err
		}
		guard.Target.Frame = described.Frame
	}
	whole.Probe = script.Probe{Property: script.Text, Target: guard.Target}
	switch {
	case absent && len(showing) > 0:
		whole.Holds, *whole.Fails = *whole.Fails, whole.Holds
		if sample, err := a.sample(ctx, whole.Probe, 0); err != nil || (verify.Observations{}).Classify(whole.Expectation(), sample) == verify.Good {
			return []script.Guard{whole}, err // it is there only within longer words
		}
		return []script.Guard{guard}, nil
	case absent:
		return []script.Guard{guard}, nil
	case len(showing) > 0 && a.snap.Elements[showing[0]].Text == text:
		exact := &script.Locator{Text: text, Frame: guard.Target.Frame}
		if shown, _ := a.page.Measure(ctx, script.Probe{Property: script.Visible, Target: exact}); shown == true {
			guard.Target = exact
			return []script.Guard{guard}, nil
		}
	}
	return []script.Guard{guard, whole}, nil
}

// absenceGuards bind what should not show: as it was last seen, as it lies hidden, or by its label or kind.
func (a *attempt) absenceGuards(ctx context.Context, guard script.Guard, w *watcher) ([]script.Guard, error) {
	if err := a.bind(ctx, w, nil); err != nil {
		return nil, err
	}
	m, label := a.rank(a.subjectQuery(w)), quoted.FindStringSubmatch(w.Subject)
	var err error
	switch {
	case w.subject != nil:
		guard.Target = w.subject.target
	case m.Confidence >= locate.Peers:
		guard.Target, err = a.page.Describe(ctx, a.snap.Elements[m.Candidates[0].Index].Ref)
	case label != nil && w.Context == "":
		return a.textGuards(ctx, guard, label[1], true)
	default:
		if guard.Target = kindLocator(w.Subject); guard.Target == nil {
			err = stopf(script.Unverifiable, "%s was never seen, so its absence shows nothing; quote its text", quote(w.Subject))
		}
	}
	return []script.Guard{guard}, err
}

// subjectGuards bind an element that should be there, opening what hides it if need be.
func (a *attempt) subjectGuards(ctx context.Context, guard script.Guard, w *watcher, emptiness bool) ([]script.Guard, error) {
	q := a.subjectQuery(w)
	m, err := a.await(ctx, q)
	// To go looking for something that should show would make it show.
	if err == nil && w.Property != script.Visible && !a.ready(m, locate.Peers) && (m.Confidence == locate.Missing || a.snap.Elements[m.Candidates[0].Index].Hidden) {
		err = a.seek(ctx, q)
	}
	if err != nil {
		return nil, err
	}
	if m = a.rank(q); m.Confidence < locate.Peers {
		m = a.vote(ctx, q)
	}
	i, label := a.subjectIn(m, w, guard.Holds), quoted.FindStringSubmatch(w.Subject)
	switch {
	case i >= 0:
	case w.Property == script.Visible && m.Confidence == locate.Missing && label != nil && len(verify.Showing(a.snap, label[1])) == 0:
		return a.textGuards(ctx, guard, label[1], false)
	default:
		why := a.missing(q, m).stop
		why.reason, why.ask = script.Unverifiable, question{}
		return nil, why
	}
	e := &a.snap.Elements[i]
	if emptiness && e.Editable {
		guard.Holds, guard.Fails = script.Condition{Op: script.Is}, &script.Condition{Op: script.IsNot}
	} else if emptiness {
		a.guess("the page may say in other words that %s is empty", w.Subject)
	}
	describe := a.page.Describe
	switch w.Property {
	case script.Count:
		describe = a.page.DescribeKin
	case script.Text, script.FieldValue:
		describe = a.page.DescribeSubject
	default:
	}
	guard.Target, err = describe(ctx, e.Ref)
	return []script.Guard{guard}, err
}

// seek looks for a subject behind a link that the steps name, as "add it to the cart" names the cart, and then by search.
func (a *attempt) seek(ctx context.Context, q locate.Query) error {
	var said []string
	for _, step := range a.steps {
		for word := range strings.FieldsSeq(step.Source) {
			said = append(said, letters(word))
		}
	}
	i := slices.IndexFunc(a.snap.Elements, func(e script.Element) bool {
		name := strings.Trim(letters(e.Caption()), "0123456789") // a badge may follow it
		return e.Role == "link" && !e.Hidden && !e.Covered && !locate.Destructive(&e) && name != "" && slices.Contains(said, name)
	})
	if had, origin := len(a.steps), a.snap; i >= 0 && a.staysOnTarget(a.element(i, "text")) {
		if err := cmp.Or(a.click(ctx, a.element(i, "text"), script.Step{Assumed: true}), a.look(ctx)); err != nil || a.ready(a.rank(q), locate.Peers) {
			return err
		}
		if err := a.undo(ctx, had, origin); err != nil {
			return err
		}
	}
	_, err := a.search(ctx, q, 1)
	return err
}

// subjectIn gives the element that a ranking of a subject's words stands for, or -1 if that is not clear.
func (a *attempt) subjectIn(m locate.Match, w *watcher, holds script.Condition) int {
	if m.Confidence == locate.Missing {
		return -1
	}
	i := m.Candidates[0].Index
	words := strings.TrimPrefix(strings.ToLower(w.Subject), "the ")
	named := func(e *script.Element) bool { return isKind(e, strings.Fields(words)...) }
	if w.Property == script.Text && holds.Op != script.Reads && holds.Op != script.Is && w.Context == "" && !named(&a.snap.Elements[i]) {
		// "The cart" is the section under that heading, and not the link that leads there.
		if heading := a.headingFor(words); heading >= 0 {
			return a.sectionUnder(heading)
		}
	}
	e := &a.snap.Elements[i]
	switch {
	case e.Hidden && w.Property != script.Visible:
		return -1
	case w.Property == script.Count:
		return a.memberOf(i, m.Confidence, w.Subject)
	case m.Confidence < locate.Peers, m.Confidence == locate.Peers && w.Property != script.Visible:
		return -1
	case w.Property != script.Text || e.Editable || e.Tag == "select" || e.Tag == "input" || named(e):
		return i
	case e.Role == "link" || e.Role == "button" || e.Role == "columnheader":
		return -1
	case e.Text != "" && strings.Contains(letters(words), letters(e.Text)) && letters(e.Text) != "":
		return a.valueBeside(i)
	}
	return i
}

// headingFor finds the one heading that has these words and hardly more, or gives -1.
func (a *attempt) headingFor(words string) int {
	found := -1
	for i := range a.snap.Elements {
		e := &a.snap.Elements[i]
		if e.Role == "heading" && !e.Hidden && !e.Covered && strings.HasSuffix(letters(e.Text), letters(words)) && len(strings.Fields(e.Text)) <= len(strings.Fields(words))+1 {
			if found >= 0 {
				return -1
			}
			found = i
		}
	}
	return found
}

// sectionUnder gives what a heading is the heading of, or -1 if no element holds just that.
func (a *attempt) sectionUnder(heading int) int {
	h := &a.snap.Elements[heading]
	section := max(h.Parent, 0)
	for h.Tag == "h1" && section > 0 && a.snap.Elements[section].Role != "main" && !a.snap.Elements[section].Floating {
		section = max(a.snap.Elements[section].Parent, 0)
	}
	hasContent := false
	for i := section + 1; i < len(a.snap.Elements) && a.snap.Inside(i, section); i++ {
		if e := &a.snap.Elements[i]; !e.Hidden && !a.snap.Inside(i, heading) {
			if e.Role == "heading" && e.Tag <= h.Tag {
				return -1
			}
			hasContent = hasContent || e.OwnText && !e.Clickable
		}
	}
	if !hasContent && h.Tag != "h1" {
		return -1
	}
	return section
}

// valueBeside gives the element that follows a caption, on its line or right under it, or -1.
func (a *attempt) valueBeside(caption int) int {
	c := &a.snap.Elements[caption]
	for i := caption + 1; i < len(a.snap.Elements); i++ {
		if e := &a.snap.Elements[i]; !a.snap.Inside(i, caption) && !e.Hidden {
			if e.Parent == c.Parent && e.Box.Y < c.Box.Y+2*c.Box.Height && (e.Text != "" || e.Editable) {
				return i
			}
			break
		}
	}
	return -1
}

// memberOf gives one of the things to count, where element i is one or is the list or table of them. Headers do not count.
func (a *attempt) memberOf(i int, confidence locate.Confidence, words string) int {
	is := func(i int, kinds ...string) bool { return isKind(&a.snap.Elements[i], kinds...) }
	heads := func(i int) bool {
		return i+1 < len(a.snap.Elements) && a.snap.Elements[i+1].Parent == i && is(i+1, locate.KindColumn)
	}
	holder := i
	switch {
	case heads(i):
		holder = a.snap.Elements[i].Parent
	case is(i, locate.KindList, locate.KindTable):
	case confidence == locate.Peers || confidence == locate.Clear && is(i, locate.KindRow, locate.KindItem, locate.KindCard):
		return i
	default:
		return -1
	}
	if confidence < locate.Peers {
		a.guess("%s was taken for %s", locate.Phrase(a.snap, holder), quote(words))
	}
	for j := holder + 1; j < len(a.snap.Elements) && a.snap.Inside(j, holder); j++ {
		if !a.snap.Elements[j].Hidden && !heads(j) && is(j, locate.KindRow, locate.KindItem, locate.KindCard) {
			return j
		}
	}
	return -1
}
