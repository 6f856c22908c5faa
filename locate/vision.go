package locate

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"slices"
	"strconv"

	"golang.org/x/image/font"
	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/math/fixed"

	"github.com/repro-project/repro/prompts"
	"github.com/repro-project/repro/script"
)

const (
	mostMarks = 60
	// pointScale is the range of the coordinates in which vision models point.
	pointScale = 1000
)

var markColor = image.NewUniform(color.RGBA{R: 0xe0, B: 0x90, A: 0xff})

// sighting is the model's answer to the look prompt: a mark, else a point, else all zeros.
type sighting struct {
	Mark int `json:"mark" jsonschema:"minimum=0"`
	X    int `json:"x"    jsonschema:"minimum=0,maximum=1000"`
	Y    int `json:"y"    jsonschema:"minimum=0,maximum=1000"`
}

// look shows the model a screenshot with numbered marks, and turns its answer into an element. It returns nil for none.
func (f *Finder) look(ctx context.Context, snap *script.Snapshot, q Query, eyes Eyes) *Candidate {
	shot, err := eyes.Screenshot(ctx)
	if err != nil {
		return nil
	}
	marked := markable(newView(snap))
	picture, err := drawMarks(shot, snap, marked)
	if err != nil {
		return nil
	}
	prompt, err := prompts.Render("look", prompts.Choosing, replyTokens, question{Query: q})
	prompt.Images = [][]byte{picture}
	var answer sighting
	if err != nil || f.Model.Ask(ctx, prompt, &answer) != nil || answer.Mark > len(marked) {
		return nil
	}
	if answer.Mark > 0 {
		return &Candidate{Index: marked[answer.Mark-1], Strategy: byVision}
	}
	if min(answer.X, answer.Y) <= 0 || max(answer.X, answer.Y) >= pointScale {
		return nil
	}
	point := script.Point{X: snap.Width * float64(answer.X) / pointScale, Y: snap.Height * float64(answer.Y) / pointScale}
	ref, _, err := eyes.ElementAt(ctx, point)
	if err != nil {
		return nil
	}
	i := snap.Index(ref)
	if i < 0 {
		i = smallestAt(snap, point)
	}
	box := snap.Elements[i].Box
	if !holds(box, point) {
		return nil
	}
	return &Candidate{Index: i, Strategy: byVision, At: &script.Point{X: (point.X - box.X) / box.Width, Y: (point.Y - box.Y) / box.Height}}
}

// smallestAt returns the smallest listed element at a point, for a hit on one that is not listed.
func smallestAt(snap *script.Snapshot, point script.Point) (best int) {
	for i, e := range snap.Elements {
		if !e.Hidden && !e.Covered && holds(e.Box, point) && (best == 0 || area(e.Box) <= area(snap.Elements[best].Box)) {
			best = i
		}
	}
	return best
}

// markable returns the elements in view that have no words, which are those that a listing cannot tell apart.
// A large one gets no mark, since a point within it is what is wanted.
func markable(v *view) (indexes []int) {
	for i := range v.Elements {
		e := &v.Elements[i]
		shown := !e.Hidden && !e.Covered && v.inViewport(i) && area(e.Box) > 0 && area(e.Box) < v.Width*v.Height/10
		if shown && isWordless(e) && !v.is(i, KindCanvas) && (e.Clickable || v.size[i] == 1) && len(indexes) < mostMarks &&
			!slices.ContainsFunc(indexes, func(outer int) bool { return v.same(outer, i) }) {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// drawMarks frames each element on a PNG, and writes its number, from 1, above the frame.
func drawMarks(shot []byte, snap *script.Snapshot, indexes []int) ([]byte, error) {
	source, err := png.Decode(bytes.NewReader(shot))
	if err != nil {
		return nil, fmt.Errorf("screenshot: %w", err)
	}
	canvas := image.NewRGBA(source.Bounds())
	draw.Draw(canvas, canvas.Bounds(), source, source.Bounds().Min, draw.Src)
	face := basicfont.Face7x13
	for n, i := range indexes {
		box := snap.Elements[i].Box
		frame := image.Rect(int(box.X), int(box.Y), int(box.X+box.Width), int(box.Y+box.Height)).Inset(-2)
		draw.Draw(canvas, frame, markColor, image.Point{}, draw.Src)
		draw.Draw(canvas, frame.Inset(1), source, frame.Inset(1).Min, draw.Src)
		number := strconv.Itoa(n + 1)
		tag := image.Rect(0, 0, len(number)*face.Advance+2, face.Height).Add(image.Pt(max(0, frame.Min.X), max(0, frame.Min.Y-face.Height)))
		draw.Draw(canvas, tag, markColor, image.Point{}, draw.Src)
		pen := font.Drawer{Dst: canvas, Src: image.White, Face: face, Dot: fixed.P(tag.Min.X+1, tag.Min.Y+face.Ascent)}
		pen.DrawString(number)
	}
	var out bytes.Buffer
	err = png.Encode(&out, canvas)
	return out.Bytes(), err
}
