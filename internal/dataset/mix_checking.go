package dataset

import (
	"fmt"
	"strconv"

	"github.com/repro-project/repro/internal/question"
	"github.com/repro-project/repro/plan"
	"github.com/repro-project/repro/script"
)

const attemptsPerRound = 12

// attempts plays some reports out on paper: as told, or without their last step.
func (m *mixer) attempts() (questions []question.Question) {
	for _, report := range shuffled(m, m.Reports) {
		steps := report.Story.Steps()
		if report.Symptom.Property != script.Text || len(steps) < 2 || len(questions) == attemptsPerRound {
			continue
		}
		text := strconv.Quote(report.Symptom.Value)
		q := question.Attempt{Faithful: m.oneIn(2), Analysis: "Every step was done.", Recap: plan.Recap{
			Report: report.Story.Text(), Symptom: report.Symptom.String(), Subject: report.Symptom.Subject, Property: script.Text,
			Expected: "no " + text, Observed: `""`,
		}}
		if !q.Faithful {
			q.Analysis, steps = "A step was left out.", steps[:len(steps)-1]
		} else if q.Present = m.oneIn(2); q.Present {
			q.Observed = text
		}
		for _, step := range steps {
			q.Done = append(q.Done, step.String())
		}
		q.Page = fmt.Sprintf("1. page\n 2. %s: %s", q.Subject, q.Observed)
		questions = append(questions, q)
	}
	return questions
}
