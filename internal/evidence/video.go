package evidence

import (
	"bytes"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"image"
	"image/jpeg"
	"time"

	"github.com/repro-project/repro/script"
)

// Studio is a browser that lends its canvas, fonts and video encoder.
type Studio interface {
	// Workshop calls a JavaScript function, given as source, in a blank secure page that has no network.
	// input is its argument and output takes its awaited result, both as JSON.
	Workshop(ctx context.Context, function string, input, output any) error
}

//go:embed film.js
var filmSource string

// filmLimit bounds the making of a video, so that a stuck encoder cannot hold back a verdict.
const filmLimit = time.Minute

// codec is a video format that WebCodecs may have.
type codec struct {
	Name string `json:"name"`
	ID   string `json:"id"`
}

var (
	h264 = codec{"H.264", "avc1.42E028"} // constrained baseline, level 4: it plays everywhere
	vp9  = codec{"VP9", "vp09.00.40.08"}
	// codecs is in order of preference.
	codecs = []codec{h264, vp9}
)

// footage is what film.js returns.
type footage struct {
	Codec      codec `json:"codec"`
	Width      int   `json:"width"`
	Height     int   `json:"height"`
	ColorSpace struct {
		Matrix    string `json:"matrix"`
		FullRange bool   `json:"fullRange"`
	} `json:"colorSpace"`
	// Description is H.264's decoder configuration record.
	Description []byte   `json:"description"`
	Samples     []sample `json:"samples"`
	// Stills are PNGs of the shots that the preview shows.
	Stills []sample `json:"stills"`
}

// sample is an encoded picture and how long it is shown.
type sample struct {
	Data []byte `json:"data"`
	MS   int    `json:"ms"`
	Key  bool   `json:"key"`
}

type film struct {
	codec          codec
	video, preview []byte
}

// shoot makes the video and its preview, in the first of the codecs that the browser can encode.
func shoot(ctx context.Context, studio Studio, plan board, codecs []codec) (*film, error) {
	if studio == nil {
		return nil, errors.New("no browser was left to encode it")
	}
	if len(plan.Shots) == 0 {
		return nil, errors.New("no frame of the recording is readable")
	}
	ctx, cancel := context.WithTimeout(ctx, filmLimit)
	defer cancel()
	var made footage
	if err := studio.Workshop(ctx, filmSource, map[string]any{"board": plan, "codecs": codecs}, &made); err != nil {
		return nil, fmt.Errorf("encoding it in the browser: %w", err)
	}
	video, err := mux(&made)
	if err != nil {
		return nil, fmt.Errorf("writing the MP4: %w", err)
	}
	preview, err := animate(made.Stills)
	if err != nil {
		return nil, fmt.Errorf("writing the GIF: %w", err)
	}
	return &film{codec: made.Codec, video: video, preview: preview}, nil
}

// CheckVideo makes a short video as a run would, and returns the name of its codec.
func CheckVideo(ctx context.Context, studio Studio) (string, error) {
	var blank bytes.Buffer
	if err := jpeg.Encode(&blank, image.NewGray(image.Rect(0, 0, 320, 200)), nil); err != nil {
		return "", err
	}
	plan := storyboard(&script.Result{Recording: &script.Recording{Frames: []script.Frame{{Image: blank.Bytes()}}}})
	made, err := shoot(ctx, studio, plan, codecs)
	if err != nil {
		return "", err
	}
	return made.codec.Name, nil
}
