package plan

import (
	"context"
	"regexp"
	"slices"

	"github.com/repro-project/repro/script"
)

// dateSection is a part of a field that is edited in sections: a pattern for its name, and the layout of what is typed there.
type dateSection struct {
	name   *regexp.Regexp
	layout string
}

var dateSections = []dateSection{
	{regexp.MustCompile(`(?i)^(year|年)`), "2006"},
	{regexp.MustCompile(`(?i)^(month|月)`), "01"},
	{regexp.MustCompile(`(?i)^(day|日)`), "02"},
	{regexp.MustCompile(`(?i)^(hour|小?时)`), "15"},
	{regexp.MustCompile(`(?i)^(minute|分)`), "04"},
	{regexp.MustCompile(`(?i)^(second|秒)`), "05"},
	{regexp.MustCompile(`(?i)^(meridiem|am/pm|上午/下午|十二小时制)`), "PM"},
}

// sectionLayout gives the layout of the part of a date that an element holds, or the empty string if it holds none.
func sectionLayout(e *script.Element) string {
	n := slices.IndexFunc(dateSections, func(s dateSection) bool {
		return e.Role == "spinbutton" && e.Tag != "input" && s.name.MatchString(e.Name)
	})
	if n < 0 {
		return ""
	}
	return dateSections[n].layout
}

// sections lists the parts of a field that has one for the day, one for the month, and so on.
func (d *driver) sections() []int {
	return d.parts(func(e *script.Element) bool { return !e.Hidden && sectionLayout(e) != "" })
}

// typeSections types a moment from the first section on. Each passes the focus to the next when it is full.
func (d *driver) typeSections(ctx context.Context, m moment, took func() bool) error {
	sections, keys := d.sections(), ""
	twelveHours := slices.ContainsFunc(sections, func(i int) bool { return sectionLayout(&d.snap.Elements[i]) == "PM" })
	for _, i := range sections {
		switch layout := sectionLayout(&d.snap.Elements[i]); {
		case !m.hasDate && slices.Contains([]string{"2006", "01", "02"}, layout):
			return d.lacks(d.unit.Value)
		case layout == "PM":
			keys += m.Format(layout)[:1]
		case layout == "15" && twelveHours:
			keys += m.Format("03")
		default:
			keys += m.Format(layout)
		}
	}
	if err := d.tap(ctx, d.element(sections[0], "aria")); err != nil {
		return err
	}
	step := script.Step{Action: script.Type, Value: keys, Caption: "Type " + quote(d.unit.Value) + " into " + d.widget.phrase}
	return d.commit(ctx, func() error { return d.step(ctx, step, nil) }, took)
}
