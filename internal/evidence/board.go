package evidence

import (
	"bytes"
	"cmp"
	"image/jpeg"
	"math"
	"slices"
	"time"

	"github.com/repro-project/repro/script"
)

// board is the plan of a video, which film.js draws and encodes.
type board struct {
	// Width and Height are the stage's, in CSS pixels: the largest that the window was.
	Width  float64   `json:"width"`
	Height float64   `json:"height"`
	Frames []picture `json:"frames"`
	Shots  []shot    `json:"shots"`
	// cues has, for each step, the second at which it begins.
	cues []float64
	// stills has, for each step, the indexes of the frames before and after it.
	stills [][2]int
	// moments ties the run's clock to the video's, in order.
	moments []moment
}

// moment is a time in the run, and the second of the video that shows it.
type moment struct {
	at     time.Time
	second float64
}

// second returns where in the video a time of the run is shown.
func (b *board) second(at time.Time) float64 {
	next := slices.IndexFunc(b.moments, func(m moment) bool { return m.at.After(at) })
	switch {
	case next == 0 || len(b.moments) == 0:
		return 0
	case next < 0:
		return b.moments[len(b.moments)-1].second
	}
	from, to := b.moments[next-1], b.moments[next]
	part := float64(at.Sub(from.at)) / float64(to.at.Sub(from.at))
	return math.Round((from.second+part*(to.second-from.second))*1000) / 1000
}

// length returns the video's, in seconds.
func (b *board) length() float64 {
	ms := 0
	for _, shot := range b.Shots {
		ms += shot.MS
	}
	return float64(ms) / 1000
}

// picture is a frame of the recording, with the size in CSS pixels of the window that it shows.
type picture struct {
	at    time.Time
	Image []byte       `json:"image"`
	Size  script.Point `json:"size"`
}

// shot is one picture of the video.
type shot struct {
	// Frame is an index of board.Frames.
	Frame int `json:"frame"`
	MS    int `json:"ms"`
	// Badge and Caption fill the bar, and Tone colours it.
	Badge   string        `json:"badge"`
	Caption string        `json:"caption"`
	Tone    string        `json:"tone"`
	Pointer *script.Point `json:"pointer,omitempty"`
	// Ripple is how far a click's ring has spread, up to 1.
	Ripple float64     `json:"ripple,omitempty"`
	Box    *script.Box `json:"box,omitempty"`
	// Card holds the labelled lines of the end card.
	Card [][2]string `json:"card,omitempty"`
	Key  bool        `json:"key,omitempty"`
	// PreviewMS, if set, puts the picture in the GIF for that long.
	PreviewMS int `json:"previewMS,omitempty"`
}

// takeFrames keeps the frames that are readable, in order.
func (d *director) takeFrames(result *script.Result) {
	sizes := windowSizes(result)
	for _, frame := range result.Recording.Frames {
		pixels, err := jpeg.DecodeConfig(bytes.NewReader(frame.Image))
		if err != nil || pixels.Width*pixels.Height == 0 {
			continue
		}
		// A frame may be scaled, so its shape is what tells which size the window had.
		size := script.Point{X: float64(pixels.Width), Y: float64(pixels.Height)}
		misfit := func(window script.Point) float64 { return math.Abs(window.Y/window.X - size.Y/size.X) }
		if len(sizes) > 0 && !slices.Contains(sizes, size) {
			width := slices.MinFunc(sizes, func(a, b script.Point) int { return cmp.Compare(misfit(a), misfit(b)) }).X
			size = script.Point{X: width, Y: math.Round(width * size.Y / size.X)}
		}
		d.frames = append(d.frames, picture{frame.At, frame.Image, size})
	}
	slices.SortStableFunc(d.frames, func(a, b picture) int { return a.at.Compare(b.at) })
}

// windowSizes lists the sizes that the window is known to have had.
func windowSizes(result *script.Result) []script.Point {
	sizes := []script.Point{{X: float64(result.Recording.Width), Y: float64(result.Recording.Height)}}
	if s := result.Script; s != nil {
		width, height := s.Environment.Viewport()
		sizes = append(sizes, script.Point{X: float64(width), Y: float64(height)})
		for _, step := range s.Steps {
			if step.Action == script.Resize && step.By != nil {
				sizes = append(sizes, *step.By)
			}
		}
	}
	return slices.DeleteFunc(sizes, func(size script.Point) bool { return size.X <= 0 })
}
