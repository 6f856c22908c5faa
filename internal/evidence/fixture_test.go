package evidence

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/repro-project/repro/script"
)

var began = time.Date(2030, 1, 31, 12, 0, 0, 0, time.UTC)

func at(ms int) time.Time { return began.Add(time.Duration(ms) * time.Millisecond) }

// shades has the page's colour before the first step and after each.
var shades = []color.RGBA{{250, 250, 250, 255}, {200, 40, 40, 255}, {40, 160, 60, 255}, {40, 80, 200, 255}, {230, 200, 40, 255}, {120, 60, 160, 255}}

func plainFrame(t testing.TB, ms int, shade color.Color) script.Frame {
	t.Helper()
	picture := image.NewRGBA(image.Rect(0, 0, 1280, 800))
	draw.Draw(picture, picture.Rect, image.NewUniform(shade), image.Point{}, draw.Src)
	var out bytes.Buffer
	if err := jpeg.Encode(&out, picture, nil); err != nil {
		t.Fatal(err)
	}
	return script.Frame{At: at(ms), Image: out.Bytes()}
}

// finished returns a reproduced run of that many clicks, 100 ms apart, each of which turns the page to its next shade.
func finished(t testing.TB, steps int) *script.Result {
	t.Helper()
	result := &script.Result{
		Verdict: script.Reproduced, Title: "The total is wrong", Summary: "The total stayed at $0.", URL: "http://shop.test/",
		Rate:    script.Rate{Shown: 2, Runs: 2},
		Finding: &script.Finding{Sentence: "The total stays at $0.", Subject: "the total", Expected: `"$5"`, Observed: `"$0"`},
		Script:  &script.Script{Version: script.Version, Title: "The total is wrong", URL: "http://shop.test/"},
		Recording: &script.Recording{
			Started: began, Ended: at(60_000), Width: 1280, Height: 800,
			Frames: []script.Frame{plainFrame(t, 0, shades[0])},
		},
	}
	for n := 1; n <= steps; n++ {
		caption, box := fmt.Sprintf("Click button %d", n), script.Box{X: float64(n) * 50, Y: 40, Width: 80, Height: 30}
		result.Script.Steps = append(result.Script.Steps, script.Step{
			Action: script.Click, Caption: caption, Target: &script.Locator{Role: "button", Nth: n},
		})
		result.Steps = append(result.Steps, script.StepResult{
			Number: n, Action: script.Click, Caption: caption, Outcome: script.Done, Box: &box, Started: at(n * 100), Ended: at(n*100 + 20),
		})
		recording := result.Recording
		recording.Pointer = append(recording.Pointer, script.PointerMark{At: at(n*100 + 10), Point: box.At(script.Point{X: 0.5, Y: 0.5}), Down: true})
		recording.Frames = append(recording.Frames, plainFrame(t, n*100+50, shades[n%len(shades)]))
	}
	return result
}

func prepared(t testing.TB, dir string) *Folder {
	t.Helper()
	folder, err := Prepare(dir)
	if err != nil {
		t.Fatal(err)
	}
	return folder
}

// written writes a result with no browser, and so with no video.
func written(t *testing.T, dir string, result *script.Result) *Folder {
	t.Helper()
	folder := prepared(t, dir)
	if err := folder.Write(t.Context(), result, nil, nil); err != nil {
		t.Fatal(err)
	}
	return folder
}

func contents(t testing.TB, dir, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(dir, name))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func put(t *testing.T, dir, name, content string) {
	t.Helper()
	if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
}
