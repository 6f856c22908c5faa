package repro

import (
	"context"
	"sync"

	"github.com/repro-project/repro/plan"
	"github.com/repro-project/repro/script"
)

// preload resets the app and loads the target in the background, for the runner's next attempt to take over.
// The environment is a guess: an attempt that wants another starts as usual. end closes what was not taken.
func (s *session) preload(ctx context.Context, environment script.Environment) (end func()) {
	reset, open := s.runner.Reset, s.runner.Open
	resetApp := func(ctx context.Context) error {
		if reset == nil {
			return nil
		}
		return reset(ctx)
	}
	ctx, cancel := context.WithCancel(ctx)
	load := sync.OnceValues(func() (*loadedPage, error) {
		if err := resetApp(ctx); err != nil {
			return nil, err
		}
		page, err := open(ctx, environment)
		if err != nil {
			return nil, err
		}
		return &loadedPage{Page: page, outcome: page.Navigate(ctx, s.runner.URL)}, nil
	})
	go func() { _, _ = load() }()

	taken := false
	take := func() (*loadedPage, error) {
		taken, s.runner.Reset, s.runner.Open = true, reset, open
		return load()
	}
	if reset != nil {
		s.runner.Reset = func(context.Context) error { return nil } // Open follows, and answers for both
	}
	s.runner.Open = func(ctx context.Context, wanted script.Environment) (plan.Page, error) {
		page, err := take()
		if err != nil {
			return nil, err
		}
		if wanted == environment {
			return page, nil
		}
		page.Close()
		if err := resetApp(ctx); err != nil {
			return nil, err
		}
		return open(ctx, wanted)
	}
	return func() {
		if cancel(); !taken {
			if page, err := take(); err == nil {
				page.Close()
			}
		}
	}
}

// loadedPage has been to the target already, which is where every attempt goes first.
type loadedPage struct {
	plan.Page
	outcome error
	told    bool
}

func (p *loadedPage) Navigate(ctx context.Context, url string) error {
	if p.told {
		return p.Page.Navigate(ctx, url)
	}
	p.told = true
	return p.outcome
}
