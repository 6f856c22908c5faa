// Package evidence writes what a run leaves behind: the script, a Playwright test, a video, logs and a report.
package evidence

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/jpeg"
	"image/png"
	"sync"

	"golang.org/x/image/draw"

	"github.com/repro-project/repro/internal/export"
	"github.com/repro-project/repro/internal/redact"
	"github.com/repro-project/repro/script"
)

// The usual names of the files.
const (
	ScriptFile     = "repro.json"
	TestFile       = "repro.spec.ts"
	VideoFile      = "video.mp4"
	PreviewFile    = "preview.gif"
	ScreenshotFile = "screenshot.png"
	ThumbnailFile  = "thumbnail.jpg"
	ConsoleFile    = "console.log"
	NetworkFile    = "network.har"
	DecisionsFile  = "decisions.jsonl"
	ResultFile     = "result.json"
	ReportFile     = "report.html"
	TraceFile      = "trace.json"
)

// downloads are the files that are of use to a person, in the order in which a page lists them.
var downloads = []string{ReportFile, ScriptFile, TestFile, VideoFile, PreviewFile, ScreenshotFile, ConsoleFile, NetworkFile, DecisionsFile, ResultFile}

// Write stores the evidence of a run, as far as the run got. It sets result.Out, and adds a note to result for
// whatever it could not make or had to name differently. Secrets are masked in the files, not in result:
// Write teaches redactor the run's tokens, so that the caller can mask what it prints.
//
// ctx bounds only the video, and studio may be nil. An error means that a file could not be written.
func (f *Folder) Write(ctx context.Context, result *script.Result, studio Studio, redactor *redact.Redactor) error {
	if err := f.readManifest(); err != nil {
		return fmt.Errorf("cannot write evidence to %s: %w", f.Dir, err)
	}
	if redactor == nil {
		redactor = redact.New()
	}
	if result.Recording != nil {
		redactor.Learn(result.Recording.Timeline)
	}
	result.Out = f.Dir
	if result.Steps == nil {
		result.Steps = []script.StepResult{}
	}
	shown := redact.Copy(redactor, result)
	shown.Script = redactor.Script(result.Script)
	if shown.Recording == nil {
		shown.Recording = &script.Recording{}
	}

	w := &writer{folder: f, result: result, shown: shown, redactor: redactor, files: map[string][]byte{}, names: map[string]string{}}
	w.writeScript()
	w.write(ConsoleFile, consoleLog(shown.Recording.Timeline))
	w.write(NetworkFile, har(shown))
	if len(shown.Decisions) > 0 {
		w.write(DecisionsFile, decisionLog(shown.Decisions))
	}
	plan := storyboard(shown)
	w.writePictures(ctx, studio, plan)

	// These three list the notes, so their names are settled before they are made.
	resultName, reportName, traceName := w.reserve(ResultFile, nil), w.reserve(ReportFile, nil), w.reserve(TraceFile, nil)
	trace := newTrace(shown, plan, w.files, w.names)
	page, err := report(trace, w.files[VideoFile])
	if err == nil {
		err = f.store(reportName, page)
	}
	return errors.Join(w.err, err, f.store(resultName, indented(shown)), f.store(traceName, encode(trace, "")), f.finish())
}

// writer is the state of one Write. It goes on after an error, so that one bad file does not cost the others.
type writer struct {
	folder        *Folder
	result, shown *script.Result // shown is the masked copy
	redactor      *redact.Redactor
	files         map[string][]byte // by usual name
	names         map[string]string // from usual names to those taken
	err           error
}

func (w *writer) note(format string, args ...any) {
	text := w.redactor.String(fmt.Sprintf(format, args...))
	w.result.Notes = append(w.result.Notes, text)
	w.shown.Notes = append(w.shown.Notes, text)
}

func (w *writer) reserve(usual string, content []byte) string {
	name := w.folder.reserve(usual, content)
	if name != usual {
		w.note("The folder's %s was left as it is; this run's is %s.", usual, name)
	}
	w.names[usual] = name
	return name
}

func (w *writer) write(usual string, content []byte) {
	w.files[usual] = content
	w.err = errors.Join(w.err, w.folder.store(w.reserve(usual, content), content))
}

func (w *writer) writeScript() {
	s := w.shown.Script
	if s == nil {
		return
	}
	w.write(ScriptFile, script.Marshal(s))
	if s.URL != w.result.Script.URL {
		w.note("The URL holds a secret, which the script and the test leave out: give it with --url and BASE_URL.")
	}
	test, err := export.Playwright(s)
	if err != nil {
		w.note("There is no Playwright test: %v.", err)
		return
	}
	w.write(TestFile, test)
}

func (w *writer) writePictures(ctx context.Context, studio Studio, plan board) {
	frames := w.shown.Recording.Frames
	if len(frames) == 0 {
		return
	}
	// The browser does most of the work on the video, so the screenshot is made meanwhile.
	var full, small []byte
	var meanwhile sync.WaitGroup
	meanwhile.Go(func() { full, small = screenshot(frames[len(frames)-1]) })

	if made, err := shoot(ctx, studio, plan, codecs); err != nil {
		w.note("There is no video: %v.", err)
	} else {
		w.write(VideoFile, made.video)
		w.write(PreviewFile, made.preview)
	}
	if meanwhile.Wait(); full != nil {
		w.write(ScreenshotFile, full)
		w.write(ThumbnailFile, small)
	}
}

const thumbnailWidth = 240

// screenshot returns the frame as a PNG and as a small JPEG, or nil if it is damaged.
func screenshot(frame script.Frame) (full, small []byte) {
	decoded, err := jpeg.Decode(bytes.NewReader(frame.Image))
	if err != nil || decoded.Bounds().Empty() {
		return nil, nil
	}
	picture := toRGBA(decoded)
	size := picture.Bounds().Size()
	thumbnail := image.NewRGBA(image.Rect(0, 0, thumbnailWidth, max(1, thumbnailWidth*size.Y/size.X)))
	draw.BiLinear.Scale(thumbnail, thumbnail.Rect, picture, picture.Bounds(), draw.Src, nil)
	var first, second bytes.Buffer
	if (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&first, picture) != nil || jpeg.Encode(&second, thumbnail, nil) != nil {
		return nil, nil
	}
	return first.Bytes(), second.Bytes()
}

func indented(value any) []byte { return encode(value, "  ") }

func decisionLog(decisions []script.Decision) (lines []byte) {
	for _, decision := range decisions {
		lines = append(lines, encode(decision, "")...)
	}
	return lines
}

func encode(value any, indent string) []byte {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", indent)
	_ = encoder.Encode(value) // plain data with finite numbers always encodes
	return out.Bytes()
}
