package browser

import (
	"context"
	"errors"
	"time"

	"github.com/chromedp/cdproto"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/runtime"

	"github.com/repro-project/repro/script"
)

// pingEvery is how often a host is tested while a command is waiting for it.
const pingEvery = 250 * time.Millisecond

// freezeLimit is how long a host may leave a ping unanswered. Tests shorten it.
var freezeLimit = 9 * time.Second

// ask sends a command that a page's scripts can hold up, and waits for its result.
func ask[P, R any](ctx context.Context, t *Tab, h *host, command cdp.Command[P, R], params P) (result R, err error) {
	r := send(h.session, command, params)
	if err := t.await(ctx, h, r); err != nil {
		return result, err
	}
	return decode[R](r)
}

// await waits for a reply for as long as the host shows signs of life.
func (t *Tab) await(ctx context.Context, h *host, r *reply) error {
	started := time.Now()
	tick := time.NewTicker(pingEvery)
	defer tick.Stop()
	for {
		select {
		case <-r.done:
			return r.err
		case <-ctx.Done():
			return ctx.Err()
		case <-tick.C:
			if err := t.checkPulse(h, started); err != nil {
				return err
			}
		}
	}
}

func (t *Tab) checkPulse(h *host, waitingSince time.Time) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	switch {
	case h.ping == nil || h.ping.arrived():
		h.ping, h.pinged = send(h.session, runtime.Evaluate, runtime.EvaluateParams{Expression: "0"}), time.Now()
	case h.window.navigating && time.Since(waitingSince) > answerLimit:
		return h.window.giveUp()
	case h.window.navigating && t.traffic.awaitsDocument(h.window.frame):
		h.pinged = time.Now() // Chromium holds commands back until the server has answered
	case time.Since(h.pinged) > freezeLimit:
		t.log.freeze(h.pinged)
		return script.ErrFrozen
	}
	return nil
}

func (r *reply) arrived() bool {
	select {
	case <-r.done:
		return true
	default:
		return false
	}
}

func isProtocolError(err error) bool {
	_, ok := errors.AsType[*cdproto.Error](err)
	return ok
}
