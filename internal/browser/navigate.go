package browser

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/chromedp/cdproto/cdp"
	cdppage "github.com/chromedp/cdproto/page"

	"github.com/repro-project/repro/internal/egress"
	"github.com/repro-project/repro/script"
)

const (
	// answerLimit is how long a server may take to answer with a document.
	answerLimit = 30 * time.Second
	// loadLimit is how long Navigate waits for that document's load event.
	loadLimit = 5 * time.Second
)

var errNoAnswer = fmt.Errorf("%w: the server did not answer in %v", script.ErrUnreachable, answerLimit)

func (t *Tab) onNavigation(h *host, event any) {
	if h == nil || !h.isWindow() {
		return
	}
	w := h.window
	switch e := event.(type) {
	case *cdppage.EventFrameStartedNavigating:
		if e.FrameID == w.frame && e.NavigationType != cdppage.FrameStartedNavigatingNavigationTypeSameDocument &&
			e.NavigationType != cdppage.FrameStartedNavigatingNavigationTypeHistorySameDocument {
			w.navigating, w.loading = true, true
		}
	case *cdppage.EventFrameNavigated:
		if e.Frame.ID == w.frame {
			w.arrive()
			w.unreachable = e.Frame.UnreachableURL
			t.traffic.abandon(func(r *request) bool { return r.host.window == w && r.loader != e.Frame.LoaderID })
			t.navigated(w, cmp.Or(w.unreachable, e.Frame.URL+e.Frame.URLFragment))
		}
	case *cdppage.EventNavigatedWithinDocument:
		if e.FrameID == w.frame {
			w.arrivals++
			t.navigated(w, e.URL)
		}
	case *cdppage.EventLoadEventFired:
		w.loading = w.navigating
	case *cdppage.EventFrameStoppedLoading:
		if e.FrameID == w.frame {
			w.loading = false
			w.arrive()
		}
	}
}

func (w *window) arrive() {
	if w.navigating {
		w.navigating = false
		w.arrivals++
	}
}

func (t *Tab) navigated(w *window, url string) {
	w.name(url)
	if w == t.current && url != blank {
		t.log.add(script.Event{Kind: script.Navigated, Text: url})
	}
}

// Navigate returns once the document has loaded, or has been loading for a few seconds.
func (t *Tab) Navigate(ctx context.Context, url string) error {
	if egress.HostPort(url) == "" {
		return fmt.Errorf("%w: %q is not an http or https URL", script.ErrUnreachable, url)
	}
	if !t.options.Policy.Admit(url, false) {
		t.blocked(egress.HostPort(url))
		return fmt.Errorf("%w: %s: %w", script.ErrUnreachable, url, egress.ErrBlocked)
	}
	t.locked(func() { t.touched = false })
	return t.load(ctx, url)
}

func (t *Tab) load(ctx context.Context, url string) error {
	w, started := t.window(), time.Now()
	result, err := ask(ctx, t, w.host, cdppage.Navigate, cdppage.NavigateParams{URL: url})
	switch {
	case isProtocolError(err):
		return fmt.Errorf("%w: %s: %w", script.ErrUnreachable, url, err)
	case err != nil:
		return err
	case result.IsDownload:
		return nil
	}
	if err := t.finishLoading(ctx, w); err != nil {
		return err
	}
	return t.loadFailure(w, started, url, result.ErrorText)
}

// History goes back (-1), goes forward (1) or reloads (0), and returns as Navigate does.
func (t *Tab) History(ctx context.Context, delta int) error {
	w, started := t.window(), time.Now()
	history, err := ask(ctx, t, w.host, cdppage.GetNavigationHistory, cdp.Empty{})
	if err != nil {
		return err
	}
	i := int(history.CurrentIndex) + delta
	if i < 0 || i >= len(history.Entries) || delta != 0 && history.Entries[i].URL == blank {
		return fmt.Errorf("%w: the history has no page in that direction", script.ErrRefused)
	}
	var before int
	t.locked(func() { before = w.arrivals })
	if delta == 0 {
		_, err = ask(ctx, t, w.host, cdppage.Reload, cdppage.ReloadParams{})
	} else {
		_, err = ask(ctx, t, w.host, cdppage.NavigateToHistoryEntry, cdppage.NavigateToHistoryEntryParams{EntryID: history.Entries[i].ID})
	}
	if err != nil {
		return err
	}
	// An entry may belong to a frame, and then the window itself never moves.
	if err := t.linger(ctx, time.Second, func() bool { return w.navigating || w.arrivals > before }); err != nil {
		return err
	}
	if err := t.finishLoading(ctx, w); err != nil {
		return err
	}
	return t.loadFailure(w, started, history.Entries[i].URL, "")
}

func (t *Tab) finishLoading(ctx context.Context, w *window) error {
	if err := t.commit(ctx, w); err != nil {
		return err
	}
	if err := t.linger(ctx, loadLimit, func() bool { return !w.loading || w.err() != nil }); err != nil || w.closed() {
		return err
	}
	return w.err()
}

// commit waits until the window is not between two documents.
func (t *Tab) commit(ctx context.Context, w *window) error {
	err := t.until(ctx, answerLimit, func() bool { return !w.navigating || w.err() != nil })
	if errors.Is(err, errTimeout) {
		return w.giveUp()
	}
	return err
}

func (w *window) giveUp() error {
	send(w.session, cdppage.StopLoading, cdp.Empty{})
	return errNoAnswer
}

// loadFailure says why the window does not show what a server sent, if that is so.
func (t *Tab) loadFailure(w *window, since time.Time, url, failure string) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	if w.unreachable == "" && failure == "" {
		return nil
	}
	if last := t.traffic.lastDocument(w.frame); last != nil && last.At.After(since) {
		if last.Status >= 200 && last.Status/100 != 3 {
			return nil // Chromium shows its own page for an error status with no body
		}
		url, failure = last.URL, cmp.Or(failure, last.Failure)
	}
	cause := cmp.Or(t.proxy.Failure(url), errors.New(cmp.Or(failure, "the browser shows an error page")))
	if !t.options.Policy.MayVisit(url) {
		cause = egress.ErrBlocked
	}
	return fmt.Errorf("%w: %s: %w", script.ErrUnreachable, url, cause)
}
