package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/repro-project/repro"
	"github.com/repro-project/repro/intent"
)

type runOptions struct {
	report reportFlags
	issue  issueFlags
	target targetFlags
	run    runFlags
	models modelFlags
	intent string
}

func newRunCommand(a *app) *cobra.Command {
	var o runOptions
	command := &cobra.Command{
		Use:   `repro "<bug text>" --url URL`,
		Short: "Reproduce a bug report in a real browser",
		Long: `repro follows a bug report in Chromium, checks for the symptom, and leaves a video,
logs, a script that replays with no model, and a Playwright test.

Exit status: 0 not reproduced, 1 reproduced, 125 inconclusive, 128 error.`,
		Example: `  repro demo
  repro "Click Export on the Orders page. Nothing happens." --url localhost:3000
  repro --issue owner/name#42 --url localhost:3000 --reset "make seed"`,
		Version:                    version(),
		Args:                       rejectMistypedCommand,
		SuggestionsMinimumDistance: 2,
		RunE: func(command *cobra.Command, args []string) error {
			if len(args) == 0 && command.Flags().NFlag() == 0 {
				command.SetOut(os.Stderr)
				return errors.Join(command.Help(), errNoReport)
			}
			return o.execute(command.Context(), a, args)
		},
	}
	command.SetFlagErrorFunc(func(command *cobra.Command, err error) error {
		return fmt.Errorf(`%w (see "%s --help"; a report that starts with "-" goes after "--")`, err, command.CommandPath())
	})
	flags := command.Flags()
	o.report.add(flags)
	flags.StringVar(&o.intent, "intent", "", "run the steps in `FILE`, as printed by \"repro plan\", and read no report")
	o.issue.add(flags)
	o.target.add(flags)
	o.models.add(flags)
	o.run.addRefine(flags)
	o.run.add(flags)
	return command
}

func (o *runOptions) execute(ctx context.Context, a *app, args []string) error {
	options, err := o.run.options(a)
	if err != nil {
		return err
	}
	if err := o.target.apply(ctx, a, &options); err != nil {
		return err
	}
	hasText := len(args) > 0 || o.report.file != ""
	if err := o.issue.check(hasText); err != nil {
		return err
	}
	var report string
	if o.issue.reference != "" {
		if report, err = o.issue.read(ctx, a); report == "" {
			return err
		}
	} else if o.intent == "" || hasText {
		if report, err = o.report.read(ctx, a, args); err != nil {
			return err
		}
	}
	if o.intent != "" {
		reading, err := readFile(ctx, a, o.intent, intent.Unmarshal)
		if err != nil {
			return err
		}
		options.Intent = &reading
	}
	if _, err := repro.ParseURL(options.URL); err != nil {
		return err // before a download is offered
	}
	if options.Models, err = o.models.resolve(ctx, a); err != nil {
		return err
	}
	if a.result, err = repro.Run(ctx, report, options); err != nil || !o.issue.comment {
		return err
	}
	return o.issue.post(ctx, a, options)
}
