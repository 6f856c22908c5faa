package dataset

import (
	"context"
	"slices"
	"strings"

	"github.com/repro-project/repro/intent"
	"github.com/repro-project/repro/internal/question"
	"github.com/repro-project/repro/internal/redact"
)

// Corrections returns what a reading that a person edited teaches: each sentence that holds its steps word for word,
// and the whole report, if there is one.
func Corrections(ctx context.Context, report string, edited intent.Intent) (examples []Example) {
	// A reading is stored as it was typed, so it may hold what was masked in the report.
	if strings.Contains(report, redact.Mask) {
		return nil
	}
	var sentences []string
	steps := map[string][]intent.Unit{}
	whole := intent.Intent{Symptoms: edited.Symptoms}
	for _, unit := range edited.Units {
		if !unit.Assumed && unit.Source != "" {
			sentences, steps[unit.Source] = append(sentences, unit.Source), append(steps[unit.Source], unit)
		}
		unit.Source = ""
		whole.Units = append(whole.Units, unit)
	}
	for _, text := range slices.Compact(sentences) {
		if sentence, ok := question.Marked(text, steps[text]); ok {
			if prompt, reply, err := question.Render(ctx, question.Sentences{sentence}); err == nil {
				examples = append(examples, newExample(prompt, reply, Corrected))
			}
		}
	}
	if report != "" {
		if prompt, reply, err := question.RenderReading(ctx, report, whole); err == nil {
			examples = append(examples, newExample(prompt, reply, Corrected))
		}
	}
	return scrubbed(examples, secretsOf(edited))
}
