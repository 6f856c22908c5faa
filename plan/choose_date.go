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

// month is one that a calendar shows: its monthNumber, or zero if that cannot be read, and the element of each day.
type month struct {
	number int
	days   []int
}

var (
	pagesBack   = regexp.MustCompile(`(?i)prev|last year|arrow-left|上个?月|前一年`)
	pagesOn     = regexp.MustCompile(`(?i)next|arrow-right|下个?月|后一年`)
	pagesByYear = regexp.MustCompile(`(?i)year|super|d-arrow|年`)
)

func isGrid(e *script.Element) bool { return e.Role == "grid" || e.Role == "table" }

// months lists the whole months in the open panel, without the days of their neighbours that fill the grid.
func (d *driver) months() (months []month) {
	const shortest = 28
	var runs [][]int
	for _, i := range d.outermost(d.offered(func(e *script.Element) bool {
		return e.Role == "gridcell" || e.Role == "cell" || isKind(e, locate.KindDay)
	})) {
		switch day := numbersIn(d.snap.Elements[i].Text); {
		case len(day) == 0:
		case day[0] == 1:
			runs = append(runs, []int{i})
		case len(runs) > 0 && day[0] == len(runs[len(runs)-1])+1 && d.follows(i, runs[len(runs)-1]):
			runs[len(runs)-1] = append(runs[len(runs)-1], i)
		}
	}
	from := 0
	for _, days := range runs {
		if len(days) < shortest {
			continue
		}
		m := month{days: days}
		for i := days[0] - 1; i > from && m.number == 0 && d.inPanel(i); i-- {
			if e := &d.snap.Elements[i]; !e.Hidden {
				m.number = monthTitled(e.Text)
			}
		}
		months, from = append(months, m), days[len(days)-1]
	}
	// The first month of a scrolling calendar has no title of its own: the one above it follows the scrolling.
	if len(months) > 1 && months[1].number != 0 && !d.hasPager() {
		months[0].number = months[1].number - 1
	}
	return months
}

// follows reports whether day i is in the same grid as the days before it.
func (d *driver) follows(i int, days []int) bool {
	return d.above(i, isGrid) == d.above(days[0], isGrid)
}

// pagers lists the buttons that turn the calendar that way, by years or by months.
func (d *driver) pagers(way *regexp.Regexp, byYear bool) []int {
	return d.offered(func(e *script.Element) bool {
		words := e.Name + " " + e.Title + " " + e.Hints
		return e.Clickable && !e.Disabled && !digitRun.MatchString(e.Text) && e.Tag != "td" && way.MatchString(words) && pagesByYear.MatchString(words) == byYear
	})
}

func (d *driver) hasPager() bool {
	return len(d.pagers(pagesOn, false))+len(d.pagers(pagesBack, false)) > 0
}

// pickMoments enters a date, a time or a range. It types where the field shows its format, since that is shortest.
func (d *driver) pickMoments(ctx context.Context, moments []moment) error {
	took := func() bool {
		return !slices.ContainsFunc(moments, func(m moment) bool { return !m.shownIn(d.shown()) })
	}
	fields, first, layout := d.fields(), moments[0], ""
	if len(fields) > 0 {
		layout = layoutShown(d.snap.Elements[fields[0]].Placeholder, d.snap.Elements[fields[0]].Value)
	}
	months := d.months()
	switch typable := len(fields) >= len(moments); {
	case len(moments) == 1 && len(d.sections()) > 0:
		return d.typeSections(ctx, first, took)
	case len(months) > 0 && months[0].number != 0 && !first.hasClock && (!typable || layout == "" || len(moments) > 1):
		return d.pickDays(ctx, moments, took)
	case len(d.columns()) > 0 && len(months) == 0 && len(moments) == 1 && layout == "":
		if err := d.turnAll(ctx, first.wheelLabels()); err != nil {
			return err
		}
		return d.confirm(ctx, took)
	case typable:
		return d.typeMoments(ctx, moments, cmp.Or(layout, first.plainLayout()), took)
	}
	return d.pickPath(ctx)
}

func (m moment) wheelLabels() (labels []string) {
	if m.hasDate {
		labels = strings.Fields(m.Format("2006 01 02"))
	}
	if m.hasClock {
		labels = append(labels, strings.Fields(m.Format("15 04"))...)
	}
	if m.Second() != 0 {
		labels = append(labels, m.Format("05"))
	}
	return labels
}

