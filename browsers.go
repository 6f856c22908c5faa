package repro

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/repro-project/repro/internal/browser"
)

// handoverLimit is how long a warm browser has to show that it still works.
const handoverLimit = 5 * time.Second

// Browsers keeps browsers warm between runs. Runs that overlap each get their own, since contexts share a clipboard
// and a crash. The zero value is ready for use, and a nil one starts a browser for each run.
type Browsers struct {
	mu     sync.Mutex
	idle   []idleBrowser
	closed bool
}

type idleBrowser struct {
	*browser.Browser
	options browser.Options
}

// Close ends the idle browsers now, and the others as their runs end.
func (b *Browsers) Close() {
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, idle := range b.idle {
		idle.Close()
	}
	b.idle, b.closed = nil, true
}

// take returns a browser that the caller has to itself until it gives it back.
func (b *Browsers) take(ctx context.Context, options browser.Options) (*browser.Browser, error) {
	if warm := b.pop(options); warm != nil {
		limited, cancel := context.WithTimeout(ctx, handoverLimit)
		defer cancel()
		if warm.EmptyClipboard(limited) == nil {
			return warm, nil
		}
		warm.Close()
	}
	cold, err := browser.Launch(ctx, options)
	if err == nil {
		go cold.OpenWorkshop(ctx)
	}
	return cold, err
}

func (b *Browsers) pop(options browser.Options) *browser.Browser {
	if b == nil {
		return nil
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	i := slices.IndexFunc(b.idle, func(idle idleBrowser) bool { return idle.options == options })
	if i < 0 {
		return nil
	}
	warm := b.idle[i].Browser
	b.idle = slices.Delete(b.idle, i, i+1)
	return warm
}

func (b *Browsers) giveBack(used *browser.Browser, options browser.Options) {
	if b != nil && !used.Worn() {
		b.mu.Lock()
		defer b.mu.Unlock()
		if !b.closed {
			b.idle = append(b.idle, idleBrowser{used, options})
			return
		}
	}
	used.Close()
}

// lease is one run's hold on a browser.
type lease struct {
	from    *Browsers
	options browser.Options

	mu   sync.Mutex
	held *browser.Browser
	err  error
}

// browser waits for the launch. One that has died is replaced, so that a run still gets its video,
// but a launch that failed is not tried again.
func (l *lease) browser(ctx context.Context) (*browser.Browser, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.held != nil && l.held.Exited() {
		l.held.Close()
		l.held = nil
	}
	if l.held == nil && l.err == nil {
		l.held, l.err = l.from.take(ctx, l.options)
	}
	return l.held, l.err
}

func (l *lease) end() {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.held != nil {
		l.from.giveBack(l.held, l.options)
	}
	l.held, l.err = nil, context.Canceled
}
