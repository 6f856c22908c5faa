package evidence

import (
	"bytes"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"strings"

	"github.com/repro-project/repro/script"
)

var (
	//go:embed report.html
	reportSource string
	//go:embed report.css
	reportStyle string
	//go:embed report.js
	reportScript string

	reportTemplate = template.Must(template.New(ReportFile).Funcs(template.FuncMap{
		"answer": answer,
		"words":  func(reason script.Reason) string { return strings.ReplaceAll(string(reason), "_", " ") },
	}).Parse(reportSource))
)

// A report shows the end of a long log, where the symptom is, and the start of a long entry. The files have the rest.
const (
	mostEntries    = 300
	mostCharacters = 2000
)

type reportData struct {
	*script.Result
	Headline string
	Policy   string
	Style    template.CSS
	Code     template.JS
	// Video and Picture are data URLs.
	Video, Picture template.URL
	Rows           []reportStep
	Console        []entry
	Omitted        int
	Failed         []script.Exchange
	Test           string
	Files          []string
}

type reportStep struct {
	script.StepResult
	// Cue is the second of the video at which the step begins.
	Cue    float64
	Target string
	MS     int64
}

// report renders the page from a masked result and the other files, by their usual names.
func report(result *script.Result, files map[string][]byte, cues []float64, links []string) ([]byte, error) {
	data := reportData{
		Result: result, Headline: headline(result.Verdict), Style: template.CSS(reportStyle), Code: template.JS(reportScript),
		Video: dataURL("video/mp4", files[VideoFile]), Picture: dataURL("image/png", files[ScreenshotFile]),
		Failed: last(failedRequests(result.Recording.Timeline)), Test: string(files[TestFile]), Files: links,
		// Nothing may run but this script, and nothing may be fetched, whatever a page or a report has put in the text.
		Policy: fmt.Sprintf("default-src 'none'; media-src data:; img-src data:; style-src %s; script-src %s; base-uri 'none'; form-action 'none'",
			hashSource(reportStyle), hashSource(reportScript)),
	}
	events := entries(script.Timeline{Started: result.Recording.Started, Events: result.Recording.Events})
	data.Console = last(events)
	data.Omitted = len(events) - len(data.Console)
	for i, e := range data.Console {
		data.Console[i].Text = fmt.Sprintf("%.*s", mostCharacters, e.Text)
	}
	for i, step := range result.Steps {
		row := reportStep{StepResult: step, MS: max(0, step.Ended.Sub(step.Started).Milliseconds())}
		if i < len(cues) {
			row.Cue = cues[i]
		}
		if s := result.Script; s != nil && i < len(s.Steps) && s.Steps[i].Target != nil && s.Steps[i].Action == step.Action {
			row.Target = s.Steps[i].Target.String()
		}
		data.Rows = append(data.Rows, row)
	}
	var out bytes.Buffer
	if err := reportTemplate.Execute(&out, data); err != nil {
		return nil, fmt.Errorf("rendering %s: %w", ReportFile, err)
	}
	return out.Bytes(), nil
}

func last[T any](list []T) []T { return list[max(0, len(list)-mostEntries):] }

func dataURL(mediaType string, content []byte) template.URL {
	if content == nil {
		return ""
	}
	return template.URL("data:" + mediaType + ";base64," + base64.StdEncoding.EncodeToString(content))
}

func hashSource(inline string) string {
	sum := sha256.Sum256([]byte(inline))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}
