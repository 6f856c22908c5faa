package evidence

import (
	"bytes"
	"context"
	"image/gif"
	"math"
	"strings"
	"testing"

	"github.com/repro-project/repro/internal/browser/browsertest"
)

func TestMain(m *testing.M) { browsertest.Main(m) }

func TestVideo(t *testing.T) {
	studio := browsertest.Shared(t)
	plan := storyboard(finished(t, 5))
	var seconds float64
	for _, s := range plan.Shots {
		seconds += float64(s.MS) / 1000
	}

	for name, offered := range map[string][]codec{"preferred": codecs, "VP9": {vp9}} {
		t.Run(name+" plays and seeks", func(t *testing.T) {
			made, err := shoot(t.Context(), studio, plan, offered)
			if err != nil {
				t.Fatal(err)
			}
			if bytes.Index(made.video, []byte("moov")) > bytes.Index(made.video, []byte("mdat")) {
				t.Error("the index comes after the data")
			}
			// Out of order, so that the player has to seek both ways.
			steps := []int{4, 1, 3, 0, 2}
			var times []float64
			for _, step := range steps {
				times = append(times, plan.cues[step]+0.02)
			}
			var played struct {
				Seconds, Width float64
				Colours        [][4]float64
			}
			if err := studio.Workshop(t.Context(), contents(t, "testdata", "play.js"), map[string]any{"video": made.video, "times": times}, &played); err != nil {
				t.Fatal(err)
			}
			if math.Abs(played.Seconds-seconds) > 0.01 || played.Width != 1280 {
				t.Errorf("played %v s, %v wide; want %v s, 1280 wide", played.Seconds, played.Width, seconds)
			}
			for i, step := range steps {
				got, want := played.Colours[i], shades[step]
				if max(math.Abs(got[0]-float64(want.R)), math.Abs(got[1]-float64(want.G)), math.Abs(got[2]-float64(want.B))) > 8 {
					t.Errorf("as step %d begins the page is %v, want %v", step+1, got, want)
				}
			}
			preview, err := gif.DecodeAll(bytes.NewReader(made.preview))
			if err != nil || len(preview.Image) != 6 {
				t.Errorf("want a GIF of five steps and the end card: %v", err)
			}
		})
	}

	t.Run("check", func(t *testing.T) {
		if name, err := CheckVideo(t.Context(), studio); err != nil || (name != h264.Name && name != vp9.Name) {
			t.Errorf("got %q, %v", name, err)
		}
	})

	t.Run("no codec", func(t *testing.T) {
		_, err := shoot(t.Context(), studio, plan, []codec{{"Nonesuch", "none"}})
		if err == nil || !strings.Contains(err.Error(), "cannot encode Nonesuch") {
			t.Errorf("got %v", err)
		}
	})

	t.Run("an interrupt costs only the video", func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		cancel()
		folder, result := prepared(t, t.TempDir()), finished(t, 1)
		if err := folder.Write(ctx, result, studio, nil); err != nil {
			t.Fatal(err)
		}
		if folder.Path(VideoFile) != "" || !strings.Contains(contents(t, folder.Dir, ResultFile), "There is no video") {
			t.Errorf("notes: %q", result.Notes)
		}
	})
}

func BenchmarkWrite(b *testing.B) {
	studio, folder, result := browsertest.Shared(b), prepared(b, b.TempDir()), finished(b, 5)
	for b.Loop() {
		if err := folder.Write(b.Context(), result, studio, nil); err != nil || len(result.Notes) > 0 {
			b.Fatal(err, result.Notes)
		}
	}
}
