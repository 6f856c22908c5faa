package repro

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/repro-project/repro/internal/model"
	"github.com/repro-project/repro/prompts"
	"github.com/repro-project/repro/script"
)

// voices are the models of one run. Either may be nil.
type voices struct {
	main, strong prompts.Model
	name         string
	ledger       *model.Ledger
}

func silence() *voices { return &voices{name: model.None, ledger: &model.Ledger{}} }

// connect finds the models. One that was named must be there, and the default may be missing.
func connect(ctx context.Context, options *Options, progress *reporter) (*voices, error) {
	models := options.Models
	if trust := models.Trust; trust != nil && !(*trust >= 0 && *trust <= 1) {
		return nil, fmt.Errorf("--trust must be from 0 to 1, not %v", *trust)
	}
	v := silence()
	v.ledger.MaxCalls = cmp.Or(models.MaxCalls, DefaultMaxModelCalls)
	v.ledger.Redact = func(prompt string) string { return progress.secrets().String(prompt) }
	v.ledger.Entered = func(decision script.Decision) {
		if decision.Error != "" && ctx.Err() == nil {
			progress.note(fmt.Sprintf("Going on without %s's answer (%s): %s", decision.Model, decision.Job, decision.Error))
		}
	}
	// Without a home there are no exam results, which is no reason to stop.
	home, _ := options.home()
	config := model.Config{Name: models.Name, Vision: models.Vision, URL: models.URL, Key: models.Key, Trust: models.Trust, Home: home}
	if home != "" && !models.AskAgain {
		config.Replies = filepath.Join(home, "replies")
	}
	if models.Name != model.None {
		client, err := model.Connect(ctx, config, v.ledger)
		switch {
		case err == nil:
			v.main, v.name = client, client.Name()
		case ctx.Err() == nil && models.Name == "" && models.Vision == "" && models.URL == "":
			progress.note(fmt.Sprintf("Running with no model. %s: %v", model.Default, err))
		default:
			return nil, cmp.Or(ctx.Err(), fmt.Errorf("model %s: %w", cmp.Or(models.Name, model.Default), err))
		}
	} else if models.Vision != "" {
		return nil, errors.New("--vision-model needs a main model: name one with --model")
	}
	if models.Strong != "" {
		config = model.Config{Name: models.Strong, URL: models.URL, Key: models.Key, Home: home, Replies: config.Replies}
		if models.StrongURL != "" {
			config.URL, config.Key = models.StrongURL, models.StrongKey
		}
		client, err := model.Connect(ctx, config, v.ledger)
		if err != nil {
			return nil, cmp.Or(ctx.Err(), fmt.Errorf("strong model %s: %w", models.Strong, err))
		}
		v.strong = client
	}
	return v, nil
}

// account enters in the result what was asked of the models.
func (v *voices) account(result *script.Result) {
	result.Model, result.Decisions = v.ledger.Use(v.name), v.ledger.Decisions()
	if v.ledger.Exhausted() {
		result.Notes = append(result.Notes, fmt.Sprintf("The model was not asked again after %d calls (--max-model-calls).", v.ledger.MaxCalls))
	}
}
