package browser

import (
	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/target"
)

// holdNewTargets attaches to each new window, frame and worker, and holds it before its first script.
var holdNewTargets = target.SetAutoAttachParams{AutoAttach: true, WaitForDebuggerOnStart: true, Flatten: new(true)}

// route hands an event of the whole browser to the tab that it concerns.
func (b *Browser) route(event any) {
	switch e := event.(type) {
	case *target.EventAttachedToTarget:
		if tab, ok := b.tabs.Load(e.TargetInfo.BrowserContextID); ok {
			tab.(*Tab).handle(nil, e)
		} else {
			b.root.dismiss(e.SessionID)
		}
	case *target.EventDetachedFromTarget, *cdpbrowser.EventDownloadWillBegin:
		for _, tab := range b.tabs.Range {
			tab.(*Tab).handle(nil, e)
		}
	}
}

// dismiss lets a held child run, and leaves it alone.
func (s *session) dismiss(id target.SessionID) {
	released := release(&session{wire: s.wire, id: id})
	go func() {
		<-released.done
		send(s, target.DetachFromTarget, target.DetachFromTargetParams{SessionID: id})
	}()
}
