package browser

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/inspector"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// workshopURL is never fetched. It is answered here, and makes the page a secure context, which WebCodecs needs.
const workshopURL = "https://workshop.invalid/"

// workshop is the browser's own page. It stays open between jobs, unless a person would see it.
type workshop struct {
	turn  sync.Mutex
	tab   context.Context
	close func()
}

// Workshop calls a JavaScript function, given as source, in a blank secure page that has no network.
// input is its argument and output takes its awaited result, both as JSON.
func (b *Browser) Workshop(ctx context.Context, function string, input, output any) error {
	argument, err := json.Marshal(input)
	if err != nil {
		return err
	}
	return b.inWorkshop(ctx, func(tab context.Context) error {
		result, err := chromedp.Run(tab, chromedp.Evaluate[[]byte](fmt.Sprintf("(%s\n)(%s)", function, argument), chromedp.EvalAwaitPromise))
		if err != nil {
			return err
		}
		return json.Unmarshal(result, output)
	})
}

// OpenWorkshop spares a later Workshop the wait for its page. A failure is left for that call to meet.
func (b *Browser) OpenWorkshop(ctx context.Context) {
	if !b.headed {
		_ = b.inWorkshop(ctx, func(context.Context) error { return nil })
	}
}

// EmptyClipboard clears the one thing that outlives a context. A headed browser's is the user's, and is left alone.
func (b *Browser) EmptyClipboard(ctx context.Context) error {
	return b.inWorkshop(ctx, func(tab context.Context) error {
		if b.headed {
			return nil
		}
		b.allowClipboard("") // the default context, which has only the workshop
		if _, err := chromedp.Call(tab, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true}); err != nil {
			return err
		}
		written, err := chromedp.Call(tab, runtime.Evaluate, runtime.EvaluateParams{
			Expression: "navigator.clipboard.writeText('')", AwaitPromise: new(true), UserGesture: new(true),
		})
		if err == nil && written.ExceptionDetails != nil {
			err = errors.New(exceptionText(written.ExceptionDetails))
		}
		return err
	})
}

func (b *Browser) inWorkshop(ctx context.Context, job func(tab context.Context) error) (err error) {
	w := &b.workshop
	w.turn.Lock()
	defer w.turn.Unlock()
	fresh := w.tab == nil || w.tab.Err() != nil
	if fresh {
		w.tab, w.close = chromedp.NewContext(b.ctx)
	}
	unwatch := context.AfterFunc(ctx, w.close)
	if fresh {
		err = openWorkshop(w.tab, w.close)
	}
	if err == nil {
		err = job(w.tab)
	}
	if !unwatch() {
		err = ctx.Err()
	}
	if err != nil || b.headed {
		w.close()
	}
	return err
}

func openWorkshop(tab context.Context, end func()) error {
	if _, err := chromedp.Call(tab, fetch.Enable, fetch.EnableParams{}); err != nil {
		return err
	}
	crashes := chromedp.Events(tab, inspector.TargetCrashed)
	go func() {
		for _, err := range crashes {
			if err == nil {
				end() // a crashed page never answers
			}
			return
		}
	}()
	requests := chromedp.Events(tab, fetch.RequestPaused)
	go func() {
		// Every request gets an empty page, so none leaves. A failure shows as that of the navigation.
		for request, err := range requests {
			if err != nil {
				return
			}
			_, _ = chromedp.Call(tab, fetch.FulfillRequest, fetch.FulfillRequestParams{
				RequestID: request.RequestID, ResponseCode: 200, Body: []byte("<!doctype html>"),
				ResponseHeaders: []*fetch.HeaderEntry{
					{Name: "Content-Type", Value: "text/html"},
					{Name: "Content-Security-Policy", Value: "default-src 'none'; img-src blob: data:; media-src blob: data:"},
				},
			})
		}
	}()
	return chromedp.Do(tab, chromedp.Navigate(workshopURL))
}
