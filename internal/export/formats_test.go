package export_test

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"

	"github.com/repro-project/repro/internal/export"
	"github.com/repro-project/repro/internal/export/exporttest"
	"github.com/repro-project/repro/script"
)

// few keeps the named examples, or all that the format can express if REPRO_TEST_ALL_EXAMPLES is set.
func few(t *testing.T, format string, names ...string) map[string]*example {
	all := examples(t)
	maps.DeleteFunc(all, func(name string, e *example) bool {
		_, refused := export.Write(format, &e.Script)
		return !slices.Contains(names, name) && (refused != nil || os.Getenv("REPRO_TEST_ALL_EXAMPLES") == "")
	})
	return all
}

func TestOtherFormatsFailWhileTheBugLives(t *testing.T) {
	t.Parallel()
	for _, format := range []string{"page-objects", "go"} {
		t.Run(format, func(t *testing.T) {
			all := few(t, format, "wording")
			for _, fixed := range []bool{false, true} {
				for name, failure := range failures(t, format, all, serve(t, fixed), fixed) {
					want := all[name].Fails
					if !fixed && want == "" {
						want = "The bug is there: It breaks. '\"`${0}\\ */"
					}
					if !strings.Contains(failure, want) || (failure == "") != (want == "") {
						t.Errorf("%s as %s, fixed %v: got %q, want %q", name, format, fixed, failure, want)
					}
				}
			}
		})
	}
}

func TestCypressTypes(t *testing.T) {
	modules, _ := filepath.Abs("../../bench/exports/node_modules")
	if _, err := os.Stat(modules); err != nil {
		t.Skip(`Cypress's types are not installed: run "npm install" in bench/exports`)
	}
	var scripts []*script.Script
	for _, e := range examples(t) {
		if _, refused := export.Write("cypress", &e.Script); refused == nil {
			scripts = append(scripts, &e.Script)
		}
	}
	exporttest.TypeCheck(t, "../..", scripts)
}

func TestWhatAFormatCannotExpressIsNamed(t *testing.T) {
	frame := &script.Locator{Text: "Pay", Frame: &script.Locator{CSS: "iframe"}}
	s := &script.Script{URL: "http://app.test/", Environment: script.Environment{Mobile: true}, Steps: []script.Step{
		{Action: script.Click, Target: frame}, {Action: script.Window, Value: "2"}, {Action: script.Reload, AfterMS: new(50)},
	}}
	common := []string{`the environment: "mobile"`, "step 1: a target in a frame", `step 2: the action "window"`}
	for format, named := range map[string][]string{"go": common, "cypress": append(common, `step 3: "after_ms"`)} {
		text, err := export.Write(format, s)
		for _, want := range named {
			if text != nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%s: %v lacks %s", format, err, want)
			}
		}
	}
}

func TestMarkdownKeepsTextAsText(t *testing.T) {
	const lively = "# <b>x</b> [a](b) *c* `d` @team www.x.test\n- e"
	e := examples(t)["race"]
	e.Title, e.Steps[0].Caption, e.Check.Source, e.Steps[0].Value = lively, lively, lively, lively
	text, err := export.Write("markdown", &e.Script)
	var html bytes.Buffer
	if err != nil || goldmark.New(goldmark.WithExtensions(extension.GFM)).Convert(text, &html) != nil {
		t.Fatal(err)
	}
	for tag, want := range map[string]int{"<h1>": 1, "<ol>": 1, "<ul>": 1, "<a ": 0, "<em>": 0, "raw HTML": 0, "<code>@team</code>": 3, "50 ms after": 1} {
		if got := strings.Count(html.String(), tag); got != want {
			t.Errorf("%d of %s in\n%s", got, tag, html.String())
		}
	}
}

func TestNothingOfAScriptIsLostOrDoubled(t *testing.T) {
	s := &script.Script{URL: "http://app.test/", Steps: []script.Step{{Action: script.Navigate, Value: "/?q=d'"}}, Check: examples(t)["wording"].Check}
	s.Check.Trigger = 1
	has := func(format, part string) {
		t.Helper()
		if text, err := export.Write(format, s); strings.Count(fmt.Sprint(string(text), err), part) != 1 {
			t.Errorf("%s should have %s once: %.2000s %v", format, part, text, err)
		}
	}
	has("cypress", `new URL('/?q=d\'', baseURL)`)
	s.Engine = "safari"
	has("go", `the browser "safari"`)
	has("playwright", "the report is about safari, and this is Chromium")
	has("markdown", "Use safari.")
	s.Steps[0].DelayMS = 417
	has("markdown", "417")
}
