package plan

import (
	"context"
	"fmt"
	"math"
	"regexp"
	"strconv"

	"github.com/repro-project/repro/locate"
	"github.com/repro-project/repro/script"
)

// maxNudges is how many arrow keys may make up for a click on the rail that was not exact.
const maxNudges = 60

var decimal = regexp.MustCompile(`-?\d+(\.\d+)?`)

// slide moves a slider's handles to the unit's numbers, or one of them to anywhere else.
func (d *driver) slide(ctx context.Context, handles []int) error {
	values := decimal.FindAllString(d.unit.Value, len(handles))
	if d.unit.Value != "" && len(values) == 0 {
		return d.lacks(d.unit.Value)
	}
	if len(values) < 2 {
		return d.slideTo(ctx, d.element(handles[0], "aria"), append(values, "")[0])
	}
	low, isTrigger := d.snap.Elements[handles[0]].Ref, d.isTrigger
	d.isTrigger = false
	err := d.slideTo(ctx, d.element(handles[1], "aria"), values[1])
	if d.isTrigger = isTrigger; err != nil {
		return err
	}
	if i := d.snap.Index(low); i >= 0 {
		return d.slideTo(ctx, d.element(i, "aria"), values[0])
	}
	return d.lacks(values[0])
}

// ariaNumber reads a numeric attribute of a handle, or gives its default.
func (d *driver) ariaNumber(ctx context.Context, handle *found, name string, unset float64) float64 {
	target, err := d.page.DescribeSubject(ctx, handle.Ref)
	if err != nil {
		return unset
	}
	value, err := d.page.Measure(ctx, script.Probe{Property: script.Attribute, Name: name, Target: target})
	if n, bad := strconv.ParseFloat(fmt.Sprint(value), 64); err == nil && bad == nil {
		return n
	}
	return unset
}

// knobShare gives how far along a level slider its only knob lies, for one that does not declare its value. Otherwise it is NaN.
func (d *driver) knobShare() float64 {
	knobs := d.outermost(d.parts(func(e *script.Element) bool { return isKind(e, locate.KindHandle) }))
	if len(knobs) != 1 {
		return math.NaN()
	}
	rail := d.rail()
	if rail.Height >= rail.Width {
		return math.NaN()
	}
	return (d.snap.Elements[knobs[0]].Box.At(centre).X - rail.X) / rail.Width
}

// slideTo drags a handle to its place on the rail, and makes up what is left with the arrow keys.
func (d *driver) slideTo(ctx context.Context, handle *found, value string) error {
	least, most := d.ariaNumber(ctx, handle, "aria-valuemin", 0), d.ariaNumber(ctx, handle, "aria-valuemax", 100)
	read := func() float64 {
		return d.ariaNumber(ctx, handle, "aria-valuenow", math.Round(least+(most-least)*d.knobShare()))
	}
	now := read()
	want, err := strconv.ParseFloat(value, 64)
	anywhere := err != nil
	if handle.Type == "range" {
		if anywhere {
			value = d.valueFor(handle)
		}
		return d.commit(ctx, func() error { return d.setWhole(ctx, handle, value) }, func() bool { return anywhere || decimal.FindString(d.shown()) == value || read() == want })
	}
	if anywhere {
		want = least + (most-least)*map[bool]float64{true: 0.7, false: 0.3}[now < (least+most)/2]
		d.guess("the report does not say where to move %s", handle.phrase)
	}
	if want < least || want > most || most == least || math.IsNaN(now) {
		return d.lacks(value)
	}
	took := func() bool { return read() == want || anywhere && read() != now }
	rail := d.rail()
	length := max(rail.Width, rail.Height)
	by := script.Point{X: (want - now) / (most - least) * length}
	if rail.Height > rail.Width {
		by = script.Point{Y: -by.X}
	}
	grip := handle
	if knobs := d.parts(func(e *script.Element) bool { return isKind(e, locate.KindHandle) }); d.root == handle.Ref && len(knobs) > 0 {
		grip = d.element(knobs[0], "structure") // the role is on the whole slider
	}
	drag := func() error {
		return d.step(ctx, script.Step{Action: script.Drag, By: &by, Caption: fmt.Sprintf("Drag %s to %g", handle.phrase, want)}, grip)
	}
	// The trigger cannot be corrected afterwards, so it is the drag only where the rail has pixels to spare for each whole value.
	if anywhere || d.isTrigger && length >= 2*(most-least) {
		return d.commit(ctx, drag, took)
	}
	if err := drag(); err != nil {
		return err
	}
	if err := d.look(ctx); err != nil {
		return err
	}
	stuck := read() == now && now != want
	if err := d.nudge(ctx, want, read, took); err != nil || !stuck || d.isTrigger || !took() {
		return err
	}
	// Either it takes only keys, or it goes back to the app's value whenever it is let go of. A press tells which.
	return d.commit(ctx, func() error { return d.click(ctx, grip, script.Step{Assumed: true}) }, took)
}

// rail gives the part along which the handle moves: a rail by name, or the innermost that is about as long as the widget.
func (d *driver) rail() script.Box {
	length := func(i int) float64 { return max(d.snap.Elements[i].Box.Width, d.snap.Elements[i].Box.Height) }
	rail := d.rootIndex()
	for _, i := range d.parts(func(e *script.Element) bool { return isKind(e, locate.KindTrack, locate.KindSlider) }) {
		if railClass.MatchString(d.snap.Elements[i].Hints) || length(i) > 0.95*length(rail) {
			rail = i
		}
	}
	return d.snap.Elements[rail].Box
}

var railClass = regexp.MustCompile(`(rail|runway)( |$)`)

// nudge presses an arrow key once, to learn the slider's step, and then as often as it takes.
func (d *driver) nudge(ctx context.Context, want float64, read func() float64, took func() bool) error {
	key, presses := "", 0
	if now := read(); now != want {
		key = map[bool]string{true: "ArrowRight", false: "ArrowLeft"}[now < want]
		if err := d.stepAndLook(ctx, script.Step{Action: script.Key, Value: key, Caption: "Press " + key}, nil); err != nil {
			return err
		}
		if next := read(); next != now {
			presses = int(math.Round((want - next) / (next - now)))
		}
	}
	return d.commit(ctx, func() error {
		if presses < 1 || presses > maxNudges {
			return nil
		}
		return d.press(ctx, key, presses)
	}, took)
}
