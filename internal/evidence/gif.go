package evidence

import (
	"bytes"
	"cmp"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/png"
	"slices"

	"golang.org/x/sync/errgroup"
)

// animate joins PNG stills into a looping GIF.
func animate(stills []sample) ([]byte, error) {
	animation := gif.GIF{Image: make([]*image.Paletted, len(stills))}
	var group errgroup.Group
	for i, still := range stills {
		animation.Delay = append(animation.Delay, still.MS/10)
		group.Go(func() error {
			picture, err := png.Decode(bytes.NewReader(still.Data))
			if err == nil {
				animation.Image[i] = quantize(toRGBA(picture))
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	var out bytes.Buffer
	err := gif.EncodeAll(&out, &animation)
	return out.Bytes(), err
}

func toRGBA(picture image.Image) *image.RGBA {
	rgba := image.NewRGBA(picture.Bounds())
	draw.Draw(rgba, rgba.Rect, picture, picture.Bounds().Min, draw.Src)
	return rgba
}

// quantize keeps a picture's 256 commonest colours, told apart by five bits a channel. Pages are flat colour and
// text, which this leaves sharp; the standard library's fixed palettes need dithering, which is slow and blurs text.
func quantize(picture *image.RGBA) *image.Paletted {
	type bucket struct {
		pixels, r, g, b int
		index           uint8
	}
	buckets := make([]bucket, 1<<15)
	bucketOf := func(p []byte) *bucket { return &buckets[int(p[0]>>3)<<10|int(p[1]>>3)<<5|int(p[2]>>3)] }
	mean := func(b *bucket) color.Color {
		return color.RGBA{uint8(b.r / b.pixels), uint8(b.g / b.pixels), uint8(b.b / b.pixels), 255}
	}
	var seen []*bucket
	for i := 0; i < len(picture.Pix); i += 4 {
		p := picture.Pix[i : i+3]
		b := bucketOf(p)
		if b.pixels == 0 {
			seen = append(seen, b)
		}
		b.pixels, b.r, b.g, b.b = b.pixels+1, b.r+int(p[0]), b.g+int(p[1]), b.b+int(p[2])
	}
	slices.SortStableFunc(seen, func(a, b *bucket) int { return cmp.Compare(b.pixels, a.pixels) })
	out := image.NewPaletted(picture.Rect, nil)
	for _, b := range seen[:min(len(seen), 256)] {
		out.Palette = append(out.Palette, mean(b))
	}
	for _, b := range seen {
		b.index = uint8(out.Palette.Index(mean(b)))
	}
	for i := range out.Pix {
		out.Pix[i] = bucketOf(picture.Pix[i*4:]).index
	}
	return out
}
