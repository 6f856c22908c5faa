package dataset_test

import (
	"slices"
	"testing"

	"github.com/repro-project/repro/internal/dataset"
	"github.com/repro-project/repro/internal/exam"
	"github.com/repro-project/repro/internal/question"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestStarterIsLargeRepeatableAndApartFromTheExam(t *testing.T) {
	examples, err := dataset.Starter(t.Context(), 1)
	check(t, err)
	again, err := dataset.Starter(t.Context(), 1)
	check(t, err)
	if !slices.Equal(examples, again) {
		t.Error("a second call gives other examples, on which a recipe cannot resume")
	}
	written, asked := 0, map[string]bool{}
	for _, e := range examples {
		if asked[question.Bare(e.Messages[1].Content)] = true; e.Source == dataset.Written {
			written++
		}
	}
	if written < 2000 {
		t.Errorf("only %d examples are written ones", written)
	}
	questions, err := exam.Questions()
	check(t, err)
	for _, q := range questions {
		prompt, _, err := question.Render(t.Context(), q)
		if check(t, err); asked[question.Bare(prompt.User)] {
			t.Errorf("the exam asks %q", prompt.User)
		}
	}
}
