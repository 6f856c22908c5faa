package plan

import (
	"cmp"
	"context"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/repro-project/repro/locate"
	"github.com/repro-project/repro/script"
)

// maxListPages bounds the paging through a virtual list.
const maxListPages = 30

// scrollFor scrolls the page's virtual lists until the target shows, and reports whether it does.
// With numberedOnly it tries only a list whose rows are named like the target, with other numbers.
func (a *attempt) scrollFor(ctx context.Context, q locate.Query, numberedOnly bool) (bool, error) {
	if a.hurry || numberedOnly && !digitRun.MatchString(q.Target+q.Context) {
		return false, nil
	}
	defer func(triggering bool) { a.triggering = triggering }(a.triggering)
	a.triggering = false
	lists, err := a.page.VirtualLists(ctx)
	for _, list := range lists {
		if _, numbered := a.rowDistance(list.Box, q); numbered != numberedOnly {
			continue
		}
		if shown, err := a.scrollThrough(ctx, list, q); shown || err != nil {
			return shown, err
		}
	}
	return false, err
}

// scrollThrough moves one list towards the target. All its moves become one step, or none if they led nowhere.
func (a *attempt) scrollThrough(ctx context.Context, list script.Element, q locate.Query) (bool, error) {
	on := &found{Element: list, phrase: "the list", strategy: "structure"}
	had, total := len(a.steps), 0.0
	move := func(by float64) error {
		a.forget(had)
		total += by
		err := a.step(ctx, script.Step{Action: script.Scroll, By: &script.Point{Y: by}, Caption: "Scroll the list to " + quote(cmp.Or(q.Context, q.Target))}, on)
		return cmp.Or(err, a.look(ctx))
	}
	for range maxListPages {
		by, numbered := a.rowDistance(list.Box, q)
		if !numbered {
			by = math.Floor(list.Box.Height * 0.9)
		}
		before := a.rowsIn(list.Box)
		if err := move(by); reasonOf(err) == script.StepFailed {
			break
		} else if err != nil {
			return false, err
		}
		if a.ready(a.rank(q), locate.Clear) {
			a.steps[had].By.Y = total
			return true, nil
		}
		if slices.EqualFunc(before, a.rowsIn(list.Box), func(a, b *script.Element) bool { return a.Text == b.Text }) {
			break
		}
	}
	err := move(-total)
	if a.forget(had); reasonOf(err) == script.StepFailed {
		err = nil
	}
	return false, cmp.Or(err, a.look(ctx))
}

// rowsIn lists the texts that a list shows, from the top.
func (a *attempt) rowsIn(list script.Box) (rows []*script.Element) {
	for i := range a.snap.Elements {
		if e := &a.snap.Elements[i]; e.OwnText && !e.Hidden && !e.Covered && distance(e.Box.At(centre), list) == 0 {
			rows = append(rows, e)
		}
	}
	slices.SortStableFunc(rows, func(a, b *script.Element) int { return cmp.Compare(a.Box.Y, b.Box.Y) })
	return rows
}

// rowDistance estimates how far a list has to scroll to have "Invoice 287" in its middle, from the "Invoice 1"
// to "Invoice 12" that it shows. It reports whether it shows such rows, in order, and the wanted one is not among them.
func (a *attempt) rowDistance(list script.Box, q locate.Query) (float64, bool) {
	rows := a.rowsIn(list)
	for _, row := range rows {
		stem := digitRun.Split(row.Text, 2)
		if len(stem) < 2 || strings.TrimSpace(stem[0]) == "" {
			continue
		}
		series := regexp.MustCompile(`(?i)` + regexp.QuoteMeta(stem[0]) + `(\d{1,9})`)
		numberIn := func(text string) float64 {
			if match := series.FindStringSubmatch(text); match != nil {
				n, _ := strconv.ParseFloat(match[1], 64) // only digits
				return n
			}
			return -1
		}
		want := numberIn(q.Target + " " + q.Context)
		if want < 0 {
			continue
		}
		alike := slices.DeleteFunc(slices.Clone(rows), func(e *script.Element) bool { return numberIn(e.Text) < 0 })
		first, last := alike[0], alike[len(alike)-1]
		from, to := numberIn(first.Text), numberIn(last.Text)
		inOrder := slices.IsSortedFunc(alike, func(a, b *script.Element) int {
			return int((numberIn(a.Text) - numberIn(b.Text)) * math.Copysign(1, to-from))
		})
		if from == to || !inOrder || (want-from)*(want-to) <= 0 {
			return 0, false
		}
		by := first.Box.At(centre).Y + (want-from)*(last.Box.Y-first.Box.Y)/(to-from) - list.At(centre).Y
		return math.Round(max(-farthestScroll, min(by, farthestScroll))), true
	}
	return 0, false
}

// farthestScroll keeps the sum of a list's moves within what a script may hold.
const farthestScroll = 1_000_000 / 2
