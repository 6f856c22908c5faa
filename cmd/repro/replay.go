package main

import (
	"context"
	"errors"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/repro-project/repro"
	"github.com/repro-project/repro/script"
)

type replayOptions struct {
	target targetFlags
	run    runFlags
}

func newReplayCommand(a *app) *cobra.Command {
	var o replayOptions
	command := &cobra.Command{
		Use:   "replay DIR/repro.json",
		Short: "Run a stored script again, with no model",
		Example: `  repro replay out/repro.json --url https://staging.example.com
  git bisect run repro replay out/repro.json --reset "make restart"`,
		RunE: func(command *cobra.Command, args []string) error {
			if len(args) != 1 {
				return errors.New("replay takes one script: repro replay DIR/repro.json")
			}
			return o.execute(command.Context(), a, args[0])
		},
	}
	o.target.add(command.Flags())
	o.run.add(command.Flags())
	return command
}

func (o *replayOptions) execute(ctx context.Context, a *app, path string) error {
	options, err := o.run.options(a)
	if err != nil {
		return err
	}
	if err := o.target.apply(ctx, a, &options); err != nil {
		return err
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		path = filepath.Join(path, "repro.json")
	}
	stored, err := readFile(ctx, a, path, script.Parse)
	if err != nil {
		return err
	}
	options.ScriptFile = path
	a.result, err = repro.Replay(ctx, stored, options)
	return err
}
