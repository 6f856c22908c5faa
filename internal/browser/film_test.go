package browser_test

import (
	"bytes"
	"fmt"
	"image/jpeg"
	"testing"
	"time"

	"github.com/repro-project/repro/internal/browser"
	"github.com/repro-project/repro/internal/browser/browsertest"
)

func TestAMovingPageIsFilmedSparinglyAndToItsEnd(t *testing.T) {
	const drawn = 90
	u := visit(t, browsertest.Serve(t, map[string]string{"/": `<script>
		const fade = async (frames) => {
			for (let n = frames; n >= 0; n--) {
				document.documentElement.style.background = 'hsl(0 0 ' + (n && 30 + n / 2) + ')';
				await new Promise(requestAnimationFrame);
			}
		}</script>`}), browser.TabOptions{})
	started := time.Now()
	u.expect(fmt.Sprintf("fade(%d)", drawn), "<nil>")
	u.settle()
	frames, took := u.Close().Frames, time.Since(started)
	// Without rests there would be up to 28 a second. A machine that is too busy for them draws under 10.
	if most := 10 + int(12*took.Seconds()); len(frames) > most {
		t.Errorf("%d frames in %v", len(frames), took)
	}
	last, err := jpeg.Decode(bytes.NewReader(frames[len(frames)-1].Image))
	u.must(err)
	if red, _, _, _ := last.At(10, 10).RGBA(); red > 0x1000 {
		t.Errorf("the last frame is not the black page: %x", red)
	}
}
