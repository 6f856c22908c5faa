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
	stored, options, err := o.load(ctx, a, path)
	if err == nil {
		a.replayed = stored
		a.result, err = repro.Replay(ctx, stored, options)
	}
	return err
}

// load reads the flags, and the script at path, which may be its folder.
func (o *replayOptions) load(ctx context.Context, a *app, path string) (*script.Script, repro.Options, error) {
	options, err := o.run.options(a)
	if err != nil {
		return nil, options, err
	}
	if err := o.target.apply(ctx, a, &options); err != nil {
		return nil, options, err
	}
	options.ScriptFile = scriptAt(path)
	stored, err := readFile(ctx, a, options.ScriptFile, script.Parse)
	return stored, options, err
}

// scriptAt gives the path of a script, for its own or its folder's.
func scriptAt(path string) string {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return filepath.Join(path, "repro.json")
	}
	return path
}
