package export_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/repro-project/repro/internal/browser"
	"github.com/repro-project/repro/internal/browser/browsertest"
	"github.com/repro-project/repro/internal/export"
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
			e.Steps = append(e.Steps, script.Step{Action: script.Click, Caption: awkward, Target: &script.Locator{Selector: script.Selector{Text: "Finish"}}})
			e.Check = &script.Check{
				Probe: script.Probe{Property: script.Text, Target: &script.Locator{Selector: script.Selector{TestID: "log"}}},
				Bad:   script.Condition{Op: script.Is, Value: e.Log + "wrong;"}, Good: &script.Condition{Op: script.Is, Value: e.Log + "right;"},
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

// playwright runs the examples' tests against a URL, and returns each one's failure, which is empty if it passed.
func playwright(t *testing.T, all map[string]*example, url string, fixed bool) map[string]string {
	t.Helper()
	modules, _ := filepath.Abs("../../node_modules")
	cli := filepath.Join(modules, "@playwright", "test", "cli.js")
	if _, err := os.Stat(cli); err != nil {
		t.Skip(`Playwright is not installed: run "npm ci"`)
	}
	chromium, err := browser.Find("")
	if err != nil {
		t.Fatal(err)
	}
	config, _ := json.Marshal(map[string]any{"workers": 1, "use": map[string]any{"launchOptions": map[string]any{"executablePath": chromium}}})
	dir := t.TempDir()
	files := map[string][]byte{"playwright.config.js": append([]byte("module.exports = "), config...)}
	for name, e := range all {
		spec, err := export.Playwright(&e.Script)
		if err != nil {
			t.Fatal(name, err)
		}
		if !fixed || e.Fails != "" {
			spec = append(spec, "test.fail();\n"...) // Playwright restarts its browser after a failure that it did not expect
		}
		files[name+".spec.ts"] = spec
	}
	for name, content := range files {
		if err := os.WriteFile(filepath.Join(dir, name), content, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	command := exec.CommandContext(t.Context(), "node", cli, "test", "--reporter=json")
	command.Dir, command.Env = dir, append(os.Environ(), "NODE_PATH="+modules, "BASE_URL="+url, "REPRO_PASSWORD="+password)
	output, _ := command.Output() // the report says what failed
	var report struct {
		Suites []struct {
			Specs []struct {
				Title string
				Tests []struct {
					Results []struct{ Error struct{ Message string } }
				}
			}
		}
	}
	if err := json.Unmarshal(output, &report); err != nil || len(report.Suites) != len(all) {
		t.Fatalf("%v\n%s", err, output)
	}
	failures := map[string]string{}
	for _, suite := range report.Suites {
		failures[suite.Specs[0].Title] = suite.Specs[0].Tests[0].Results[0].Error.Message
	}
	return failures
}

func TestExportedTestsFailWhileTheBugLives(t *testing.T) {
	t.Parallel()
	all := examples(t)
	for name, e := range all {
		if e.Fails != "" || e.Log != "" { // these do the same on both releases up to their last step
			delete(all, name)
		}
	}
	for name, failure := range playwright(t, all, serve(t, false), false) {
		if !strings.Contains(failure, "The bug is there: It breaks. '\"`${0}\\ */") {
			t.Errorf("%s: got %q", name, failure)
		}
	}
}

func TestExportedTestsPassOnceItIsFixed(t *testing.T) {
	t.Parallel()
	all := examples(t)
	for name, failure := range playwright(t, all, serve(t, true), true) {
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
