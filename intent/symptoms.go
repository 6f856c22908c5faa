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
func findingsOf(doc document, passages []passage) []finding {
	var found []finding
	if f, ok := exceptionOf(doc, passages); ok {
		found = append(found, f)
	}
	names := examplesOf(passages)
	start := max(0, slices.IndexFunc(passages, func(p passage) bool { return sameAgain.in(p.text) }))
	for i, p := range passages {
		if i < start && p.section == passages[start].section {
			continue
		}
		// What is told after a section's last action is its outcome. What is told before is on the way.
		isOutcome := !slices.ContainsFunc(passages[i+1:], func(later passage) bool { return later.section == p.section && later.acts() })
		followsAction := p.acts() || i > 0 && passages[i-1].section == p.section && passages[i-1].acts()
		blamed := p.section == actual || p.section == title || resultLabel.in(p.text) || isOutcome && (p.section == steps || followsAction)
		found = append(found, p.findings(names, blamed)...)
	}
	slices.SortStableFunc(found, func(a, b finding) int {
		return cmp.Or(cmp.Compare(a.rank, b.rank), cmp.Compare(slices.Index(sectionOrder, a.section), slices.Index(sectionOrder, b.section)))
	})
	return found
}

func (p passage) acts() bool {
	return slices.ContainsFunc(p.clauses, func(c clause) bool { return len(c.units) > 0 })
}

// examplesOf lists the texts that the report gives as examples, and then those that it quotes.
func examplesOf(passages []passage) []string {
	var examples, quoted []string
	for _, p := range passages {
		if g := example.match(p.text); g != nil {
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
		// What should happen may well happen too, so its opposite is a symptom only for want of a complaint.
		guess := f.rank == inferred && f.attempt == nil && len(symptoms) > 0 && s.Literal == ""
		if !guess && s.Valid() == nil && checkable(s, units) && len(symptoms) < maxSymptoms && !slices.ContainsFunc(symptoms, s.overlaps) {
			symptoms = append(symptoms, s)
		}
	}
	return symptoms
}

// overlaps reports whether two symptoms measure the same thing.
func (s Symptom) overlaps(other Symptom) bool {
	return s.Property == other.Property && s.Literal == other.Literal && slices.Equal(keywords(s.Subject), keywords(other.Subject))
}

// checkable refuses a comparison with the time before the trigger when there is none, and a text with nothing to read it from.
func checkable(s Symptom, units []Unit) bool {
	needsTrigger := slices.Index(comparisons, s.Bad) >= slices.Index(comparisons, Changed)
	hasSubject := s.Subject != "" || s.Literal != "" || s.Property != script.Text && (s.Property != script.Visible || len(units) > 0)
	return hasSubject && (len(units) > 0 || !needsTrigger)
}

// sharpened adds what the rest of the report knows about a finding.
func sharpened(f finding, all []finding, units []Unit) Symptom {
	s := f.Symptom
	if s.Bad == Contains && s.Expected == "" {
		for _, other := range all {
			if other.Bad == Lacks && other.Expected != s.Value {
				s.Expected = cmp.Or(s.Expected, other.Expected)
			}
		}
	}
	// The right text would pass for the wrong one if it holds it.
	if s.Bad == Contains && strings.Contains(s.Expected, s.Value) {
		s.Bad = Is
	}
	// An edit that does nothing is seen in the field, whatever else moves.
	if n := len(units); s.Property == script.Content && s.Subject == "" && n > 0 {
		last := units[n-1]
		erases := last.Action == Key && (last.Value == "Backspace" || last.Value == "Delete") && n > 1 && (units[n-2].Action == Type || units[n-2].Action == Fill)
		if erases || last.Action == Clear || last.Action == Paste {
			s.Property = script.FieldValue
		}
	}
	return s
}
