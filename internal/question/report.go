package question

import (
	"context"
	"errors"
	"regexp"
	"slices"

	"github.com/repro-project/repro/intent"
	"github.com/repro-project/repro/prompts"
	"github.com/repro-project/repro/script"
)

// Report asks for the steps and the symptom of a whole report.
type Report struct {
	Story   Sentence
	Symptom intent.Symptom
}

var reportLine = regexp.MustCompile(`^(.+) => (\w+) (\w+)(?: "(.*)")? of (.+)$`)

func parseReport(line string) (Report, error) {
	m := reportLine.FindStringSubmatch(line)
	if m == nil {
		return Report{}, errors.New(`a report ends with => PROPERTY COMPARISON "VALUE" of SUBJECT`)
	}
	q := Report{Sentence(m[1]), intent.Symptom{Property: script.Property(m[2]), Bad: intent.Comparison(m[3]), Value: m[4], Subject: m[5]}}
	return q, errors.Join(q.Story.valid(), q.Symptom.Valid())
}

// Job implements Question.
func (Report) Job() prompts.Job { return prompts.Reading }

// ForStrong implements Question.
func (Report) ForStrong() bool { return true }

// trusted is a model that is given a strong model's questions whatever its weight.
type trusted struct{ prompts.Model }

func (trusted) Trust(prompts.Job) float64 { return 1 }

// Put implements Question. As in a run, code's symptom stands in when the model gives none that can be used.
func (q Report) Put(ctx context.Context, model prompts.Model) bool {
	for reading := range intent.Readings(ctx, q.Story.Text(), trusted{model}) {
		return reading.Reader == intent.Model && q.accepts(reading)
	}
	return false
}

// ByCode implements Question.
func (q Report) ByCode() bool { return q.accepts(intent.Parse(q.Story.Text())) }

func (q Report) accepts(reading intent.Intent) bool {
	return hasSteps(reading.Units, q.Story.Steps()) &&
		slices.ContainsFunc(reading.Symptoms, func(s intent.Symptom) bool { return sameSymptom(s, q.Symptom) })
}

func (q Report) answer() any {
	return map[string]any{"steps": q.Story.Steps(), "symptoms": []intent.Symptom{q.Symptom}}
}

// RenderReading is Render for any report with a reading of it. It fails if a run would not accept that reading from a model.
func RenderReading(ctx context.Context, report string, reading intent.Intent) (prompts.Prompt, string, error) {
	key := &answerKey{answer: map[string]any{"steps": reading.Units, "symptoms": reading.Symptoms}}
	for first := range intent.Readings(ctx, report, key) {
		if first.Reader == intent.Model && len(first.Units) == len(reading.Units) {
			return key.prompt, key.reply, nil
		}
		break
	}
	return prompts.Prompt{}, "", errors.New("the reading does not fit its report")
}
