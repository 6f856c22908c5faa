package terminal

import (
	"fmt"
	"strings"

	"github.com/repro-project/repro/intent"
	"github.com/repro-project/repro/plan"
	"github.com/repro-project/repro/script"
)

// longestValue is the most characters shown of a measured value. The evidence has all of it.
const longestValue = 300

// marks show an outcome: a sign in colour, or else a word.
var marks = map[script.Outcome]struct {
	style      style
	sign, word string
}{
	script.Done:      {green, "✓", "ok  "},
	script.Uncertain: {yellow, "?", "?   "},
	script.Failed:    {red, "✗", "FAIL"},
}

var verdicts = map[script.Verdict]span{
	script.Reproduced:    {red, "REPRODUCED"},
	script.NotReproduced: {green, "NOT REPRODUCED"},
	script.Inconclusive:  {yellow, "INCONCLUSIVE"},
}

func (s *Screen) mark(outcome script.Outcome) span {
	mark := marks[outcome]
	if s.colour {
		return span{mark.style, "  " + mark.sign + " "}
	}
	return span{plain, "  " + mark.word + " "}
}

// Progress shows one thing that has just happened.
func (s *Screen) Progress(progress plan.Progress) {
	switch step := progress.Step; {
	case progress.Phase != "":
		s.line(span{bold, progress.Phase})
	case progress.Verdict != nil:
		s.line(verdicts[progress.Verdict.Verdict], span{dim, " (refining it now; Ctrl-C skips that)"})
	case step == nil:
		s.line(span{dim, "  " + progress.Note})
	default:
		s.line(s.mark(step.Outcome), span{dim, fmt.Sprintf("%2d. ", step.Number)}, span{plain, step.Caption}, span{dim, tags(step)})
		if step.Detail != "" {
			s.line(span{dim, "        " + step.Detail})
		}
		if step.Outcome == script.Failed && len(step.RunnersUp) > 0 {
			s.line(span{dim, "        nearest: " + strings.Join(step.RunnersUp, ", ")})
		}
	}
}

func tags(step *script.StepResult) string {
	var tags []string
	if step.Strategy != "" {
		tags = append(tags, step.Strategy)
	}
	if step.Assumed {
		tags = append(tags, "assumed")
	}
	if len(step.GapsMS) > 0 {
		tags = append(tags, "gap "+strings.Trim(fmt.Sprint(step.GapsMS), "[]")+" ms")
	}
	if len(tags) == 0 {
		return ""
	}
	return "  [" + strings.Join(tags, ", ") + "]"
}

// Result shows the verdict, with the reporter's sentence beside what was measured.
func (s *Screen) Result(result *script.Result) {
	var aside string
	if result.Reason != "" {
		aside = fmt.Sprintf(" (%s)", result.Reason)
	}
	s.line()
	s.line(verdicts[result.Verdict], span{dim, aside})
	s.line(span{plain, result.Summary})
	s.line()
	if finding := result.Finding; finding != nil {
		s.row("Reported", cyan, shorten(finding.Sentence))
		s.row("Checked", plain, shorten(finding.Subject))
		s.row("Expected", plain, shorten(finding.Expected))
		s.row("Observed", bold, shorten(finding.Observed))
	}
	s.row("Depends", plain, result.Conditions...)
	s.row("Question", yellow, result.Question)
	s.row("Note", plain, result.Notes...)
	cost := fmt.Sprintf("%.1f s, no model calls", result.Seconds)
	if use := result.Model; use.Calls > 0 {
		cost = fmt.Sprintf("%.1f s, %s, %s (%s)", result.Seconds, counted(use.Calls, "model call"), counted(use.Tokens, "token"), use.Name)
	}
	s.row("Took", plain, cost)
	s.row("Evidence", plain, result.Out)
}

// Intent lists a reading of a report.
func (s *Screen) Intent(reading intent.Intent) {
	s.line(span{bold, reading.Title})
	for i, unit := range reading.Units {
		s.line(span{dim, fmt.Sprintf("  %2d. ", i+1)}, span{plain, unit.String()})
	}
	for i, symptom := range reading.Symptoms {
		label := "Or"
		if i == 0 {
			label = "Symptom"
		}
		s.row(label, plain, symptom.String())
	}
	s.row("Not read", yellow, reading.Unread...)
}

// Check shows how one of doctor's checks went, and how to mend it.
func (s *Screen) Check(outcome script.Outcome, name, detail, remedy string) {
	s.line(s.mark(outcome), span{bold, fmt.Sprintf("%-9s", name)}, span{plain, detail})
	if remedy != "" {
		s.line(span{cyan, "             " + remedy})
	}
}

// row prints each value that is not empty beside the label.
func (s *Screen) row(label string, style style, values ...string) {
	for _, value := range values {
		if value != "" {
			s.line(span{dim, fmt.Sprintf("  %-9s ", label)}, span{style, value})
		}
	}
}

func shorten(text string) string {
	if runes := []rune(text); len(runes) > longestValue {
		return string(runes[:longestValue]) + "…"
	}
	return text
}

func counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}
