package dataset

import (
	"math/rand/v2"
	"slices"
	"strings"
	"unicode"

	"github.com/repro-project/repro/intent"
	"github.com/repro-project/repro/internal/question"
	"github.com/repro-project/repro/script"
)

// pool holds words that can stand in for each other.
type pool struct {
	action  intent.Action
	chinese bool
}

// sharesPool has the actions whose targets are of another's sort. Sharing keeps a target from giving its action away.
var sharesPool = map[intent.Action]intent.Action{
	intent.DoubleClick: intent.Hover, intent.RightClick: intent.Hover, intent.Drag: intent.Hover,
	intent.Clear: intent.Fill, intent.Uncheck: intent.Check, intent.Close: intent.Open,
}

func isChinese(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return unicode.Is(unicode.Han, r) })
}

func poolsOf(unit intent.Unit) (target, value pool) {
	value = pool{unit.Action, isChinese(unit.Target)}
	if shared, ok := sharesPool[unit.Action]; ok {
		return pool{shared, value.chinese}, value
	}
	return value, value
}

func newMixer(set *question.Set) *mixer {
	m := &mixer{Set: set, random: rand.New(rand.NewPCG(1, 1)), targets: map[pool][]string{}, values: map[pool][]string{}}
	for _, s := range slices.Concat(set.Sentences...) {
		for _, unit := range s.Steps() {
			target, value := poolsOf(unit)
			m.targets[target] = append(m.targets[target], unit.Target)
			if unit.Value != "" {
				m.values[value] = append(m.values[value], unit.Value)
			}
		}
	}
	return m
}

// reword gives a sentence the targets and values of others.
func (m *mixer) reword(s question.Sentence) question.Sentence {
	if slices.ContainsFunc(s.Steps(), func(unit intent.Unit) bool { return unit.Action == intent.Key }) {
		return s
	}
	return s.With(func(unit intent.Unit) intent.Unit {
		target, value := poolsOf(unit)
		unit.Target = pick(m, m.targets[target])
		if unit.Value != "" {
			unit.Value = pick(m, m.values[value])
		}
		return unit
	})
}

// mostSteps is what the reply's schema allows.
const mostSteps = 6

// sentences deals half of the sentences, reworded, into questions of one to four.
func (m *mixer) sentences() (questions []question.Question) {
	deck := shuffled(m, slices.Concat(m.Sentences...))
	for deck = deck[:len(deck)/2]; len(deck) > 0; {
		var hand question.Sentences
		steps := 0
		for size := pick(m, []int{1, 1, 2, 2, 3, 4}); len(hand) < size && len(deck) > 0; deck = deck[1:] {
			if steps += len(deck[0].Steps()); steps > mostSteps {
				break
			}
			hand = append(hand, m.reword(deck[0]))
		}
		questions = append(questions, hand)
	}
	return questions
}

// quotation is the text of any complaint in the same language. Its trouble is ignored, so that only the wording tells.
func (m *mixer) quotation(like string) string {
	for {
		if other := pick(m, m.Complaints); isChinese(other.Lines) == isChinese(like) {
			return other.Text
		}
	}
}

// complaints gives half of the complaints another text, and some a line of narrative as well.
func (m *mixer) complaints() (questions []question.Question) {
	for _, q := range shuffled(m, m.Complaints)[:len(m.Complaints)/2] {
		text := m.quotation(q.Lines)
		q.Lines, q.Text = strings.Replace(q.Lines, `"`+q.Text+`"`, `"`+text+`"`, 1), text
		if lead := pick(m, m.Sentences)[0].Text(); m.oneIn(3) && isChinese(lead) == isChinese(q.Lines) {
			q.Lines = lead + "\n" + q.Lines
		}
		questions = append(questions, q)
	}
	return questions
}

// reports rewords those whose symptom is a text, which does not depend on what the steps were aimed at.
func (m *mixer) reports() (questions []question.Question) {
	for _, q := range m.Reports {
		if q.Symptom.Property == script.Text {
			text := m.quotation(string(q.Story))
			q.Story = m.reword(question.Sentence(strings.Replace(string(q.Story), `"`+q.Symptom.Value+`"`, `"`+text+`"`, 1)))
			q.Symptom.Value = text
			questions = append(questions, q)
		}
	}
	return questions
}
