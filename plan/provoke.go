package plan

import (
	"cmp"
	"context"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/repro-project/repro/intent"
	"github.com/repro-project/repro/locate"
	"github.com/repro-project/repro/script"
)

// An exception is the one symptom that may be searched for, since no wrong step makes a working app throw it.
// A report that pastes one often tells its steps too loosely to follow, but it names what was being used.

// maxPokes is how many controls are tried.
const maxPokes = 10

// provokes reports whether a reading's complaint is an exception, on a target where anything may be tried.
func (s *session) provokes(reading intent.Intent) bool {
	return s.Disposable && reading.Reader != intent.Person && slices.ContainsFunc(reading.Symptoms, isException)
}

func isException(s intent.Symptom) bool { return s.Property == script.Errors }

// provoke does what it can of the units, and then uses the controls that the report talks about until the page throws.
// With no message to know the exception by, it uses only the fields that the report names.
func (a *attempt) provoke(ctx context.Context, units []intent.Unit) error {
	symptom := a.watchers[0].Symptom
	a.begin = len(a.steps) + 1
	a.searched = searchBudget
	tried := map[string]bool{}
	for pokes := 0; ; {
		a.unit = intent.Unit{Source: symptom.Source}
		if err := a.look(ctx); err != nil || a.hasThrown(symptom.Name) {
			return err
		}
		if len(units) == 0 && pokes > 0 && len(a.steps) > 0 && a.openedLayer() >= 0 && a.steps[len(a.steps)-1].Action == script.Click {
			units = []intent.Unit{{Action: intent.Key, Value: "Escape", Assumed: true}}
		}
		if len(units) == 0 {
			if units, pokes = a.nextPoke(tried, isFingerprint(symptom.Name)), pokes+1; len(units) == 0 || pokes > maxPokes {
				return stopf(script.NeedsInfo, "nothing that the report names made the page throw")
			}
		}
		err := a.do(ctx, units[0], intent.Unit{}, false)
		if err != nil && reasonOf(err) != script.StepFailed && reasonOf(err) != script.NeedsInfo && reasonOf(err) != script.BlockedByPolicy {
			return err
		}
		if n := slices.IndexFunc(a.results, func(r script.StepResult) bool { return r.Outcome == script.Failed }); n >= 0 {
			a.forget(n)
		}
		units, a.doubts = units[1:], nil
	}
}

// isFingerprint reports whether an error's name is a piece of its message, and not only its class.
func isFingerprint(name string) bool { return name != "" && !strings.HasSuffix(name, "Error") }

// nextPoke pins the control that has not been tried and has most to do with the report, and gives the units that use it.
func (a *attempt) nextPoke(tried map[string]bool, anyControl bool) []intent.Unit {
	poke := func(i int, units ...intent.Unit) []intent.Unit {
		a.pin = a.snap.Elements[i].Ref
		for n := range units {
			units[n].Assumed, units[n].Source = true, a.unit.Source
		}
		units[0].Target = "it"
		return units
	}
	for _, purpose := range []locate.Purpose{locate.ToChoose, locate.ToType} {
		for _, c := range a.rank(a.queryFor("", "", purpose)).Candidates {
			e := &a.snap.Elements[c.Index]
			key := string(purpose) + cmp.Or(e.Label, e.Caption())
			if tried[key] || e.Hidden || e.Covered || e.Disabled || !a.isNamed(e) {
				continue
			}
			if tried[key] = true; purpose == locate.ToChoose {
				return poke(c.Index, intent.Unit{Action: intent.Choose})
			}
			return poke(c.Index, intent.Unit{Action: intent.Fill}, intent.Unit{Action: intent.Key, Value: "Enter"}, intent.Unit{Action: intent.Key, Value: "Tab"})
		}
	}
	if !anyControl {
		return nil
	}
	best := a.mostTalkedOf(tried)
	if best < 0 {
		return nil
	}
	tried[a.placeOf(best)] = true
	return poke(best, intent.Unit{Action: intent.Click})
}

var expandAll = regexp.MustCompile(`(?i)^expand all|^全部展开|^展开全部`)

// mostTalkedOf gives the untried control that has the most of the report's words, or -1. A word that many have counts less.
func (a *attempt) mostTalkedOf(tried map[string]bool) int {
	told, having := wordSet(a.report), map[string]float64{}
	words := map[int][]string{}
	for i := range a.snap.Elements {
		e := &a.snap.Elements[i]
		if !e.Clickable || e.Role == "" && !isKind(e, locate.KindIcon) || e.Editable || e.Hidden || e.Covered || e.Disabled || locate.Destructive(e) || tried[a.placeOf(i)] {
			continue
		}
		if expandAll.MatchString(e.Caption()) {
			return i
		}
		for _, word := range wordSet(a.placeOf(i)) {
			if slices.Contains(told, word) {
				words[i], having[word] = append(words[i], word), having[word]+1
			}
		}
	}
	best, most := -1, 0.0
	for i := range a.snap.Elements {
		worth := 0.0
		for _, word := range words[i] {
			worth += 1 / math.Sqrt(having[word])
		}
		if worth > most {
			best, most = i, worth
		}
	}
	return best
}

// placeOf gives the words of a control and of the row that it is in.
func (a *attempt) placeOf(i int) string {
	const longestRow = 60
	e := &a.snap.Elements[i]
	words := e.Caption() + " " + e.Hints
	if row := a.above(e.Parent, func(e *script.Element) bool { return e.Text != "" }); row > 0 && len(a.snap.Elements[row].Text) < longestRow {
		words += " " + a.snap.Elements[row].Text
	}
	return words
}

var (
	// tellingWord is long enough to mean something: a part of a name such as showContextMenu, or two Chinese characters.
	tellingWord = regexp.MustCompile(`[A-Z]?[a-z]{3,}|\p{Han}{2}`)
	idleWord    = regexp.MustCompile(`^(the|and|for|not|this|that|with|from|when|then|have|click|button|icon)$`)
)

func wordSet(text string) []string {
	var words []string
	for _, word := range tellingWord.FindAllString(text, -1) {
		if word = strings.ToLower(word); !idleWord.MatchString(word) {
			words = append(words, strings.TrimSuffix(word, "s"))
		}
	}
	slices.Sort(words)
	return slices.Compact(words)
}
