package browser

import (
	"bytes"
	"context"
	"image"
	"image/png"
	"math"

	"github.com/chromedp/cdproto/cdp"
	cdppage "github.com/chromedp/cdproto/page"
	"golang.org/x/image/draw"
)

// Screenshot is a PNG of the viewport, one pixel to a CSS pixel.
func (t *Tab) Screenshot(ctx context.Context) ([]byte, error) {
	w := t.window()
	shot, err := ask(ctx, t, w.host, cdppage.CaptureScreenshot, cdppage.CaptureScreenshotParams{OptimizeForSpeed: new(true)})
	if env := t.options.Environment; err != nil || !env.Mobile && env.PixelRatio == 0 {
		return shot.Data, err
	}
	// It is scaled here because Chromium would do that by resizing the page, which the page can see.
	metrics, err := ask(ctx, t, w.host, cdppage.GetLayoutMetrics, cdp.Empty{})
	if err != nil {
		return nil, err
	}
	full, err := png.Decode(bytes.NewReader(shot.Data))
	if err != nil {
		return nil, err
	}
	view := metrics.CSSVisualViewport
	scaled := image.NewRGBA(image.Rect(0, 0, int(math.Round(view.ClientWidth)), int(math.Round(view.ClientHeight))))
	draw.ApproxBiLinear.Scale(scaled, scaled.Bounds(), full, full.Bounds(), draw.Src, nil)
	var out bytes.Buffer
	err = png.Encode(&out, scaled)
	return out.Bytes(), err
}
