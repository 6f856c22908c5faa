package plan

import (
	"context"
	"regexp"
	"time"

	"github.com/repro-project/repro/intent"
	"github.com/repro-project/repro/locate"
	"github.com/repro-project/repro/script"
)

var (
	everyField = regexp.MustCompile(`(?i)^(both|all|every|each)( of)?( the)?( text)? (fields?|inputs?|boxes)$`)
	expands    = regexp.MustCompile(`(?i)^(expand|unfold)\b`)
)

// doStep performs one of a test's units. Each matters as a report's trigger does: none is skipped.
func (a *attempt) doStep(ctx context.Context, unit, next intent.Unit) error {
	a.unit = unit
	if unit.Timing == "" {
		if err := a.look(ctx); err != nil {
			return err
		}
		unit.Value = a.dateIn(unit)
	}
	for _, ref := range a.pinsFor(unit) {
		a.pin = ref
		err := a.do(ctx, unit, next, true)
		if a.trigger = 0; err != nil {
			return err
		}
	}
	return nil
}

// pinsFor gives the elements that a unit means by their kind alone, or else one empty ref, so that its words are ranked.
func (a *attempt) pinsFor(unit intent.Unit) (refs []script.Ref) {
	all := (unit.Action == intent.Fill || unit.Action == intent.Type) && unit.Context == "" && everyField.MatchString(unit.Target)
	unfolds := unit.Action == intent.Open && expands.MatchString(unit.Source) && !quoted.MatchString(unit.Target)
	if unit.Timing != "" || !all && !unfolds {
		return []script.Ref{""}
	}
	for i := range a.snap.Elements {
		if e := &a.snap.Elements[i]; !e.Hidden && !e.Covered && (all && e.Editable || unfolds && e.Opens && !e.Expanded) {
			refs = append(refs, e.Ref)
		}
	}
	switch m := a.rank(a.query(locate.ToClick)); {
	case len(refs) == 0, unfolds && m.Confidence >= locate.Peers && a.snap.Elements[m.Candidates[0].Index].Clickable:
		return []script.Ref{""}
	case unfolds:
		a.doubt("the first thing that expands was taken for %s", quote(unit.Target))
		return refs[:1]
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
