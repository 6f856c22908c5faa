package plan

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/repro-project/repro/intent"
	"github.com/repro-project/repro/locate"
	"github.com/repro-project/repro/script"
)

// maxPages bounds the scrolling, paging and unfolding that one value may take.
const maxPages = 40

var (
	pathJoint = regexp.MustCompile(`\s+[/>→]\s+|\s*->\s*`)
	expander  = regexp.MustCompile(`(?i)switcher|expand|toggle|iconContainer`)
	// overflow is how a face counts the values that it has no room for.
	overflow = regexp.MustCompile(`\+ ?\d|\d+ (\w+ )?selected`)
)

func pathOf(value string) []string { return pathJoint.Split(strings.Trim(value, `"`), -1) }

func isOption(e *script.Element) bool { return isKind(e, locate.KindOption, locate.KindDay) }

// options lists the choices that the open panel offers.
func (d *driver) options() []int {
	return d.outermost(d.offered(func(e *script.Element) bool {
		return !e.Disabled && e.Text != "" && (isOption(e) || e.Role == "treeitem" || strings.HasPrefix(e.Role, "menuitem"))
	}))
}

// labelled gives the panel's element with this very label, or -1: the innermost, in the last column that has it.
func (d *driver) labelled(label string) int {
	for _, fold := range []func(string) string{strings.ToLower, letters} {
		want := fold(label)
		fitting := d.offered(func(e *script.Element) bool { return want != "" && e.Role != "tab" && fold(e.Text) == want })
		fitting = slices.DeleteFunc(fitting, func(i int) bool { return d.above(i, func(e *script.Element) bool { return e.Disabled }) >= 0 })
		if len(fitting) > 0 {
			return fitting[len(fitting)-1]
		}
	}
	return -1
}

// mayOffer reports whether a value with no widget named is likely to be this widget's.
func (d *driver) mayOffer(value string) bool {
	return d.labelled(pathOf(value)[0]) >= 0 || d.selectOffering(value) == nil && len(d.parts(func(e *script.Element) bool { return e.Multiple })) > 0
}

// pickPath chooses an option, going through the branches of a tree or cascader that the value names.
func (d *driver) pickPath(ctx context.Context) error {
	path := pathOf(d.unit.Value)
	if d.labelled(d.unit.Value) >= 0 {
		path = []string{d.unit.Value}
	}
	for _, branch := range path[:len(path)-1] {
		i, err := d.seek(ctx, branch, false)
		if err == nil {
			err = d.expand(ctx, i)
		}
		if err != nil {
			return err
		}
	}
	leaf := path[len(path)-1]
	held := d.showsLabel(leaf)
	i, err := d.seek(ctx, leaf, len(path) == 1)
	if err != nil {
		return err
	}
	if option := d.above(i, isOption); held && !d.isTrigger && option >= 0 && d.snap.Elements[option].Selected &&
		len(d.parts(func(e *script.Element) bool { return e.Multiple }))+len(d.offered(func(e *script.Element) bool { return e.Multiple })) > 0 {
		return nil // in a multiple select another click would take it away
	}
	return d.commitOption(ctx, i)
}

func (d *driver) showsLabel(label string) bool {
	return regexp.MustCompile(`(?i)(^|[^a-z0-9])` + regexp.QuoteMeta(label) + `($|[^a-z0-9])`).MatchString(d.shown())
}

