package evidence

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/repro-project/repro/internal/browser"
	"github.com/repro-project/repro/internal/browser/browsertest"
	"github.com/repro-project/repro/script"
)

func TestReportInABrowser(t *testing.T) {
	hostile := `"'></title></pre></script><img class=planted src=/planted onerror="document.title='ran'"><script>document.title='ran'</script>` + strings.Repeat("w", 200)
	result := finished(t, 3)
	result.Title, result.Summary, result.Question, result.URL, result.Report = hostile, hostile, hostile, hostile, hostile
	result.Notes, result.Conditions = []string{hostile}, []string{hostile}
	result.Finding = &script.Finding{Sentence: hostile, Subject: hostile, Expected: hostile, Observed: hostile}
	step := &result.Steps[0]
	step.Caption, step.Source, step.Detail, step.RunnersUp, step.Outcome = hostile, hostile, hostile, []string{hostile}, script.Failed
	result.Script.Steps[0].Target.Name = hostile
	result.Decisions = []script.Decision{{Job: hostile, Prompt: hostile, Reply: hostile, Error: hostile}}
	result.Recording.Events = []script.Event{{Kind: script.Exception, Text: hostile}}
	result.Recording.Exchanges = []script.Exchange{{Method: "GET", URL: hostile, Status: 500, StatusText: hostile}}
	folder := prepared(t, t.TempDir())
	if err := folder.Write(t.Context(), result, browsertest.Shared(t), nil); err != nil {
		t.Fatal(err)
	}

	url := browsertest.Serve(t, map[string]string{"/": contents(t, folder.Dir, ReportFile)})
	tab := browsertest.Visit(t, url, browser.TabOptions{NoVideo: true, Environment: script.Environment{Width: 390}})
	css := func(selector string) *script.Locator {
		return &script.Locator{CSS: selector, Hidden: true}
	}
	measure := func(property script.Property, target *script.Locator) script.Value {
		value, err := tab.Measure(t.Context(), script.Probe{Property: property, Target: target})
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
	if planted, err := tab.Resolve(t.Context(), css(".planted")); len(planted) > 0 || err != nil {
		t.Errorf("text became markup: %v", err)
	}
	if title, heading := measure(script.Title, nil), measure(script.Text, css("h1")); title != "Reproduced: "+hostile || heading != hostile {
		t.Errorf("the title is %q and the heading %q", title, heading)
	}
	for _, part := range []string{"header > *", ".question", ".finding", ".remarks", ".steps button", ".steps li > p", ".prose", "tr"} {
		if measure(script.Overflows, css(part)) != false {
			t.Errorf("%s does not fit a phone", part)
		}
	}

	// The script moves the mark, so the policy lets it run. A video that it refused would be logged.
	buttons, err := tab.Resolve(t.Context(), css(".steps button"))
	if err != nil || len(buttons) != 3 {
		t.Fatal(buttons, err)
	}
	aim, err := tab.Aim(t.Context(), buttons[1], nil)
	if err = errors.Join(err, tab.Move(t.Context(), aim.Point), tab.Press(t.Context(), "left", 1), tab.Release(t.Context(), "left", 1)); err != nil {
		t.Fatal(err)
	}
	var current script.Value
	for deadline := time.Now().Add(30 * time.Second); current != "2" && time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		current = measure(script.Text, css("[aria-current] .number"))
	}
	if current != "2" {
		t.Errorf("the video went to step %v, want 2", current)
	}
	for _, event := range tab.Timeline().Events {
		if event.Kind == script.Exception || event.Level == "error" {
			t.Errorf("the report logged %s", event.Text)
		}
	}
}
