package browser

import (
	"context"
	"encoding/json"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
)

// Eval returns the value of an expression in the top document.
func (t *Tab) Eval(ctx context.Context, expression string) (value any, err error) {
	result, err := fromTop(ctx, t, func(top *document) (*runtime.RemoteObject, error) {
		return t.evaluate(ctx, top, runtime.EvaluateParams{Expression: expression, ReturnByValue: new(true), AwaitPromise: new(true)})
	})
	if err == nil && result.Value != nil {
		err = json.Unmarshal(result.Value, &value)
	}
	return value, err
}

// Crash kills the current window's renderer.
func (t *Tab) Crash() { send(t.window().session, cdppage.Crash, cdp.Empty{}) }

// ShortenFreezeLimit lasts until the test ends.
func ShortenFreezeLimit(t *testing.T) {
	usual := freezeLimit
	freezeLimit = time.Second
	t.Cleanup(func() { freezeLimit = usual })
}
