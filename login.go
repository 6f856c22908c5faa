package repro

import (
	"context"

	"github.com/repro-project/repro/internal/browser"
)

// Login shows options.URL in a browser window, where a person signs in while wait runs.
// It returns the cookies and storage that this left, for Options.StorageState.
func Login(ctx context.Context, options Options, wait func(context.Context) error) ([]byte, error) {
	s, err := newSession(options)
	if err != nil {
		return nil, err
	}
	chromium, err := browser.Launch(ctx, browser.Options{Path: s.Chrome, Headed: true})
	if err != nil {
		return nil, err
	}
	defer chromium.Close()
	s.tabs.options.NoVideo = true
	window, err := chromium.Open(ctx, s.tabs.options)
	if err != nil {
		return nil, err
	}
	defer window.Close()
	if err := window.Navigate(ctx, s.target.String()); err != nil {
		return nil, err
	}
	if err := wait(ctx); err != nil {
		return nil, err
	}
	return window.StorageState(ctx)
}
