package plan

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/repro-project/repro/intent"
	"github.com/repro-project/repro/locate"
	"github.com/repro-project/repro/script"
	"github.com/repro-project/repro/verify"
)

// An exception is the one symptom that may be searched for, since no wrong step makes a working app throw it.
// A report that pastes one often tells its steps too loosely to follow, but it names what was being used.

const (
	// maxPokes is how many controls are tried, and leastAffinity how many of the report's words one must have.
	maxPokes      = 10
	leastAffinity = 2
)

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
	threw := func() bool {
		return a.begin <= len(a.results) && verify.FromTimeline(script.Probe{Property: script.Errors, Name: symptom.Name}, a.page.Timeline(), a.results[a.begin-1].Started) != ""
	}
	a.searched = searchBudget
	tried := map[string]bool{}
	for pokes := 0; ; {
		a.unit = intent.Unit{Source: symptom.Source}
		if err := a.look(ctx); err != nil || threw() {
			return err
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
	best, most, told := -1, leastAffinity-1, wordSet(a.report)
	for i := range a.snap.Elements {
		e := &a.snap.Elements[i]
		if !anyControl || !e.Clickable || e.Editable || e.Hidden || e.Covered || e.Disabled || locate.Destructive(e) || tried[a.placeOf(i)] {
			continue
		}
		if shared := shared(wordSet(a.placeOf(i)), told); shared > most {
			best, most = i, shared
		}
	}
	if best < 0 {
		return nil
	}
	tried[a.placeOf(best)] = true
	return poke(best, intent.Unit{Action: intent.Click})
}

// placeOf gives the words of a control and of the row that it is in.
func (a *attempt) placeOf(i int) string {
	const longestRow = 60
	e := &a.snap.Elements[i]
	words := e.Caption() + " " + e.Hints
	if row := &a.snap.Elements[max(e.Parent, 0)]; len(row.Text) < longestRow {
		words += " " + row.Text
	}
	return words
}

var (
	// tellingWord is long enough to mean something: a part of a name such as showContextMenu, or two Chinese characters.
	tellingWord = regexp.MustCompile(`[A-Z]?[a-z]{4,}|[A-Z][a-z]{3}|\p{Han}{2}`)
	idleWord    = regexp.MustCompile(`^(this|that|with|from|when|then|have|click|button|icon)$`)
)

func wordSet(text string) map[string]bool {
	words := map[string]bool{}
	for _, word := range tellingWord.FindAllString(text, -1) {
		if word = strings.ToLower(word); !idleWord.MatchString(word) {
			words[strings.TrimSuffix(word, "s")] = true
		}
	}
	return words
}

func shared(a, b map[string]bool) (n int) {
	for word := range a {
		if b[word] {
			n++
		}
	}
	return n
}
