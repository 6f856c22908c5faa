package question

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/repro-project/repro/intent"
	"github.com/repro-project/repro/script"
)

// alike has the actions that a page cannot tell from another.
var alike = map[intent.Action]intent.Action{intent.Open: intent.Click, intent.Check: intent.Click, intent.Type: intent.Fill}

// Bare is text without case, spaces and punctuation.
func Bare(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}

// spareBytes is how much a target may say besides the labelled words: room for "the" and "button", and not for the sentence.
const spareBytes = 14

// sameTarget accepts the labelled words with a little more, or their first words: "Save" for "Save button".
func sameTarget(got, want string) bool {
	got, want = Bare(strings.TrimPrefix(strings.ToLower(got), "the ")), Bare(want)
	return strings.Contains(got, want) && len(got) <= len(want)+spareBytes || got != "" && strings.HasPrefix(want, got) && 3*len(got) >= len(want)
}

func sameStep(got, want intent.Unit) bool {
	return cmp.Or(alike[got.Action], got.Action) == cmp.Or(alike[want.Action], want.Action) &&
		(want.Target == "" || sameTarget(got.Target, want.Target)) && Bare(got.Value) == Bare(want.Value)
}

// hasSteps accepts the steps in order, with any others that the reading marks as assumed.
func hasSteps(got, want []intent.Unit) bool {
	for _, unit := range got {
		if len(want) > 0 && sameStep(unit, want[0]) {
			want = want[1:]
		} else if !unit.Assumed {
			return false
		}
	}
	return len(want) == 0
}

// showsText reports whether a symptom is that this text is on the page, in any of the ways to say so.
func showsText(s intent.Symptom, text string) bool {
	has := func(words string) bool { return strings.Contains(Bare(words), Bare(text)) }
	if s.Property == script.Visible {
		return s.Bad == intent.Is && s.Value == "true" && has(s.Literal)
	}
	return slices.Contains([]intent.Comparison{intent.Is, intent.Contains}, s.Bad) && has(s.Value)
}

func sameSymptom(got, want intent.Symptom) bool {
	if want.Property == script.Text && want.Bad == intent.Contains {
		return showsText(got, want.Value)
	}
	return got.Property == want.Property && got.Bad == want.Bad && got.Value == want.Value
}
