//go:build bench

// Package exports_test gives repro's exports and reports to the real tools. It needs Java, for Allure. In this directory:
//
//	npm install && go test -tags bench -v .
package exports_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/repro-project/repro"
	"github.com/repro-project/repro/internal/demo"
	"github.com/repro-project/repro/internal/export/exporttest"
	"github.com/repro-project/repro/internal/suite"
	"github.com/repro-project/repro/script"
)

func options(t *testing.T, fixed bool) repro.Options {
	shop, err := demo.Serve(0, fixed)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(shop.Close)
	return repro.Options{URL: shop.URL, Out: t.TempDir(), Home: t.TempDir(), Disposable: true, Models: repro.Models{Name: "none"}}
}

func TestEveryDemoBug(t *testing.T) {
	buggy, fixed := options(t, false), options(t, true)
	var scripts []*script.Script
	for _, bug := range demo.Bugs() {
		result, err := repro.Run(t.Context(), bug.Report, buggy)
		if err != nil || result.Verdict != script.Reproduced {
			t.Fatalf("%s: %+v, %v", bug.Name, result, err)
		}
		scripts = append(scripts, result.Script)
	}
	t.Run("cypress", func(t *testing.T) { exporttest.TypeCheck(t, "../..", scripts) })
	for _, format := range []string{"playwright", "page-objects", "go"} {
		t.Run(format, func(t *testing.T) {
			for url, want := range map[string]string{buggy.URL: "The bug is there", fixed.URL: ""} {
				run := exporttest.Run{Root: "../..", Format: format, Env: []string{"BASE_URL=" + url}}
				for title, failure := range run.Failures(t, scripts, func(string) bool { return want != "" }) {
					if !strings.Contains(failure, want) || (failure == "") != (want == "") {
						t.Errorf("%s: got %q, want %q", title, failure, want)
					}
				}
			}
		})
	}
}

func TestAllureReadsBothReports(t *testing.T) {
	shop := options(t, false)
	var tests []suite.Test
	for name, expectation := range map[string]string{"passed": `"Ceramic Mug" is shown`, "failed": `"<Teapot>" is shown`, "broken": "all is well"} {
		tests = append(tests, suite.Test{Case: repro.Case{Name: name, Steps: []string{`Click "Shop"`}, Expectations: []string{expectation}}, Suite: "Shop", URL: shop.URL})
	}
	report, err := suite.Run(t.Context(), tests, shop, 1, func(*suite.Outcome) {})
	if err != nil {
		t.Fatal(err)
	}
	// Each version's command, and the folder in which its site has a file for each test.
	for command, folder := range map[string]string{"node_modules/allure/cli.js": "test-results", "node_modules/allure-commandline/bin/allure": "test-cases"} {
		// Allure looks for JUnit files in a folder, and does not look in the folders within it.
		for _, results := range []string{report.Out, report.Files[2]} {
			site := filepath.Join(t.TempDir(), "site")
			if output, err := exec.CommandContext(t.Context(), command, "generate", results, "-o", site).CombinedOutput(); err != nil {
				t.Fatalf("%s: %v\n%s", command, err, output)
			}
			cases, _ := filepath.Glob(filepath.Join(site, "data", folder, "*.json"))
			// Allure 3 keeps a JUnit test's output as an attachment.
			attachments, _ := filepath.Glob(filepath.Join(site, "data", "attachments", "*.txt"))
			var attached []byte
			for _, path := range attachments {
				text, _ := os.ReadFile(path)
				attached = append(attached, text...)
			}
			for _, path := range cases {
				var read struct{ Name, Status string }
				if text, _ := os.ReadFile(path); json.Unmarshal(text, &read) != nil || read.Name != read.Status || !strings.Contains(string(text)+string(attached), "model") {
					t.Errorf("%s on %s: %s", command, results, text)
				}
			}
			if len(cases) != len(tests) {
				t.Errorf("%s on %s gave %d tests", command, results, len(cases))
			}
		}
	}
}
