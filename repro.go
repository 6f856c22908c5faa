// Package repro reproduces a bug report in a real browser, gives a verdict, and leaves evidence.
// It wires the layers (intent, locate, plan, verify) to Chromium and to a model.
package repro

import (
	"context"
	"errors"
	"slices"

	"github.com/repro-project/repro/intent"
	"github.com/repro-project/repro/internal/redact"
	"github.com/repro-project/repro/locate"
	"github.com/repro-project/repro/prompts"
	"github.com/repro-project/repro/script"
)

// Run follows a report on the app at options.URL, and writes the evidence.
//
// "Not reproduced" and "inconclusive" are results, not errors, and so are a time-out and a dead URL.
// An error means bad input, a broken set-up or a cancelled context. If the run had begun by then,
// the result so far comes with the error, and its evidence has been written.
func Run(ctx context.Context, report string, options Options) (*script.Result, error) {
	if options.Intent == nil {
		if err := intent.Validate(report); err != nil {
			return nil, err
		}
	}
	s, err := newSession(options)
	if err != nil {
		return nil, err
	}
	if s.voices, err = connect(ctx, &options, s.reporter); err != nil {
		return nil, err
	}
	memory, err := options.memory()
	if err != nil {
		s.note("Nothing will be remembered from this run: " + err.Error())
	}
	s.runner.Finder = &locate.Finder{Memory: memory}
	return s.conduct(ctx, func(ctx context.Context) (*script.Result, error) {
		result, err := s.discover(ctx, report, s.voices.main)
		if err == nil && s.deservesStrong(result) {
			result, err = s.secondOpinion(ctx, report, result)
		}
		result.Report = report
		return result, err
	})
}

// Replay runs a stored script with no model, on options.URL if that is set. It returns as Run does.
func Replay(ctx context.Context, stored *script.Script, options Options) (*script.Result, error) {
	if options.URL == "" {
		options.URL = stored.URL
	}
	s, err := newSession(options)
	if err != nil {
		return nil, err
	}
	return s.conduct(ctx, func(ctx context.Context) (*script.Result, error) {
		result, err := s.runner.Replay(ctx, stored)
		suggestHealing(result, stored)
		return result, err
	})
}

// Plan returns the best reading of a report, and opens no browser. It uses the models, the time limit
// and the progress function of the options.
func Plan(ctx context.Context, report string, options Options) (intent.Intent, error) {
	if err := intent.Validate(report); err != nil {
		return intent.Intent{}, err
	}
	redactor := redact.New(options.secrets()...)
	voices, err := connect(ctx, &options, &reporter{secrets: func() *redact.Redactor { return redactor }, tell: options.Progress})
	if err != nil {
		return intent.Intent{}, err
	}
	limited, cancel := context.WithTimeout(ctx, options.timeout())
	defer cancel()
	for reading := range intent.Readings(limited, report, voices.main) {
		return reading, ctx.Err()
	}
	return intent.Intent{}, errors.New("nothing in the report could be read")
}

func (s *session) discover(ctx context.Context, report string, voice prompts.Model) (*script.Result, error) {
	s.runner.Model, s.runner.Finder.Model = voice, voice
	readings := intent.Readings(ctx, report, voice)
	if s.Intent != nil {
		readings = slices.Values([]intent.Intent{*s.Intent})
	} else if voice != nil && voice.Trust(prompts.Reading) >= prompts.Strong {
		// Such a model reads before anything else happens.
		defer s.preload(ctx, intent.Parse(report).Environment.Override(s.Environment))()
	}
	return s.runner.Discover(ctx, report, readings)
}

// mendable are the reasons that a better understanding of the report or the page could remove.
var mendable = []script.Reason{script.NeedsInfo, script.StepFailed, script.Unverifiable, script.NotAUIBug}

func (s *session) deservesStrong(first *script.Result) bool {
	if s.voices.strong == nil || !slices.Contains(mendable, first.Reason) {
		return false
	}
	if s.tabs.wrote.Load() && !s.runner.Disposable {
		first.Notes = append(first.Notes, "The strong model was not asked, since a second try would change the app's data again. Add --disposable or --reset to allow it.")
		return false
	}
	return true
}

// secondOpinion starts over with the strong model. The first result stands if time runs out.
func (s *session) secondOpinion(ctx context.Context, report string, first *script.Result) (*script.Result, error) {
	s.phase("Starting over with " + s.Models.Strong)
	second, err := s.discover(ctx, report, s.voices.strong)
	if err != nil || second.Reason == script.Budget {
		return first, err
	}
	second.Notes = append(second.Notes, "This is the try with "+s.Models.Strong+". The first try ended: "+first.Summary)
	return second, nil
}
