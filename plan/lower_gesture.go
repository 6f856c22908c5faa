package plan

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/repro-project/repro/intent"
	"github.com/repro-project/repro/locate"
	"github.com/repro-project/repro/script"
)

var centre = script.Point{X: 0.5, Y: 0.5}

// spots are the words for a part of an element.
var spots = []struct {
	words *regexp.Regexp
	at    script.Point
}{
	{regexp.MustCompile(`(?i)\bright(-hand)? (edge|side|end|border) of\b|靠右|右边缘`), script.Point{X: 0.95, Y: 0.5}},
	{regexp.MustCompile(`(?i)\bleft(-hand)? (edge|side|end|border) of\b|靠左|左边缘`), script.Point{X: 0.05, Y: 0.5}},
	{regexp.MustCompile(`(?i)\b(top|upper) (edge|border) of\b|上边缘`), script.Point{X: 0.5, Y: 0.05}},
	{regexp.MustCompile(`(?i)\b(bottom|lower) (edge|border) of\b|下边缘`), script.Point{X: 0.5, Y: 0.95}},
}

// spotIn gives the part of an element that the words name, if they do.
func spotIn(words string) *script.Point {
	for _, spot := range spots {
		if spot.words.MatchString(words) {
			return &spot.at
		}
	}
	return nil
}

// blankIn gives an empty spot in an element, as a point on whatever is drawn there.
func (a *attempt) blankIn(ctx context.Context, area *found) (*found, error) {
	point := blankPoint(a.snap, area.index)
	ref, box, err := a.page.ElementAt(ctx, point)
	if err != nil || box.Width == 0 || box.Height == 0 {
		return area, err
	}
	spot := &found{Ref: ref, Box: box, index: area.index, phrase: "an empty spot in " + area.phrase, strategy: area.strategy}
	spot.at = &script.Point{X: math.Round((point.X-box.X)/box.Width*1e4) / 1e4, Y: math.Round((point.Y-box.Y)/box.Height*1e4) / 1e4}
	return spot, nil
}

// blankPoint gives the point in the visible part of element i that is clear of other things, preferring the middle.
func blankPoint(snap *script.Snapshot, i int) script.Point {
	const grid, enough = 11, 60.0
	area := script.Box{Width: snap.Width, Height: snap.Height}
	if box := snap.Elements[i].Box; i > 0 {
		area.X, area.Y = max(box.X, 0), max(box.Y, 0)
		area.Width, area.Height = min(box.X+box.Width, snap.Width)-area.X, min(box.Y+box.Height, snap.Height)-area.Y
	}
	middle := area.At(centre)
	best, most := middle, math.Inf(-1)
	for cell := range grid * grid {
		point, room := area.At(script.Point{X: (float64(cell%grid) + 0.5) / grid, Y: (float64(cell/grid) + 0.5) / grid}), enough
		for j := range snap.Elements {
			other := &snap.Elements[j]
			backdrop := other.Box.Width*other.Box.Height >= area.Width*area.Height/3
			if !other.Hidden && !other.Covered && !backdrop && !snap.Inside(i, j) {
				room = min(room, distance(point, other.Box))
			}
		}
		if score := room - math.Hypot(point.X-middle.X, point.Y-middle.Y)/1000; score > most {
			best, most = point, score
		}
	}
	return best
}

func distance(p script.Point, b script.Box) float64 {
	return math.Hypot(max(b.X-p.X, 0, p.X-b.X-b.Width), max(b.Y-p.Y, 0, p.Y-b.Y-b.Height))
}

var (
	directions   = map[string]script.Point{"right": {X: 1}, "left": {X: -1}, "down": {Y: 1}, "up": {Y: -1}, "bottom": {Y: 1}, "top": {Y: -1}}
	directionRun = regexp.MustCompile(`^(right|left|down|up|bottom|top)(?: (\d{1,4}))?(?: ?px)?$`)
)

// heading reads "right" or "right 80" as a distance, which is usual pixels long unless the words say.
func heading(words string, usual float64) *script.Point {
	parts := directionRun.FindStringSubmatch(strings.ToLower(strings.TrimSpace(words)))
	if parts == nil {
		return nil
	}
	length, _ := strconv.ParseFloat(parts[2], 64)
	length = cmp.Or(length, usual)
	return &script.Point{X: directions[parts[1]].X * length, Y: directions[parts[1]].Y * length}
}

const (
	scrollStep = 500
	scrollEnd  = 100_000
	dragStep   = 80
)

