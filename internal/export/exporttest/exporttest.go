// Package exporttest runs exported tests with the real tools.
package exporttest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/repro-project/repro/internal/browser"
	"github.com/repro-project/repro/internal/export"
	"github.com/repro-project/repro/internal/must"
	"github.com/repro-project/repro/script"
)

// Run says how to run exported tests. Root is the path of the repository, and Env is added to the tests' environment.
type Run struct {
	Root, Format string
	Env          []string
}

func write(t *testing.T, path string, content []byte) {
	t.Helper()
	if err := os.WriteFile(path, content, 0o600); err != nil {
		t.Fatal(err)
	}
}

// Failures runs the scripts' tests, and returns each one's failure by title, which is empty if it passed.
// doomed tells which are expected to fail, since Playwright restarts its browser after any other failure.
func (r Run) Failures(t *testing.T, scripts []*script.Script, doomed func(title string) bool) (failures map[string]string) {
	t.Helper()
	if r.Format == "go" {
		failures = r.goTest(t, scripts)
	} else {
		failures = r.playwright(t, scripts, doomed)
	}
	if len(failures) != len(scripts) {
		t.Fatalf("%d of %d tests ran", len(failures), len(scripts))
	}
	return failures
}

func (r Run) playwright(t *testing.T, scripts []*script.Script, doomed func(string) bool) map[string]string {
	modules := must.Get(filepath.Abs(filepath.Join(r.Root, "node_modules")))
	cli := filepath.Join(modules, "@playwright", "test", "cli.js")
	if _, err := os.Stat(cli); err != nil {
		t.Skip(`Playwright is not installed: run "npm ci"`)
	}
	dir := t.TempDir()
	config := map[string]any{"workers": 1, "use": map[string]any{"launchOptions": map[string]any{"executablePath": must.Get(browser.Find(""))}}}
	write(t, filepath.Join(dir, "playwright.config.js"), append([]byte("module.exports = "), must.Get(json.Marshal(config))...))
	for i, s := range scripts {
		spec := must.Get(export.Write(r.Format, s))
		if doomed(s.Title) {
			spec = append(spec, "test.fail();\n"...)
		}
		write(t, filepath.Join(dir, fmt.Sprint(i, ".spec.ts")), spec)
	}
	command := exec.CommandContext(t.Context(), "node", cli, "test", "--reporter=json")
	command.Dir, command.Env = dir, append(append(os.Environ(), "NODE_PATH="+modules), r.Env...)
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
	if err := json.Unmarshal(output, &report); err != nil || len(report.Suites) != len(scripts) {
		t.Fatalf("%v\n%s", err, output)
	}
	failures := map[string]string{}
	for _, suite := range report.Suites {
		failures[suite.Specs[0].Title] = suite.Specs[0].Tests[0].Results[0].Error.Message
	}
	return failures
}

var testName = regexp.MustCompile(`(?m)^func (Test\S+)\(`)

// goTest runs the tests as one package, with this module's dependencies.
func (r Run) goTest(t *testing.T, scripts []*script.Script) map[string]string {
	dir, titles := t.TempDir(), map[string]string{}
	args := []string{"test", "-json", "-count=1"}
	for i, s := range scripts {
		source, path := must.Get(export.Write("go", s)), filepath.Join(dir, fmt.Sprint("bug", i, "_test.go"))
		titles[string(testName.FindSubmatch(source)[1])], args = s.Title, append(args, path)
		write(t, path, source)
	}
	command := exec.CommandContext(t.Context(), "go", args...)
	command.Dir, command.Env = r.Root, append(append(os.Environ(), "CHROME_PATH="+must.Get(browser.Find(""))), r.Env...)
	output, _ := command.CombinedOutput() // the events say what failed
	said, failures := map[string]string{}, map[string]string{}
	for line := range bytes.Lines(output) {
		var event struct{ Action, Test, Output string }
		if json.Unmarshal(line, &event) != nil || event.Test == "" {
			continue
		}
		switch said[event.Test] += event.Output; event.Action {
		case "pass":
			failures[titles[event.Test]] = ""
		case "fail":
			failures[titles[event.Test]] = said[event.Test]
		}
	}
	if len(failures) != len(scripts) {
		t.Logf("%s", output)
	}
	return failures
}

// TypeCheck has TypeScript, in strict mode, check the scripts' Cypress tests against the types in bench/exports.
func TypeCheck(t *testing.T, root string, scripts []*script.Script) {
	t.Helper()
	root, dir := must.Get(filepath.Abs(root)), t.TempDir()
	if err := os.Symlink(filepath.Join(root, "bench", "exports", "node_modules"), filepath.Join(dir, "node_modules")); err != nil {
		t.Fatal(err)
	}
	write(t, filepath.Join(dir, "tsconfig.json"), []byte(`{"compilerOptions": {"strict": true, "noEmit": true, "target": "es2022", "types": []}}`))
	for i, s := range scripts {
		write(t, filepath.Join(dir, fmt.Sprint(i, ".cy.ts")), must.Get(export.Write("cypress", s)))
	}
	command := exec.CommandContext(t.Context(), filepath.Join(root, "node_modules", ".bin", "tsc"), "-p", dir)
	if output, err := command.CombinedOutput(); err != nil || len(scripts) == 0 {
		t.Errorf("%d scripts: %v\n%s", len(scripts), err, output)
	}
	t.Logf("%d Cypress tests were checked", len(scripts))
}
