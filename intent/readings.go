package intent

import (
	"cmp"
	"context"
	"iter"
	"reflect"
	"slices"
	"strings"

	"github.com/repro-project/repro/prompts"
)

// Limits on what a model is shown and may write.
const (
	maxPromptRunes = 6000
	readingTokens  = 1000
)

// Readings yields readings of the report, best first. The model is asked only when its reading is pulled,
// and a reply that fails or adds nothing is left out. Code's reading is always among them.
func Readings(ctx context.Context, report string, model prompts.Model) iter.Seq[Intent] {
	return func(yield func(Intent) bool) {
		doc := readDocument(report)
		code, gaps := parse(doc)
		switch {
		case model == nil:
			yield(code)
		case model.Trust(prompts.Reading) >= prompts.Strong:
			if read, ok := readWhole(ctx, model, doc, code); ok && !yield(read) {
				return
			}
			yield(code)
		default:
			if !yield(code) {
				return
			}
			if helped := help(ctx, model, doc, code, gaps); !sameRun(helped, code) {
				yield(helped)
			}
		}
	}
}

func sameRun(a, b Intent) bool {
	return reflect.DeepEqual(a.Units, b.Units) && reflect.DeepEqual(a.Symptoms, b.Symptoms)
}

func ask(ctx context.Context, model prompts.Model, name string, maxTokens int, data, reply any) bool {
	prompt, err := prompts.Render(name, prompts.Reading, maxTokens, data)
	return err == nil && model.Ask(ctx, prompt, reply) == nil
}

// wholeReply is a strong model's reading. The steps come before the symptoms in schema order and in the alphabet's.
type wholeReply struct {
	Steps    []Unit    `json:"steps"`
	Symptoms []Symptom `json:"symptoms"`
	Width    int       `json:"window_width,omitempty"`
	Zone     string    `json:"zone,omitempty"`
	NotUI    bool      `json:"not_ui,omitempty"`
}

// readWhole lays the model's steps and symptoms over code's reading, which keeps its environment, account and mentions.
func readWhole(ctx context.Context, model prompts.Model, doc document, code Intent) (Intent, bool) {
	var reply wholeReply
	if !ask(ctx, model, "read", readingTokens, doc.brief(maxPromptRunes), &reply) {
		return Intent{}, false
	}
	source := newGround(doc.text)
	in := code
	in.Reader, in.Units, in.Symptoms, in.Unread = Model, nil, nil, nil
	for _, unit := range reply.Steps[:min(len(reply.Steps), maxUnits)] {
		if unit = tidy(unit); unit.Valid() == nil {
			in.Units = append(in.Units, source.unit(unit))
		} else {
			in.Unread = append(in.Unread, unit.String())
		}
	}
	for _, symptom := range reply.Symptoms {
		if symptom, ok := source.symptom(symptom, in.Units); ok && len(in.Symptoms) < maxSymptoms {
			in.Symptoms = append(in.Symptoms, symptom)
		}
	}
	// One voice alone may not turn away a report in which the other finds a symptom.
	in.NotUI = len(in.Symptoms) == 0 && len(code.Symptoms) == 0 && (reply.NotUI || code.NotUI)
	if len(in.Units) == 0 && len(in.Symptoms) == 0 && !in.NotUI {
		return Intent{}, false
	}
	if len(in.Symptoms) == 0 {
		in.Symptoms = code.Symptoms
	}
	if reply.Width >= minWindow && reply.Width <= maxWindow {
		in.Environment.Width = cmp.Or(in.Environment.Width, reply.Width)
	}
	in.Environment.TimeZone = cmp.Or(in.Environment.TimeZone, zoneNamed(reply.Zone))
	in.Mentions = mentionsOf(slices.Clone(code.Mentions), in.Units)
	return in, true
}

// tidy puts a model's spelling of keys and addresses into the form that code's units have.
func tidy(unit Unit) Unit {
	unit.Keys = cmp.Or(chord(unit.Keys), unit.Keys)
	switch unit.Action {
	case Key:
		unit.Value = cmp.Or(chord(unit.Value), unit.Value)
	case Go:
		if strings.Contains(unit.Value, "://") {
			unit.Value = cmp.Or(pathOf(unit.Value), "/")
		}
	}
	return unit
}
