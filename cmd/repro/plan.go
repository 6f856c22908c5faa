package main

import (
	"context"
	"time"

	"github.com/spf13/cobra"

	"github.com/repro-project/repro"
	"github.com/repro-project/repro/intent"
)

type planOptions struct {
	report  reportFlags
	models  modelFlags
	timeout time.Duration
}

func newPlanCommand(a *app) *cobra.Command {
	var o planOptions
	command := &cobra.Command{
		Use:   `plan "<bug text>"`,
		Short: "Print the steps read from a report, without opening a browser",
		Example: `  repro plan --file report.md > intent.json
  repro --intent intent.json --url localhost:3000`,
		RunE: func(command *cobra.Command, args []string) error { return o.execute(command.Context(), a, args) },
	}
	o.report.add(command.Flags())
	o.models.add(command.Flags())
	addTimeout(command.Flags(), &o.timeout)
	return command
}

func (o *planOptions) execute(ctx context.Context, a *app, args []string) error {
	report, err := o.report.read(ctx, a, args)
	if err != nil {
		return err
	}
	models, err := o.models.resolve(ctx, a)
	if err != nil {
		return err
	}
	reading, err := repro.Plan(ctx, report, repro.Options{Models: models, Timeout: o.timeout, Progress: a.log.Progress})
	if err != nil {
		return err
	}
	a.log.Intent(reading)
	return a.printFile(intent.Marshal(reading))
}
