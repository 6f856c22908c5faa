package exam_test

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"testing"

	"github.com/repro-project/repro/internal/exam"
	"github.com/repro-project/repro/internal/question"
	"github.com/repro-project/repro/prompts"
)

var errDown = errors.New("down")

func isDown(err error) bool { return errors.Is(err, errDown) }

// crib has the right replies for some jobs, and fails otherwise.
type crib struct {
	replies   map[string]string
	jobs      []prompts.Job
	otherwise error
}

func (crib) Trust(prompts.Job) float64 { return 0 }
func (crib) Sees() bool                { return false }

func (c crib) Ask(_ context.Context, prompt prompts.Prompt, reply any) error {
	if text, ok := c.replies[prompt.User]; !ok {
		return nil
	} else if slices.Contains(c.jobs, prompt.Job) {
		return json.Unmarshal([]byte(text), reply)
	}
	return c.otherwise
}

func sit(t *testing.T, otherwise error, jobs ...prompts.Job) (*exam.Result, error) {
	t.Helper()
	questions, err := exam.Questions()
	if err != nil {
		t.Fatal(err)
	}
	replies := map[string]string{}
	for _, q := range questions {
		prompt, reply, err := question.Render(t.Context(), q)
		if err != nil {
			t.Fatal(err)
		}
		replies[prompt.User] = reply
	}
	return exam.Sit(t.Context(), crib{replies, jobs, otherwise}, isDown, func(int, int) {})
}

func TestAModelIsStrongOnlyInWhatItPasses(t *testing.T) {
	for name, c := range map[string]struct{ knows, strong []prompts.Job }{
		"nothing":    {},
		"everything": {exam.Jobs, exam.Jobs},
		"choosing":   {[]prompts.Job{prompts.Choosing}, []prompts.Job{prompts.Choosing}},
		"reading":    {knows: []prompts.Job{prompts.Reading}}, // a strong reader would also steer and review
	} {
		result, err := sit(t, errors.New("not JSON"), c.knows...)
		if err != nil {
			t.Fatal(err)
		}
		right := 0
		for job, marks := range result.Jobs {
			if slices.Contains(c.knows, job) {
				right += marks.Questions
			}
			if marks.Weight >= prompts.Strong != slices.Contains(c.strong, job) {
				t.Errorf("%s: %s has %+v", name, job, marks)
			}
		}
		if result.Score != float64(right)/float64(result.Questions) || result.Lost != result.Questions-right ||
			result.Trust >= prompts.Strong != (name == "everything") {
			t.Errorf("%s: got %+v", name, result)
		}
	}
}

func TestAnOutageGivesNoResult(t *testing.T) {
	if result, err := sit(t, errDown, prompts.Reading); result != nil || !isDown(err) {
		t.Errorf("got %+v, %v", result, err)
	}
}
