package browser

import (
	"bytes"
	"context"
	"time"

	"github.com/chromedp/cdproto/cdp"
	cdppage "github.com/chromedp/cdproto/page"

	"github.com/repro-project/repro/script"
)

const (
	// frameInterval is shorter than the quiet that ends a step, so that the page is filmed as the next step finds it.
	frameInterval = 35 * time.Millisecond
	// While a page moves, Chromium copies every frame that it draws, whether or not it may send it. That costs
	// more than the page does, so after restAfter frames in a row the camera is switched off between frames.
	restAfter    = 2
	restInterval = 250 * time.Millisecond
	// wakeLimit is how long a camera that was resting gets to film a page that has settled.
	wakeLimit    = 150 * time.Millisecond
	frameQuality = 70
	// maxFrameSide keeps a high pixel ratio from making frames costly.
	maxFrameSide = 1600
	maxFilm      = 64 << 20
)

// film is the frames of the current window.
type film struct {
	frames []script.Frame
	size   int
	// arrived is when the last frame came, which is when the throttle closed.
	arrived time.Time
	// streak counts the frames since the page last kept still.
	streak int
	// rest is set while the camera is off, and waking from then until its next frame.
	rest   *time.Timer
	waking bool
}

// moveCamera starts filming one window in place of another, which may be nil.
func (t *Tab) moveCamera(from, to *window) {
	if t.options.NoVideo || from == to {
		return
	}
	if from != nil {
		send(from.session, cdppage.StopScreencast, cdp.Empty{})
	}
	t.startCamera(to)
}

func (t *Tab) startCamera(w *window) {
	if t.film.rest != nil {
		t.film.rest.Stop()
		t.film.rest, t.film.waking = nil, true
	}
	// Chromium encodes nothing while a frame is unacknowledged, and then sends the latest. That is the throttle.
	send(w.session, cdppage.StartScreencast, cdppage.StartScreencastParams{
		Format: cdppage.StartScreencastFormatJpeg, Quality: new(int64(frameQuality)), MaxWidth: maxFrameSide, MaxHeight: maxFrameSide,
		MaxFramesInFlight: 1, SendLastFrame: new(true),
	})
}

func (t *Tab) onFrame(h *host, e *cdppage.EventScreencastFrame) {
	if h == t.current.host && !t.seeding && t.film.take(e) && t.film.rest == nil {
		send(h.session, cdppage.StopScreencast, cdp.Empty{})
		t.film.rest = time.AfterFunc(restInterval, func() { t.locked(t.wakeCamera) })
		return
	}
	time.AfterFunc(frameInterval, func() {
		send(h.session, cdppage.ScreencastFrameAck, cdppage.ScreencastFrameAckParams{SessionID: e.SessionID})
	})
}

func (t *Tab) wakeCamera() {
	if t.film.rest != nil {
		t.startCamera(t.current)
	}
}

// catchUp films the page as it is now, if the camera was resting.
func (t *Tab) catchUp(ctx context.Context, limit time.Duration) error {
	t.locked(t.wakeCamera)
	return t.linger(ctx, min(limit, wakeLimit), func() bool { return !t.film.waking })
}

// take keeps a frame that shows something new, and reports whether the page has been moving for a while.
func (f *film) take(e *cdppage.EventScreencastFrame) (moving bool) {
	same := len(f.frames) > 0 && bytes.Equal(f.frames[len(f.frames)-1].Image, e.Data)
	if same || !f.waking && time.Since(f.arrived) > 3*frameInterval {
		f.streak = 0
	}
	if f.arrived, f.waking = time.Now(), false; !same {
		f.add(script.Frame{At: f.drawnAt(e.Metadata), Image: e.Data})
		f.streak++
	}
	return f.streak > restAfter
}

// drawnAt is when a frame was on the screen, since the throttle can deliver it much later. Frames stay in order.
func (f *film) drawnAt(metadata *cdppage.ScreencastFrameMetadata) time.Time {
	at := time.Now()
	if metadata != nil && metadata.Timestamp > 0 {
		// Going back from now keeps the monotonic reading, which the steps' times have too.
		at = at.Add(-max(0, at.Sub(time.UnixMicro(int64(metadata.Timestamp*1e6)))))
	}
	if n := len(f.frames); n > 0 && at.Before(f.frames[n-1].At) {
		return f.frames[n-1].At
	}
	return at
}

// add keeps a frame. When there is no more room, every other one goes, but never the newest.
func (f *film) add(frame script.Frame) {
	f.frames, f.size = append(f.frames, frame), f.size+len(frame.Image)
	if f.size <= maxFilm {
		return
	}
	all := f.frames
	f.frames, f.size = nil, 0
	for i := (len(all) - 1) % 2; i < len(all); i += 2 {
		f.frames, f.size = append(f.frames, all[i]), f.size+len(all[i].Image)
	}
}

// flushFilm takes a last picture if the throttle may be holding one back.
func (t *Tab) flushFilm() {
	var w *window
	t.locked(func() {
		if !t.options.NoVideo && (len(t.film.frames) == 0 || t.film.rest != nil || t.film.waking || time.Since(t.film.arrived) < 6*frameInterval) {
			w = t.current
		}
	})
	if w == nil {
		return
	}
	ctx, cancel := context.WithTimeout(context.Background(), closeLimit)
	defer cancel()
	shot, err := call(ctx, w.session, cdppage.CaptureScreenshot, cdppage.CaptureScreenshotParams{
		Format: cdppage.CaptureScreenshotFormatJpeg, Quality: new(int64(frameQuality)),
	})
	if err == nil {
		t.locked(func() { t.film.add(script.Frame{At: time.Now(), Image: shot.Data}) })
	}
}
