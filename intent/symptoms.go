package intent

import (
	"cmp"
	"slices"
	"strings"

	"github.com/repro-project/repro/script"
)

// sectionOrder is how far a section's word on what is wrong is trusted, most first.
var sectionOrder = []section{actual, steps, title, story, expected}

var (
	// sameAgain starts the failing run in a report that first tells how another product does it.
	sameAgain   = rx(`\b(?:do|try|repeat) the same\b|同样的(?:操作|步骤)`)
	resultLabel = rx(`^(?:result|actual|problem|bug|结果)\b`)
)

// findingsOf collects what the report says is wrong, best first.
func findingsOf(doc document, passages []passage, units []Unit) []finding {
	var found []finding
	if f, ok := exceptionOf(doc, passages); ok {
		found = append(found, f)
	}
	names := examplesOf(passages)
	start := max(0, slices.IndexFunc(passages, func(p passage) bool { return sameAgain.in(p.text) }))
	for i, p := range passages {
		if i < start && p.section == passages[start].section || setsScene(passages, i) {
			continue
		}
		found = append(found, p.findings(names, isBlamed(passages, i))...)
	}
	found = append(found, openingState(passages, names)...)
	if f, ok := contrastOf(doc); ok {
		found = append(found, f)
	}
	found = append(found, topicsOf(passages[start:], units)...)
	found = withoutMetWishes(found, passages)
	// A title rounds off the value that the body spells out.
	if slices.ContainsFunc(found, func(f finding) bool { return f.section != title && f.givesValue() }) {
		found = slices.DeleteFunc(found, func(f finding) bool { return f.section == title && f.givesValue() && f.Expected == "" && f.entered })
	}
	// A title that sums up what the body says of the same thing is the looser of the two.
	for i, f := range found {
		found[i].restated = f.section == title && slices.ContainsFunc(found, f.isRestatedBy)
	}
	slices.SortStableFunc(found, func(a, b finding) int {
		return cmp.Or(cmp.Compare(a.rank, b.rank), cmp.Compare(a.distrust(), b.distrust()))
	})
	return found
}

// openingState reads the first sentence of a description as the fault, for want of any other. Steps that are listed apart
// often stop short of their outcome.
func openingState(passages []passage, names []string) []finding {
	i := slices.IndexFunc(passages, func(p passage) bool { return p.section == story })
	if i < 0 || isBlamed(passages, i) || atOutset.in(passages[i].text) || !slices.ContainsFunc(passages, func(p passage) bool { return p.section == steps && p.acts() }) {
		return nil
	}
	found := slices.DeleteFunc(passages[i].findings(names, true), func(f finding) bool { return f.rank != plain || f.Subject == "" })
	for j := range found {
		found[j].rank, found[j].lastResort, found[j].Assumed, found[j].outcome = inert, true, true, false
	}
	return found
}

// withoutMetWishes leaves out both sides where the actual result is, in part, what was expected.
func withoutMetWishes(found []finding, passages []passage) []finding {
	var met []finding
	for _, p := range passages {
		for _, c := range p.clauses {
			if p.section != actual || c.isAction || condition.in(c.link) || modal.in(c.text) {
				continue
			}
			if f, ok := (statement{passage: p, text: preface.without(c.text), blamed: true}).read(); ok && slices.ContainsFunc(found, f.isWanted) {
				met = append(met, f)
			}
		}
	}
	return slices.DeleteFunc(found, func(f finding) bool {
		return slices.ContainsFunc(met, func(state finding) bool {
			sameField := f.Subject == Field && f.Property == state.Property
			return state.isWanted(f) || (f.rank == plain || f.rank == topical) && (state.overlaps(f.Symptom) || sameField)
		})
	})
}

// distrust orders the findings of one rank. What prose tells as its steps' outcome is more exact than the title's summary,
// but for what is doubled, which prose tends to name by its looks.
func (f finding) distrust() int {
	if f.restated {
		return len(sectionOrder)
	}
	if f.section == story && f.outcome && f.Bad != Repeated && (f.Subject != "" || f.rank == inert) {
		return slices.Index(sectionOrder, steps)
	}
	return slices.Index(sectionOrder, f.section)
}

func (f finding) isRestatedBy(other finding) bool {
	named := keywords(f.Subject)
	return other.section == story && other.rank == f.rank && other.Property != f.Property && len(named) > 0 && slices.Equal(keywords(other.Subject), named)
}

func (f finding) givesValue() bool { return f.rank == anchored && f.Bad == Contains }

// isBlamed reports whether passage i stands where a report tells what is wrong.
func isBlamed(passages []passage, i int) bool {
	p := passages[i]
	// What is told after a section's last action is its outcome. What is told before is on the way.
	isOutcome := !slices.ContainsFunc(passages[i+1:], func(later passage) bool { return later.section == p.section && later.acts() })
	before := i - 1
	for before > 0 && !passages[before].acts() && (passages[before].listed && p.listed || observing.in(passages[before].text)) {
		before--
	}
	followsAction := p.acts() || before >= 0 && passages[before].section == p.section && passages[before].acts()
	return p.section == actual || p.section == title || resultLabel.in(p.text) || isOutcome && (p.section == steps || followsAction)
}

