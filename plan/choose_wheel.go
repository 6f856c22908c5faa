package plan

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/repro-project/repro/script"
)

const (
	// wheelReach is how many rows from its chosen one a wheel shows whole, and wheelTurnMS how long it takes to get there.
	wheelReach  = 2
	wheelTurnMS = 300
)

var columnClass = regexp.MustCompile(`(picker-column__wrapper|time-spinner__list|time-panel-column|ClockSection-root)( |$)`)

func isColumn(e *script.Element) bool { return columnClass.MatchString(e.Hints) }

// columns lists the rows of each wheel, or column of a time picker, in the open panel.
func (d *driver) columns() (columns [][]int) {
	for _, column := range d.offered(isColumn) {
		var rows []int
		for i := column + 1; i < len(d.snap.Elements) && d.snap.Inside(i, column); i++ {
			if e := &d.snap.Elements[i]; e.Parent == column && e.Text != "" {
				rows = append(rows, i)
			}
		}
		if len(rows) > 0 {
			columns = append(columns, rows)
		}
	}
	return columns
}

// sameRow reports whether a row stands for a label. "7" is the row "07", or "7月".
func sameRow(row, label string) bool {
	if digitRun.FindString(label) == label {
		return slices.Equal(numbersIn(row), numbersIn(label))
	}
	return letters(row) == letters(label)
}

// turnTo sets the columns to the labels, from the left, and confirms.
func (d *driver) turnTo(ctx context.Context, labels []string) error {
	if err := d.turnAll(ctx, labels); err != nil {
		return err
	}
	return d.confirm(ctx, func() bool {
		return d.showsLabel(labels[len(labels)-1]) || len(numbersIn(d.unit.Value)) > 0 && containsAll(numbersIn(d.shown()), numbersIn(d.unit.Value))
	})
}

func (d *driver) turnAll(ctx context.Context, labels []string) error {
	for n, label := range labels {
		if err := d.turn(ctx, n, label); err != nil {
			return err
		}
	}
	return nil
}

// confirm commits what the panel is set to: with its button, or else with the Enter key.
func (d *driver) confirm(ctx context.Context, took func() bool) error {
	if button := d.confirmButton(); button >= 0 {
		return d.commitClick(ctx, button, took)
	}
	return d.commit(ctx, func() error { return d.press(ctx, "Enter", 1) }, took)
}

// turn sets column n. A wheel cannot be scrolled, so the furthest row in sight is clicked until the wanted one is there.
func (d *driver) turn(ctx context.Context, n int, label string) error {
	for range maxPages {
		columns := d.columns()
		if n >= len(columns) {
			break
		}
		rows := columns[n]
		want := slices.IndexFunc(rows, func(i int) bool { return sameRow(d.snap.Elements[i].Text, label) && !d.snap.Elements[i].Disabled })
		now := slices.IndexFunc(rows, func(i int) bool { return d.snap.Elements[i].Selected })
		if want < 0 {
			break
		}
		if want == now {
			return nil
		}
		away := max(want-now, now-want)
		if now < 0 || away <= wheelReach || !strings.Contains(d.snap.Elements[rows[now]].Hints, "picker-column") {
			return d.tap(ctx, d.element(rows[want], "text"))
		}
		on, count := d.element(rows[now+(want-now)/away*wheelReach], "structure"), away/wheelReach
		step := script.Step{Action: script.Click, Caption: fmt.Sprintf("Turn the wheel towards %s", quote(label))}
		if count > 1 {
			step.Count, step.GapMS = count, wheelTurnMS
		}
		if err := d.stepAndLook(ctx, step, on); err != nil {
			return err
		}
	}
	return d.lacks(label)
}

// turnAny moves the first column on by a row, and confirms.
func (d *driver) turnAny(ctx context.Context) error {
	rows := d.columns()[0]
	n := slices.IndexFunc(rows, func(i int) bool { return d.snap.Elements[i].Selected }) + 1
	if n == len(rows) {
		n = max(n-2, 0)
	}
	d.guess("the report does not say what to choose, and %s was chosen", quote(d.snap.Elements[rows[n]].Text))
	return d.commitClick(ctx, rows[n], func() bool { return d.shown() != "" })
}
