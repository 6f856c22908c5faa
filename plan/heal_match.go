package plan

import (
	"cmp"
	"slices"
	"strings"

	"github.com/repro-project/repro/locate"
	"github.com/repro-project/repro/script"
)

// stepPurposes say what a stored step wants its target for. Any other step wants something to click.
var stepPurposes = map[script.Action]locate.Purpose{
	script.Fill: locate.ToType, script.Set: locate.ToType, script.Select: locate.ToChoose, script.Mark: locate.ToObserve,
	script.Scroll: locate.ToScroll, script.Drag: locate.ToDrag, script.Upload: locate.ToUpload,
}

// healQueries describe a locator of step i in every way that the script offers: by its selectors, the step's caption
// and the report's words.
func healQueries(steps []script.Step, i int, target *script.Locator) (queries []locate.Query) {
	step := steps[i]
	q := locate.Query{Purpose: cmp.Or(stepPurposes[step.Action], locate.ToClick), Sentence: step.Source}
	for within := target.Within; within != nil && q.Context == ""; within = within.Within {
		q.Context = selectorWords(*within)
	}
	descriptions := []string{selectorWords(target.Selector)}
	for _, fallback := range target.Fallbacks {
		descriptions = append(descriptions, selectorWords(fallback))
	}
	if target == step.To {
		q.Purpose = locate.ToDrop
	}
	// A sentence that covers two elements, or several steps, does not say which is meant.
	if step.To == nil {
		descriptions = append(descriptions, objectOf(step.Caption, step.Value))
		if !step.Assumed && !slices.ContainsFunc(slices.Concat(steps[:i], steps[i+1:]), func(other script.Step) bool { return other.Source == step.Source }) {
			descriptions = append(descriptions, objectOf(step.Source, step.Value))
		}
	}
	for _, q.Target = range descriptions {
		if q.Target != "" {
			queries = append(queries, q)
		}
	}
	return queries
}

// selectorWords describes what a selector matched, or gives nothing if it has no words.
func selectorWords(s script.Selector) string {
	if label := cmp.Or(s.Name, s.Label, s.Placeholder, s.Title, s.Text, s.HasText); label != "" {
		return strings.TrimSpace(quote(label) + " " + s.Role)
	}
	return strings.NewReplacer("-", " ", "_", " ").Replace(s.TestID)
}

// objectOf cuts an instruction down to what it acts on, leaving out its verb and the value that it enters.
func objectOf(instruction, value string) string {
	instruction = strings.Replace(instruction, quote(value), "", 1)
	if _, object, ok := strings.Cut(instruction, " the "); ok {
		return object
	}
	return quoted.FindString(instruction)
}

// clearMatch returns the element that the queries clearly mean. It is nil if none is clear, or if they disagree.
func clearMatch(snap *script.Snapshot, queries []locate.Query) (found *script.Element) {
	for _, q := range queries {
		m := locate.Rank(snap, q)
		if m.Confidence != locate.Clear {
			continue
		}
		e := &snap.Elements[m.Candidates[0].Index]
		if (e.Hidden && q.Purpose != locate.ToUpload) || (found != nil && found != e) {
			return nil
		}
		found = e
	}
	return found
}
