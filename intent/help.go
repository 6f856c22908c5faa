package intent

import (
	"context"
	"slices"
	"strings"

	"github.com/repro-project/repro/prompts"
	"github.com/repro-project/repro/script"
)

// Limits on the two questions for a weak model.
const (
	maxHelpedSentences = 4
	maxComplaintRunes  = 900
	stepsTokens        = 200
	symptomTokens      = 60
)

// gap is a sentence that code could not read, and the index in Units at which its units belong.
type gap struct {
	sentence string
	at       int
}

// SentenceStep is an action that a model found in a sentence, which is counted from 1.
type SentenceStep struct {
	Sentence int    `json:"about"`
	Action   Action `json:"action"`
	Target   string `json:"target"`
	Value    string `json:"value"`
}

// AskSteps asks what a person does in some sentences. It reports false for a lost vote.
func AskSteps(ctx context.Context, model prompts.Model, sentences []string) ([]SentenceStep, bool) {
	var reply struct {
		Steps []SentenceStep `json:"steps" jsonschema:"maxItems=6"`
	}
	ok := ask(ctx, model, "read_steps", stepsTokens, sentences, &reply)
	return reply.Steps, ok
}

// Complaint is a model's answer on which quoted text a complaint is about, and what is wrong with it.
type Complaint struct {
	Text    string `json:"text"`
	Trouble string `json:"trouble" jsonschema:"enum=shown,enum=missing,enum=other"`
}

// AskComplaint asks about the lines of a complaint. It reports false for a lost vote.
func AskComplaint(ctx context.Context, model prompts.Model, lines string) (Complaint, bool) {
	var reply Complaint
	ok := ask(ctx, model, "read_symptom", symptomTokens, shorten(lines, maxComplaintRunes), &reply)
	return reply, ok
}

// helpedActions are those that a weak model may propose: their words can be checked against the sentence.
var helpedActions = []Action{Open, Close, Click, DoubleClick, RightClick, Hover, Fill, Type, Clear, Choose, Check, Uncheck, Drag}

// help adds a weak model's votes on what code could not read. The sentences stay Unread, since a vote is no proof.
func help(ctx context.Context, model prompts.Model, doc document, code Intent, gaps []gap) Intent {
	in := code
	in.Reader = Helped
	if code.NotUI {
		return in
	}
	if len(gaps) > 0 {
		in.Units = helpWithSteps(ctx, model, code.Units, gaps[:min(len(gaps), maxHelpedSentences)])
	}
	if len(code.Symptoms) == 0 {
		in.Symptoms = helpWithSymptom(ctx, model, doc)
	}
	return in
}

func helpWithSteps(ctx context.Context, model prompts.Model, units []Unit, gaps []gap) []Unit {
	var sentences []string
	for _, g := range gaps {
		sentences = append(sentences, g.sentence)
	}
	steps, ok := AskSteps(ctx, model, sentences)
	if !ok {
		return units
	}
	units = slices.Clone(units)
	for i, g := range slices.Backward(gaps) {
		source := newGround(g.sentence)
		var found []Unit
		for _, step := range steps {
			unit := Unit{Action: step.Action, Target: step.Target, Value: step.Value, Source: g.sentence, Assumed: true}
			if step.Sentence == i+1 && slices.Contains(helpedActions, step.Action) && newGround(step.Target) != "" &&
				source.has(step.Target) && source.has(step.Value) && !slices.Contains(found, unit) {
				found = append(found, unit)
			}
		}
		units = slices.Insert(units, g.at, found...)
	}
	return units[:min(len(units), maxUnits)]
}

// helpWithSymptom lets the model say of a text that the report quotes whether it is wrongly shown or wrongly missing.
func helpWithSymptom(ctx context.Context, model prompts.Model, doc document) []Symptom {
	complaints := doc.complaints()
	var text strings.Builder
	for _, s := range complaints {
		text.WriteString(s.plain() + "\n")
	}
	if !slices.ContainsFunc(complaints, func(s sentence) bool { return len(s.labels(s.text)) > 0 }) {
		return nil
	}
	reply, answered := AskComplaint(ctx, model, text.String())
	if !answered {
		return nil
	}
	value, ok := map[string]string{"shown": "true", "missing": "false"}[reply.Trouble]
	for _, s := range complaints {
		// The sentence's own polarity has to agree with the vote.
		if !ok || negation.in(s.text) != (value == "false") {
			continue
		}
		for _, label := range s.labels(s.text) {
			if newGround(label) == newGround(reply.Text) {
				return []Symptom{{Literal: label, Property: script.Visible, Bad: Is, Value: value, Stays: value == "false", Source: s.plain()}}
			}
		}
	}
	return nil
}
