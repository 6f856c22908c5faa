package repro

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/repro-project/repro/internal/browser"
	"github.com/repro-project/repro/internal/redact"
	"github.com/repro-project/repro/plan"
	"github.com/repro-project/repro/script"
	"github.com/repro-project/repro/verify"
)

// tabs opens a run's browser contexts, and learns from their traffic what must stay secret.
type tabs struct {
	options  browser.TabOptions
	redactor *redact.Redactor
	// browser waits for the launch.
	browser func() (*browser.Browser, error)
	live    sync.Map // *tab
	// wrote says that some context sent a request that may have changed the app's data.
	wrote atomic.Bool
	// question is the latest one about an address that no tab has waited for. It is closed by the answer.
	question atomic.Pointer[chan struct{}]
}

// catchUp is how long a page gets to finish the request that a question held up.
const catchUp = 3 * time.Second

// asking wraps a question about an address, so that tabs wait for its answer.
func (t *tabs) asking(ask func(string) bool) func(string) bool {
	return func(address string) bool {
		answered := make(chan struct{})
		defer close(answered)
		t.question.Store(&answered)
		return ask(address)
	}
}

// launch starts the browser in the background, so that the report is read meanwhile.
func (t *tabs) launch(ctx context.Context, from *Browsers, options browser.Options) (stop func()) {
	held := &lease{from: from, options: options}
	t.browser = func() (*browser.Browser, error) { return held.browser(ctx) }
	go func() { _, _ = t.browser() }()
	return held.end
}

func (t *tabs) open(ctx context.Context, environment script.Environment) (plan.Page, error) {
	chromium, err := t.browser()
	if err != nil {
		return nil, err
	}
	options := t.options
	options.Environment = environment
	opened, err := chromium.Open(ctx, options)
	if err != nil {
		return nil, err
	}
	page := &tab{Tab: opened, owner: t}
	t.live.Store(page, nil)
	return page, nil
}

// secrets returns the redactor, having taught it the cookies and tokens that the open pages have met.
func (t *tabs) secrets() *redact.Redactor {
	for page := range t.live.Range {
		t.redactor.Learn(page.(*tab).Timeline())
	}
	return t.redactor
}

type tab struct {
	*browser.Tab
	owner *tabs
}

func (t *tab) Settle(ctx context.Context, horizon, limit time.Duration) error {
	return t.unhindered(ctx, func() error { return t.Tab.Settle(ctx, horizon, limit) })
}

func (t *tab) Measure(ctx context.Context, probe script.Probe) (value script.Value, err error) {
	err = t.unhindered(ctx, func() error {
		value, err = t.Tab.Measure(ctx, probe)
		return err
	})
	return value, err
}

// unhindered looks at the page, and looks again after any question that was open meanwhile.
// A request that is waiting for a person's answer would look like a bug.
func (t *tab) unhindered(ctx context.Context, look func() error) error {
	for {
		if err := look(); err != nil {
			return err
		}
		answered := t.owner.question.Swap(nil)
		if answered == nil {
			return nil
		}
		select {
		case <-*answered:
		case <-ctx.Done():
			return ctx.Err()
		}
		if err := t.Tab.Settle(ctx, 0, catchUp); err != nil {
			return err
		}
	}
}

func (t *tab) Close() *script.Recording {
	t.owner.live.Delete(t)
	recording := t.Tab.Close()
	t.owner.redactor.Learn(recording.Timeline)
	if len(verify.Writes(recording.Timeline)) > 0 {
		t.owner.wrote.Store(true)
	}
	return recording
}
