package evidence

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"maps"
	"path/filepath"
	"strings"

	"github.com/repro-project/repro/internal/export"
	"github.com/repro-project/repro/script"
)

// AddOutlined stores a PNG with a frame drawn round the box, and returns its path. It removes nothing.
func (f *Folder) AddOutlined(name string, screenshot []byte, box script.Box) (string, error) {
	const gap, thickness = 2, 3
	decoded, err := png.Decode(bytes.NewReader(screenshot))
	if err != nil {
		return "", fmt.Errorf("reading the screenshot: %w", err)
	}
	picture := image.NewRGBA(decoded.Bounds())
	inner := image.Rect(int(box.X), int(box.Y), int(box.X+box.Width), int(box.Y+box.Height)).Inset(-gap)
	draw.Draw(picture, picture.Bounds(), decoded, image.Point{}, draw.Src)
	draw.Draw(picture, inner.Inset(-thickness), image.NewUniform(color.RGBA{R: 230, G: 30, B: 90, A: 255}), image.Point{}, draw.Src)
	draw.Draw(picture, inner, decoded, inner.Min, draw.Src)
	var out bytes.Buffer
	if err := png.Encode(&out, picture); err != nil {
		return "", err
	}
	return f.add(name, out.Bytes())
}

// Amend replaces the script at path, and exports its test beside it. A test that a person edited is left alone, and
// the new one takes another name. It returns the paths written, which lack a test for a script that cannot have one.
func Amend(path string, s *script.Script) ([]string, error) {
	f, name := &Folder{Dir: filepath.Dir(path)}, filepath.Base(path)
	if err := f.readManifest(); err != nil {
		return nil, fmt.Errorf("cannot write to %s: %w", f.Dir, err)
	}
	var err error
	if f.free(name) {
		_, err = f.add(name, script.Marshal(s))
	} else {
		// It keeps a person's edits, so it stays out of the manifest.
		err = f.replace(name, script.Marshal(s))
	}
	if err != nil {
		return nil, err
	}
	written := []string{path}
	if test, err := export.Playwright(s); err == nil {
		testPath, err := f.add(strings.TrimSuffix(name, ".json")+".spec.ts", test)
		if err != nil {
			return written, err
		}
		written = append(written, testPath)
	}
	return written, nil
}

// add stores one file beside those of an earlier run.
func (f *Folder) add(usual string, content []byte) (string, error) {
	name := f.reserve(usual, content)
	if err := f.store(name, content); err != nil {
		return "", err
	}
	maps.Copy(f.earlier, f.written)
	return filepath.Join(f.Dir, name), f.replace(manifestName, indented(f.earlier))
}
