package browser

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/target"

	"github.com/repro-project/repro/internal/egress"
	"github.com/repro-project/repro/script"
)

const (
	openLimit = 30 * time.Second
	// closeLimit bounds each thing that Close waits for.
	closeLimit = time.Second
)

// TabOptions say how to set up a tab.
type TabOptions struct {
	// Environment is emulated, except for Offline, which SetOffline applies.
	Environment script.Environment
	// Policy says what pages may reach. It is required.
	Policy *egress.Policy
	// Headers are added to the requests that go to the target's origin.
	Headers map[string]string
	// StorageState is cookies and local storage, in Playwright's format.
	StorageState []byte
	// NoVideo leaves the recording without frames.
	NoVideo bool
}

// Tab is a fresh browser context, seen through its current window. It implements plan.Page,
// where its methods are documented, and is used from one goroutine.
type Tab struct {
	browser *Browser
	id      cdp.BrowserContextID
	options TabOptions
	proxy   *egress.Proxy
	// clockOffset is how far the page's clock is ahead of the real one.
	clockOffset time.Duration
	hands       hands
	closed      sync.Once

	// mu guards the rest, and what it points to. Event handlers run with it held.
	mu sync.Mutex
	// changed is closed, and replaced, after each event.
	changed       chan struct{}
	hosts         map[target.SessionID]*host
	windows       []*window
	current       *window
	documents     map[int]*document
	lastDocument  int
	width, height int
	offline       bool
	// delay holds back the answers to new requests, and delays has it for each that is under way.
	delay  time.Duration
	delays map[fetch.RequestID]time.Duration
	// seeding answers every document request with a blank page, while storage is being filled.
	seeding bool
	// touched says that input has been sent since the last Navigate.
	touched bool
	answer  *script.DialogAnswer
	chooser *chooser
	drag    *input.DragData
	log     timeline
	traffic traffic
	film    film
}

// Open starts a fresh context with one blank window. ctx bounds only the start: the tab lives until Close.
func (b *Browser) Open(ctx context.Context, options TabOptions) (*Tab, error) {
	b.contexts.Add(1)
	if options.Policy == nil {
		return nil, errors.New("a tab needs an egress policy")
	}
	t := &Tab{
		browser: b, options: options, changed: make(chan struct{}),
		hosts: map[target.SessionID]*host{}, documents: map[int]*document{}, delays: map[fetch.RequestID]time.Duration{},
		log: newTimeline(), traffic: newTraffic(),
	}
	t.width, t.height = options.Environment.Viewport()
	ctx, cancel := context.WithTimeout(ctx, openLimit)
	defer cancel()
	if err := t.start(ctx); err != nil {
		t.Close()
		return nil, fmt.Errorf("opening a tab: %w", err)
	}
	return t, nil
}

func (t *Tab) start(ctx context.Context) error {
	var err error
	if t.clockOffset, err = clockOffset(t.options.Environment.Clock); err != nil {
		return err
	}
	if t.proxy, err = egress.Listen(t.options.Policy, t.blocked); err != nil {
		return err
	}
	root := t.browser.root
	// Without this bypass list, loopback addresses would go round the proxy.
	created, err := call(ctx, root, target.CreateBrowserContext, target.CreateBrowserContextParams{ProxyServer: t.proxy.URL(), ProxyBypassList: "<-loopback>"})
	if err != nil {
		return err
	}
	t.id = created.BrowserContextID
	t.browser.tabs.Store(t.id, t)
	if _, err := call(ctx, root, cdpbrowser.SetDownloadBehavior, cdpbrowser.SetDownloadBehaviorParams{
		Behavior: cdpbrowser.SetDownloadBehaviorBehaviorDeny, BrowserContextID: t.id, EventsEnabled: new(true),
	}); err != nil {
		return err
	}
	t.browser.allowClipboard(t.id)
	if _, err := call(ctx, root, target.CreateTarget, target.CreateTargetParams{URL: blank, BrowserContextID: t.id, NewWindow: new(true)}); err != nil {
		return err
	}
	if err := t.until(ctx, openLimit, func() bool { return t.current != nil }); err != nil {
		return err
	}
	for _, r := range t.window().setUp {
		if err := r.wait(ctx); err != nil {
			return fmt.Errorf("setting up the environment: %w", err)
		}
	}
	return t.restore(ctx, t.options.StorageState)
}

// locked runs change with the tab's state to itself, and wakes whoever waits for that state.
func (t *Tab) locked(change func()) {
	t.mu.Lock()
	defer t.mu.Unlock()
	change()
	close(t.changed)
	t.changed = make(chan struct{})
}

var errTimeout = errors.New("timed out")

// until waits for a condition on the tab's state. It returns errTimeout at the limit.
func (t *Tab) until(ctx context.Context, limit time.Duration, holds func() bool) error {
	deadline := time.After(limit)
	for {
		t.mu.Lock()
		done, changed := holds(), t.changed
		t.mu.Unlock()
		if done {
			return nil
		}
		select {
		case <-changed:
		case <-deadline:
			return errTimeout
		case <-t.browser.wire.gone:
			return errBrowserGone
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// linger is until for a condition that may never come true.
func (t *Tab) linger(ctx context.Context, limit time.Duration, holds func() bool) error {
	if err := t.until(ctx, limit, holds); !errors.Is(err, errTimeout) {
		return err
	}
	return nil
}

func (t *Tab) pause(ctx context.Context, d time.Duration) error {
	return t.linger(ctx, d, func() bool { return false })
}

// Timeline returns a copy of what has happened so far.
func (t *Tab) Timeline() script.Timeline {
	_ = t.until(context.Background(), closeLimit/4, func() bool { return t.traffic.fetching == 0 }) // a body is worth only a short wait
	t.mu.Lock()
	defer t.mu.Unlock()
	return script.Timeline{
		Started: t.log.started, Events: t.log.list(), Exchanges: t.traffic.list(),
		Dropped: t.log.dropped + t.traffic.dropped, Lost: slices.Collect(maps.Values(t.log.lost)),
	}
}

// Close ends the context, even after a crash, and returns all that it recorded. It may be called more than once.
func (t *Tab) Close() *script.Recording {
	t.closed.Do(t.flushFilm)
	recording := &script.Recording{Timeline: t.Timeline(), Ended: time.Now(), Pointer: slices.Clone(t.hands.marks)}
	t.locked(func() {
		recording.Width, recording.Height, recording.Frames = t.width, t.height, slices.Clone(t.film.frames)
		for _, h := range t.hosts {
			t.drop(h, errClosed)
		}
	})
	if _, open := t.browser.tabs.LoadAndDelete(t.id); open {
		send(t.browser.root, target.DisposeBrowserContext, target.DisposeBrowserContextParams{BrowserContextID: t.id})
	}
	if t.proxy != nil {
		t.proxy.Close()
	}
	return recording
}
