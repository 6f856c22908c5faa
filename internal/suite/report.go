package suite

import (
	"bytes"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"net/url"
	"path/filepath"
	"strings"

	"github.com/repro-project/repro"
	"github.com/repro-project/repro/internal/evidence"
	"github.com/repro-project/repro/script"
)

const (
	htmlFile, junitFile = "report.html", "junit.xml"
	allureFolder        = "allure-results"
)

var (
	//go:embed report.html
	pageSource string
	//go:embed report.css
	pageStyle string
	page      = template.Must(template.New("").Funcs(evidence.Funcs).Parse(pageSource))
)

func (r *Report) write(folder *evidence.Folder) error {
	var html bytes.Buffer
	if err := page.Execute(&html, map[string]any{"Report": r, "Style": template.CSS(evidence.Theme() + pageStyle)}); err != nil {
		return err
	}
	if err := folder.WriteFiles(map[string][]byte{htmlFile: html.Bytes(), junitFile: r.junit()}); err != nil {
		return err
	}
	allure, err := evidence.Prepare(filepath.Join(folder.Dir, allureFolder))
	if err != nil {
		return err
	}
	r.Files = []string{folder.Path(htmlFile), folder.Path(junitFile), allure.Dir}
	return allure.WriteFiles(r.allure())
}

// Tally counts the tests by status: "3 passed, 1 failed (1 non-blocking)".
func (r *Report) Tally() string {
	var parts []string
	for _, status := range []repro.Status{repro.TestPassed, repro.TestFailed, repro.TestUndecided} {
		all, spared := 0, 0
		for _, o := range r.Tests {
			if o.Status == status {
				all++
				if o.excused() {
					spared++
				}
			}
		}
		part := fmt.Sprint(all, " ", strings.ReplaceAll(string(status), "_", " "))
		if spared > 0 {
			part += fmt.Sprintf(" (%d non-blocking)", spared)
		}
		if all > 0 {
			parts = append(parts, part)
		}
	}
	return strings.Join(parts, ", ")
}

// excused reports whether the test did not pass, and that does not count.
func (o *Outcome) excused() bool { return o.NonBlocking && o.Status != repro.TestPassed }

// Cost says in a line what a test took.
func (o *Outcome) Cost() string {
	cost := fmt.Sprintf("%.1f s, model calls: %d, deciding: %.1f s", o.Seconds, o.Model.Calls, o.DecisionSeconds)
	if o.Replayed {
		cost += ", replayed"
	}
	return cost
}

// measures are the figures that every report has for each test.
func (o *Outcome) measures() []pair {
	return []pair{
		{"model", o.Model.Name}, {"model_calls", fmt.Sprint(o.Model.Calls)},
		{"decision_seconds", fmt.Sprint(o.DecisionSeconds)}, {"replayed", fmt.Sprint(o.Replayed)},
	}
}

type pair struct {
	Name  string `json:"name" xml:"name,attr"`
	Value string `json:"value" xml:"value,attr"`
}

// log lists the steps and the notes.
func (o *Outcome) log() string {
	var lines []string
	for _, step := range o.Steps {
		line := fmt.Sprintf("%d. %s", step.Number, step.Caption)
		if step.Outcome != script.Done {
			line += fmt.Sprintf(" (%s: %s)", step.Outcome, step.Detail)
		}
		lines = append(lines, line)
	}
	if o.Out != "" {
		lines = append(lines, "Evidence: "+o.Out)
	}
	return strings.Join(append(lines, o.Notes...), "\n")
}

// Link leads from the suite's page to the test's own.
func (o *Outcome) Link() string {
	return "tests/" + url.PathEscape(filepath.Base(o.Out)) + "/" + evidence.ReportFile
}

// Picture is the screenshot as a URL, if there is one.
func (o *Outcome) Picture() template.URL {
	if o.screenshot == nil {
		return ""
	}
	return template.URL("data:image/png;base64," + base64.StdEncoding.EncodeToString(o.screenshot))
}
