package browser

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/chromedp/cdproto/cdp"
	cdppage "github.com/chromedp/cdproto/page"

	"github.com/repro-project/repro/script"
)

const (
	blank = "about:blank"
	// windowLimit is how long Switch waits for a window that has not opened yet.
	windowLimit = 2 * time.Second
	// maxWindows may be open at once. Any more are closed as they appear.
	maxWindows = 20
)

// window is a top-level page.
type window struct {
	*host
	frame cdp.FrameID
	setUp []*reply
	// opened is the event of a pop-up whose URL is not known yet.
	opened *script.Event
	// navigating lasts from the start of a navigation until it commits or is given up.
	navigating bool
	loading    bool
	// arrivals counts the navigations that have ended, one way or another.
	arrivals int
	// unreachable is the URL in place of which an error page is shown.
	unreachable string
}

func (t *Tab) window() *window {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.current
}

func (t *Tab) openWindows() (n int) {
	for _, h := range t.hosts {
		if h.isWindow() {
			n++
		}
	}
	return n
}

func (t *Tab) addWindow(w *window) {
	if t.windows = append(t.windows, w); t.current == nil {
		t.show(w)
		return
	}
	w.opened = t.log.add(script.Event{Kind: script.Opened, Text: blank})
}

// name gives a pop-up's event the first URL that the pop-up asks for.
func (w *window) name(url string) {
	if w.opened != nil && url != blank {
		w.opened.Text, w.opened = url, nil
	}
}

func (t *Tab) show(w *window) {
	t.moveCamera(t.current, w)
	t.current = w
}

func (w *window) closed() bool { return errors.Is(w.err(), errDetached) }

func (t *Tab) leaveClosedWindow() {
	if t.current == nil || !t.current.closed() {
		return
	}
	if i := slices.IndexFunc(t.windows, func(w *window) bool { return !w.closed() }); i >= 0 {
		t.show(t.windows[i])
	}
}

// Windows is the number of windows opened so far, closed ones included.
func (t *Tab) Windows() int {
	t.mu.Lock()
	defer t.mu.Unlock()
	return len(t.windows)
}

// Switch makes the nth window, from 1, the current one.
func (t *Tab) Switch(ctx context.Context, n int) error {
	if err := t.linger(ctx, windowLimit, func() bool { return len(t.windows) >= n }); err != nil {
		return err
	}
	var w *window
	t.locked(func() {
		if n >= 1 && n <= len(t.windows) && !t.windows[n-1].closed() {
			w = t.windows[n-1]
			t.show(w)
		}
	})
	if w == nil {
		return fmt.Errorf("%w: window %d is not open", script.ErrGone, n)
	}
	return t.await(ctx, w.host, send(w.session, cdppage.BringToFront, cdp.Empty{}))
}

// AnswerDialogs sets the reply to native dialogs from now on. Nil accepts them.
func (t *Tab) AnswerDialogs(answer *script.DialogAnswer) {
	t.locked(func() { t.answer = answer })
}

func (t *Tab) answerDialog(h *host, e *cdppage.EventJavascriptDialogOpening) {
	answer := cmp.Or(t.answer, &script.DialogAnswer{})
	message := e.Message
	if e.Type == cdppage.DialogTypeBeforeunload {
		message = "Leave site? Changes you made may not be saved." // the protocol leaves out what Chromium shows
	}
	t.log.add(script.Event{Kind: script.Dialog, Text: message})
	send(h.session, cdppage.HandleJavaScriptDialog, cdppage.HandleJavaScriptDialogParams{
		Accept: !answer.Dismiss, PromptText: cmp.Or(answer.Text, e.DefaultPrompt),
	})
	if answer.Dismiss && e.Type == cdppage.DialogTypeBeforeunload {
		h.window.arrive()
	}
}