func (a *attempt) scrollBy(ctx context.Context) error {
	where := cmp.Or(a.unit.Value, "down")
	by := heading(where, scrollStep)
	if slices.ContainsFunc(a.watchers, func(w *watcher) bool { return w.Property == script.Top }) {
		by = heading(where, dragStep) // what is measured has to stay in sight
	}
	if where == "top" || where == "bottom" {
		by, where = heading(where, scrollEnd), "to the "+where
	}
	if by == nil {
		on, err := a.find(ctx, a.queryFor(where, a.unit.Target, locate.ToObserve))
		if err != nil {
			return err
		}
		return a.step(ctx, script.Step{Action: script.Scroll, Caption: "Scroll to " + on.phrase}, on)
	}
	on, err := a.scroller(ctx)
	if err != nil {
		return err
	}
	what := "the page"
	if on != nil {
		what = on.phrase
	}
	return a.step(ctx, script.Step{Action: script.Scroll, By: by, Caption: fmt.Sprintf("Scroll %s %s", what, where)}, on)
}

// scroller finds what the current unit scrolls: what it names, else a list that has just opened, else nil for the page.
func (a *attempt) scroller(ctx context.Context) (*found, error) {
	if err := a.look(ctx); err != nil {
		return nil, err
	}
	if on := a.pinned(&a.pin); on != nil {
		return on, nil
	}
	if m := a.rank(a.query(locate.ToScroll)); a.unit.Target != "" && a.ready(m, locate.Peers) && m.Candidates[0].Index > 0 {
		return a.amongPeers(m), nil
	}
	if i := slices.IndexFunc(a.snap.Elements, func(e script.Element) bool { return e.Scrollable && a.recent[e.Ref] }); i > 0 {
		return a.element(i, "structure"), nil
	}
	// In an app whose frame stands still, "the page" is its main pane.
	if i := slices.IndexFunc(a.snap.Elements, func(e script.Element) bool {
		return e.Scrollable && !e.Hidden && e.Box.Width*e.Box.Height > a.snap.Width*a.snap.Height/2
	}); i > 0 {
		return a.element(i, "structure"), nil
	}
	return nil, nil //nolint:nilnil // No element means the page.
}

// emptyPart are words that aim a drop at a container itself, and not at what it holds.
var emptyPart = regexp.MustCompile(`(?i)\b(empty|blank|free|area|part|space|background|canvas|workspace)\b|空白`)

func (a *attempt) dragTo(ctx context.Context) error {
	on, err := a.target(ctx, locate.ToDrag)
	if err != nil {
		return err
	}
	step := script.Step{Action: script.Drag, Modifiers: modifiers(a.unit.Keys), By: heading(a.unit.Value, dragStep)}
	to := a.pinned(&a.pinTo)
	switch {
	case to != nil:
	case step.By != nil:
	case a.unit.Value == "":
		step.By, step.Assumed = &script.Point{X: dragStep}, true
		if on.Box.Width > a.snap.Width/3 && !isKind(&on.Element, "slider") {
			step.By = &script.Point{Y: on.Box.Height * 1.6} // a row moves past its neighbour
		}
		a.guess("the report does not say where to drag %s", on.phrase)
	default:
		if to, err = a.find(ctx, a.queryFor(a.unit.Value, "", locate.ToDrop)); err != nil {
			return err
		}
	}
	if to == nil {
		step.Caption = fmt.Sprintf("Drag %s by %.0f px across and %.0f px down", on.phrase, step.By.X, step.By.Y)
		return a.step(ctx, step, on)
	}
	step.By, step.ToAt, step.Caption = nil, cmp.Or(a.pinToAt, to.at, spotIn(a.unit.Value)), fmt.Sprintf("Drag %s onto %s", on.phrase, to.phrase)
	if step.ToAt == nil && emptyPart.MatchString(a.unit.Value) {
		if to, err = a.blankIn(ctx, to); err != nil {
			return err
		}
		step.ToAt = to.at
	}
	if step.To, err = a.page.Describe(ctx, to.Ref); err != nil {
		return err
	}
	return a.step(ctx, step, on)
}

func (a *attempt) upload(ctx context.Context) error {
	on, err := a.find(ctx, a.query(locate.ToUpload))
	if err != nil {
		return err
	}
	step := script.Step{Action: script.Upload}
	var names []string
	wanted := listedFile.FindAllString(a.unit.Value, -1)
	if len(wanted) < 2 {
		wanted = slices.Repeat([]string{a.unit.Value}, max(a.unit.Times, 1))
	}
	for _, words := range wanted {
		file := inventFile(words, len(a.uploaded)+1)
		if extension := path.Ext(file.Name); slices.Contains(a.uploaded, file.Name) {
			file.Name = fmt.Sprintf("%s-%d%s", strings.TrimSuffix(file.Name, extension), len(a.uploaded)+1, extension)
		}
		a.uploaded = append(a.uploaded, file.Name)
		step.Files, names = append(step.Files, file), append(names, file.Name)
	}
	step.Caption = fmt.Sprintf("Upload %s through %s", strings.Join(names, " and "), on.phrase)
	a.guess("the reporter's file is not at hand, so one was made up")
	return a.step(ctx, step, on)
}

// expects reports whether one of the symptoms makes that comparison.
func (a *attempt) expects(comparison intent.Comparison) bool {
	return slices.ContainsFunc(a.watchers, func(w *watcher) bool { return w.Bad == comparison })
}
