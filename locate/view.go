package locate

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/repro-project/repro/script"
)

// view is a snapshot with what can be worked out from its structure.
type view struct {
	*script.Snapshot
	*glossary
	kinds [][]string
	// hints are each element's, without those that only lay it out.
	hints []string
	// size counts an element and its descendants, and fields the controls among them that hold a value.
	size, fields []int
	// layer is the nearest floating element at or above each, and widget the outermost composite. Both may be -1.
	layer, widget []int
	// chrome marks what is in the navigation, header or footer around the main content.
	chrome []bool
}

const largestWidget = 25

var tabStrip = regexp.MustCompile(`nav-(tabs|pills)|tab-?(list|bar)`)

func newView(snap *script.Snapshot) *view {
	n := len(snap.Elements)
	v := &view{
		Snapshot: snap, glossary: newGlossary(), kinds: make([][]string, n), size: make([]int, n), fields: make([]int, n),
		layer: make([]int, n), widget: make([]int, n), chrome: make([]bool, n), hints: make([]string, n),
	}
	hinted, naming := map[string][]string{}, map[string]string{}
	for i := n - 1; i >= 0; i-- {
		e := &snap.Elements[i]
		if _, ok := hinted[e.Hints]; !ok {
			hinted[e.Hints], naming[e.Hints] = hintKinds(e.Hints), namingHints(e.Hints)
		}
		if v.hints[i] = naming[e.Hints]; i > 0 {
			v.kinds[i] = kindsWith(e, hinted[e.Hints])
		}
		v.size[i]++
		if !e.Hidden && (e.Editable || e.Tag == "input" || e.Tag == "select" || slices.Contains(toggleKinds, e.Role)) {
			v.fields[i] = max(1, v.fields[i])
		}
		if e.Parent >= 0 {
			v.size[e.Parent] += v.size[i]
			v.fields[e.Parent] += v.fields[i]
		}
	}
	for i := range snap.Elements {
		v.place(i)
	}
	return v
}

// place works out what an element owes to its ancestors, which have been placed already.
func (v *view) place(i int) {
	e := &v.Elements[i]
	p := e.Parent
	v.layer[i], v.widget[i] = -1, -1
	if p < 0 {
		return
	}
	v.layer[i], v.widget[i], v.chrome[i] = v.layer[p], v.widget[p], v.chrome[p] || v.is(i, chromeKinds...) && e.Box.Width*min(e.Box.Height, v.Height) < v.Width*v.Height/2
	if e.Floating {
		v.layer[i], v.widget[i], v.chrome[i] = i, -1, false
	}
	if v.widget[i] < 0 && v.is(i, widgetKinds...) && v.size[i] <= largestWidget && v.fields[i] <= 2 {
		v.widget[i] = i
	}
	add := func(kind string) { v.kinds[i] = append(v.kinds[i], kind) }
	drop := func(kinds ...string) {
		v.kinds[i] = slices.DeleteFunc(v.kinds[i], func(kind string) bool { return slices.Contains(kinds, kind) })
	}
	if e.Clickable || e.Editable || v.is(p, kindClickable) && v.size[i] <= 2 {
		add(kindClickable)
	}
	// A class can be the name of the app, or of a part of a button or a column.
	if !e.Editable && v.is(i, KindEditor) && area(e.Box) > v.Width*v.Height*0.9 {
		drop(KindEditor)
	}
	if e.Role != "heading" && v.is(i, KindHeading) && v.ancestor(i, KindLink, KindButton) >= 0 {
		drop(KindHeading)
	}
	if e.Tag == "input" || e.Tag == "button" || v.is(i, KindIcon) {
		drop(KindSidebar, KindNavigation, KindToolbar, KindHeader, KindFooter, KindTable, KindList, KindPanel, KindDialog, KindDrawer, KindForm)
	}
	if pictured := v.is(i, KindImage, KindIcon, KindLink) || e.Text == "" && v.size[i] > 1 && v.Elements[i+1].Tag == "img"; pictured && v.size[i] <= 4 {
		for _, sign := range pictureSigns {
			if shares(split(e.Hints), sign.words) {
				add(sign.kind)
			}
		}
	}
	if e.OwnText && !e.Editable && shapeWords(e.Text, figureShapes) != "" {
		add(kindFigure)
	}
	if v.isStrip(i) {
		add(kindStrip)
	}
	if e.Role == "listitem" && v.is(p, KindBreadcrumb) {
		add(kindCrumb)
	}
	if e.Role == "link" {
		if strip := &v.Elements[max(0, v.ancestor(i, KindList, KindNavigation))]; strip.Box.Width > 2*strip.Box.Height && tabStrip.MatchString(strip.Hints) {
			add(KindTab)
		}
	}
	if e.Role == "cell" && v.size[i] > 1 {
		drop(KindProgress, KindAvatar)
	}
	if e.Role == "columnheader" && v.is(p, KindRow) {
		v.kinds[p] = []string{kindHeaderRow}
	}
	if e.Tag == "input" && v.widget[i] >= 0 {
		for _, kind := range v.kinds[v.widget[i]] {
			if slices.Contains(pickerKinds, kind) {
				add(kind)
			}
		}
	}
	if v.layer[i] >= 0 && v.is(i, KindCalendar) {
		drop(pickerKinds...)
	}
	day, err := strconv.Atoi(e.Text)
	switch {
	case v.is(i, KindRow, KindTable, KindColumn, KindCell, KindDay) && v.ancestor(i, KindCalendar) >= 0:
		if err == nil && day <= 31 {
			add(KindDay)
		}
		drop(KindRow, KindTable, KindColumn)
	case v.layer[i] >= 0 && v.is(v.layer[i], KindPopup) && e.Text != "" && v.is(i, KindItem, KindMenuItem, KindNode):
		add(KindOption)
	case e.Role == "link" && v.chrome[i]:
		add(KindMenuItem)
	case v.is(i, KindMenu, KindNavigation) && e.Box.X < v.Width/20 && e.Box.Width < v.Width/3 && e.Box.Height > e.Box.Width && !e.Floating:
		add(KindSidebar)
		v.chrome[i] = true
	}
}

