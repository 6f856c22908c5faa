package export_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/repro-project/repro/internal/browser/browsertest"
	"github.com/repro-project/repro/internal/export"
	"github.com/repro-project/repro/internal/export/exporttest"
	"github.com/repro-project/repro/script"
)

func TestMain(m *testing.M) { browsertest.Main(m) }

const (
	password = "s3cr3t"
	// awkward would end a string, a template or a comment, and then fail the test with another message.
	awkward = "'\"`${0}\\ */ \n\r\u2028 throw new Error('escaped'); // </script> click( \x00"
)

// example is a script for testdata/app.html.
type example struct {
	script.Script
	// Log, if set, is what the steps must make the page note. The check is made from it.
	Log string
	// Fails, if set, is the message with which the test fails even on the fixed release.
	Fails string
}

func read(t *testing.T, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func examples(t *testing.T) (all map[string]*example) {
	t.Helper()
	if err := json.Unmarshal(read(t, "testdata/scripts.json"), &all); err != nil {
		t.Fatal(err)
	}
	for name, e := range all {
		e.Version, e.Title, e.URL, e.Reproduced = script.Version, name, "http://app.invalid/", true
		if e.Log != "" {
			e.Steps = append(e.Steps, script.Step{Action: script.Click, Caption: awkward, Target: &script.Locator{Text: "Finish"}})
			e.Check = &script.Check{
				Property: script.Text, Target: &script.Locator{TestID: "log"},
				Bad: script.Condition{Op: script.Is, Value: e.Log + "wrong;"}, Good: &script.Condition{Op: script.Is, Value: e.Log + "right;"},
			}
		}
		if c := e.Check; c != nil {
			c.When, c.Onset, c.WaitMS = cmp.Or(c.When, script.Settled), cmp.Or(c.Onset, script.Appears), cmp.Or(c.WaitMS, 100)
			c.Trigger, c.Source = cmp.Or(c.Trigger, len(e.Steps)), "It breaks. "+awkward
		}
	}
	return all
}

func serve(t *testing.T, fixed bool) string {
	t.Helper()
	return browsertest.Serve(t, map[string]string{
		"/": string(read(t, "testdata/app.html")), "/release.js": fmt.Sprint("const FIXED = ", fixed),
		"/popup": `<button onclick="opener.note('popup'); window.close()">Done</button>`,
	}) + "/"
}

// failures runs the examples' tests against a URL, and returns each one's failure, which is empty if it passed.
func failures(t *testing.T, format string, all map[string]*example, url string, fixed bool) map[string]string {
	t.Helper()
	var scripts []*script.Script
	for _, e := range all {
		scripts = append(scripts, &e.Script)
	}
	run := exporttest.Run{Root: "../..", Format: format, Env: []string{"BASE_URL=" + url, "REPRO_PASSWORD=" + password}}
	return run.Failures(t, scripts, func(title string) bool { return !fixed || all[title].Fails != "" })
}

func TestExportedTestsFailWhileTheBugLives(t *testing.T) {
	t.Parallel()
	all := examples(t)
	for name, e := range all {
		if e.Fails != "" || e.Log != "" { // these do the same on both releases up to their last step
			delete(all, name)
		}
	}
	for name, failure := range failures(t, "playwright", all, serve(t, false), false) {
		if !strings.Contains(failure, "The bug is there: It breaks. '\"`${0}\\ */") {
			t.Errorf("%s: got %q", name, failure)
		}
	}
}

func TestExportedTestsPassOnceItIsFixed(t *testing.T) {
	t.Parallel()
	all := examples(t)
	for name, failure := range failures(t, "playwright", all, serve(t, true), true) {
		if want := all[name].Fails; !strings.Contains(failure, want) || (failure == "") != (want == "") {
			t.Errorf("%s: got %q, want %q", name, failure, want)
		}
	}
}

func TestOnlyTheHelpersInUseAreIncluded(t *testing.T) {
	e := examples(t)["exception"]
	e.Steps[0].Action, e.Steps[0].Caption = script.Fill, "drag upload measure"
	spec, err := export.Playwright(&e.Script)
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]bool{"click": true, "recordErrors": true, "aimAt": true, "drag": false, "measure": false, "markText": false, "selectAll": false} {
		if bytes.Contains(spec, []byte("function "+name+"(")) != want {
			t.Errorf("%s: want included = %v", name, want)
		}
	}
}

func TestAnInvalidScriptIsRefused(t *testing.T) {
	_, err := export.Playwright(&script.Script{URL: "http://app.test/", Steps: []script.Step{{Action: script.Navigate, Value: "//other.test"}}})
	if err == nil || !strings.Contains(err.Error(), "step 1") {
		t.Errorf("got %v", err)
	}
}
