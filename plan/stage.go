package plan

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/repro-project/repro/intent"
	"github.com/repro-project/repro/locate"
	"github.com/repro-project/repro/script"
)

// A report about a component tells its steps in general terms, "open the select", and says somewhere else
// where it was seen: "the contract field is one". The page's own labels show which words those are.

// shortestName is the length in bytes below which a label is found in any text.
const shortestName = 4

var labelTrim = regexp.MustCompile(`^[^\pL]+|\s*[(（].*|[^\pL]+$`)

// isNamed reports whether the report spells out an element's label.
func (a *attempt) isNamed(e *script.Element) bool {
	label := strings.ToLower(labelTrim.ReplaceAllString(cmp.Or(e.Label, e.Caption()), ""))
	if first, _, _ := strings.Cut(label, " "); e.Editable && len(strings.Fields(label)) > 2 {
		label = first // a note on its type follows
	}
	return len(label) >= shortestName && hasWords(strings.ToLower(a.report), label)
}

// hasWords reports whether text has the words, or their plural, and not only as a part of longer ones.
func hasWords(text, words string) bool {
	isLetter := func(r rune) bool { return r <= unicode.MaxASCII && unicode.IsLetter(r) }
	for before, after, found := strings.Cut(text, words); found; before, after, found = strings.Cut(after, words) {
		if strings.LastIndexFunc(" "+before, isLetter) != len(before) && strings.IndexFunc(strings.TrimPrefix(after, "s"), isLetter) != 0 {
			return true
		}
	}
	return false
}

// vagueTarget matches words that say what kind of thing is meant, and not which.
var vagueTarget = regexp.MustCompile(`(?i)^((the|my|our) |(an?|any) ([\w-]+ ){0,2})(element|component|control|widget|field|input|select|drop-?down|picker|autocomplete)$|^(输入框|选择器|下拉框|组件)$|^$`)

// staged improves on a match for a vague target with the one control that the report names in passing, if there is one.
func (a *attempt) staged(q locate.Query, m locate.Match) locate.Match {
	if m.Confidence == locate.Clear || a.pilot != nil || !vagueTarget.MatchString(q.Target) || q.Target == "" && m.Confidence != locate.Peers {
		return m
	}
	purposes := map[locate.Purpose][]locate.Purpose{
		locate.ToClick: {locate.ToChoose, locate.ToType}, locate.ToChoose: {locate.ToChoose}, locate.ToType: {locate.ToType},
	}[q.Purpose]
	var controls []int
	for _, purpose := range purposes {
		for _, c := range locate.Rank(a.snap, locate.Query{Purpose: purpose}).Candidates {
			controls = append(controls, c.Index)
		}
	}
	for i := range a.snap.Elements {
		// A button's label is a word like any other, unless the report spells it as the page does.
		if e := &a.snap.Elements[i]; q.Purpose == locate.ToClick && e.Role == "button" && slices.Contains(a.reading.Mentions, e.Caption()) && !locate.Destructive(e) {
			controls = append(controls, i)
		}
	}
	label := func(i int) string { return cmp.Or(a.snap.Elements[i].Label, a.snap.Elements[i].Caption()) }
	controls = slices.DeleteFunc(controls, func(i int) bool {
		e := &a.snap.Elements[i]
		isAnothers := func(u intent.Unit) bool { return strings.Contains(letters(u.Target), letters(label(i))) }
		return e.Hidden || e.Covered || !a.isNamed(e) || slices.ContainsFunc(a.reading.Units, isAnothers)
	})
	if len(controls) == 0 || slices.ContainsFunc(controls, func(i int) bool { return label(i) != label(controls[0]) }) {
		return m
	}
	return locate.Match{Confidence: locate.Peers, Candidates: []locate.Candidate{{Index: controls[0], Score: fullFit, Strategy: "text"}}}
}

// mentionedField gives the one field that the report calls by its name in the code, such as "orderId", or -1.
func (a *attempt) mentionedField() int {
	field := -1
	for i := range a.snap.Elements {
		e := &a.snap.Elements[i]
		if e.Editable && !e.Hidden && slices.ContainsFunc(a.reading.Mentions, func(name string) bool {
			return codeName.MatchString(name) && hasWords(e.Label+" "+e.Placeholder+" "+e.Hints, name)
		}) {
			if field >= 0 {
				return -1
			}
			field = i
		}
	}
	return field
}

var codeName = regexp.MustCompile(`^[a-z]+[A-Z_]\w+$`)

// namedPlaces lists the labels that the report spells out: those of several words, such as a page's entry in a menu,
// and those within a component's name, such as ExportButton.
func (a *attempt) namedPlaces() (labels []string) {
	for i := range a.snap.Elements {
		e := &a.snap.Elements[i]
		if !e.Clickable || e.Hidden || e.Editable {
			continue
		}
		if label := e.Caption(); strings.Contains(label, " ") && strings.Contains(a.report, label) || slices.Contains(a.reading.Mentions, label+"Button") {
			labels = append(labels, label)
		}
	}
	return labels
}

// ownPart gives the candidate that belongs to the widget which the last steps used, or nil.
// After "choose a date", "clear" means that picker's own button.
func (a *attempt) ownPart(m locate.Match) *found {
	const least = 0.5
	widget := a.lastWidget()
	for n, c := range m.Candidates {
		if widget != nil && c.Score >= least && c.Index != widget.index && a.snap.Inside(c.Index, widget.index) && a.snap.Elements[c.Index].Text == "" {
			return a.candidate(m, n)
		}
	}
	return nil
}