func (d *driver) commitOption(ctx context.Context, i int) error {
	label, before, parts := d.snap.Elements[i].Text, d.shown(), d.partCount()
	took := func() bool {
		// A menu's button does not show what was chosen, and a face may show only part of an option.
		holdsValue := len(d.parts(func(e *script.Element) bool { return e.Role == "combobox" || e.Tag == "input" })) > 0
		now := d.shown()
		if left := d.above(d.labelled(label), isOption); left >= 0 && now == before && len(d.fields()) > 0 && !d.snap.Elements[left].Selected {
			return false // the field still holds only what was typed to filter
		}
		return !holdsValue || d.showsLabel(label) || now != before && (overflow.MatchString(now) || now != "" && strings.Contains(label, now))
	}
	if err := d.commitClick(ctx, i, took); err != nil || d.isTrigger || !took() {
		return err
	}
	// Text in a field that is being edited may be only text. A new tag or clearing button shows a value, and so does outlasting the focus.
	field := d.focused()
	if field == nil || field.Value == "" || !slices.Contains(d.fields(), field.index) || d.partCount() > parts || d.dependsOnFocus() {
		return nil
	}
	return d.commit(ctx, func() error { return d.leave(ctx) }, took)
}

func (d *driver) partCount() int { return len(d.parts(func(*script.Element) bool { return true })) }

// dependsOnFocus reports whether taking the focus out of a field could change what the report is about.
func (a *attempt) dependsOnFocus() bool {
	return slices.ContainsFunc(a.reading.Units, func(u intent.Unit) bool {
		return u.Timing != "" || u.Action == intent.Key || u.Target == "" && (u.Action == intent.Type || u.Action == intent.Paste)
	}) || slices.ContainsFunc(a.reading.Symptoms, func(s intent.Symptom) bool { return s.Property == script.Focused || s.Property == script.Caret })
}

// leave clicks an empty spot in the dialog or page that the widget is on.
func (d *driver) leave(ctx context.Context) error {
	layer := d.above(d.rootIndex(), func(e *script.Element) bool { return e.Floating })
	spot, err := d.blankIn(ctx, d.element(max(0, layer), "structure"))
	if err != nil {
		return err
	}
	return d.click(ctx, spot, script.Step{Assumed: true})
}

// expand shows the children of the branch whose label is element i.
func (d *driver) expand(ctx context.Context, i int) error {
	node := d.above(i, func(e *script.Element) bool { return e.Role == "treeitem" })
	if node < 0 {
		return d.tap(ctx, d.element(i, "text"))
	}
	if d.snap.Elements[node].Expanded {
		return nil
	}
	for part := node + 1; part < len(d.snap.Elements) && d.snap.Inside(part, node); part++ {
		if e := &d.snap.Elements[part]; e.Text == "" && !e.Hidden && expander.MatchString(e.Hints) {
			return d.tap(ctx, d.element(part, "structure"))
		}
	}
	return d.tap(ctx, d.element(i, "text"))
}

// seek brings an option into the panel: by typing its label if it may, and then by unfolding and scrolling.
func (d *driver) seek(ctx context.Context, label string, mayType bool) (int, error) {
	if i := d.labelled(label); i >= 0 {
		return i, nil
	}
	if i := d.resembling(label, locate.Clear); i >= 0 {
		return i, nil
	}
	if box := d.focused(); mayType && box != nil && (slices.Contains(d.fields(), box.index) || d.inPanel(box.index)) {
		step := script.Step{Action: script.Type, Value: label, Caption: "Type " + quote(label) + " to filter the list"}
		if box.Value != "" {
			step.Action = script.Fill
		} else {
			box = nil
		}
		if err := d.stepAndLook(ctx, step, box); err != nil {
			return -1, err
		}
	}
	tried := map[script.Ref]bool{}
	for range maxPages {
		if i := d.labelled(label); i >= 0 {
			return i, nil
		}
		if more, err := d.showMore(ctx, tried); err != nil {
			return -1, err
		} else if !more {
			break
		}
	}
	if i := max(d.labelled(label), d.resembling(label, locate.Peers)); i >= 0 {
		return i, nil
	}
	return -1, d.lacks(label)
}

