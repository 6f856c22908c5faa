package dataset

import (
	"cmp"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/repro-project/repro/intent"
	"github.com/repro-project/repro/internal/evidence"
	"github.com/repro-project/repro/internal/question"
	"github.com/repro-project/repro/prompts"
	"github.com/repro-project/repro/script"
)

// answer has the fields of any reply that can be held against a run.
type answer struct {
	intent.Complaint
	Element int
	Steps   []struct {
		Target, Value string
		Element       int
	}
	Symptom  *intent.Symptom
	Symptoms []intent.Symptom
}

// outcome is what a run that reproduced its bug did and measured in the end.
type outcome struct {
	script.Result
	check *script.Check
}

// borneOut has the test for each question. A run can end well in spite of an answer, so each has to show in the outcome.
// A review has no test: it is what let the outcome stand.
var borneOut = map[string]func(o outcome, prompt string, a answer) bool{
	"choose":       outcome.chose,
	"read":         outcome.followed,
	"read_steps":   outcome.followed,
	"next":         outcome.followed,
	"read_symptom": outcome.saw,
}

// confirmed returns the model's answers that the run bore out.
func confirmed(trace *evidence.Trace, check *script.Check) (examples []Example) {
	if check == nil || trace.Result.Finding == nil {
		return nil
	}
	for _, decision := range trace.Decisions {
		var a answer
		test := borneOut[decision.Question]
		if test == nil || decision.Error != "" || json.Unmarshal([]byte(decision.Reply), &a) != nil || !test(outcome{trace.Result, check}, decision.Prompt, a) {
			continue
		}
		if reply, err := question.Compact(json.RawMessage(decision.Reply)); err == nil {
			examples = append(examples, newExample(prompts.Prompt{Name: decision.Question, User: decision.Prompt}, reply, Confirmed))
		}
	}
	return examples
}

// chose holds if the step of the prompt's sentence has the model's choice for its target.
func (o outcome) chose(prompt string, a answer) bool {
	return slices.ContainsFunc(o.Steps, func(step script.StepResult) bool {
		return (step.Strategy == "model" || step.Strategy == "memory") && strings.Contains(prompt, strconv.Quote(step.Source)) &&
			names(step.Caption, listed(prompt, a.Element))
	})
}

// followed holds if the steps were done in that order, and any symptom is the one that was measured.
func (o outcome) followed(prompt string, a answer) bool {
	rest := o.Steps
	for _, step := range a.Steps {
		target := cmp.Or(listed(prompt, step.Element), step.Target)
		n := slices.IndexFunc(rest, func(done script.StepResult) bool {
			return (target == "" && step.Value != "" || names(done.Caption, target)) && strings.Contains(question.Bare(done.Caption), question.Bare(step.Value))
		})
		if n < 0 {
			return false
		}
		rest = rest[n+1:]
	}
	if len(a.Symptoms) > 0 {
		a.Symptom = &a.Symptoms[0]
	}
	return len(a.Steps) > 0 && (a.Symptom == nil || a.Symptom.Property == o.check.Property)
}

// saw holds if the check was on that text, in the same direction.
func (o outcome) saw(_ string, a answer) bool {
	bad, known := map[string]string{"shown": "true", "missing": "false"}[a.Trouble]
	return known && o.check.Property == script.Visible && o.check.Bad.Value == bad && names(o.Finding.Subject, a.Text)
}

// listed returns the line of that number in a prompt's last list, which is the page's.
func listed(prompt string, number int) string {
	lines := regexp.MustCompile(fmt.Sprintf(`(?m)^ *%d\. (.+)$`, number)).FindAllStringSubmatch(prompt, -1)
	if len(lines) == 0 {
		return ""
	}
	return lines[len(lines)-1][1]
}

// captionLabel matches the words by which a caption knows an element: its label, or its picture.
var captionLabel = regexp.MustCompile(`the "([^"]+)"|the (\S+) icon`)

// names reports whether a caption is about the element that some words describe.
func names(caption, words string) bool {
	label := captionLabel.FindStringSubmatch(caption)
	if label == nil {
		return false
	}
	name := question.Bare(label[1] + label[2])
	return name != "" && strings.Contains(question.Bare(words), name)
}
