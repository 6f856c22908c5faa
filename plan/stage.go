package plan

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"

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
	if len(label) < shortestName {
		return false
	}
	before, _, found := strings.Cut(strings.ToLower(a.report), label)
	return found && (label[0] > unicode.MaxASCII || strings.TrimRightFunc(before, unicode.IsLetter) == before)
}

// onlyNamed gives the position among the candidates of the only one in sight that the report names, or -1.
// Elements with one label count as one.
func (a *attempt) onlyNamed(candidates []locate.Candidate) int {
	first := -1
	for n, c := range candidates {
		e := &a.snap.Elements[c.Index]
		switch {
		case e.Hidden || e.Covered || !a.isNamed(e):
		case first < 0:
			first = n
		case e.Caption() != a.snap.Elements[candidates[first].Index].Caption():
			return -1
		}
	}
	return first
}

// vagueTarget matches words that say what kind of thing is meant, and not which.
var vagueTarget = regexp.MustCompile(`(?i)^(the|an?|my|our|any) ([\w-]+ ){0,2}(element|component|control|widget|field|input|select|drop-?down|picker|autocomplete)$|(输入框|选择器|下拉框|组件)$`)

// stage gives the control that the report names elsewhere, for a target that is vague, or nil.
func (a *attempt) stage(q locate.Query) *found {
	if q.Target != "" && !vagueTarget.MatchString(q.Target) {
		return nil
	}
	purposes := []locate.Purpose{q.Purpose}
	if q.Purpose == locate.ToClick {
		purposes = []locate.Purpose{locate.ToChoose, locate.ToType}
	}
	var candidates []locate.Candidate
	for _, purpose := range purposes {
		candidates = append(candidates, a.rank(a.queryFor("", "", purpose)).Candidates...)
	}
	for i := range a.snap.Elements {
		// A button's label is a word like any other, unless the report spells it as the page does.
		if e := &a.snap.Elements[i]; q.Purpose == locate.ToClick && e.Role == "button" && slices.Contains(a.reading.Mentions, e.Caption()) && !locate.Destructive(e) {
			candidates = append(candidates, locate.Candidate{Index: i})
		}
	}
	n := a.onlyNamed(candidates)
	if n < 0 {
		return nil
	}
	f := a.element(candidates[n].Index, "text")
	f.assumed = true
	a.guess("%s was taken for %s", f.phrase, quote(q.Target))
	return f
}
