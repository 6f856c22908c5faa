package evidence

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"sort"
	"time"

	"github.com/repro-project/repro/script"
)

// The pace of the video, in milliseconds. Steps run too fast to follow and pages idle too long, so it is not real time.
const (
	openingMS  = 900
	glideMS    = 55 // one picture of the pointer on its way
	aimMS      = 450
	rippleMS   = 90
	shortestMS = 70 // of a frame that the page drew
	longestMS  = 600
	outcomeMS  = 550 // of the state that a step left
	cardMS     = 3000
)

// Every picture costs encoding time, so a step gets few, and fewer in a long run.
const (
	glidePictures   = 3
	framesInStep    = 3
	framesInLast    = 8 // the last step is where the symptom shows
	ripplesInStep   = 3
	longRun         = 12 // steps
	stepsInPreview  = 8
	keyFrameEveryMS = 4000
)

// director cuts a recording into shots. Its current shot carries the frame, caption and pointer over to the next.
type director struct {
	board
	frames  []picture
	marks   []script.PointerMark
	used    map[int]int // from an index of frames to one of board.Frames
	current shot
	elapsed int
	lastKey int
}

// storyboard plans the video of a result that has a recording. It has no shots if no frame is readable.
func storyboard(result *script.Result) board {
	recording := result.Recording
	d := director{marks: recording.Pointer, used: map[int]int{}}
	d.takeFrames(result)
	if len(d.frames) == 0 {
		return board{}
	}
	end := d.frames[len(d.frames)-1].at
	if recording.Ended.After(end) {
		end = recording.Ended
	}
	starts := make([]time.Time, len(result.Steps)+1)
	starts[len(result.Steps)] = end
	for i, step := range slices.Backward(result.Steps) {
		if starts[i] = step.Started; step.Started.IsZero() || step.Started.After(starts[i+1]) {
			starts[i] = starts[i+1]
		}
	}

	d.current = shot{Badge: "Start", Caption: "Open " + result.URL, Tone: "step"}
	if len(result.Steps) == 0 {
		d.play(time.Time{}, end, framesInLast)
	}
	d.show(d.frameAt(starts[0]))
	d.add(openingMS)
	for i, step := range result.Steps {
		d.step(step, i, len(result.Steps), starts[i], starts[i+1])
	}
	d.card(result)
	return d.board
}

func (d *director) step(step script.StepResult, index, total int, from, to time.Time) {
	d.cues = append(d.cues, d.mark(from))
	d.current.Badge, d.current.Caption = fmt.Sprintf("%d / %d", index+1, total), cmp.Or(step.Caption, string(step.Action))
	d.current.Box, d.current.Tone = step.Box, "step"
	if step.Outcome == script.Failed {
		d.current.Tone = "failed"
	}

	marks := slices.DeleteFunc(slices.Clone(d.marks), func(m script.PointerMark) bool { return m.At.Before(from) || !m.At.Before(to) })
	presses := slices.DeleteFunc(slices.Clone(marks), func(m script.PointerMark) bool { return !m.Down })
	// The target's box fits the page as it was when the input landed, which may be after a scroll.
	if len(presses) > 0 {
		from = presses[0].At
	} else if len(marks) > 0 {
		from = marks[0].At
	}
	d.show(d.frameAt(from))
	before := d.current.Frame
	if len(marks) > 0 {
		d.glide(*d.pointerAt(from), total <= longRun)
	}
	aim := d.add(aimMS)
	if total-index <= stepsInPreview {
		aim.PreviewMS = aimMS + outcomeMS
	}
	d.mark(from)

	// A drag is down all the way, and only its first mark is a press.
	presses = slices.DeleteFunc(presses, func(m script.PointerMark) bool { return m.Point != *d.current.Pointer })
	for range min(len(presses), ripplesInStep) {
		d.add(rippleMS).Ripple = 0.4
		d.add(rippleMS).Ripple = 1
	}
	d.current.Box = nil
	switch {
	case index == total-1:
		d.play(from, to, framesInLast)
	case total <= longRun:
		d.play(from, to, framesInStep)
	}
	d.show(d.frameAt(to))
	if len(marks) > 0 {
		d.glide(marks[len(marks)-1].Point, total <= longRun)
	}
	d.stills = append(d.stills, [2]int{before, d.current.Frame})
	d.mark(to)
	d.add(outcomeMS)
}