var atOutset = rx(`^(?:by default|initially|at first|at the start|to begin with)\b|^(?:默认|一开始|初始)`)

// setsScene reports whether passage i tells how the page is before the steps that follow it.
func setsScene(passages []passage, i int) bool {
	p := passages[i]
	return atOutset.in(p.text) && !p.acts() && slices.ContainsFunc(passages[i+1:], func(later passage) bool { return later.section == p.section && later.acts() })
}

func (p passage) acts() bool {
	return slices.ContainsFunc(p.clauses, func(c clause) bool { return len(c.units) > 0 })
}

// examplesOf lists the texts that the report gives as examples, and then those that it quotes.
func examplesOf(passages []passage) []string {
	var examples, quoted []string
	for _, p := range passages {
		if g := example.match(p.text); g != nil && !definite.in(g["v"]) {
			examples = append(examples, strings.Trim(p.bare(g["v"]), "()"))
		}
		quoted = append(quoted, p.labels(p.text)...)
	}
	return append(examples, quoted...)
}

// symptomsOf turns findings into the few symptoms that can be checked after the units.
func symptomsOf(found []finding, units []Unit) []Symptom {
	var symptoms []Symptom
	for _, f := range found {
		s := sharpened(f, found, units)
		// A plain state, or the opposite of a wish, may be beside the point. It counts only for want of a complaint.
		guess := ((f.rank == inferred || f.rank == plain) && f.attempt == nil || vagueSubject.in(s.Subject)) && len(symptoms) > 0 && s.Literal == ""
		// A topic is a rougher reading of what its own sentence may have said exactly.
		if f.rank == topical && slices.ContainsFunc(found, func(other finding) bool {
			return other.rank != topical && other.Property == f.Property && other.Source == f.Source && other.Subject != ""
		}) {
			continue
		}
		// A symptom that needs a further step has had it only if it leads.
		if (f.probe != nil || f.lastResort) && len(symptoms) > 0 {
			continue
		}
		if f.culprit != "" && f.attempt == nil && (len(units) == 0 || !units[len(units)-1].uses(f.culprit)) {
			continue
		}
		// Text that was never saved is rightly nowhere but in its field.
		if f.Literal == Typed && !commitsTyping(units) {
			continue
		}
		if !guess && !slices.ContainsFunc(found, f.isWanted) && s.Valid() == nil && checkable(s, units) && len(symptoms) < maxSymptoms && !slices.ContainsFunc(symptoms, s.overlaps) {
			symptoms = append(symptoms, s)
		}
	}
	return symptoms
}

// isWanted reports whether the other finding comes from a wish for the very state that this one plainly tells of.
func (f finding) isWanted(other finding) bool {
	return f.rank == plain && other.rank == inferred && other.attempt == nil && f.overlaps(other.Symptom) && (f.Value != other.Value || f.Bad != other.Bad)
}

// overlaps reports whether two symptoms measure the same thing.
func (s Symptom) overlaps(other Symptom) bool {
	if s.Literal != "" && s.Literal == other.Literal {
		return true
	}
	return s.Property == other.Property && s.Literal == other.Literal && slices.Equal(keywords(s.Subject), keywords(other.Subject))
}

var (
	vagueSubject = rx(`^(?:the )?(?:text|message|\w+ one)$`)
	capitalised  = rx(`^(?-i:[A-Z])`)
	// One of them is selected with or without the bug.
	severalOfKind = rx(`^(?:both|two|multiple|several)\b|两个|多个`)
	// That not all of them are shown does not say that none is.
	allOfKind = rx(`^(?:all|every) `)
	// Some of a kind are on the page with or without the bug.
	anyOfKind = rx(`^(?:an?|some|any) [^"]*$|^[a-z]+[^su]s(?: of .*)?$`)
)