// resembling gives the option that a label means though it is worded otherwise, or -1. Numbers have to agree.
func (d *driver) resembling(label string, least locate.Confidence) int {
	m := d.rank(d.queryFor(label, "", locate.ToClick))
	if !d.ready(m, least) {
		return -1
	}
	i := m.Candidates[0].Index
	e, root := &d.snap.Elements[i], d.rootIndex()
	// The widget may be a plain group of buttons, with no panel.
	belongs := d.inPanel(i) || len(d.options()) == 0 && (root < 0 || d.widgetRoot(i) != root) && !e.Editable
	if !belongs || e.Text != "" && letters(e.Text) != letters(label) && digitRun.MatchString(e.Text) && !containsAll(numbersIn(e.Text), numbersIn(label)) {
		return -1
	}
	return i
}

// showMore unfolds a branch that has not been tried, or else scrolls on. It reports whether that may have shown more.
func (d *driver) showMore(ctx context.Context, tried map[script.Ref]bool) (bool, error) {
	if folded := d.offered(func(e *script.Element) bool {
		return e.Role == "treeitem" && e.Opens && !e.Expanded && !tried[e.Ref] && !strings.Contains(e.Hints, "-leaf")
	}); len(folded) > 0 {
		tried[d.snap.Elements[folded[0]].Ref] = true
		return true, d.expand(ctx, folded[0])
	}
	options := d.options()
	if len(options) == 0 {
		return false, nil
	}
	last := options[len(options)-1]
	end := d.snap.Elements[last].Text
	list := d.above(last, func(e *script.Element) bool { return e.Scrollable || e.Floating })
	if list < 0 {
		return false, nil
	}
	if err := d.scrollOn(ctx, list, 1); err != nil {
		return false, err
	}
	options = d.options()
	return len(options) > 0 && d.snap.Elements[options[len(options)-1]].Text != end, nil
}

// scrollOn scrolls element i by a number of its own heights.
func (d *driver) scrollOn(ctx context.Context, i int, pages float64) error {
	on := d.element(i, "structure")
	return d.stepAndLook(ctx, script.Step{Action: script.Scroll, By: &script.Point{Y: float64(int(pages * on.Box.Height))}, Caption: "Scroll " + on.phrase}, on)
}

func (d *driver) stepAndLook(ctx context.Context, step script.Step, on *found) error {
	if err := d.step(ctx, step, on); err != nil {
		return err
	}
	return d.look(ctx)
}

// pickAny picks options that are not chosen yet, as many as the unit says.
func (d *driver) pickAny(ctx context.Context) error {
	var taken []string
	for {
		free := slices.DeleteFunc(d.options(), func(i int) bool {
			e := &d.snap.Elements[i]
			return e.Checked || slices.Contains(taken, e.Text) || d.showsLabel(e.Text) || !d.inSight(i)
		})
		if len(free) == 0 {
			return d.missing(d.queryFor("an option", d.unit.Target, locate.ToClick), locate.Match{})
		}
		// The middle of a list is clear of placeholders and the current value.
		on := d.element(free[min(len(free)/2+3*len(taken), len(free)-1)], "structure")
		on.assumed, taken = true, append(taken, on.Text)
		d.guess("the report does not say what to choose, and %s was chosen", on.phrase)
		branch := on.Opens && on.Role == "menuitem" || strings.Contains(on.Hints, "menu-item-expand")
		if !branch && len(taken) >= d.unit.Times {
			return d.commitOption(ctx, on.index)
		}
		if branch {
			for _, i := range free {
				taken = append(taken, d.snap.Elements[i].Text) // the next pick is among its children
			}
		}
		if err := d.tap(ctx, on); err != nil {
			return err
		}
		if err := d.unfold(ctx); err != nil {
			return err
		}
	}
}

// inSight reports whether element i lies within the part of its list that is scrolled into view.
func (a *attempt) inSight(i int) bool {
	list := a.above(a.snap.Elements[i].Parent, func(e *script.Element) bool { return e.Scrollable })
	return list < 0 || distance(a.snap.Elements[i].Box.At(centre), a.snap.Elements[list].Box) == 0
}
