package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/repro-project/repro"
	"github.com/repro-project/repro/intent"
	"github.com/repro-project/repro/internal/suite"
	"github.com/repro-project/repro/script"
)

var testEndings = map[repro.Status]struct {
	verdict script.Verdict
	outcome script.Outcome
}{
	repro.TestPassed:    {script.NotReproduced, script.Done},
	repro.TestFailed:    {script.Reproduced, script.Failed},
	repro.TestUndecided: {script.Inconclusive, script.Uncertain},
}

type testOptions struct {
	target                 targetFlags
	run                    runFlags
	models                 modelFlags
	names, tags, variables []string
	parallel               int
}

func newTestCommand(a *app) *cobra.Command {
	var o testOptions
	command := &cobra.Command{
		Use:   `test ("<goal>" --url URL | PATH...)`,
		Short: "Run a test in plain words, or YAML suites of them",
		Long: `test follows a goal and measures what it says to check. A PATH is a suite, a folder of suites, or a script.
A suite's test saves its script beside the suite when it first passes, and later runs replay that with no model.
The reports go to --out: report.html, junit.xml and allure-results.

Exit status: 0 passed, 1 failed, 125 could not tell, 128 error.`,
		Example: `  repro test "log in, add a mug to the cart, and check that the total is 12.00" --url localhost:3000
  repro test tests/ --tag smoke --parallel 4 --out results`,
		RunE: func(command *cobra.Command, args []string) error { return o.execute(command.Context(), a, args) },
	}
	flags := command.Flags()
	flags.StringArrayVar(&o.names, "name", nil, "run the tests whose name has this `TEXT` in it (repeatable)")
	flags.StringSliceVar(&o.tags, "tag", nil, "run the tests that have this `TAG` (repeatable)")
	flags.StringArrayVar(&o.variables, "var", nil, "set a variable: `NAME=VALUE` (repeatable)")
	flags.IntVar(&o.parallel, "parallel", 1, "how many tests run at a time")
	o.target.add(flags)
	o.models.addMain(flags)
	flags.IntVar(&o.models.MaxCalls, "max-model-calls", repro.DefaultMaxModelCalls, "the most questions put to a model in each test")
	o.run.add(flags)
	return command
}

func (o *testOptions) execute(ctx context.Context, a *app, args []string) error {
	options, err := o.run.options(a)
	if err != nil {
		return err
	}
	if o.parallel < 1 {
		return errors.New("--parallel must be at least 1")
	}
	if err := o.target.apply(ctx, a, &options); err != nil {
		return err
	}
	tests, err := o.load(args)
	if err != nil {
		return err
	}
	if tests = suite.Select(tests, o.names, o.tags); len(tests) == 0 {
		return errors.New("no test has that --name and --tag")
	}
	if slices.ContainsFunc(tests, func(t suite.Test) bool { return t.Script == nil }) {
		if options.Models, err = o.models.resolve(ctx, a); err != nil {
			return err
		}
	}
	if len(tests) > 1 {
		options.Progress = nil
	}
	if o.parallel > 1 {
		options.Ask = nil
	}
	screen := a.out
	if a.json {
		screen = a.log
	}
	report, err := suite.Run(ctx, tests, options, o.parallel, func(test *suite.Outcome) {
		name, details := test.Name, test.Notes
		if test.NonBlocking {
			name += " [non-blocking]"
		}
		if test.Status != repro.TestPassed || len(tests) == 1 {
			details = slices.Concat([]string{test.Summary}, details, []string{"Evidence: " + test.Out})
		}
		if test.Saved != "" {
			details = append(details, "Saved "+test.Saved+": review and commit it.")
		}
		screen.Test(testEndings[test.Status].outcome, name, test.Cost(), details...)
	})
	if report != nil {
		screen.Plain("")
		screen.Test(testEndings[report.Status].outcome, report.Tally(), fmt.Sprintf("%.1f s", report.Seconds), report.Files...)
		a.document, a.status = report, statusOf[testEndings[report.Status].verdict]
	}
	return err
}

// load takes one argument for a goal if it has several words and names no file.
func (o *testOptions) load(args []string) ([]suite.Test, error) {
	if len(args) == 0 {
		return nil, errors.New(`no test: give a goal in quotes with --url, or a suite's path`)
	}
	settings := suite.Settings{URL: o.target.url, Variables: map[string]string{}}
	for _, variable := range o.variables {
		name, value, ok := strings.Cut(variable, "=")
		if !ok {
			return nil, fmt.Errorf("--var must look like NAME=VALUE, not %q", variable)
		}
		settings.Variables[name] = value
	}
	_, missing := os.Stat(args[0])
	if goal := args[0]; missing != nil && !bareWord.MatchString(goal) && !suite.IsFile(goal) {
		if len(args) > 1 {
			return nil, fmt.Errorf("got %d arguments: put the whole goal in one pair of quotes", len(args))
		}
		if intent.Validate(goal) != nil {
			return nil, fmt.Errorf("the goal must be text of at most %d KB, and not empty", intent.MaxReport>>10)
		}
		test, err := suite.Goal(goal, settings)
		return []suite.Test{test}, err
	}
	return suite.Load(args, settings)
}