// checkable refuses a symptom that the units give nothing to compare with, or that names nothing in particular.
func checkable(s Symptom, units []Unit) bool {
	var last Unit
	if len(units) > 0 {
		last = units[len(units)-1]
	}
	nameless := s.Subject == "" && s.Literal == ""
	switch {
	// A working page looks the same after a reload.
	case s.Property == script.Content && s.Bad == Unchanged && last.Action == Reload:
		return false
	// A part of what was typed is on a working page too.
	case s.Property == script.Visible && s.Value == "true" && s.Literal != "" && slices.ContainsFunc(units, func(u Unit) bool { return u.typesMoreThan(s.Literal) }):
		return false
	case slices.Index(comparisons, s.Bad) >= slices.Index(comparisons, Changed):
		return len(units) > 0
	case s.Property == script.Selected && s.Value == "true" && severalOfKind.in(s.Subject):
		return false
	case s.Property == script.Visible && s.Value == "false" && s.Stays && allOfKind.in(s.Subject):
		return false
	// A text that holds the right one within it never lacks it.
	case s.Bad == Lacks && s.Expected != "" && slices.ContainsFunc(units, func(u Unit) bool { return u.typesMoreThan(s.Value) }):
		return false
	case s.Literal == Typed:
		return slices.ContainsFunc(units, Unit.types)
	case s.Property == script.Visible && nameless:
		return last.Action == Open || last.Action == Close
	case s.Stays && s.Value == "true":
		return !anyOfKind.in(s.Subject) || slices.ContainsFunc(units, func(u Unit) bool { return u.Target == s.Subject && capitalised.in(u.Target) })
	default:
		return !nameless || s.Property != script.Text
	}
}

func (u Unit) types() bool { return u.Action == Fill || u.Action == Type }

func (u Unit) typesMoreThan(text string) bool {
	return u.types() && u.Value != text && strings.Contains(u.Value, text)
}

var committing = rx(`\b(?:save|submit|confirm|apply|send|publish|finish|ok|done|update|create|add|rename|import|insert|upload|post)\b|保存|提交|确[认定]|应用|发[送布]|完成`)

// commitsTyping reports whether a step after the last typing hands the text over.
func commitsTyping(units []Unit) bool {
	committed := false
	for _, u := range slices.Backward(units) {
		if u.types() {
			return committed
		}
		committed = committed || u.Action == Click && committing.in(u.Target) || u.Action == Key && (strings.HasSuffix(u.Value, "Enter") || u.Value == "Control+s")
	}
	return false
}

// sharpened adds what the rest of the report knows about a finding.
func sharpened(f finding, all []finding, units []Unit) Symptom {
	s := f.Symptom
	s.Subject = betterSubject(f, all, units)
	if f.staysShut && slices.ContainsFunc(all, func(other finding) bool { return other.staysShut && isOpener(other, units) }) {
		return inertPage(f.Source)
	}
	if s.Bad == Contains && s.Expected == "" {
		for _, other := range all {
			a, b := keywords(s.Subject), keywords(other.Subject)
			if other.Bad == Lacks && other.Expected != s.Value && (covers(a, b) || covers(b, a)) {
				s.Expected = cmp.Or(s.Expected, other.Expected)
			}
		}
	}
	s = withOwner(s, all, units)
	s = asStepsThing(asStepsField(f, asItsKind(f, s, units), units), units)
	// The right text would pass for the wrong one if it holds it.
	typedMore := func(u Unit) bool { return u.typesMoreThan(s.Value) }
	if s.Bad == Contains && (strings.Contains(s.Expected, s.Value) || s.Property == script.FieldValue && slices.ContainsFunc(units, typedMore)) {
		s.Bad = Is
	}
	// A part of what was typed is on a working page too, so only the whole of the field's text tells.
	if s.Bad == Contains && s.Property == script.Text && slices.ContainsFunc(units, typedMore) {
		s.Subject, s.Literal, s.Property, s.Bad = Field, "", script.FieldValue, Is
	}
	s = inItsOwnTerms(s)
	if s.Property == script.Text && s.Bad == Contains && s.Subject == "" && s.Expected == "" && s.Literal != "" {
		s.Property, s.Bad, s.Value = script.Visible, Is, "true"
	}
	if s.Subject == "" && s.Literal == "" {
		s = withSubject(s, all, units)
	}
	if s.Property == script.FieldValue && s.Bad == Changed {
		s = asLoss(s, units)
	}
	if s.Property == script.FieldValue && justText.in(s.Subject) && slices.ContainsFunc(units, Unit.enters) {
		s.Subject = Field
	}
	// An edit that does nothing is seen in the field, whatever else moves.
	if n := len(units); s.Property == script.Content && s.Subject == "" && n > 0 {
		last := units[n-1]
		erases := last.Action == Key && (last.Value == "Backspace" || last.Value == "Delete") && n > 1 && units[n-2].types()
		if erases || last.Action == Clear || last.Action == Paste {
			s.Property = script.FieldValue
		}
	}
	return s
}

// withWording gives "the message" the text that the report quotes elsewhere, if there is only one that no step uses.
func withWording(s Symptom, quoted []string, units []Unit) Symptom {
	quoted = slices.DeleteFunc(slices.Clone(quoted), func(text string) bool {
		return !wordy.in(text) || slices.ContainsFunc(units, func(u Unit) bool { return strings.Contains(u.String(), text) })
	})
	if quoted = slices.Compact(quoted); len(quoted) == 1 && s.Property == script.Visible && s.Literal == "" && messageWord.in(s.Subject) {
		s.Literal = quoted[0]
	}
	return s
}
