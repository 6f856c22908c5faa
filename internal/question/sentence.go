package question

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/repro-project/repro/intent"
	"github.com/repro-project/repro/prompts"
)

// Sentence is a reporter's text with its steps marked: `Put {12} in [fill Quantity]`.
type Sentence string

var (
	stepMark  = regexp.MustCompile(`\[([a-z_]+) ([^]]+)]`)
	valueMark = regexp.MustCompile(`\{([^}]+)}`)
	// valued are the actions that take the sentence's values, in order.
	valued = []intent.Action{intent.Fill, intent.Type, intent.Choose, intent.Drag}
)

// Text is the sentence without its marks.
func (s Sentence) Text() string {
	return valueMark.ReplaceAllString(stepMark.ReplaceAllString(string(s), "$2"), "$1")
}

// Steps are the marked steps.
func (s Sentence) Steps() []intent.Unit {
	units := []intent.Unit{}
	values := valueMark.FindAllStringSubmatch(string(s), -1)
	for _, mark := range stepMark.FindAllStringSubmatch(string(s), -1) {
		unit := intent.Unit{Action: intent.Action(mark[1]), Target: mark[2]}
		switch {
		case unit.Action == intent.Key:
			unit.Target, unit.Value = "", unit.Target
		case slices.Contains(valued, unit.Action) && len(values) > 0:
			unit.Value, values = values[0][1], values[1:]
		}
		units = append(units, unit)
	}
	return units
}

// With returns the sentence with the targets and values that change gives for each of its steps.
func (s Sentence) With(change func(intent.Unit) intent.Unit) Sentence {
	steps := s.Steps()
	var values []string
	text := stepMark.ReplaceAllStringFunc(string(s), func(string) string {
		unit := change(steps[0])
		if steps = steps[1:]; unit.Value != "" {
			values = append(values, unit.Value)
		}
		return fmt.Sprintf("[%s %s]", unit.Action, unit.Target)
	})
	return Sentence(valueMark.ReplaceAllStringFunc(text, func(string) string {
		value := values[0]
		values = values[1:]
		return "{" + value + "}"
	}))
}

func (s Sentence) valid() error {
	spare := len(valueMark.FindAllString(string(s), -1))
	for _, unit := range s.Steps() {
		if err := unit.Valid(); err != nil {
			return err
		}
		if unit.Value != "" && unit.Action != intent.Key {
			spare--
		}
	}
	if spare > 0 || strings.ContainsAny(s.Text(), "[]{}") {
		return fmt.Errorf("a mark belongs to no step in %q", s)
	}
	return nil
}

// Sentences asks what a person does in each of a few sentences.
type Sentences []Sentence

func parseSentences(line string) (Sentences, error) {
	var q Sentences
	for text := range strings.SplitSeq(line, " // ") {
		if err := Sentence(text).valid(); err != nil {
			return nil, err
		}
		q = append(q, Sentence(text))
	}
	return q, nil
}

// Job implements Question.
func (Sentences) Job() prompts.Job { return prompts.Reading }

// ForStrong implements Question.
func (Sentences) ForStrong() bool { return false }

// Put implements Question.
func (q Sentences) Put(ctx context.Context, model prompts.Model) bool {
	var texts []string
	for _, s := range q {
		texts = append(texts, s.Text())
	}
	got, ok := intent.AskSteps(ctx, model, texts)
	return ok && slices.EqualFunc(got, q.steps(), func(a, b intent.SentenceStep) bool {
		return a.Sentence == b.Sentence &&
			sameStep(intent.Unit{Action: a.Action, Target: a.Target, Value: a.Value}, intent.Unit{Action: b.Action, Target: b.Target, Value: b.Value})
	})
}

// ByCode implements Question.
func (q Sentences) ByCode() bool {
	return !slices.ContainsFunc(q, func(s Sentence) bool {
		return !slices.EqualFunc(intent.Parse("Steps to reproduce:\n1. "+s.Text()).Units, s.Steps(), sameStep)
	})
}

func (q Sentences) steps() []intent.SentenceStep {
	steps := []intent.SentenceStep{}
	for n, s := range q {
		for _, unit := range s.Steps() {
			steps = append(steps, intent.SentenceStep{Sentence: n + 1, Action: unit.Action, Target: unit.Target, Value: unit.Value})
		}
	}
	return steps
}

func (q Sentences) answer() any { return map[string]any{"steps": q.steps()} }

// Marked returns the sentence from which some steps came, with their marks. It reports false if they are not
// all in it, word for word and in order, or if the notation cannot say them.
func Marked(text string, steps []intent.Unit) (Sentence, bool) {
	marked := text
	for _, unit := range steps {
		marked = strings.Replace(marked, unit.Target, fmt.Sprintf("[%s %s]", unit.Action, unit.Target), 1)
		if unit.Value != "" {
			marked = strings.Replace(marked, unit.Value, "{"+unit.Value+"}", 1)
		}
	}
	s := Sentence(marked)
	return s, s.Text() == text && s.valid() == nil && slices.EqualFunc(s.Steps(), steps, func(a, b intent.Unit) bool {
		return a.Action == b.Action && a.Target == b.Target && a.Value == b.Value
	})
}
