package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"slices"

	"github.com/repro-project/repro"
	"github.com/repro-project/repro/internal/model"
	"github.com/repro-project/repro/internal/terminal"
	"github.com/repro-project/repro/script"
)

// statusError ends a `git bisect run`, which would read a lower status as a verdict.
const statusError = 128

var statusOf = map[script.Verdict]int{script.NotReproduced: 0, script.Reproduced: 1, script.Inconclusive: 125}

// app is what the commands share: the streams, and how the process will end.
type app struct {
	stdin  *os.File
	stdout *os.File
	// out is for answers and log for progress.
	out, log *terminal.Screen
	// questions is nil when nobody is there to answer.
	questions *terminal.Questions
	// browsers spares a command of many runs, such as a server or a suite, a start for each.
	browsers repro.Browsers

	json bool
	// result, once a command has set it, is printed and gives the exit status.
	result *script.Result
	// replayed is the script that the result comes from, if it was a replay.
	replayed *script.Script
	// afterword follows the result.
	afterword string
	// document is what a command that has no result prints with --json.
	document any
	// status is the exit status of a command that has no result and no error.
	status int
}

func newApp(stdin, stdout, stderr *os.File) *app {
	a := &app{stdin: stdin, stdout: stdout, out: terminal.New(stdout), log: terminal.New(stderr)}
	a.questions = terminal.NewQuestions(stdin, a.log)
	return a
}

// execute runs a command line and returns the exit status.
func (a *app) execute(ctx context.Context, args []string) int {
	defer a.browsers.Close()
	err := a.dispatch(ctx, args)
	if err != nil && !a.json {
		// Parsing stops at a bad flag, which may come before --json.
		a.json = slices.Contains(args[:cmp.Or(slices.Index(args, "--")+1, len(args))], "--json")
	}
	if errors.Is(err, context.Canceled) {
		err = interrupt{}
	}
	switch {
	case a.json:
		err = errors.Join(err, a.printJSON(err))
	case a.result != nil && err == nil:
		a.out.Result(a.result)
		if a.afterword != "" {
			a.log.Plain("")
			a.log.Lines(a.afterword)
		}
	}
	if err != nil {
		a.log.Error(err)
		if a.result != nil && a.result.Out != "" {
			a.log.Plain("The evidence so far is in " + a.result.Out)
		}
		return statusError
	}
	if a.result == nil {
		return a.status
	}
	a.remember()
	return statusOf[a.result.Verdict]
}

func (a *app) dispatch(ctx context.Context, args []string) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			a.log.Lines(string(debug.Stack()))
			err = fmt.Errorf("a bug in repro: %v", cause)
		}
	}()
	root := newRunCommand(a)
	root.AddCommand(newReplayCommand(a), newHealCommand(a), newPlanCommand(a), newDemoCommand(a), newDoctorCommand(a), newLoginCommand(a), newVersionCommand(a))
	root.AddCommand(newServeCommand(a), newWorkerCommand(a), newRecheckCommand(a), newUICommand(a))
	root.AddCommand(newTestCommand(a), newExportCommand(a), newBisectCommand(a), newMCPCommand(a))
	root.AddCommand(newExamCommand(a), newDatasetCommand(a))
	root.PersistentFlags().BoolVar(&a.json, "json", false, "print exactly one JSON object on standard output")
	root.SilenceErrors, root.SilenceUsage = true, true
	root.SetOut(a.stdout)
	root.SetArgs(args)
	return root.ExecuteContext(ctx)
}

// interrupt is context.Canceled in a user's words.
type interrupt struct{}

func (interrupt) Error() string { return "interrupted" }
func (interrupt) Unwrap() error { return context.Canceled }

// failure is the JSON of a command that ended in an error: the result so far, and what went wrong.
type failure struct {
	script.Result
	Error string `json:"error"`
}

func (a *app) printJSON(err error) error {
	document := a.document
	switch {
	case err != nil && document == nil:
		failed := failure{Model: script.ModelUse{Name: model.None}, Error: err.Error()}
		if a.result != nil {
			failed.Result = *a.result
		}
		repro.MarkFailed(&failed.Result, err)
		failed.Steps = append([]script.StepResult{}, failed.Steps...)
		document = failed
	case a.result != nil:
		document = a.result
	case document == nil:
		return nil
	}
	text, err := json.MarshalIndent(document, "", "  ")
	if err != nil {
		return err
	}
	_, err = fmt.Fprintln(a.stdout, terminal.JSON(string(text)))
	return err
}

// printFile prints a JSON file as it stands, with or without --json.
func (a *app) printFile(file []byte) error {
	_, err := fmt.Fprint(a.stdout, terminal.JSON(string(file)))
	return err
}
