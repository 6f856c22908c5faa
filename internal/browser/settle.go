package browser

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/chromedp/cdproto/runtime"

	"github.com/repro-project/repro/script"
)

// frameGrace is how long past the limit a frame in another process is waited for.
const frameGrace = 250 * time.Millisecond

// Settle returns once no frame has changed for a moment and nothing is pending. It gives up quietly at limit.
//
// quiet.js watches each document from within. What it cannot see is watched here: navigations, the loading of
// documents, scripts and styles, and frames that appear meanwhile.
func (t *Tab) Settle(ctx context.Context, horizon, limit time.Duration) error {
	deadline := time.Now().Add(limit)
	for time.Now().Before(deadline) {
		var w *window
		var before progress
		var dead error
		err := t.until(ctx, min(time.Until(deadline), pingEvery), func() bool {
			w, before, dead = t.current, t.progress(), t.current.err()
			return dead != nil || !t.loading()
		})
		if errors.Is(err, errTimeout) {
			continue // a load may have grown too old to wait for
		}
		if err != nil || dead != nil {
			return cmp.Or(err, dead)
		}
		err = t.quietAll(ctx, w, horizon, time.Until(deadline))
		if err != nil && !errors.Is(err, script.ErrGone) {
			return err
		}
		t.mu.Lock()
		still := err == nil && !t.loading() && t.progress() == before
		t.mu.Unlock()
		if still {
			break
		}
	}
	return cmp.Or(ctx.Err(), t.catchUp(ctx, time.Until(deadline)))
}

// yieldLimit is how long Yield waits for a page that is never done, or is navigating.
const yieldLimit = 500 * time.Millisecond

// Yield returns once the page has run the tasks that it has queued.
func (t *Tab) Yield(ctx context.Context) error {
	limited, cancel := context.WithTimeout(ctx, yieldLimit)
	defer cancel()
	// The next input meets whatever is wrong with the page.
	if top, err := t.top(limited); err == nil {
		_, _ = t.evaluate(limited, top, runtime.EvaluateParams{Expression: "scheduler.postTask(() => {}, { priority: 'background' })", AwaitPromise: new(true)})
	}
	return ctx.Err()
}

// progress changes whenever something happens that the documents must be given time to react to.
type progress struct {
	current          *window
	documents, loads int
}

func (t *Tab) progress() progress { return progress{t.current, t.lastDocument, t.traffic.loads} }

func (t *Tab) loading() bool {
	return t.traffic.loading() || slices.ContainsFunc(t.windows, func(w *window) bool { return w.navigating && w.err() == nil })
}

// quietAll waits for all of a window's frames at once. Only the top one's trouble is an error.
func (t *Tab) quietAll(ctx context.Context, w *window, horizon, limit time.Duration) error {
	top, err := t.top(ctx)
	if err != nil {
		return err
	}
	framesCtx, cancel := context.WithTimeout(ctx, limit+frameGrace)
	defer cancel()
	var frames sync.WaitGroup
	for _, d := range t.documentsOf(w) {
		if d != top {
			frames.Go(func() { _ = t.quiet(framesCtx, d, horizon, limit) })
		}
	}
	defer frames.Wait()
	// The top document is waited for past the limit, to tell a busy page from a frozen one,
	// unless it is silent because a navigation is waiting for the server.
	topCtx, leave := context.WithCancel(ctx)
	defer leave()
	defer time.AfterFunc(limit, func() {
		if t.until(topCtx, answerLimit, func() bool { return t.traffic.awaitsDocument(w.frame) }) == nil {
			leave()
		}
	}).Stop()
	if err = t.quiet(topCtx, top, horizon, limit); err == nil {
		return nil
	}
	cancel()
	if topCtx.Err() != nil {
		return ctx.Err()
	}
	return err
}

func (t *Tab) quiet(ctx context.Context, d *document, horizon, limit time.Duration) error {
	_, err := t.evaluate(ctx, d, runtime.EvaluateParams{Expression: invocation("settle", horizon.Milliseconds(), limit.Milliseconds()), AwaitPromise: new(true)})
	return err
}
