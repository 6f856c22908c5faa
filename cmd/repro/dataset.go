package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"

	"github.com/spf13/cobra"

	"github.com/repro-project/repro/intent"
	"github.com/repro-project/repro/internal/config"
	"github.com/repro-project/repro/internal/dataset"
	"github.com/repro-project/repro/internal/history"
	"github.com/repro-project/repro/internal/server"
)

const mostRounds = 100

type datasetOptions struct {
	out, config      string
	intents          []string
	rounds           int
	noStarter, force bool
}

func newDatasetCommand(a *app) *cobra.Command {
	var o datasetOptions
	command := &cobra.Command{
		Use:   "dataset",
		Short: "Write examples for tuning a model, as chat-format JSON Lines",
		Long: `dataset writes a built-in starter set, and what this machine's runs teach: answers that a reproduced bug bore out,
healed locators and edited plans. Secrets are masked, and a verdict that was marked wrong teaches nothing.`,
		Example: "  repro dataset --out data.jsonl && tune/run data.jsonl",
		Args:    cobra.NoArgs,
		RunE:    func(command *cobra.Command, _ []string) error { return o.execute(command.Context(), a) },
	}
	flags := command.Flags()
	flags.StringVarP(&o.out, "out", "o", "", "the `FILE` to write (default: standard output)")
	flags.BoolVar(&o.force, "force", false, "replace the file if there is one")
	flags.StringVarP(&o.config, "config", "c", "", "learn from the runs of the server with this configuration `FILE`")
	flags.StringArrayVar(&o.intents, "intent", nil, "also learn from a `FILE` that \"repro plan\" printed and you corrected; repeatable")
	flags.IntVar(&o.rounds, "rounds", dataset.DefaultRounds, "how many rounds of recombined examples the starter set has")
	flags.BoolVar(&o.noStarter, "no-starter", false, "leave the starter set out")
	return command
}

func (o *datasetOptions) execute(ctx context.Context, a *app) error {
	toFile := o.out != "" && o.out != "-"
	if o.rounds < 0 || o.rounds > mostRounds {
		return fmt.Errorf("--rounds must be from 0 to %d", mostRounds)
	} else if a.json && !toFile {
		return errors.New("with --json, name a file for the examples with --out")
	}
	examples, err := o.gather(ctx, a)
	if err != nil {
		return err
	}
	var text bytes.Buffer
	if err := dataset.Write(&text, examples); err != nil {
		return err
	}
	if toFile {
		err = saveOut(o.out, text.Bytes(), o.force)
	} else {
		_, err = text.WriteTo(a.stdout)
	}
	if err != nil {
		return err
	}
	counts := map[dataset.Source]int{}
	for _, example := range examples {
		counts[example.Source]++
	}
	a.document = map[string]any{"out": o.out, "examples": len(examples), "sources": counts}
	a.log.Plain(fmt.Sprintf("Examples: %d (starter %d, recombined %d, from runs %d, heals %d, corrections %d)", len(examples),
		counts[dataset.Written], counts[dataset.Recombined], counts[dataset.Confirmed], counts[dataset.Healed], counts[dataset.Corrected]))
	return nil
}

// gather puts a person's word first, since the first example of a question is the one that is kept.
func (o *datasetOptions) gather(ctx context.Context, a *app) (examples []dataset.Example, err error) {
	for _, path := range o.intents {
		edited, err := readFile(ctx, a, path, intent.Unmarshal)
		if err != nil {
			return nil, err
		}
		examples = append(examples, dataset.Corrections(ctx, "", edited)...)
	}
	taught, err := o.fromRuns(ctx, a)
	if err != nil {
		return nil, err
	}
	examples = append(examples, taught...)
	if !o.noStarter {
		starter, err := dataset.Starter(ctx, o.rounds)
		if err != nil {
			return nil, err
		}
		examples = append(examples, starter...)
	}
	return dataset.Distinct(examples), nil
}

func (o *datasetOptions) fromRuns(ctx context.Context, a *app) ([]dataset.Example, error) {
	load := config.Local
	if o.config != "" {
		load = func() (*config.Config, error) { return config.Load(o.config) }
	}
	settings, err := load()
	if err != nil {
		return nil, err
	}
	s, err := server.Open(ctx, settings, slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelWarn})))
	if err != nil {
		return nil, err
	}
	defer func() { _ = s.Close() }()
	skipped := func(err error) { a.log.Plain("Left out: " + err.Error()) }
	if o.config == "" {
		if err := history.In(settings.Data).Import(ctx, s.Store); err != nil {
			skipped(err)
		}
	}
	return dataset.Runs{Store: s.Store, Blobs: s.Blobs, Skipped: skipped}.Examples(ctx)
}
