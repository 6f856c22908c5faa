package plan

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/repro-project/repro/locate"
	"github.com/repro-project/repro/script"
)

// driver operates one composite widget for one unit. Only the step that it sends through commit can be the trigger.
type driver struct {
	*attempt
	// widget is nil when the unit is about whichever list is open. root is the widget's outer element.
	widget *found
	root   script.Ref
	// closed is the page before the driver opened the widget, if it did.
	closed    *script.Snapshot
	isTrigger bool
}

var (
	widgetKinds = []string{locate.KindSelect, locate.KindDate, locate.KindTime, locate.KindRange, locate.KindSlider}
	confirmText = regexp.MustCompile(`(?i)^(ok|confirm|apply|done|确 ?[定认]|完 ?成)$`)
)

func (a *attempt) drive(widget *found) *driver {
	d := &driver{attempt: a, widget: widget, isTrigger: a.triggering}
	if widget != nil {
		d.root = widget.Ref
		if root := a.widgetRoot(a.snap.Index(widget.Ref)); root >= 0 {
			d.root = a.snap.Elements[root].Ref
		} else if group := a.above(a.snap.Index(widget.Ref), func(e *script.Element) bool { return e.Role == "group" }); group >= 0 && sectionLayout(&widget.Element) != "" {
			d.root = a.snap.Elements[group].Ref
		}
	}
	return d
}

func isKind(e *script.Element, kinds ...string) bool {
	return slices.ContainsFunc(locate.Kinds(e), func(kind string) bool { return slices.Contains(kinds, kind) })
}

// above gives the nearest of element i and its ancestors that fits, or -1.
func (a *attempt) above(i int, fits func(*script.Element) bool) int {
	for ; i > 0; i = a.snap.Elements[i].Parent {
		if fits(&a.snap.Elements[i]) {
			return i
		}
	}
	return -1
}

// widgetRoot gives the outermost part of the select, picker or slider whose face holds element i, or -1.
func (a *attempt) widgetRoot(i int) int {
	const tallestFace = 120
	root := -1
	for ; i > 0 && !a.snap.Elements[i].Floating && (root < 0 || a.snap.Elements[i].Box.Height < tallestFace); i = a.snap.Elements[i].Parent {
		if isKind(&a.snap.Elements[i], widgetKinds...) {
			root = i
		}
	}
	return root
}

// run has the widget commit the unit's value.
func (d *driver) run(ctx context.Context) error {
	d.triggering = false
	defer func() { d.triggering = d.isTrigger }()
	if handles := d.parts(func(e *script.Element) bool { return e.Role == "slider" }); len(handles) > 0 {
		return d.slide(ctx, handles)
	}
	if err := d.unfold(ctx); err != nil {
		return err
	}
	moments := parseMoments(d.unit.Value)
	switch {
	case len(moments) > 0 && (len(d.options()) == 0 || len(d.columns()) > 0 || len(d.months()) > 0):
		return d.pickMoments(ctx, moments)
	case d.unit.Value == "" && len(d.months()) > 0:
		return d.pickAnyDays(ctx)
	case d.unit.Value == "" && len(d.columns()) > 0:
		return d.turnAny(ctx)
	case d.unit.Value == "":
		return d.pickAny(ctx)
	case len(d.columns()) > 0:
		return d.turnTo(ctx, pathOf(d.unit.Value))
	}
	return d.pickPath(ctx)
}

func (d *driver) rootIndex() int {
	if d.widget == nil {
		return -1
	}
	return d.snap.Index(d.root)
}

