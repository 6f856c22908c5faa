//go:build bench

// Package widgets_test measures the widget drivers on real component libraries. In this directory:
//
//	npm install --legacy-peer-deps && node build.mjs && go test -tags bench -v .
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
	"time"

	"github.com/repro-project/repro/intent"
	"github.com/repro-project/repro/internal/browser"
	"github.com/repro-project/repro/internal/browser/browsertest"
	"github.com/repro-project/repro/internal/egress"
	"github.com/repro-project/repro/plan"
	"github.com/repro-project/repro/script"
)

var asTrigger = flag.Bool("trigger", false, "make the choice the trigger, so that it is not read back")

func TestMain(m *testing.M) { browsertest.Main(m) }

// libraries lists the widgets that each library lacks.
var libraries = []struct{ name, lacks string }{
	{"antd", ""}, {"element-plus", ""}, {"element-ui", "tree"}, {"mui", "tree cascader calendar range"}, {"vant", "search multiple tree"},
}

// task is a value to choose, and a pattern for the page's state once it is committed.
type task struct{ name, widget, value, state string }

func tasks() []task {
	now := time.Now()
	day := func(n int) string {
		return time.Date(now.Year(), now.Month()+2, n, 0, 0, 0, 0, time.UTC).Format(time.DateOnly)
	}
	return []task{
		{"select", "select", "Grape", "Grape"},
		{"any", "select", "", `\w+`},
		{"search", "search", "Item 87", "Item 87"},
		{"multiple", "multiple", "Cherry", "Apple,Cherry"},
		{"any-more", "multiple", "", `Apple,\w+`},
		{"long", "long", "Item 47", "Item 47"},
		{"tree", "tree", "Asia / Japan / Osaka", "Osaka"},
		{"cascader", "cascader", "Europe / France / Lyon", "Europe,France,Lyon"},
		{"date", "date", day(14), day(14)},
		{"calendar", "calendar", day(3), day(3)},
		{"range", "range", day(9) + " - " + day(20), day(9) + "," + day(20)},
		{"any-range", "range", "", `[\d-]{10},[\d-]{10}`},
		{"time", "time", "14:35", "14:35"},
		{"slider", "slider", "37", "37"},
	}
}

func TestWidgets(t *testing.T) {
	table := fmt.Sprintf("%-13s %5s %19s %6s\n", "", "right", "wrong-but-said-done", "failed")
	for _, library := range libraries {
		counts := map[string]int{}
		for _, task := range tasks() {
			if slices.Contains(strings.Fields(library.lacks), task.widget) {
				continue
			}
			t.Run(library.name+"/"+task.name, func(t *testing.T) { counts[perform(t, library.name, task)]++ })
		}
		table += fmt.Sprintf("%-13s %5d %19d %6d\n", library.name, counts["right"], counts["wrong"], counts["failed"])
	}
	fmt.Print(table)
}

// serve gives the address of a library's page, whose first load keeps state up to date.
func serve(t *testing.T, library string, state *atomic.Value, loads *atomic.Int32) string {
	mux := http.NewServeMux()
	mux.Handle("/", http.FileServer(http.Dir("node_modules/.pages")))
	mux.HandleFunc("/state", func(_ http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body) // a cut body shows as a wrong state
		if loads.Load() == 1 {
			state.Store(string(body))
		}
	})
	mux.HandleFunc("/{$}", func(w http.ResponseWriter, _ *http.Request) {
		loads.Add(1)
		_, _ = fmt.Fprintf(w, `<!doctype html><meta charset=utf-8><link rel=stylesheet href=%[1]s.css><h1>Order</h1>
			<div style="width:500px;margin:40px"><div id=app></div></div><script src=%[1]s.js></script>`, library)
	})
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	return server.URL
}

// perform gives "right", "wrong" or "failed". A right value that repro doubts counts as failed.
func perform(t *testing.T, library string, task task) string {
	var state atomic.Value
	var loads atomic.Int32
	url := serve(t, library, &state, &loads) + "/?widget=" + task.widget
	policy, err := egress.NewPolicy(url, nil)
	if err != nil {
		t.Fatal(err)
	}
	runner := &plan.Runner{URL: url, Disposable: true, Open: func(ctx context.Context, env script.Environment) (plan.Page, error) {
		return browsertest.Shared(t).Open(ctx, browser.TabOptions{Environment: env, Policy: policy, NoVideo: true})
	}}
	units := []intent.Unit{{Action: intent.Choose, Target: "Delivery", Value: task.value}, {Action: intent.Wait, Value: "1ms", Role: intent.Trigger}}
	if *asTrigger {
		units[0].Role, units[1].Role = intent.Trigger, intent.Observation
	}
	result, err := runner.Discover(t.Context(), "", slices.Values([]intent.Intent{{
		Reader:   intent.Person,
		Units:    units,
		Symptoms: []intent.Symptom{{Property: script.Errors, Bad: intent.IsNot}},
	}}))
	if err != nil {
		t.Fatal(err)
	}
	// A run may go on past a unit that it could not perform, and then says so in its summary.
	done, log := len(result.Steps) > 1 && result.Steps[len(result.Steps)-1].Action == script.Wait && !strings.Contains(result.Summary, "was not found"), ""
	for _, step := range result.Steps {
		done = done && step.Outcome == script.Done
		log += fmt.Sprintf("\n%s: %s %s", step.Caption, step.Outcome, step.Detail)
	}
	got := fmt.Sprint(state.Load())
	if done && regexp.MustCompile("^"+task.state+"$").MatchString(got) {
		return "right"
	}
	outcome := map[bool]string{true: "wrong", false: "failed"}[done]
	t.Errorf("%s: the page holds %q. %s%s", outcome, got, result.Summary, log)
	return outcome
}
