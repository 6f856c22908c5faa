package export

import (
	"cmp"
	"encoding/json"
	"fmt"
	"regexp"
	"strings"

	"github.com/repro-project/repro/internal/markdown"
	"github.com/repro-project/repro/script"
)

func numberedSteps(s *script.Script) string {
	opening := "Open " + markdown.Code(s.URL) + "."
	if s.Environment != (script.Environment{}) {
		settings, _ := json.Marshal(s.Environment) // a valid script always encodes
		opening += " Set the browser up as " + markdown.Code(string(settings)) + "."
	}
	if engine := otherEngine(s); engine != "" {
		opening += " Use " + plain(engine) + "."
	}
	steps := []string{opening}
	guards := func(n int) {
		moments(s, n, func(_ string, p script.Probe, _ bool) {
			steps = append(steps, "Note "+probeWords(p)+".")
		}, func(g script.Guard, _ string) {
			steps = append(steps, map[bool]string{true: "Make sure that ", false: "Check that "}[g.Fails == nil]+plain(strings.TrimRight(g.Says, "."))+".")
		})
	}
	for i, step := range s.Steps {
		guards(i + 1)
		steps = append(steps, stepWords(step)+".")
	}
	guards(0)
	for i := range steps {
		steps[i] = fmt.Sprintf("%d. %s", i+1, steps[i])
	}
	return paragraphs("# "+plain(cmp.Or(s.Title, "Steps to reproduce")), strings.Join(steps, "\n"), outcomeWords(s))
}

func outcomeWords(s *script.Script) string {
	c := s.Check
	if c == nil {
		return "The script has no check."
	}
	subject := probeWords(c.Probe)
	if c.Subject != "" && c.Target != nil {
		subject = plain(c.Subject) + " (" + subject + ")"
	}
	lines := []string{"- **Look at:** " + subject + map[script.When]string{
		script.Settled: ", once the page is at rest", script.Ever: fmt.Sprintf(", at any moment within %d ms", c.WaitMS), script.Throughout: fmt.Sprintf(", throughout %d ms", c.WaitMS),
	}[c.When] + "."}
	if c.Good != nil {
		lines = append(lines, "- **Right:** it "+conditionWords(*c.Good)+".")
	}
	lines = append(lines, "- **Wrong:** it "+conditionWords(c.Bad)+".")
	if c.Source != "" {
		lines = append(lines, "- **In words:** "+plain(c.Source))
	}
	if s.Race {
		lines = append(lines, "- It depends on timing, so try it several times.")
	}
	return strings.Join(lines, "\n")
}

// stepWords gives a step's caption, and then what a caption leaves out.
func stepWords(step script.Step) string {
	text := plain(step.Caption)
	if text == "" {
		text = strings.ToUpper(string(step.Action[:1])) + string(step.Action[1:])
		if step.Target != nil {
			text += " " + plain(step.Target.String())
		}
		if step.Value != "" {
			text += " " + markdown.Code(step.Value)
		}
		if step.To != nil {
			text += " to " + plain(step.To.String())
		}
	}
	var details []string
	add := func(applies bool, format string, args ...any) {
		if applies {
			details = append(details, fmt.Sprintf(format, args...))
		}
	}
	by, at, answer := cmp.Or(step.By, &script.Point{}), cmp.Or(step.At, &script.Point{}), cmp.Or(step.Dialog, &script.DialogAnswer{})
	bare := step.Caption == ""
	add(step.Secret != "", "from %s", markdown.Code(secretVariable(step)))
	add(!bare && !strings.Contains(step.Caption, step.Value) && step.Action != script.Window, "exactly %s", markdown.Code(step.Value))
	add(step.AfterMS != nil, "%d ms after the step before, without waiting for the page", *cmp.Or(step.AfterMS, new(0)))
	add(step.DelayMS > 0, "with the server's answers held back by %d ms", step.DelayMS)
	add(step.Count > 1, "%d times, %d ms apart", step.Count, step.GapMS)
	add(step.HoldMS > 0, "for %d ms", step.HoldMS)
	add(bare && step.Button != "", "with the %s button", step.Button)
	add(bare && len(step.Modifiers) > 0, "holding %s", strings.Join(step.Modifiers, "+"))
	add(bare && step.Gone, "until it is gone")
	add(step.At != nil, "%.0f%% across and %.0f%% down", at.X*100, at.Y*100)
	add(step.By != nil, "%g by %g px", by.X, by.Y)
	add(answer.Dismiss, "dismiss the dialog")
	add(answer.Text != "", "answer the prompt with %s", markdown.Code(answer.Text))
	for _, file := range step.Files {
		add(true, "a file %s of %d bytes", markdown.Code(file.Name), len(file.Content))
	}
	for _, field := range fieldsBeyond(step, remarks+" target to value secret after_ms delay_ms count gap_ms hold_ms button modifiers gone at by dialog files") {
		add(true, "%s", markdown.Code(field))
	}
	if len(details) > 0 {
		text += " (" + strings.Join(details, "; ") + ")"
	}
	return text
}

func probeWords(p script.Probe) string {
	words := "the " + cmp.Or(map[script.Property]string{script.Visible: "visibility", script.URL: "address"}[p.Property], strings.ReplaceAll(string(p.Property), "_", " "))
	if p.Name != "" {
		words += " " + markdown.Code(p.Name)
	}
	if p.Target == nil {
		return words + " of the page"
	}
	return words + " of " + plain(p.Target.String())
}

func conditionWords(c script.Condition) string {
	other := cmp.Or(markdown.Code(c.Value), "empty")
	switch offset, isNumber := offsetOf(c); {
	case c.Other != nil:
		other = probeWords(*c.Other)
	case c.Before > 0 && isNumber && offset != 0:
		other = "what was noted plus " + number(offset)
	case c.Before > 0:
		other = "what was noted"
	}
	if c.Tolerance > 0 {
		other += ", give or take " + number(c.Tolerance)
	}
	op := strings.ReplaceAll(string(c.Op), "_", " ")
	if c.Op == script.More || c.Op == script.Less {
		op = "is " + op
	}
	return op + " " + other
}

// live is what a renderer would turn into a mention, a reference or a link.
var live = regexp.MustCompile(`[^\s"]*(?:@|#\d|://|www\.)[^\s"]*`)

// plain keeps text from being read as Markdown.
func plain(text string) string {
	text = strings.TrimSpace(markdown.OneLine(text))
	var out strings.Builder
	start := 0
	for _, at := range live.FindAllStringIndex(text, -1) {
		out.WriteString(markdown.Escape(text[start:at[0]]) + markdown.Code(text[at[0]:at[1]]))
		start = at[1]
	}
	return markdown.Paragraph(out.String() + markdown.Escape(text[start:]))
}