// isStrip reports whether an element is long and narrow, and made of icons to press or drag.
func (v *view) isStrip(i int) bool {
	const fewestIcons, largest = 4, 100
	e := &v.Elements[i]
	if v.size[i] <= fewestIcons || v.size[i] > largest || e.Hidden || min(e.Box.Width, e.Box.Height) > largestIcon || v.is(i, itemKinds...) {
		return false
	}
	icons := 0
	for j := i + 1; j < i+v.size[i]; j++ {
		if part := &v.Elements[j]; v.is(j, KindIcon) && (part.Clickable || part.Draggable) {
			icons++
		}
	}
	return icons >= max(fewestIcons, v.size[i]/3)
}

func (v *view) is(i int, kinds ...string) bool { return shares(v.kinds[i], kinds) }

// shows reports whether an element of one of the kinds is to be seen.
func (v *view) shows(kinds []string) bool {
	for i := range v.Elements {
		if !v.Elements[i].Hidden && !v.Elements[i].Covered && v.is(i, kinds...) {
			return true
		}
	}
	return false
}

// ancestor returns the nearest element above i of one of the kinds, or -1.
func (v *view) ancestor(i int, kinds ...string) int {
	i = v.Elements[i].Parent
	for i >= 0 && !v.is(i, kinds...) {
		i = v.Elements[i].Parent
	}
	return i
}

// same reports whether two elements stand for one thing: a wrapper and its content, or a field and its caption.
func (v *view) same(i, j int) bool {
	if i > j {
		i, j = j, i
	}
	a, b := &v.Elements[i], &v.Elements[j]
	if !v.Inside(j, i) {
		captions := func(text, field *script.Element) bool {
			return text.OwnText && text.Role != "button" && text.Role != "link" && text.Label == "" && field.Label != "" &&
				strings.Trim(text.Text, "*:： ") == field.Label && distance(text.Box, field.Box) < nearDistance
		}
		return captions(a, b) || captions(b, a)
	}
	// A tag and its close icon are two things, and so are a tree's node and its child.
	distinct := a.Clickable && b.Clickable && a.Text != b.Text && v.widget[j] != i
	return !distinct && (a.Text == b.Text || !v.alike(i, j))
}

// coincide reports whether two elements are the same thing, and a press on either would land in much the same place.
func (v *view) coincide(i, j int) bool {
	a, b := area(v.Elements[i].Box), area(v.Elements[j].Box)
	return i == j || v.same(i, j) && (max(a, b) < 4*min(a, b) || v.Elements[i].Text == v.Elements[j].Text && v.Elements[i].Text != "" || !v.Inside(max(i, j), min(i, j)))
}

// alike reports whether two elements are of one make, as the rows of a table or their Delete buttons are.
func (v *view) alike(i, j int) bool {
	a, b := &v.Elements[i], &v.Elements[j]
	if a.Tag != b.Tag || a.Role != b.Role || a.Type != b.Type {
		return false
	}
	return a.Hints == b.Hints || a.Parent == b.Parent && a.Role != "" || shares(strings.Fields(a.Hints), strings.Fields(b.Hints))
}

func (v *view) inViewport(i int) bool {
	box := v.Elements[i].Box
	return box.X < v.Width && box.Y < v.Height && box.X+box.Width > 0 && box.Y+box.Height > 0
}

// distance is the gap between two boxes. A gap between lines counts for more than one along a line.
func distance(a, b script.Box) float64 {
	const lineCost = 4
	dx := max(0, a.X-b.X-b.Width, b.X-a.X-a.Width)
	dy := max(0, a.Y-b.Y-b.Height, b.Y-a.Y-a.Height)
	return math.Hypot(dx, lineCost*dy)
}

// nearness is 1 for boxes that touch, and falls with the gap.
func nearness(a, b script.Box) float64 { return nearDistance / (nearDistance + distance(a, b)) }

func centre(box script.Box) script.Point { return box.At(script.Point{X: 0.5, Y: 0.5}) }

func area(box script.Box) float64 { return box.Width * box.Height }

func isWordRune(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// against says how far an element is from a side of the viewport: 0 up to the middle, and 1 at the opposite edge.
func (v *view) against(i int, side direction) float64 {
	at := centre(v.Elements[i].Box)
	return min(1, max(0, side.x*(1-2*at.X/max(1, v.Width)), side.y*(1-2*at.Y/max(1, v.Height))))
}