func (d *driver) typeMoments(ctx context.Context, moments []moment, layout string, took func() bool) error {
	for n, m := range moments {
		fields := d.fields()
		if n >= len(fields) {
			return d.lacks(d.unit.Value)
		}
		on, text := d.element(fields[n], "structure"), m.Format(layout)
		if err := d.replaceText(ctx, on, text); err != nil {
			return err
		}
	}
	// A picker that refuses the text keeps it in the field, and its panel open.
	return d.commit(ctx, func() error { return d.press(ctx, "Enter", 1) }, func() bool { return took() && len(d.months())+len(d.columns()) == 0 })
}

// replaceText types over a field's text. One that is edited in sections takes the whole only as a paste.
func (d *driver) replaceText(ctx context.Context, on *found, text string) error {
	if !on.Focused || on.Value == "" || !formatShape.MatchString(on.Placeholder) {
		return d.stepAndLook(ctx, script.Step{Action: script.Fill, Value: text, Caption: fmt.Sprintf("Type %s into %s", quote(text), on.phrase)}, on)
	}
	if err := d.press(ctx, "Control+a", 1); err != nil {
		return err
	}
	return d.stepAndLook(ctx, script.Step{Action: script.Paste, Value: text, Caption: "Paste " + quote(text)}, nil)
}

func (d *driver) pickDays(ctx context.Context, moments []moment, took func() bool) error {
	day, err := d.pageTo(ctx, moments[0])
	if err == nil && len(moments) > 1 {
		if err = d.tap(ctx, d.element(day, "text")); err == nil {
			day, err = d.pageTo(ctx, moments[1])
		}
	}
	if err != nil {
		return err
	}
	return d.commitClick(ctx, day, took)
}

// pageTo turns or scrolls the calendar to a date, and gives its day.
func (d *driver) pageTo(ctx context.Context, date moment) (int, error) {
	want := monthNumber(date.Year(), date.Month())
	for range maxPages {
		months := d.months()
		if len(months) == 0 {
			break
		}
		if n := slices.IndexFunc(months, func(m month) bool { return m.number == want }); n >= 0 {
			if days := months[n].days; date.Day() <= len(days) && !d.snap.Elements[days[date.Day()-1]].Disabled {
				return days[date.Day()-1], nil
			}
			break
		}
		away, way, sign := want-months[0].number, pagesOn, 1
		if away < 0 {
			way, sign = pagesBack, -1
		}
		buttons := d.pagers(way, false)
		if years := d.pagers(way, true); away*sign >= 12 && len(years) > 0 {
			buttons = years
		}
		var err error
		if list := d.above(months[0].days[0], func(e *script.Element) bool { return e.Scrollable }); len(buttons) > 0 {
			err = d.tap(ctx, d.element(buttons[0], "structure"))
		} else if list >= 0 {
			err = d.scrollOn(ctx, list, float64(sign))
		} else {
			break
		}
		if err != nil {
			return -1, err
		}
	}
	return -1, d.lacks(date.Format(date.plainLayout()))
}

// pickAnyDays picks an available day of the month shown, or two in order for a range.
func (d *driver) pickAnyDays(ctx context.Context) error {
	count, before := max(d.unit.Times, 1), d.shown()
	panel := d.offered(func(e *script.Element) bool {
		return isKind(e, locate.KindRange) || strings.Contains(e.Hints, "day--start")
	})
	if len(panel)+len(d.parts(func(e *script.Element) bool { return isKind(e, locate.KindRange) })) > 0 || strings.Contains(strings.ToLower(d.unit.Target), "range") {
		count = max(count, 2)
	}
	if oneEnd.MatchString(d.unit.Target) && d.unit.Times < 2 {
		count = 1
	}
	var free []int
	shown := slices.IndexFunc(d.months(), func(m month) bool {
		free = nil
		for n, i := range m.days {
			if e := &d.snap.Elements[i]; !e.Disabled && !e.Selected {
				free = append(free, n)
			}
		}
		return len(free) >= count
	})
	for n := 1; ; n++ {
		months := d.months()
		if shown < 0 || shown >= len(months) {
			return d.lacks("a day")
		}
		on := d.element(months[shown].days[free[n*len(free)/(count+1)]], "structure")
		on.assumed = true
		d.guess("the report does not say what to choose, and %s was chosen", on.phrase)
		if n == count {
			return d.commitClick(ctx, on.index, func() bool {
				return d.shown() != before || d.closed == nil || count == 1 && oneEnd.MatchString(d.unit.Target)
			})
		}
		if err := d.tap(ctx, on); err != nil {
			return err
		}
		if err := d.unfold(ctx); err != nil {
			return err
		}
	}
}

// oneEnd names a single end of a range.
var oneEnd = regexp.MustCompile(`(?i)^(start|end) date$|^(开始|结束)日期$`)
