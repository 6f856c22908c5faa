package browser

import (
	"fmt"
	"time"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/inspector"
	cdplog "github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/target"

	"github.com/repro-project/repro/internal/page"
	"github.com/repro-project/repro/script"
)

var (
	errDetached = fmt.Errorf("%w: its window or frame has closed", script.ErrGone)
	errClosed   = fmt.Errorf("%w: it has been closed", script.ErrCrashed)
)

// host is a target that runs a page's code: a window, a cross-site frame or a worker.
type host struct {
	*session
	parent *host
	// window is nil for a worker.
	window *window
	// ping is the latest test of whether it answers, and pinged is since when that has been due.
	ping   *reply
	pinged time.Time
}

// attach sets up a held target and lets it run.
func (t *Tab) attach(parent *host, e *target.EventAttachedToTarget) {
	h := &host{parent: parent}
	switch kind := e.TargetInfo.Type; {
	case kind == "page" && parent == nil && t.openWindows() >= maxWindows:
		t.log.dropped++
		t.browser.root.dismiss(e.SessionID)
		send(t.browser.root, target.CloseTarget, target.CloseTargetParams{TargetID: e.TargetInfo.TargetID})
		return
	case kind == "page" && parent == nil && e.TargetInfo.Subtype == "":
		h.window = &window{host: h, frame: cdp.FrameID(e.TargetInfo.TargetID)}
	case kind == "iframe" && parent != nil:
		h.window = parent.window
	case kind == "worker", parent == nil && (kind == "service_worker" || kind == "shared_worker"):
	case parent == nil:
		t.browser.root.dismiss(e.SessionID)
		return
	default:
		parent.dismiss(e.SessionID)
		return
	}
	h.session = t.browser.wire.open(e.SessionID, func(event any) { t.handle(h, event) })
	t.hosts[h.id] = h

	setUp := []*reply{
		send(h.session, runtime.Enable, cdp.Empty{}),
		send(h.session, network.Enable, network.EnableParams{MaxPostDataSize: new(int64(maxBody))}),
		send(h.session, target.SetAutoAttach, holdNewTargets),
		send(h.session, fetch.Enable, t.interception()),
	}
	if t.offline || t.options.Environment.LatencyMS > 0 {
		setUp = append(setUp, t.throttle(h)...)
	}
	if h.window != nil {
		setUp = append(setUp, t.instrument(h)...)
		setUp = append(setUp, t.emulate(h)...)
	}
	if h.isWindow() {
		h.window.setUp = setUp
		t.addWindow(h.window)
	}
	release(h.session)
}

func (h *host) isWindow() bool { return h.window != nil && h.window.host == h }

func release(s *session) *reply { return send(s, runtime.RunIfWaitingForDebugger, cdp.Empty{}) }

// instrument puts the agent in every document of a window or frame.
func (t *Tab) instrument(h *host) []*reply {
	source := page.Agent
	if t.clockOffset != 0 {
		source += "\n" + invocation("call", "shiftClock", []int64{t.clockOffset.Milliseconds()})
	}
	return []*reply{
		send(h.session, inspector.Enable, cdp.Empty{}),
		send(h.session, cdplog.Enable, cdp.Empty{}),
		send(h.session, cdppage.Enable, cdppage.EnableParams{}),
		send(h.session, cdppage.SetInterceptFileChooserDialog, cdppage.SetInterceptFileChooserDialogParams{Enabled: true}),
		send(h.session, runtime.AddBinding, runtime.AddBindingParams{Name: stallBinding}),
		send(h.session, cdppage.AddScriptToEvaluateOnNewDocument, cdppage.AddScriptToEvaluateOnNewDocumentParams{Source: source, RunImmediately: new(true)}),
	}
}

// drop forgets a host and all that it held.
func (t *Tab) drop(h *host, why error) {
	h.end(why)
	delete(t.hosts, h.id)
	t.forget(func(d *document) bool { return d.host == h })
	t.traffic.abandon(func(r *request) bool { return r.host == h })
	for _, child := range t.hosts {
		if child.parent == h {
			t.drop(child, why)
		}
	}
}

// handle takes an event of a host, or with nil of the whole browser.
func (t *Tab) handle(h *host, event any) {
	t.locked(func() {
		t.onTarget(h, event)
		t.onInterruption(h, event)
		t.onContext(h, event)
		t.onNavigation(h, event)
		t.onNetwork(h, event)
		t.onConsole(h, event)
	})
}

func (t *Tab) onTarget(h *host, event any) {
	switch e := event.(type) {
	case *target.EventAttachedToTarget:
		t.attach(h, e)
	case *target.EventDetachedFromTarget:
		if gone := t.hosts[e.SessionID]; gone != nil {
			t.drop(gone, errDetached)
			t.leaveClosedWindow()
		}
	case *inspector.EventTargetCrashed:
		if h.window != nil { // a worker says this whenever it stops
			t.drop(h, script.ErrCrashed)
		}
	case *inspector.EventTargetReloadedAfterCrash:
		release(h.session) // a service worker that starts again is held again
	case *fetch.EventRequestPaused:
		t.intercept(h, e)
	case *cdppage.EventScreencastFrame:
		t.onFrame(h, e)
	}
}

// onInterruption deals with what would bring up the browser's or the system's own interface.
func (t *Tab) onInterruption(h *host, event any) {
	switch e := event.(type) {
	case *cdppage.EventJavascriptDialogOpening:
		t.answerDialog(h, e)
	case *fetch.EventAuthRequired:
		t.challenge(h, e)
	case *cdppage.EventFileChooserOpened:
		t.chooser = &chooser{host: h, input: e.BackendNodeID, multiple: e.Mode == cdppage.FileChooserOpenedModeSelectMultiple}
	case *input.EventDragIntercepted:
		t.drag = e.Data
	case *cdpbrowser.EventDownloadWillBegin:
		if t.owns(e.FrameID) {
			t.log.add(script.Event{Kind: script.Download, Text: e.SuggestedFilename})
		}
	}
}
