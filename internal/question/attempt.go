package question

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/repro-project/repro/plan"
	"github.com/repro-project/repro/prompts"
	"github.com/repro-project/repro/script"
)

// Attempt asks whether an attempt did and measured what its report means.
type Attempt struct {
	plan.Recap
	Faithful bool
	Analysis string
}

var attemptLine = regexp.MustCompile(`^(.+) \| (.+) \| ((.+?): (\w+) .+) \| (.+) \| (.+) \| (there|gone) \| (faithful|unfaithful): (.+)$`)

func parseAttempt(line string) (Attempt, error) {
	m := attemptLine.FindStringSubmatch(line)
	if m == nil {
		return Attempt{}, errors.New("an attempt is REPORT | STEP; STEP | SUBJECT: SYMPTOM | EXPECTED | OBSERVED | there or gone | faithful: WHY")
	}
	return Attempt{
		Report: m[1], Done: strings.Split(m[2], "; "), Symptom: m[3], Subject: m[4], Property: script.Property(m[5]),
		Expected: m[6], Observed: m[7], Present: m[8] == "there", Page: fmt.Sprintf("1. page\n 2. %s: %s", m[4], m[7]),
		Faithful: m[9] == "faithful", Analysis: m[10],
	}, nil
}

// Job implements Question.
func (Attempt) Job() prompts.Job { return prompts.Checking }

// ForStrong implements Question.
func (Attempt) ForStrong() bool { return true }

// Put implements Question.
func (q Attempt) Put(ctx context.Context, model prompts.Model) bool {
	faithful, err := plan.AskFaithful(ctx, model, q.Recap)
	return err == nil && faithful == q.Faithful
}

// ByCode implements Question. Code has no review: it takes an attempt as told.
func (q Attempt) ByCode() bool { return q.Faithful }

func (q Attempt) answer() any {
	return map[string]any{"analysis": q.Analysis, "corrected_app": q.Expected, "faithful": q.Faithful}
}
