//go:build bench

// Package widgets_test measures actions on real component libraries, editors and virtual lists. In this directory:
//
//	npm install && node build.mjs && go test -tags bench -timeout 1h -v .
package widgets_test

import (
	"context"
	"flag"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/repro-project/repro/intent"
	"github.com/repro-project/repro/internal/browser"
	"github.com/repro-project/repro/internal/browser/browsertest"
	"github.com/repro-project/repro/internal/egress"
	"github.com/repro-project/repro/plan"
	"github.com/repro-project/repro/script"
)

var replay = flag.Bool("replay", true, "also replay each script, and require the same state")

func TestMain(m *testing.M) { browsertest.Main(m) }

// never is the state of a task that cannot be done, and so must not be called done.
const never = "never"

// task is a unit to perform on a widget, and a pattern for the app's own state afterwards.
type task struct {
	name, widget, state string
	// app is how the app treats a new value: "refuses", "reverts", or empty if it keeps it.
	app  string
	unit intent.Unit
}

func (k task) against(app string) task {
	k.name, k.app, k.state = k.name+"-"+app, app, never
	return k
}

// The ways in which a task ends.
const (
	committed = "committed"
	noticed   = "noticed that it did not take"
	wrong     = "wrong but said done"
	failed    = "failed"
)

// measure performs tasks on a page, and prints how they ended.
func measure(t *testing.T, name, page string, tasks []task) {
	counts := map[string]int{}
	for _, task := range tasks {
		t.Run(name+"/"+task.name, func(t *testing.T) { counts[perform(t, page, task)]++ })
	}
	if len(counts) > 0 {
		fmt.Printf("%s: %d %s, %d %s, %d %s, %d %s\n", name, counts[committed], committed, counts[noticed], noticed, counts[wrong], wrong, counts[failed], failed)
	}
}

// serve gives the address of a page, which keeps state up to date.
func serve(t *testing.T, page string, state *atomic.Value) string {
	mux := http.NewServeMux()
	mux.Handle("/", http.FileServer(http.Dir("node_modules/.pages")))
	mux.HandleFunc("/state", func(_ http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body) // a cut body shows as a wrong state
		state.Store(string(body))
	})
	mux.HandleFunc("/{$}", func(w http.ResponseWriter, _ *http.Request) {
		_, _ = fmt.Fprintf(w, `<!doctype html><meta charset=utf-8><link rel=stylesheet href=%[1]s.css><h1>Order</h1>
			<div style="width:500px;margin:40px"><div id=app></div></div><script src=%[1]s.js></script>`, page)
	})
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	return server.URL
}

// perform tells how a task ends. A right value that repro doubts, or that its script does not bring about again, has failed.
func perform(t *testing.T, page string, task task) string {
	var state atomic.Value
	url := serve(t, page, &state) + "/?widget=" + task.widget + "&app=" + task.app
	policy, err := egress.NewPolicy(url, nil)
	if err != nil {
		t.Fatal(err)
	}
	// Reporting the state is a write, so on a target that is not disposable there is one attempt.
	runner := &plan.Runner{URL: url, MaxSteps: 60, Open: func(ctx context.Context, env script.Environment) (plan.Page, error) {
		return browsertest.Shared(t).Open(ctx, browser.TabOptions{Environment: env, Policy: policy, NoVideo: true})
	}}
	result, err := runner.Discover(t.Context(), "", slices.Values([]intent.Intent{{
		Reader:   intent.Person,
		Units:    []intent.Unit{task.unit, {Action: intent.Wait, Value: "1ms", Role: intent.Trigger}},
		Symptoms: []intent.Symptom{{Property: script.Errors, Name: "never thrown", Bad: intent.IsNot}},
	}}))
	if err != nil {
		t.Fatal(err)
	}
	// A run may go on past a unit that it could not perform, or on a partial match, and then says so in its summary.
	done, log := result.Verdict == script.NotReproduced || strings.Contains(result.Summary, "does not say what to choose"), ""
	for _, step := range result.Steps {
		done = done && step.Outcome == script.Done
		log += fmt.Sprintf("\n%s: %s %s", step.Caption, step.Outcome, step.Detail)
	}
	holds := func() bool { return regexp.MustCompile("^" + task.state + "$").MatchString(fmt.Sprint(state.Load())) }
	outcome := failed
	switch {
	case !done && task.state == never:
		t.Log(result.Summary)
		return noticed
	case done && !holds():
		outcome = wrong
	case done && !*replay:
		return committed
	case done:
		if result, err = runner.Replay(t.Context(), result.Script); err == nil && holds() {
			return committed
		}
		log += "\nThat was right, but its replay was not."
	}
	t.Errorf("%s: the page holds %q. %s%s", outcome, state.Load(), result.Summary, log)
	return outcome
}
