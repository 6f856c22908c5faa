package evidence

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/repro-project/repro/script"
)

// A trace has the end of a long run, where the symptom is, and the start of a long entry. The other files have the rest.
const (
	mostEntries    = 300
	mostCharacters = 2000
	mostFrameBytes = 6 << 20
)

// Trace is all that the page of a run shows, apart from the video. It holds no secrets.
type Trace struct {
	Result    script.Result     `json:"result"`
	Report    string            `json:"report,omitempty"`
	Decisions []script.Decision `json:"decisions,omitempty"`
	Test      string            `json:"test,omitempty"`
	// Width and Height are the window's.
	Width  int `json:"width,omitempty"`
	Height int `json:"height,omitempty"`
	// Length is the video's, in seconds.
	Length float64 `json:"length"`
	// Scenes has one entry for each of Result.Steps.
	Scenes []scene `json:"scenes"`
	// Frames starts with the last state of the page.
	Frames  []picture `json:"frames"`
	Console []entry   `json:"console"`
	Network []request `json:"network"`
	// OmittedEntries and OmittedRequests count what came before Console and Network.
	OmittedEntries  int `json:"omitted_entries,omitempty"`
	OmittedRequests int `json:"omitted_requests,omitempty"`
	// Files maps the usual name of each file of the run to the one that it has.
	Files map[string]string `json:"files"`
}

// scene places a step in the video.
type scene struct {
	// Target describes the step's locator.
	Target string `json:"target,omitempty"`
	// Cue is the second at which the step begins.
	Cue float64 `json:"cue"`
	// Before and After are indexes of Trace.Frames, or -1.
	Before int `json:"before"`
	After  int `json:"after"`
}

// request is one row of the network log.
type request struct {
	Seconds float64 `json:"seconds"`
	Cue     float64 `json:"cue"`
	Method  string  `json:"method"`
	URL     string  `json:"url"`
	Kind    string  `json:"kind"`
	Answer  string  `json:"answer"`
	Failed  bool    `json:"failed,omitempty"`
	MS      int64   `json:"ms"`
}

// newTrace takes a masked result, and the files written so far by their usual names.
func newTrace(result *script.Result, plan board, files map[string][]byte, names map[string]string) *Trace {
	recording := result.Recording
	t := &Trace{
		Result: *result, Report: result.Report, Decisions: result.Decisions, Test: string(files[TestFile]),
		Width: recording.Width, Height: recording.Height, Length: plan.length(), Files: names,
	}
	t.Console, t.OmittedEntries = last(entries(script.Timeline{Started: recording.Started, Events: recording.Events}))
	for i, e := range t.Console {
		t.Console[i].Text, t.Console[i].Cue = clip(e.Text), plan.second(e.at)
	}
	var exchanges []script.Exchange
	exchanges, t.OmittedRequests = last(recording.Exchanges)
	for _, e := range exchanges {
		row := request{
			Seconds: since(recording.Started, e.At), Cue: plan.second(e.At), Method: e.Method, URL: clip(printable(e.URL)),
			Kind: strings.ToLower(e.Kind), Answer: "no answer", Failed: failed(e), MS: max(0, e.Duration.Milliseconds()),
		}
		if e.Status != 0 || e.Failure != "" {
			row.Answer = clip(printable(answer(e)))
		}
		t.Network = append(t.Network, row)
	}
	t.takeScenes(result.Script, plan)
	return t
}

// takeScenes goes from the end, so that a long run loses the pictures of its first steps.
func (t *Trace) takeScenes(s *script.Script, plan board) {
	kept, size := map[int]int{}, 0
	keep := func(frame int) int {
		if _, ok := kept[frame]; !ok && size > mostFrameBytes {
			return -1
		} else if !ok {
			kept[frame], size = len(t.Frames), size+len(plan.Frames[frame].Image)
			t.Frames = append(t.Frames, plan.Frames[frame])
		}
		return kept[frame]
	}
	if len(plan.Shots) > 0 {
		keep(plan.Shots[len(plan.Shots)-1].Frame)
	}
	t.Scenes = make([]scene, len(t.Result.Steps))
	for i, step := range slices.Backward(t.Result.Steps) {
		t.Scenes[i] = scene{Before: -1, After: -1}
		if i < len(plan.cues) {
			t.Scenes[i] = scene{Cue: plan.cues[i], After: keep(plan.stills[i][1]), Before: keep(plan.stills[i][0])}
		}
		if s != nil && i < len(s.Steps) && s.Steps[i].Target != nil && s.Steps[i].Action == step.Action {
			t.Scenes[i].Target = s.Steps[i].Target.String()
		}
	}
}

func last[T any](list []T) (kept []T, omitted int) {
	omitted = max(0, len(list)-mostEntries)
	return list[omitted:], omitted
}

func clip(text string) string { return fmt.Sprintf("%.*s", mostCharacters, text) }

// Bare returns the trace of a run of which only the result is left.
func Bare(result script.Result) *Trace {
	t := &Trace{Result: result}
	t.takeScenes(nil, board{})
	return t
}

// ParseTrace reads the content of a TraceFile.
func ParseTrace(data []byte) (*Trace, error) {
	var t Trace
	if err := json.Unmarshal(data, &t); err != nil {
		return nil, fmt.Errorf("reading %s: %w", TraceFile, err)
	}
	if len(t.Scenes) != len(t.Result.Steps) {
		return nil, fmt.Errorf("reading %s: it has %d scenes for %d steps", TraceFile, len(t.Scenes), len(t.Result.Steps))
	}
	return &t, nil
}

// Copy copies the files of the run that last wrote to one folder into another that exists, under their usual names.
func Copy(from, to string) error {
	f := &Folder{Dir: from}
	if err := f.readManifest(); err != nil {
		return err
	}
	names := slices.Collect(maps.Keys(f.earlier))
	found := slices.IndexFunc(names, func(name string) bool { return strings.HasPrefix(name, "trace") && f.holds(name, f.earlier[name]) })
	if found < 0 {
		return fmt.Errorf("%s has no %s", from, TraceFile)
	}
	data, err := os.ReadFile(filepath.Join(from, names[found]))
	if err != nil {
		return err
	}
	trace, err := ParseTrace(data)
	if err != nil {
		return err
	}
	for usual, name := range trace.Files {
		content, err := os.ReadFile(filepath.Join(from, filepath.Base(name)))
		if err = errors.Join(err, os.WriteFile(filepath.Join(to, filepath.Base(usual)), content, 0o600)); err != nil {
			return err
		}
	}
	return nil
}
