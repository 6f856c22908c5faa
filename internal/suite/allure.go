package suite

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"fmt"

	"github.com/repro-project/repro"
	"github.com/repro-project/repro/script"
)

type allureStep struct {
	Name    string `json:"name"`
	Status  string `json:"status"`
	Details struct {
		Message string `json:"message,omitempty"`
		Trace   string `json:"trace,omitempty"`
	} `json:"statusDetails"`
	Stage string `json:"stage"`
	Start int64  `json:"start"`
	Stop  int64  `json:"stop"`
}

type allureResult struct {
	allureStep
	UUID        string              `json:"uuid"`
	HistoryID   string              `json:"historyId"`
	FullName    string              `json:"fullName"`
	Labels      []pair              `json:"labels"`
	Parameters  []allureParameter   `json:"parameters"`
	Steps       []allureStep        `json:"steps,omitempty"`
	Attachments []map[string]string `json:"attachments,omitempty"`
}

// allureParameter is excluded from a test's identity, so that its history carries on when the value changes.
type allureParameter struct {
	pair
	Excluded bool `json:"excluded"`
}

var allureStatus = map[repro.Status]string{repro.TestPassed: "passed", repro.TestFailed: "failed", repro.TestUndecided: "broken"}

// allure returns the files of an Allure results folder, by name.
func (r *Report) allure() map[string][]byte {
	files := map[string][]byte{}
	namesakes := map[string]int{}
	for _, o := range r.Tests {
		result := allureResult{UUID: rand.Text(), FullName: o.Suite + ": " + o.Name, Labels: []pair{{"suite", o.Suite}, {"framework", "repro"}}}
		namesakes[result.FullName]++
		result.HistoryID = fmt.Sprintf("%.16x", sha256.Sum256(fmt.Append(nil, result.FullName, namesakes[result.FullName])))
		start := o.Started.UnixMilli()
		result.allureStep = allureStep{Name: o.Name, Status: allureStatus[o.Status], Stage: "finished", Start: start, Stop: start + int64(o.Seconds*1000)}
		result.Details.Message, result.Details.Trace = o.Summary, o.log()
		for _, tag := range o.Tags {
			result.Labels = append(result.Labels, pair{"tag", tag})
		}
		if o.NonBlocking {
			result.Labels = append(result.Labels, pair{"tag", "non-blocking"}, pair{"severity", "minor"})
		}
		for _, measure := range o.measures() {
			result.Parameters = append(result.Parameters, allureParameter{measure, true})
		}
		for _, step := range o.Steps {
			done := allureStep{Name: step.Caption, Status: "passed", Stage: "finished", Start: step.Started.UnixMilli(), Stop: step.Ended.UnixMilli()}
			if done.Details.Message = step.Detail; step.Outcome == script.Failed {
				done.Status = result.Status
			}
			result.Steps = append(result.Steps, done)
		}
		if o.screenshot != nil {
			name := result.UUID + "-attachment.png"
			files[name], result.Attachments = o.screenshot, []map[string]string{{"name": "The page at the end", "source": name, "type": "image/png"}}
		}
		files[result.UUID+"-result.json"], _ = json.MarshalIndent(result, "", "  ") // text and numbers always encode
	}
	return files
}