// mark notes that the video has come to that time of the run, and returns the second.
func (d *director) mark(at time.Time) float64 {
	second := float64(d.elapsed) / 1000
	d.moments = append(d.moments, moment{at, second})
	return second
}

// glide takes the pointer to a point, through a few pictures on the way if animated.
func (d *director) glide(to script.Point, animated bool) {
	if from := d.current.Pointer; animated && from != nil && math.Hypot(to.X-from.X, to.Y-from.Y) > 20 {
		for i := range glidePictures {
			part := math.Sin(float64(i+1) / (glidePictures + 1) * math.Pi / 2)
			d.add(glideMS).Pointer = &script.Point{X: from.X + (to.X-from.X)*part, Y: from.Y + (to.Y-from.Y)*part}
		}
	}
	d.current.Pointer = &to
}

// play shows the frames between two times, short of the last. If there are too many it keeps those that were
// on screen longest: a state that came and went is kept, and the middle of an animation is not.
func (d *director) play(from, to time.Time, most int) {
	dwell := func(i int) time.Duration { return d.frames[i+1].at.Sub(d.frames[i].at) }
	var chosen []int
	for i := d.frameAt(from) + 1; i < d.frameAt(to); i++ {
		chosen = append(chosen, i)
	}
	slices.SortStableFunc(chosen, func(a, b int) int { return cmp.Compare(dwell(b), dwell(a)) })
	chosen = chosen[:min(len(chosen), most)]
	slices.Sort(chosen)
	for _, i := range chosen {
		d.show(i)
		d.current.Pointer = d.pointerAt(d.frames[i].at)
		d.add(min(max(int(dwell(i).Milliseconds()), shortestMS), longestMS))
	}
}

func (d *director) card(result *script.Result) {
	d.current = shot{Badge: headline(result), Caption: cmp.Or(result.Title, result.Summary), Tone: tone(result)}
	d.current.Card = [][2]string{{"Result", result.Summary}}
	if finding := result.Finding; finding != nil {
		d.current.Box = finding.Box
		d.current.Card = [][2]string{{"Checked", finding.Subject}, {"Expected", finding.Expected}, {"Observed", finding.Observed}}
	}
	if result.Question != "" {
		d.current.Card = append(d.current.Card, [2]string{"Question", result.Question})
	}
	d.show(len(d.frames) - 1)
	d.add(cardMS).PreviewMS = cardMS
	// Players differ on how long they show a video's last picture, so the card is closed by a repeat of it.
	d.add(shortestMS)
}

// frameAt returns the index of the frame that was on screen at that time, or of the first.
func (d *director) frameAt(at time.Time) int {
	return max(0, sort.Search(len(d.frames), func(i int) bool { return d.frames[i].at.After(at) })-1)
}

func (d *director) pointerAt(at time.Time) *script.Point {
	for _, mark := range slices.Backward(d.marks) {
		if !mark.At.After(at) {
			return &mark.Point
		}
	}
	return nil
}

func (d *director) show(frame int) {
	if _, ok := d.used[frame]; !ok {
		d.used[frame] = len(d.Frames)
		d.Frames = append(d.Frames, d.frames[frame])
		d.Width, d.Height = max(d.Width, d.frames[frame].Size.X), max(d.Height, d.frames[frame].Size.Y)
	}
	d.current.Frame = d.used[frame]
}

// add appends the current shot and returns it, for changes that do not carry over.
func (d *director) add(ms int) *shot {
	next := d.current
	next.MS = ms
	if next.Key = len(d.Shots) == 0 || d.elapsed-d.lastKey >= keyFrameEveryMS && ms > shortestMS; next.Key {
		d.lastKey = d.elapsed
	}
	d.elapsed += ms
	d.Shots = append(d.Shots, next)
	return &d.Shots[len(d.Shots)-1]
}

var headlines = map[string]string{
	"reproduced": "Reproduced", "not_reproduced": "Not reproduced", "passed": "Passed", "failed": "Failed", "could_not_tell": "Could not tell",
}

func headline(result *script.Result) string {
	return cmp.Or(headlines[string(result.Status)], headlines[string(result.Verdict)], "Inconclusive")
}

// tone names the verdict whose colour a result has. A test that has lost a locator fails with no verdict.
func tone(result *script.Result) string {
	if result.Status == script.TestFailed {
		return string(script.Reproduced)
	}
	return string(result.Verdict)
}
