package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/repro-project/repro"
	"github.com/repro-project/repro/internal/exam"
	"github.com/repro-project/repro/internal/model"
)

type examOptions struct{ models modelFlags }

// examReport is what `repro exam --json` prints.
type examReport struct {
	Model string `json:"model"`
	*exam.Result
	// Kept is the file that holds the weights.
	Kept string `json:"kept,omitempty"`
}

func newExamCommand(a *app) *cobra.Command {
	var o examOptions
	command := &cobra.Command{
		Use:   "exam",
		Short: "Measure a model on built-in questions, and set the weight of its vote",
		Args:  cobra.NoArgs,
		RunE:  func(command *cobra.Command, _ []string) error { return o.execute(command.Context(), a) },
	}
	o.models.addName(command.Flags())
	return command
}

func (o *examOptions) execute(ctx context.Context, a *app) error {
	if o.models.Name == model.None {
		return errors.New("an exam needs a model: name one with --model")
	}
	home, err := repro.Home()
	if err != nil {
		return err
	}
	client, err := o.models.connect(ctx, &model.Ledger{})
	if err != nil {
		return fmt.Errorf("model %s: %w", cmp.Or(o.models.Name, model.Default), err)
	}
	a.log.Plain("Examining " + client.Name())
	result, err := exam.Sit(ctx, client, model.IsOutage, a.log.Count)
	a.log.EndBar()
	if err != nil {
		return err
	}
	report := examReport{Model: client.Name(), Result: result}
	report.Kept, err = client.Keep(ctx, home, result.Weights())
	if a.document = report; !a.json {
		report.print(a)
	}
	if err != nil {
		return fmt.Errorf("keep the result: %w", err)
	}
	return nil
}

func (r examReport) print(a *app) {
	const row = "%-10s %9v %9v %7v"
	a.out.Plain(fmt.Sprintf(row, "", "model", "code", "weight"))
	for _, job := range exam.Jobs {
		marks := r.Jobs[job]
		of := func(right int) string { return fmt.Sprintf("%d of %d", right, marks.Questions) }
		a.out.Plain(fmt.Sprintf(row, job, of(marks.Right), of(marks.Code), marks.Weight))
	}
	a.out.Plain("")
	a.out.Plain(fmt.Sprintf("Score %.2f in %.0f s, %.1f s a question. Unusable replies: %d.", r.Score, r.Seconds, r.Seconds/float64(r.Questions), r.Lost))
	a.out.Plain(r.Advice)
	if r.Kept != "" {
		a.out.Plain(fmt.Sprintf("Runs on this machine now use these weights (%s). Elsewhere, give --trust %v.", r.Kept, r.Trust))
	}
}