// parts lists the elements of the widget's own face that fit.
func (d *driver) parts(fits func(*script.Element) bool) (indexes []int) {
	root := d.rootIndex()
	for i := root; root >= 0 && i < len(d.snap.Elements) && d.snap.Inside(i, root); i++ {
		if fits(&d.snap.Elements[i]) && !d.inPanel(i) {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// fields lists the widget's inputs that take typing.
func (d *driver) fields() []int {
	return d.parts(func(e *script.Element) bool { return e.Editable && !e.Hidden })
}

// inPanel reports whether element i is part of what the widget has opened.
func (d *driver) inPanel(i int) bool {
	root := d.rootIndex()
	if layer := d.above(i, func(e *script.Element) bool { return e.Floating }); layer >= 0 && (root < 0 || !d.snap.Inside(root, layer)) {
		return !isKind(&d.snap.Elements[layer], locate.KindToast) && (!isOption(&d.snap.Elements[i]) || !d.isChip(i))
	}
	// A list or calendar in the page's flow belongs to the widget if it lies within it, or came with its opening.
	list := d.above(i, func(e *script.Element) bool {
		return e.Role == "listbox" || e.Role == "tree" || isOption(e) || isKind(e, locate.KindCalendar)
	})
	if list < 0 || d.isChip(i) {
		return false
	}
	if root < 0 || d.snap.Inside(list, root) || d.recent[d.snap.Elements[list].Ref] {
		return true
	}
	return d.closed != nil && d.closed.Index(d.snap.Elements[list].Ref) < 0
}

// isChip reports whether element i shows a value that is chosen already, on the face of a select.
func (d *driver) isChip(i int) bool {
	holder := d.above(d.snap.Elements[i].Parent, func(e *script.Element) bool { return e.Floating || isKind(e, locate.KindSelect) && e.Role != "listbox" })
	if holder < 0 || d.snap.Elements[holder].Floating {
		return false
	}
	e, face := &d.snap.Elements[i], &d.snap.Elements[holder]
	return distance(e.Box.At(centre), face.Box) == 0 && (isKind(e, locate.KindTag) || e.Selected || face.Opens && !face.Expanded || e.Box.Width < face.Box.Width/2)
}

// offered lists what fits among the elements that the open panel shows.
func (d *driver) offered(fits func(*script.Element) bool) (indexes []int) {
	for i := range d.snap.Elements {
		if e := &d.snap.Elements[i]; !e.Hidden && !e.Covered && e.Box.Width > 1 && fits(e) && d.inPanel(i) {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// outermost drops the elements that lie within an earlier one.
func (d *driver) outermost(indexes []int) (outer []int) {
	for _, i := range indexes {
		if len(outer) == 0 || !d.snap.Inside(i, outer[len(outer)-1]) {
			outer = append(outer, i)
		}
	}
	return outer
}

func (d *driver) isOpen() bool {
	if len(d.options())+len(d.months())+len(d.columns()) == 0 {
		return false
	}
	// The list may be one that another widget has left open.
	return d.closed != nil || len(d.parts(func(e *script.Element) bool { return e.Role == "combobox" })) == 0 ||
		len(d.parts(func(e *script.Element) bool { return e.Expanded || e.Focused || e.Covered })) > 0
}

// unfold opens the widget's panel, unless it is open.
func (d *driver) unfold(ctx context.Context) error {
	if err := d.look(ctx); err != nil || d.rootIndex() < 0 || d.isOpen() {
		return err
	}
	on := *d.widget
	if i := d.snap.Index(on.Ref); i < 0 || d.snap.Elements[i].Hidden {
		on = *d.element(d.rootIndex(), on.strategy)
	}
	if len(d.parts(func(e *script.Element) bool { return isOption(e) || isKind(e, locate.KindTag) })) > 0 && on.Tag != "input" {
		on.at = &script.Point{X: 0.8, Y: 0.5} // clear of the chips, and of the button that clears them
	}
	d.closed = d.snap
	return d.tap(ctx, &on)
}

// tap clicks on the way to the value, and looks at the outcome.
func (d *driver) tap(ctx context.Context, on *found) error {
	if err := d.click(ctx, on, script.Step{}); err != nil {
		return err
	}
	return d.look(ctx)
}

// commit sends the last step. Unless that is the trigger, whose check decides, it then asks took whether the widget has the value.
func (d *driver) commit(ctx context.Context, send func() error, took func() bool) error {
	d.triggering = d.isTrigger
	if err := send(); err != nil || d.isTrigger {
		return err
	}
	if err := d.look(ctx); err != nil {
		return err
	}
	if d.rootIndex() >= 0 && !took() {
		d.uncertain(fmt.Sprintf("%s shows %s, not %s", d.widget.phrase, quote(d.shown()), cmp.Or(strings.Trim(d.unit.Value, `"`), "what was chosen")))
	}
	return nil
}

// commitClick ends with a click on element i, and one on the panel's confirming button if it has one.
func (d *driver) commitClick(ctx context.Context, i int, took func() bool) error {
	on := d.element(i, "text")
	on.assumed = d.unit.Value == ""
	if button := d.confirmButton(); button >= 0 && button != i {
		if err := d.tap(ctx, on); err != nil {
			return err
		}
		if button = d.confirmButton(); button < 0 {
			return d.commit(ctx, func() error { return nil }, took)
		}
		on = d.element(button, "text")
	}
	return d.commit(ctx, func() error { return d.click(ctx, on, script.Step{}) }, took)
}

// confirmButton gives the button that commits a picker's panel, or -1. A dialog around the widget is not its panel.
func (d *driver) confirmButton() int {
	buttons := d.offered(func(e *script.Element) bool { return e.Role == "button" && confirmText.MatchString(e.Text) })
	if len(buttons) == 0 || d.rootIndex() < 0 && len(d.columns()) == 0 {
		return -1
	}
	return buttons[len(buttons)-1]
}

// shown gives the text and values on the widget's face.
func (d *driver) shown() string {
	var words []string
	for _, i := range d.parts(func(e *script.Element) bool { return e.Value != "" || e.OwnText && !e.Hidden }) {
		words = append(words, cmp.Or(d.snap.Elements[i].Value, d.snap.Elements[i].Text))
	}
	return strings.Join(words, " ")
}

func (d *driver) lacks(value string) error {
	why := stopf(script.StepFailed, "%s is not on offer", quote(value))
	if d.widget != nil {
		why.text += " in " + d.widget.phrase
	}
	why.ask, why.about = askTarget, quote(value)
	for _, i := range d.options()[:min(len(d.options()), maxOptions)] {
		why.nearest = append(why.nearest, locate.Phrase(d.snap, i))
	}
	return &notFound{why}
}
