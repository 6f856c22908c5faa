package webhook

import (
	_ "embed"
	"fmt"
	"regexp"
	"strings"
	"text/template"
	"time"

	"github.com/repro-project/repro/internal/markdown"
	"github.com/repro-project/repro/script"
)

// maxComment is in bytes. GitHub's limit is 65,536 characters.
const maxComment = 65000

// headings name the statuses of an issue.
var headings = map[string]string{
	"reproduced": "Reproduced", "not_reproduced": "Not reproduced", "needs_info": "Needs info",
	"inconclusive": "Inconclusive", "fixed": "Fixed", "came_back": "Came back",
}

// Heading is a status in words.
func Heading(status string) string { return headings[status] }

// reasons word why a run has no verdict, without anything from the page or the machine.
var reasons = map[script.Reason]string{
	script.NeedsInfo:              "The report leaves too much open.",
	script.StepFailed:             "A step could not be done.",
	script.Unverifiable:           "The symptom could not be measured.",
	script.Flaky:                  "The symptom showed in too few runs.",
	script.UnsupportedEnvironment: "The report needs a browser or device that repro does not have.",
	script.NotAUIBug:              "The report does not describe a bug in the app's pages.",
	script.BlockedByPolicy:        "A step or a request was blocked by repro's settings.",
	script.AppUnreachable:         "The app could not be reached.",
	script.Budget:                 "The run reached its limit.",
}

const failedReason = "repro itself failed. Its log says why."

// View is all that the comment says.
type View struct {
	// Status is reproduced, not_reproduced, needs_info, inconclusive, fixed or came_back.
	// It is empty, and Result nil, for an issue that has only a Notice.
	Status string
	Result *script.Result
	// Later is the latest run after Result's, if there is one.
	Later *Later
	Evidence
	// Duplicates are the numbers of issues that showed the same failure.
	Duplicates []int
	// Notice answers a command that could not be followed.
	Notice string
}

// Later is a run that left the evidence as it was.
type Later struct {
	Result *script.Result
	// Replay tells a replay of the stored script from a new reading of the report.
	Replay bool
	// URL is set when the run was not on the target.
	URL  string
	Time time.Time
}

// Finding is the run's verdict, in the words that fit a known bug.
func (l Later) Finding() string {
	switch {
	case l.Result.Verdict == script.Reproduced:
		return "Still there"
	case l.Result.Verdict == script.NotReproduced && l.Replay:
		return "Fixed"
	case l.Result.Verdict == script.NotReproduced:
		return "Not shown by a new reading of the report"
	default:
		return "No verdict"
	}
}

// room is what each part may take: characters of one text, steps, and bytes of the test and the log.
type room struct{ Field, Steps, Test, Console int }

// rooms are tried in order. The last fits whatever the texts hold.
var rooms = []room{{600, 100, 40000, 10000}, {300, 60, 40000, 2000}, {300, 60, 0, 2000}, {80, 20, 0, 0}}

//go:embed comment.tmpl
var commentTemplate string

var blankLines = regexp.MustCompile(`\n{3,}`)

func (v View) render(askedBefore bool) (body string) {
	marks := marker
	if v.Question() != "" {
		marks += askingMarker
	} else if askedBefore {
		marks += askedMarker
	}
	for _, limit := range rooms {
		var out strings.Builder
		err := template.Must(template.New("comment").Funcs(limit.functions()).Parse(commentTemplate)).Execute(&out, v)
		if err != nil {
			panic(err) // a mistake in the template, which no input causes
		}
		if body = marks + "\n" + strings.TrimSpace(blankLines.ReplaceAllString(out.String(), "\n\n")) + "\n"; len(body) <= maxComment {
			break
		}
	}
	return body
}

func (r room) functions() template.FuncMap {
	return template.FuncMap{
		"heading": Heading,
		"reason":  reason,
		"prose":   func(text string) string { return prose(oneLine(text, r.Field)) },
		"code":    func(text string) string { return markdown.Code(oneLine(text, r.Field)) },
		"cell":    cell,
		"fenced":  markdown.Fenced,
		"some":    func(texts []string) []string { return texts[:min(len(texts), 5)] },
		"steps":   func(steps []script.StepResult) []script.StepResult { return steps[:min(len(steps), r.Steps)] },
		"fits":    func(test string) bool { return len(test) <= r.Test },
		"tail":    func(log string) string { return tail(log, r.Console) },
		"issues": func(numbers []int) string {
			return "#" + strings.ReplaceAll(strings.Trim(fmt.Sprint(numbers), "[]"), " ", ", #")
		},
	}
}

func reason(result *script.Result) string {
	if text, ok := reasons[result.Reason]; ok || result.Verdict != script.Inconclusive {
		return text
	}
	return failedReason
}

// Detailed reports whether the result's own words may be shown. Those of an error can hold paths and a command's output.
func (v View) Detailed() bool { return !v.Withheld && reason(v.Result) != failedReason }

// Question is what to ask the reporter, if anything.
func (v View) Question() string {
	switch {
	case v.Result == nil || v.Result.Question == "":
		return ""
	case v.Withheld && v.Result.Model.Calls > 0:
		// A model's question can quote the page.
		return "Which steps lead to the problem, and what exactly do you see after the last one?"
	default:
		return v.Result.Question
	}
}
