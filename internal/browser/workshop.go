package browser

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/chromedp"
)

// workshopURL is never fetched. It is answered here, and makes the page a secure context, which WebCodecs needs.
const workshopURL = "https://workshop.invalid/"

// Workshop calls a JavaScript function, given as source, in a blank secure page that has no network.
// input is its argument and output takes its awaited result, both as JSON. The page is closed afterwards.
func (b *Browser) Workshop(ctx context.Context, function string, input, output any) error {
	argument, err := json.Marshal(input)
	if err != nil {
		return err
	}
	tab, closeTab := chromedp.NewContext(b.ctx)
	defer closeTab()
	defer context.AfterFunc(ctx, closeTab)()

	var result []byte
	if err = openWorkshop(tab); err == nil {
		call := fmt.Sprintf("(%s\n)(%s)", function, argument)
		result, err = chromedp.Run(tab, chromedp.Evaluate[[]byte](call, chromedp.EvalAwaitPromise))
	}
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case err != nil:
		return err
	default:
		return json.Unmarshal(result, output)
	}
}

func openWorkshop(tab context.Context) error {
	if _, err := chromedp.Call(tab, fetch.Enable, fetch.EnableParams{}); err != nil {
		return err
	}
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
