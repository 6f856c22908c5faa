package terminal

import (
	"context"
	"encoding/json"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/repro-project/repro/plan"
	"github.com/repro-project/repro/script"
)

func TestStrangersTextGivesNoOrders(t *testing.T) {
	alphabet := []rune("a界 \"\x1b[]\a\b\r\n\x7f\u009b\u202e\u2066\u2028")
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		runes := make([]rune, 1+random.IntN(12))
		for i := range runes {
			runes[i] = alphabet[random.IntN(len(alphabet))]
		}
		text := string(runes)

		var out strings.Builder
		screen := &Screen{out: &out}
		screen.Progress(plan.Progress{Step: &script.StepResult{Caption: text, Detail: text, Outcome: script.Failed, RunnersUp: []string{text}}})
		screen.Result(&script.Result{Verdict: script.Reproduced, Summary: text, Question: text, Finding: &script.Finding{Observed: text}})
		if shown := out.String(); strings.Count(shown, "\n") != 10 || strings.ContainsAny(shown, "\x1b\a\b\r\x7f\u009b\u202e\u2066\u2028") {
			t.Fatalf("%q was shown as %q", text, shown)
		}

		encoded, _ := json.Marshal(text)
		var decoded string
		escaped := JSON(string(encoded))
		if err := json.Unmarshal([]byte(escaped), &decoded); err != nil || decoded != text || strings.ContainsFunc(escaped, commands) {
			t.Fatalf("%q became %q: %v", text, escaped, err)
		}
	}
}

func TestStepLine(t *testing.T) {
	step := &script.StepResult{Number: 2, Caption: "Click Save", Outcome: script.Done, Strategy: "aria", Assumed: true}
	for colour, want := range map[bool]string{false: "  ok    2. Click Save  [aria, assumed]\n", true: "\x1b[1;32m  ✓ \x1b[0m"} {
		var out strings.Builder
		(&Screen{out: &out, colour: colour}).Progress(plan.Progress{Step: step})
		if !strings.HasPrefix(out.String(), want) {
			t.Errorf("got %q, want %q", out.String(), want)
		}
	}
}

func TestOnlyYesConfirms(t *testing.T) {
	screen := &Screen{out: &strings.Builder{}}
	questions := newQuestions(strings.NewReader("y\n YES \n\nyellow\n"), screen)
	for i, want := range []bool{true, true, false, false, false} {
		if questions.Confirm(t.Context(), "Allow?") != want {
			t.Errorf("answer %d is not %v", i+1, want)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	silent := &Questions{screen: screen, answers: func() <-chan string { return nil }}
	if silent.Confirm(ctx, "Allow?") {
		t.Error("an interrupt confirmed")
	}
}
