package suite

import (
	"encoding/json"
	"encoding/xml"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/repro-project/repro"
	"github.com/repro-project/repro/internal/evidence"
	"github.com/repro-project/repro/internal/yamlfile"
	"github.com/repro-project/repro/script"
)

const sample = `name: Café
url: localhost:3000/shop/
tags: shop
variables:
  price: 12.00
setup: [log in]
tests:
  - name: Total
    goal: |
      add a mug to the cart,
      and check that the total is $${price}
    tags: [smoke]
  - name: Price
    url: /sale
    variables: {price: 010}
    steps:
      - Click "Mug"
    expect: the price is ${price}
    blocking: false
`

func loadText(t *testing.T, dir, text string, settings Settings) ([]Test, error) {
	t.Helper()
	path := filepath.Join(dir, "shop.yaml")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return Load([]string{dir}, settings)
}

func TestASuiteLoads(t *testing.T) {
	dir := t.TempDir()
	tests, err := loadText(t, dir, sample, Settings{URL: "https://staging.test"})
	want := Test{
		Name: "Price", Steps: []string{"log in", `Click "Mug"`}, Expectations: []string{"the price is 010"},
		Suite: "Café", URL: "https://staging.test/sale", Tags: []string{"shop"}, NonBlocking: true, File: filepath.Join(dir, "shop.scripts", "price.json"),
	}
	if err != nil || !reflect.DeepEqual(tests[1], want) || !strings.HasSuffix(tests[0].Steps[1], "is $12.00") {
		t.Fatalf("got %+v, %v", tests, err)
	}
	if named, tagged := Select(tests, []string{"PRI"}, nil), Select(tests, nil, []string{"smoke"}); len(named) != 1 || named[0].Name != "Price" || len(tagged) != 1 || tagged[0].Name != "Total" {
		t.Errorf("by name %+v, by tag %+v", named, tagged)
	}
}

func TestAGoalHasVariablesToo(t *testing.T) {
	settings := Settings{URL: "localhost", Variables: map[string]string{"price": "12.00"}}
	if test, err := Goal(`check that the total is ${price} and "\${tax}" is shown`, settings); err != nil || test.Steps[0] != `check that the total is 12.00 and "${tax}" is shown` {
		t.Errorf("got %+v, %v", test, err)
	}
	if _, err := Goal("check that the total is ${prize}", settings); err == nil || !strings.Contains(err.Error(), "--var prize=VALUE") {
		t.Errorf("got %v", err)
	}
}

func TestASuiteLoadsTheSameHoweverItWasSaved(t *testing.T) {
	dir := t.TempDir()
	want, _ := loadText(t, dir, sample, Settings{})
	habits := []func(string) string{
		func(s string) string { return strings.ReplaceAll(s, "é", "e\u0301") },
		func(s string) string { return strings.ReplaceAll(s, "\n", "  \n") },
		func(s string) string { return "# tests\n---\n" + s + "\n\n---\n" },
		func(s string) string { return strings.ReplaceAll(s, ": ", ":\u00a0") },
		strings.TrimSpace,
		func(s string) string { return strings.ReplaceAll(s, "\n", "\r\n") },
	}
	encodings := []func(string) (string, error){
		unicode.UTF8.NewEncoder().String, unicode.UTF8BOM.NewEncoder().String,
		unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String, unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String,
	}
	random := rand.New(rand.NewPCG(8, 8))
	for range 60 {
		text := sample
		for _, habit := range habits {
			if random.IntN(2) == 0 {
				text = habit(text)
			}
		}
		text, _ = encodings[random.IntN(len(encodings))](text)
		if got, err := loadText(t, dir, text, Settings{}); err != nil || len(want) != 2 || !reflect.DeepEqual(got, want) {
			t.Fatalf("%q gave %+v, %v", text, got, err)
		}
	}
}

