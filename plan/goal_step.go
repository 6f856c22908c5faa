package plan

import (
	"context"
	"regexp"
	"strings"
	"time"

	"github.com/repro-project/repro/intent"
	"github.com/repro-project/repro/locate"
	"github.com/repro-project/repro/script"
)

var (
	// everyOne is a target such as "both password fields". Its groups are the quantifier and the name.
	everyOne      = regexp.MustCompile(`(?i)^(both|all|every|each)(?: of)?(?: the)?(?: (.+?))??(?: text| input)? (?:fields?|inputs?|(?:(?:text|check|tick) ?)?box(?:es)?)$`)
	labelledPlace = regexp.MustCompile(`(?i)^(.+) (?:labell?ed|named|called|titled) ("[^"]+")$`)
	expands       = regexp.MustCompile(`(?i)^(expand|unfold)\b`)
)

// doStep performs one of a test's units. Each matters as a report's trigger does: none is skipped.
func (a *attempt) doStep(ctx context.Context, unit, next intent.Unit) error {
	a.unit = unit
	if unit.Timing == "" {
		if err := a.look(ctx); err != nil {
			return err
		}
		unit = a.withLabelAttached(unit)
		a.unit = unit
		unit.Value = a.dateIn(unit)
	}
	pins, err := a.pinsFor(unit)
	if err != nil {
		return err
	}
	for _, ref := range pins {
		a.pin = ref
		err := a.do(ctx, unit, next, true)
		if a.trigger = 0; err != nil {
			return err
		}
	}
	return nil
}

// withLabelAttached settles whose label it is in `the button in the toolbar labelled "Export"`:
// the place's if that singles a control out, and otherwise the target's if the page has such a control.
func (a *attempt) withLabelAttached(unit intent.Unit) intent.Unit {
	g := labelledPlace.FindStringSubmatch(unit.Context)
	if g == nil || quoted.MatchString(unit.Target) || a.ready(a.rank(a.query(locate.ToClick)), locate.Clear) {
		return unit
	}
	target := g[2] + " " + strings.TrimPrefix(unit.Target, "the ")
	if m := a.rank(a.queryFor(target, g[1], locate.ToClick)); a.ready(m, locate.Close) && isKind(&a.snap.Elements[m.Candidates[0].Index], strings.Fields(strings.ToLower(unit.Target))...) {
		unit.Target, unit.Context = target, g[1]
	}
	return unit
}

// pinsFor gives the elements that a unit means by their kind, or else one empty ref, so that its words are ranked.
func (a *attempt) pinsFor(unit intent.Unit) ([]script.Ref, error) {
	if unit.Timing != "" {
		return []script.Ref{""}, nil
	}
	if g, suits := everyOne.FindStringSubmatch(unit.Target), suitedTo[unit.Action]; g != nil && suits != nil && unit.Context == "" {
		refs := a.usable(func(e *script.Element) bool {
			return suits(e) && strings.Contains(letters(e.Label+e.Caption()+e.Type), letters(g[2]))
		})
		if strings.EqualFold(g[1], "both") && len(refs) != 2 {
			return nil, stopf(script.StepFailed, "%s fits %d controls", quote(unit.Target), len(refs))
		} else if len(refs) > 0 {
			return refs, nil
		}
	}
	if unit.Action == intent.Open && expands.MatchString(unit.Source) && !quoted.MatchString(unit.Target) {
		folded, m := a.usable(func(e *script.Element) bool { return e.Opens && !e.Expanded }), a.rank(a.query(locate.ToClick))
		if named := m.Confidence >= locate.Peers && a.snap.Elements[m.Candidates[0].Index].Clickable; !named && len(folded) > 0 {
			a.doubt("the first thing that expands was taken for %s", quote(unit.Target))
			return folded[:1], nil
		}
	}
	return []script.Ref{""}, nil
}

func takesText(e *script.Element) bool  { return e.Editable }
func isCheckbox(e *script.Element) bool { return e.Role == "checkbox" }

// suitedTo says which controls an action is for.
var suitedTo = map[intent.Action]func(*script.Element) bool{
	intent.Fill: takesText, intent.Type: takesText, intent.Clear: takesText, intent.Check: isCheckbox, intent.Uncheck: isCheckbox,
}

// usable lists the elements that fit and that a person could use now.
func (a *attempt) usable(fits func(*script.Element) bool) (refs []script.Ref) {
	for i := range a.snap.Elements {
		if e := &a.snap.Elements[i]; !e.Hidden && !e.Covered && !e.Disabled && fits(e) {
			refs = append(refs, e.Ref)
		}
	}
	return refs
}

// dateIn gives a unit's value, with a date in the one form that a native date input takes, if that is its target.
func (a *attempt) dateIn(unit intent.Unit) string {
	if date, _ := parseMoment(unit.Value); date.hasDate && !date.hasClock {
		if m := a.rank(a.query(locate.ToType)); m.Confidence > locate.Missing && a.snap.Elements[m.Candidates[0].Index].Type == "date" {
			return date.Format(time.DateOnly)
		}
	}
	return unit.Value
}
