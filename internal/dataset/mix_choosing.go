package dataset

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"github.com/repro-project/repro/internal/question"
	"github.com/repro-project/repro/locate"
	"github.com/repro-project/repro/script"
)

const (
	// mostPerOutline limits the questions on one outline, so that no numbering is seen often enough to be learnt.
	mostPerOutline    = 12
	mostLiteral       = 20
	closeCallsPerPage = 2
)

// strangerText has words that no description means. As elements they make a page longer, and give it labels that cannot be learnt.
//
//go:embed starter/strangers.txt
var strangerText string

var (
	strangers      = strings.Fields(strangerText)
	strangerCounts = []int{0, 1, 2, 3, 4, 6, 8, 12, 20, 30}
	strangerKinds  = []string{"link", "link", "button", "button", "item"}
)

// carriers put a bare description into a sentence, as a run usually has one.
var carriers = map[bool][]string{
	false: {"Go to %s", "Now %s", "Use %s", "Then I tried %s", "Find %s on the page", "It happens with %s"},
	true:  {"找到%s", "然后是%s", "操作一下%s"},
}

// written asks each description of a page once, on a shortlist.
func (m *mixer) written(page *question.Page) (questions []question.Question) {
	layout := page.Lay()
	hands := m.shortlists(layout)
	for _, q := range layout.Choices {
		q.Among = hands[max(0, slices.IndexFunc(hands, func(hand []int) bool { return slices.Contains(hand, q.Element) }))]
		questions = append(questions, q)
	}
	return questions
}

// shortlists deals a page's elements into hands, each in the page's order. The last is filled up from the first.
func (m *mixer) shortlists(layout question.Layout) (hands [][]int) {
	deck := shuffled(m, layout.Leaves)
	for hand := range slices.Chunk(deck, locate.ShortlistSize) {
		hands = append(hands, slices.Sorted(slices.Values(slices.Concat(hand, deck[:locate.ShortlistSize-len(hand)]))))
	}
	return hands
}

// choices asks about each page again, shuffled and among other pages' elements: on shortlists, and on its outline.
func (m *mixer) choices() (questions []question.Question) {
	for _, page := range m.Pages {
		layout := m.rearranged(page).Lay()
		all := slices.Concat(layout.Choices, m.literal(layout))
		for _, hand := range m.shortlists(layout)[:2] {
			hand = hand[:pick(m, []int{2, 3, 4, 5, 5, 5})]
			for _, q := range all {
				if slices.Contains(hand, q.Element) && !m.oneIn(4) || q.Element == question.None && m.oneIn(8) {
					q.Among = hand
					questions = append(questions, m.phrased(q))
				}
			}
		}
		for _, q := range shuffled(m, all)[:mostPerOutline] {
			q.Among = nil
			questions = append(questions, m.phrased(q))
		}
		questions = append(questions, m.closeCalls(layout)...)
	}
	return questions
}

// closeCalls asks on code's own shortlists, whose candidates are alike. Few are kept that lack the answer.
func (m *mixer) closeCalls(layout question.Layout) (questions []question.Question) {
	for _, q := range shuffled(m, layout.Choices) {
		if q = m.phrased(q).Ranked(); len(q.Among) > 1 && (q.Element != question.None || m.oneIn(4)) {
			if questions = append(questions, q); len(questions) == closeCallsPerPage {
				break
			}
		}
	}
	return questions
}

// positional are words that tie a description to the order of the page.
var positional = []string{"first", "second", "last", "第一", "第二", "最后"}

func isPositional(part *question.Part) bool {
	return slices.ContainsFunc(part.Parts, isPositional) || slices.ContainsFunc(part.Called, func(d question.Description) bool {
		return slices.ContainsFunc(positional, func(word string) bool { return strings.Contains(d.Target+d.Context, word) })
	})
}

// rearranged shuffles a page, keeping the order of each kind of element that is described by its place.
func (m *mixer) rearranged(page *question.Page) *question.Page {
	parts := shuffled(m, page.Parts)
	for _, fixed := range page.Parts {
		if !isPositional(fixed) {
			continue
		}
		inOrder := slices.DeleteFunc(slices.Clone(page.Parts), func(p *question.Part) bool { return p.Kind != fixed.Kind })
		for n, part := range parts {
			if part.Kind == fixed.Kind {
				parts[n], inOrder = inOrder[0], inOrder[1:]
			}
		}
	}
	for _, word := range shuffled(m, strangers)[:pick(m, strangerCounts)] {
		if !isChinese(word) && m.oneIn(2) {
			word += " " + strings.ToLower(pick(m, strangers))
		}
		parts = slices.Insert(parts, m.random.IntN(len(parts)+1), &question.Part{Kind: pick(m, strangerKinds), Words: word})
	}
	return &question.Page{Title: page.Title, Parts: parts}
}

// literal asks for elements by their own words, where no other has the same.
func (m *mixer) literal(layout question.Layout) (choices []question.Choice) {
	elements := layout.Snapshot.Elements
	for _, index := range shuffled(m, layout.Leaves)[:min(len(layout.Leaves), mostLiteral)] {
		words := elements[index].Caption()
		namesake := func(e script.Element) bool { return e.Ref != elements[index].Ref && e.Caption() == words }
		if words != "" && !slices.ContainsFunc(elements, namesake) {
			target := pick(m, []string{words, words, strings.ToLower(words), `"` + words + `"`, "the " + words + " " + elements[index].Role})
			choices = append(choices, question.Choice{Page: layout.Snapshot, Query: locate.Query{Target: strings.TrimSpace(target)}, Element: index})
		}
	}
	return choices
}

// phrased adds, at times, the sentence and the purpose that a run gives with a description.
func (m *mixer) phrased(q question.Choice) question.Choice {
	if q.Query.Sentence == "" && m.oneIn(3) {
		q.Query.Sentence = fmt.Sprintf(pick(m, carriers[isChinese(q.Query.Target)]), q.Query.Target)
	}
	if m.oneIn(3) {
		q.Query.Purpose = locate.ToClick
		if q.Element != question.None && q.Page.Elements[q.Element].Editable {
			q.Query.Purpose = locate.ToType
		}
	}
	return q
}
