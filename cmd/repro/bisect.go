package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/repro-project/repro"
	"github.com/repro-project/repro/internal/bisect"
	"github.com/repro-project/repro/internal/evidence"
	"github.com/repro-project/repro/script"
)

type bisectOptions struct {
	replayOptions
	good, bad string
	app       repro.App
}

func newBisectCommand(a *app) *cobra.Command {
	var o bisectOptions
	command := &cobra.Command{
		Use:   "bisect SCRIPT --good REV --start COMMAND",
		Short: "Find the first commit on which a script shows its bug",
		Long: `bisect runs git bisect in the current working tree. On each commit it runs --start, waits until the URL answers,
replays the script and stops the app. A commit that does not start, or gives no verdict, is skipped.

Exit status: 0 the commit was found, 125 it could not be told, 128 error.`,
		Example: `  repro bisect out/repro.json --good v1.4.0 --start "npm ci && npm start" --disposable`,
		RunE: func(command *cobra.Command, args []string) error {
			if len(args) != 1 || o.good == "" || o.app.Start == "" {
				return errors.New(`bisect takes one script, --good and --start: repro bisect DIR/repro.json --good v1.4.0 --start "npm start"`)
			}
			return o.execute(command.Context(), a, args[0])
		},
	}
	flags := command.Flags()
	flags.StringVar(&o.good, "good", "", "a `REVISION` that does not have the bug")
	flags.StringVar(&o.bad, "bad", "HEAD", "a `REVISION` that has it")
	flags.StringVar(&o.app.Start, "start", "", "a shell `COMMAND` that builds and serves the app")
	flags.StringVar(&o.app.Stop, "stop", "", "a shell `COMMAND` that stops an app which --start leaves running elsewhere")
	flags.DurationVar(&o.app.Timeout, "start-timeout", repro.DefaultStartTimeout, "how long the app may take to answer")
	o.target.add(flags)
	o.run.add(flags)
	return command
}

func (o *bisectOptions) execute(ctx context.Context, a *app, path string) error {
	stored, options, err := o.load(ctx, a, path)
	if err != nil {
		return err
	}
	folder, err := evidence.Prepare(options.Out)
	if err != nil {
		return err
	}
	defer folder.Discard()
	options.Progress = nil
	outcome, err := bisect.Run(ctx, ".", o.good, o.bad, a.log.Plain, func(ctx context.Context, commit bisect.Commit) (*script.Result, error) {
		a.log.Heading(commit.String())
		options.Out = filepath.Join(folder.Dir, fmt.Sprintf("%.10s", commit.Hash))
		result, err := repro.StartAndReplay(ctx, o.app, stored, options)
		if err == nil {
			a.log.Lines(result.Summary)
			stored.Reproduced = stored.Reproduced || result.Verdict == script.Reproduced
		}
		return result, err
	})
	if err != nil {
		return err
	}
	if a.document = outcome; outcome.FirstBad == nil {
		a.status = statusOf[script.Inconclusive]
	}
	if !a.json {
		a.out.Heading(outcome.Summary)
		for _, suspect := range outcome.Suspects {
			a.out.Lines(suspect.String())
		}
	}
	a.log.Plain("The evidence for each commit is in " + folder.Dir)
	return nil
}
