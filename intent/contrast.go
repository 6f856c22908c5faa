package intent

import (
	"slices"
	"strings"

	"github.com/repro-project/repro/script"
)

// contrastOf finds a report that gives the wrong and the right text with no quotes, as its two results.
// They are the page's own words, and no sentences about it, if they are alike and neither states anything.
func contrastOf(doc document) (finding, bool) {
	got, wanted := doc.within(actual), doc.within(expected)
	if len(got) == 0 || len(wanted) == 0 {
		return finding{}, false
	}
	for _, s := range []sentence{got[0], wanted[0]} {
		if finite.in(s.text) || modal.in(s.text) || negation.in(s.text) || chineseResult.in(s.text) {
			return finding{}, false
		}
	}
	bad, good := got[0].bare(got[0].text), wanted[0].bare(wanted[0].text)
	badWords, goodWords := strings.Fields(bad), strings.Fields(good)
	shared := len(slices.DeleteFunc(slices.Clone(badWords), func(word string) bool { return !slices.Contains(goodWords, word) }))
	if strings.Contains(good, bad) || shared == 0 || 2*shared < max(len(badWords), len(goodWords)) {
		return finding{}, false
	}
	symptom := Symptom{Literal: bad, Property: script.Text, Bad: Contains, Value: bad, Expected: good, Source: got[0].plain()}
	return finding{Symptom: symptom, rank: anchored, section: actual}, true
}
