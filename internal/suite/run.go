package suite

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/repro-project/repro"
	"github.com/repro-project/repro/internal/evidence"
	"github.com/repro-project/repro/script"
)

// Outcome is how one test went.
type Outcome struct {
	Suite       string   `json:"suite"`
	Name        string   `json:"name"`
	Tags        []string `json:"tags,omitempty"`
	NonBlocking bool     `json:"non_blocking,omitempty"`
	repro.TestResult
	// DecisionSeconds is the time spent waiting for models.
	DecisionSeconds float64 `json:"decision_seconds"`
	// Replayed says that a stored script ran. Saved is where this run stored one.
	Replayed bool      `json:"replayed"`
	Saved    string    `json:"saved,omitempty"`
	Started  time.Time `json:"started"`
	// screenshot is a PNG of how a test that did not pass ended.
	screenshot []byte
}

// Report is how a whole run went.
type Report struct {
	// Status is that of the blocking tests together.
	Status  repro.Status `json:"status"`
	Tests   []*Outcome   `json:"tests"`
	Seconds float64      `json:"seconds"`
	Out     string       `json:"out"`
	// Files are the paths of the HTML and JUnit reports, and of the Allure folder.
	Files []string `json:"reports"`
	// Error is what ended the run early.
	Error string `json:"error,omitempty"`
}

// Run runs tests, so many at a time, and writes the reports to options.Out. done is told of each, one at a time.
// An error stops the run, and comes with a report in which the tests that were left could not tell.
func Run(ctx context.Context, tests []Test, options repro.Options, parallel int, done func(*Outcome)) (*Report, error) {
	folder, err := evidence.Prepare(options.Out)
	if err != nil {
		return nil, err
	}
	started := time.Now()
	report := &Report{Out: folder.Dir}
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(parallel)
	var turn sync.Mutex
	taken := map[string]int{}
	for _, test := range tests {
		outcome := &Outcome{Suite: test.Suite, Name: test.Name, Tags: test.Tags, NonBlocking: test.NonBlocking, Replayed: test.Script != nil, Started: time.Now()}
		outcome.TestResult = repro.TestResult{Result: &script.Result{
			Status: repro.TestUndecided, Verdict: script.Inconclusive, Summary: "It was not run.", Steps: []script.StepResult{},
		}}
		report.Tests = append(report.Tests, outcome)
		own, name := options, cmp.Or(slug(test.Name), "test")
		if taken[name]++; taken[name] > 1 {
			name += fmt.Sprint("_", taken[name])
		}
		own.Out, own.URL, own.ScriptFile = filepath.Join(folder.Dir, "tests", name), test.URL, test.File
		group.Go(func() error {
			if err := running.Err(); err != nil {
				return err
			}
			if err := outcome.run(running, test, own); err != nil {
				return err
			}
			turn.Lock()
			defer turn.Unlock()
			done(outcome)
			return nil
		})
	}
	failure := group.Wait()
	report.Seconds, report.Status = hundredths(time.Since(started).Seconds()), overall(report.Tests)
	if failure != nil {
		report.Status, report.Error = repro.TestUndecided, failure.Error()
	}
	if err := report.write(folder); failure == nil {
		failure = err
	}
	return report, failure
}

func (o *Outcome) run(ctx context.Context, test Test, options repro.Options) error {
	o.Started = time.Now()
	result, err := repro.Test(ctx, test.Case, options)
	if result == nil {
		repro.MarkFailed(o.Result, err)
		return err
	}
	o.TestResult = *result
	for _, decision := range o.Decisions {
		o.DecisionSeconds = hundredths(o.DecisionSeconds + decision.Seconds)
	}
	o.Recording = nil // a suite would otherwise hold every frame of every test
	switch {
	case o.Status != repro.TestPassed:
		o.screenshot, _ = os.ReadFile(filepath.Join(o.Out, evidence.ScreenshotFile)) // a run that ended early has none
	case test.Script == nil && test.File != "":
		if err = save(test.File, o.Script); err == nil {
			o.Saved = test.File
		}
	}
	return err
}

func save(path string, passed *script.Script) error {
	partial := path + ".partial"
	err := os.MkdirAll(filepath.Dir(path), 0o777)
	if err == nil {
		err = os.WriteFile(partial, script.Marshal(passed), 0o666)
	}
	if err == nil {
		err = os.Rename(partial, path)
	}
	if err != nil {
		return fmt.Errorf("saving the test's script: %w", err)
	}
	return nil
}

func hundredths(seconds float64) float64 { return math.Round(seconds*100) / 100 }

func overall(outcomes []*Outcome) repro.Status {
	status := repro.TestPassed
	for _, o := range outcomes {
		if !o.NonBlocking && o.Status != repro.TestPassed && status != repro.TestFailed {
			status = o.Status
		}
	}
	return status
}
