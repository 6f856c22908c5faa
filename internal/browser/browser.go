// Package browser drives Chromium: it launches it, and opens isolated tabs that read pages, send real input
// and record what happens. It is the only importer of chromedp.
package browser

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"
)

const startLimit = 60 * time.Second

// Options say how to launch the browser.
type Options struct {
	// Path is the program, as Find takes it.
	Path string
	// Headed shows the windows.
	Headed bool
}

// Browser is a running Chromium. Any number of goroutines may open tabs in it.
type Browser struct {
	// ctx is a chromedp context with no tab of its own. Its children get one each, outside any egress policy.
	ctx      context.Context
	close    func()
	wire     *wire
	root     *session
	version  string
	headed   bool
	tabs     sync.Map // cdp.BrowserContextID to *Tab
	workshop workshop
	contexts atomic.Int64
}

// Launch starts a browser. ctx bounds only the start: the browser lives until Close, or until this program ends.
func Launch(ctx context.Context, options Options) (*Browser, error) {
	var err error
	if options.Path, err = Find(options.Path); err != nil {
		return nil, err
	}
	p, err := startProcess(options)
	if err != nil {
		return nil, fmt.Errorf("starting %s: %w", options.Path, err)
	}
	life, cancel := context.WithCancel(context.Background())
	b := &Browser{headed: options.Headed, wire: newWire(p.pipe), close: sync.OnceFunc(func() { p.stop(); cancel() })}
	ctx, stop := context.WithTimeout(ctx, startLimit)
	defer stop()
	if err := b.connect(ctx, life); err != nil {
		defer b.Close()
		if errors.Is(err, errBrowserGone) {
			err = errors.New("it exited at once")
		}
		return nil, fmt.Errorf("starting %s: %w\n%s", options.Path, err, p.lastWords())
	}
	return b, nil
}

func (b *Browser) connect(ctx, life context.Context) error {
	driver, err := chromedp.NewBrowserTransport(life, b.wire, chromedp.WithBrowserLogf(func(string, ...any) {}))
	if err != nil {
		return err
	}
	b.ctx, _ = chromedp.NewAllocatorContext(life, running{driver}) // ends with life
	chromedp.FromContext(b.ctx).Browser = driver

	attached, err := call(ctx, &session{wire: b.wire}, target.AttachToBrowserTarget, cdp.Empty{})
	if err != nil {
		return err
	}
	b.root = b.wire.open(attached.SessionID, b.route)
	version, err := call(ctx, b.root, cdpbrowser.GetVersion, cdp.Empty{})
	if err != nil {
		return err
	}
	_, b.version, _ = strings.Cut(version.Product, "/")
	_, err = call(ctx, b.root, target.SetAutoAttach, holdNewTargets)
	return err
}

// Version is Chromium's version number, such as "156.0.8078.159".
func (b *Browser) Version() string { return b.version }

// Exited reports whether the browser's process has gone.
func (b *Browser) Exited() bool { return b.root.err() != nil }

// mostContexts is how many contexts a browser is good for. Chromium's memory grows a little with each.
const mostContexts = 200

// Worn reports whether the browser has been used so much that a new one should take over.
func (b *Browser) Worn() bool { return b.contexts.Load() >= mostContexts }

// Close kills the browser and removes its files. It may be called more than once.
func (b *Browser) Close() { b.close() }

// running is the chromedp allocator of a browser that has already started.
type running struct{ browser *chromedp.Browser }

func (r running) Allocate(context.Context, ...chromedp.BrowserOption) (*chromedp.Browser, error) {
	return r.browser, nil
}

func (running) Wait() {}
