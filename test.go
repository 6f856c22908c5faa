package repro

import (
	"context"
	"crypto/sha256"
	"fmt"
	"strings"

	"github.com/repro-project/repro/intent"
	"github.com/repro-project/repro/internal/redact"
	"github.com/repro-project/repro/locate"
	"github.com/repro-project/repro/plan"
	"github.com/repro-project/repro/script"
)

// Case is a test in plain words, or a stored script that serves as one.
type Case struct {
	Name string
	// Steps say what to do, and may have checks among them. Expectations say what should be so at the end.
	Steps, Expectations []string
	// Script, if set, is replayed with no model, and the words are not read.
	Script *script.Script
}

// Digest stands for a case's words. The script of a pass has it as Passed, and is out of date once they differ.
func (c Case) Digest() string {
	return fmt.Sprintf("%.8x", sha256.Sum256(fmt.Appendf(nil, "%q%q", c.Steps, c.Expectations)))
}

// Status is how a test ended.
type Status = script.TestStatus

// The statuses.
const (
	TestPassed    = script.TestPassed
	TestFailed    = script.TestFailed
	TestUndecided = script.TestUndecided
)

// TestResult is a test's run, whose Status says how it ended.
type TestResult struct {
	*script.Result
	// Repairs are proposed for locators that no longer fit.
	Repairs []plan.Repair `json:"repairs,omitempty"`
}

// Test runs a test and writes its evidence. It passes only if every expectation was measured and held.
// It fails if one was measured and did not, or if a locator of a stored script no longer fits. Errors are as for Run.
func Test(ctx context.Context, c Case, options Options) (*TestResult, error) {
	if c.Script != nil && options.URL == "" {
		options.URL = c.Script.URL
	}
	s, err := newSession(options)
	if err == nil && c.Script == nil {
		err = s.prepareToFollow(ctx, c)
	}
	if err != nil {
		return nil, err
	}
	tested := &TestResult{}
	tested.Result, err = s.conduct(ctx, func(ctx context.Context) (result *script.Result, err error) {
		if c.Script != nil {
			result, err = s.runner.Replay(ctx, c.Script)
		} else if result, err = s.runner.Test(ctx, intent.ReadGoal(c.Name, c.Steps, c.Expectations)); result.Verdict == script.NotReproduced {
			result.Script.Passed = c.Digest()
		}
		if result.Status = wordAsTest(result); err != nil {
			result.Status = TestUndecided
		} else if c.Script != nil && lostLocator(result, c.Script) {
			result.Status = TestFailed
			tested.Repairs = s.proposeRepairs(ctx, c.Script, result)
		}
		return result, err
	})
	if tested.Result == nil {
		return nil, err
	}
	if err != nil {
		tested.Status = TestUndecided
	}
	return tested, err
}

func (s *session) prepareToFollow(ctx context.Context, c Case) (err error) {
	if err := intent.Validate(strings.Join(c.Steps, "\n") + strings.Join(c.Expectations, "\n")); err != nil {
		return fmt.Errorf("the test's words: %w", err)
	}
	if s.voices, err = connect(ctx, &s.Options, s.reporter); err != nil {
		return err
	}
	memory, _ := s.memory() // without one, a model is only asked again
	s.runner.Model, s.runner.Finder = s.voices.main, &locate.Finder{Model: s.voices.main, Memory: memory}
	return nil
}

// testTerms put what plan says of a report into the words of a test.
var testTerms = strings.NewReplacer(
	"it shows neither what the report complains of nor what it expects", "it is neither what the test expects nor plainly something else",
	"the report", "the test", "the symptom showed", "it failed", "No verdict", "Could not tell",
)

// wordAsTest rewrites a result's summary, and gives the status that its verdict stands for.
func wordAsTest(result *script.Result) Status {
	result.Question = ""
	switch f := result.Finding; result.Verdict {
	case script.NotReproduced:
		result.Summary = fmt.Sprintf("Passed. Expected: %s; observed: %s.", f.Expected, f.Observed)
		return TestPassed
	case script.Reproduced:
		result.Summary = fmt.Sprintf("Failed: %s. Expected: %s; observed: %s.", strings.TrimRight(f.Sentence, ".。"), f.Expected, f.Observed)
		return TestFailed
	default:
		result.Summary = testTerms.Replace(result.Summary)
		return TestUndecided
	}
}

// proposeRepairs plays a script once more to find its lost elements, where that is safe.
func (s *session) proposeRepairs(ctx context.Context, stored *script.Script, result *script.Result) []plan.Repair {
	advice := fmt.Sprintf("The locator of step %d no longer fits. ", len(result.Steps))
	command := strings.Join(strings.Fields("repro heal "+s.ScriptFile+" --url "+s.target.String()), " ")
	if s.tabs.wrote.Load() && !s.runner.Disposable {
		result.Notes = append(result.Notes, advice+"To look for a replacement, which runs the steps again: "+command)
		return nil
	}
	healing, err := s.runner.Heal(ctx, stored)
	if err != nil || len(healing.Repairs) == 0 {
		result.Notes = append(result.Notes, advice+"No clear replacement was found.")
		return nil
	}
	for _, repair := range healing.Repairs {
		advice += fmt.Sprintf("Proposed for %s: %s in place of %s. ", repair.Place, repair.New, repair.Old)
	}
	result.Notes = append(result.Notes, advice+"To review and accept: "+command)
	return redact.Copy(s.tabs.secrets(), healing.Repairs)
}