func TestABadSuiteSaysWhy(t *testing.T) {
	const start = "url: localhost\ntests:\n  - name: A\n"
	for text, want := range map[string]string{
		"":                                     `no "tests"`,
		start + "    gaol: x":                  `shop.yaml:4: unknown key "gaol": a test has`,
		start + "\tgoal: x":                    "shop.yaml:4: YAML is indented with spaces",
		start + "    goal: ${who}":             "${who} has no value",
		start + `    expect: "Saved" is shown`: "shop.yaml:4: a text that starts with a quotation",
		start + "    expect: the row has Order #12":             "YAML takes #12 for a comment",
		start + "    goal: open the cart, check tag #12":        "YAML takes #12 for a comment",
		start + "    steps:\n      - Note: this":                "shop.yaml:5: this must be text",
		start + "    goal: x\n  - {name: a, goal: y}":           "too like that of test 1",
		start + "    script: gone.json":                         "gone.json",
		start + "    goal: caf\xe9":                             "UTF-8",
		start + strings.Repeat("#", yamlfile.MaxSize):           "limit is 1 MB",
		start + "    goal: x\n    variables:\n      tint: #fff": "shop.yaml:6: YAML takes #fff",
		"url: localhost\ntests: #all\n  - name: Bug #7":         "shop.yaml:3: YAML takes #7",
	} {
		if _, err := loadText(t, t.TempDir(), text, Settings{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.80q: got %v, want %s", text, err, want)
		}
	}
}

func TestASavedScriptLastsUntilTheWordsChange(t *testing.T) {
	dir := t.TempDir()
	tests, _ := loadText(t, dir, sample, Settings{})
	if err := save(tests[1].File, &script.Script{URL: "http://localhost/", Passed: tests[1].Digest()}); err != nil {
		t.Fatal(err)
	}
	same, _ := loadText(t, dir, sample, Settings{})
	changed, _ := loadText(t, dir, sample, Settings{Variables: map[string]string{"price": "9"}})
	if same[1].Script == nil || changed[1].Script != nil {
		t.Errorf("the same words have %v, and others %v", same[1].Script, changed[1].Script)
	}
}

func TestAScriptKeepsThePageThatItStartsOn(t *testing.T) {
	dir := t.TempDir()
	if err := save(filepath.Join(dir, "bug.json"), &script.Script{URL: "http://localhost:3000/cart?tab=2"}); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct{ suite, flag, want string }{
		{"localhost:3000", "", "http://localhost:3000/cart?tab=2"},
		{"localhost:3000", "https://staging.test", "https://staging.test/cart?tab=2"},
		{"https://other.test/shop/", "", "https://other.test/shop/"},
	} {
		tests, err := loadText(t, dir, "url: "+c.suite+"\ntests: [{name: Bug, script: bug.json}]", Settings{URL: c.flag})
		if err != nil || tests[0].URL != c.want {
			t.Errorf("%+v: got %+v, %v", c, tests, err)
		}
	}
}

func TestReportsKeepTextAsText(t *testing.T) {
	const awkward = "<script>]]>&\"\x1b"
	report := &Report{}
	for _, status := range []repro.Status{repro.TestPassed, repro.TestFailed, repro.TestUndecided, repro.TestFailed} {
		report.Tests = append(report.Tests, &Outcome{Suite: "s", Name: awkward, DecisionSeconds: 1.5, NonBlocking: len(report.Tests) == 3,
			Result: &script.Result{Status: status, Summary: awkward, Model: script.ModelUse{Calls: 7}}})
	}
	folder, err := evidence.Prepare(t.TempDir())
	for range 2 {
		if err != nil || report.write(folder) != nil {
			t.Fatal(err)
		}
	}
	html, _ := os.ReadFile(report.Files[0])
	if strings.Contains(string(html), "<script>") || !strings.Contains(string(html), "model calls: 7, deciding: 1.5 s") {
		t.Errorf("got %s", html)
	}
	var run junitRun
	text, _ := os.ReadFile(report.Files[1])
	if err := xml.Unmarshal(text, &run); err != nil || run.junitTotals != (junitTotals{Tests: 4, Failures: 1, Errors: 1}) || run.Suites[0].Skipped != 1 {
		t.Errorf("%v: %s", err, text)
	}
	results, _ := filepath.Glob(filepath.Join(report.Files[2], "*-result.json"))
	statuses := map[string]int{}
	for _, name := range results {
		var result allureResult
		if text, _ := os.ReadFile(name); json.Unmarshal(text, &result) == nil && result.Name == awkward {
			statuses[result.Status]++
		}
	}
	if !reflect.DeepEqual(statuses, map[string]int{"passed": 1, "failed": 2, "broken": 1}) {
		t.Errorf("got %v", statuses)
	}
}
