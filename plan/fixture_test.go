package plan_test

import (
	"context"
	"slices"
	"testing"

	"github.com/repro-project/repro/intent"
	"github.com/repro-project/repro/internal/browser"
	"github.com/repro-project/repro/internal/browser/browsertest"
	"github.com/repro-project/repro/internal/egress"
	"github.com/repro-project/repro/plan"
	"github.com/repro-project/repro/script"
)

func TestMain(m *testing.M) { browsertest.Main(m) }

// runnerAt gives a runner on real Chromium, for a disposable target.
func runnerAt(t testing.TB, url string) *plan.Runner {
	t.Helper()
	policy, err := egress.NewPolicy(url, nil)
	if err != nil {
		t.Fatal(err)
	}
	chromium := browsertest.Shared(t)
	return &plan.Runner{URL: url, Disposable: true, Open: func(ctx context.Context, env script.Environment) (plan.Page, error) {
		return chromium.Open(ctx, browser.TabOptions{Environment: env, Policy: policy, NoVideo: true})
	}}
}

// runnerOn serves a page whose scripts can read the constant BUG.
func runnerOn(t testing.TB, html string, bug bool) *plan.Runner {
	t.Helper()
	flag := map[bool]string{true: "true", false: "false"}[bug]
	page := "<script>const BUG = " + flag + "; const $ = (id) => document.getElementById(id)</script><h1>Garden centre</h1>" + html
	return runnerAt(t, browsertest.Serve(t, map[string]string{"/": page})+"/")
}

func reading(symptom intent.Symptom, units ...intent.Unit) intent.Intent {
	for i := range units {
		units[i].Source = "a sentence of the report"
	}
	return intent.Intent{Title: "A bug", Reader: intent.Code, Units: units, Symptoms: []intent.Symptom{symptom}}
}

func discover(t testing.TB, r *plan.Runner, readings ...intent.Intent) *script.Result {
	t.Helper()
	result, err := r.Discover(t.Context(), "The total should be 12.00.", slices.Values(readings))
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// replay runs a script as it would be read back from its file.
func replay(t testing.TB, r *plan.Runner, sc *script.Script) *script.Result {
	t.Helper()
	stored, err := script.Parse(script.Marshal(sc))
	if err != nil {
		t.Fatal(err)
	}
	result, err := r.Replay(t.Context(), stored)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func want(t testing.TB, result *script.Result, verdict script.Verdict, reason script.Reason) {
	t.Helper()
	if result.Verdict != verdict || result.Reason != reason {
		t.Fatalf("got %s %s, want %s %s: %s\n%s", result.Verdict, result.Reason, verdict, reason, result.Summary, script.Marshal(result.Script))
	}
}

func click(target string) intent.Unit { return intent.Unit{Action: intent.Click, Target: target} }

var throws = intent.Symptom{Property: script.Errors, Bad: intent.IsNot}
