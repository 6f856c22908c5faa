package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strconv"

	"github.com/spf13/pflag"

	"github.com/repro-project/repro"
	"github.com/repro-project/repro/internal/model"
)

type modelFlags struct{ repro.Models }

func (f *modelFlags) add(flags *pflag.FlagSet) {
	f.addMain(flags)
	flags.StringVar(&f.Strong, "strong-model", "", "the `NAME` of a model to start over with when the first try is inconclusive")
	flags.StringVar(&f.StrongURL, "strong-model-url", "", "the strong model's API `URL` (key: REPRO_STRONG_MODEL_KEY)")
	flags.IntVar(&f.MaxCalls, "max-model-calls", repro.DefaultMaxModelCalls, "the most questions put to models")
}

func (f *modelFlags) addName(flags *pflag.FlagSet) {
	flags.StringVarP(&f.Name, "model", "m", os.Getenv("REPRO_MODEL"), "the model's `NAME`, or \"none\" (REPRO_MODEL; else "+model.Default+")")
	flags.StringVar(&f.URL, "model-url", os.Getenv("REPRO_MODEL_URL"), "an OpenAI-compatible API's `URL`, in place of Ollama (key: REPRO_MODEL_KEY)")
	f.Key, f.StrongKey = os.Getenv("REPRO_MODEL_KEY"), os.Getenv("REPRO_STRONG_MODEL_KEY")
}

func (f *modelFlags) addMain(flags *pflag.FlagSet) {
	f.addName(flags)
	flags.StringVar(&f.Vision, "vision-model", "", "the `NAME` of a model for screenshots (default: the main one, if it can see)")
	flags.BoolVar(&f.AskAgain, "ask-again", false, "ask the model even what it has answered in the last week")
	flags.Func("trust", "the `WEIGHT` of the model's vote, from 0 to 1 (default: by its exam, name and size)", func(text string) error {
		trust, err := strconv.ParseFloat(text, 64)
		if err != nil {
			return errors.New("it must be a number from 0 to 1")
		}
		f.Trust = &trust
		return nil
	})
}

// resolve returns the models to use, having offered to download the default one if it is wanted and missing.
func (f *modelFlags) resolve(ctx context.Context, a *app) (repro.Models, error) {
	if f.MaxCalls < 1 {
		return f.Models, errors.New("--max-model-calls must be at least 1; for no calls, use --model none")
	}
	if f.Name != "" || f.URL != "" || a.questions == nil {
		return f.Models, nil
	}
	if _, err := model.Connect(ctx, model.Config{}, nil); !errors.Is(err, model.ErrNotPulled) {
		return f.Models, nil
	}
	if a.questions.Confirm(ctx, fmt.Sprintf("Ollama does not have %s, the default model. Download it (a few GB)?", model.Default)) {
		err := model.Pull(ctx, model.Default, a.log.Bar)
		a.log.EndBar()
		if err != nil && ctx.Err() == nil {
			a.log.Error(err)
		}
	}
	return f.Models, ctx.Err()
}

// connect finds the main model for a command that asks it directly, weighed as it would be in a run.
func (f *modelFlags) connect(ctx context.Context, ledger *model.Ledger) (*model.Client, error) {
	home, _ := repro.Home()
	return model.Connect(ctx, model.Config{Name: f.Name, Vision: f.Vision, URL: f.URL, Key: f.Key, Trust: f.Trust, Home: home}, ledger)
}
