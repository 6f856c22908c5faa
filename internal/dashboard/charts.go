package dashboard

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"time"

	"github.com/repro-project/repro/script"
)

// chart is laid out in percentages of its box, so that it fits any width and its text keeps its size.
type chart struct {
	Title, About string
	Series       []series
	// Ticks go from the top down, and Dates from left to right.
	Ticks, Dates []string
	Marks        []mark
}

// series is one figure, day by day. Tone is its class.
type series struct {
	Name, Tone string
	of         func(figures) *float64
}

// mark is a bar from Y down by Height, or a point with a line back to the one before.
type mark struct {
	Tone, Label         string
	X, Y, Width, Height float64
	Point               bool
	FromX, FromY        float64
}

func formatted(format string, value *float64) string {
	if value == nil {
		return "–"
	}
	return fmt.Sprintf(format, *value)
}

// hitPercent is the memory hit rate out of 100.
func hitPercent(f figures) *float64 {
	if f.MemoryHitRate == nil {
		return nil
	}
	return new(100 * *f.MemoryHitRate)
}

func (t trends) charts() []chart {
	verdict := func(v script.Verdict) series {
		return series{sentence(v), string(v), func(f figures) *float64 { return new(float64(f.Verdicts[v])) }}
	}
	return []chart{
		t.plot(chart{Title: "Verdicts", About: "Runs a day", Series: []series{
			verdict(script.Reproduced), verdict(script.NotReproduced), verdict(script.Inconclusive),
		}}, "", true),
		t.plot(chart{Title: "Time to verdict", About: "Without the wait in the queue", Series: []series{
			{"Median", "running", func(f figures) *float64 { return f.MedianSeconds }},
			{"90th percentile", "", func(f figures) *float64 { return f.P90Seconds }},
		}}, " s", false),
		t.plot(chart{Title: "Model calls a run", About: "Replays left out", Series: []series{
			{"Mean", "running", func(f figures) *float64 { return f.ModelCalls }},
		}}, "", false),
		t.plot(chart{Title: "Memory hit rate", About: "Of targets found by memory or a model", Series: []series{
			{"From memory", "running", hitPercent},
		}}, "%", false),
	}
}

// plot draws a chart's series as stacked bars or as lines. One with nothing to show gets no marks.
func (t trends) plot(c chart, unit string, stacked bool) chart {
	slot, highest := 100/float64(len(t.Days)), 0.0
	tops := make([]float64, len(t.Days))
	for _, s := range c.Series {
		earlier := -1
		for i, f := range t.Days {
			value := s.of(f)
			if value == nil || stacked && *value == 0 {
				continue
			}
			m := mark{Tone: s.Tone, Label: fmt.Sprintf("%s, %s: %g%s", shortDate(f.Date), s.Name, math.Round(*value*10)/10, unit)}
			if stacked {
				tops[i] += *value
				m.X, m.Y, m.Width, m.Height = slot*(float64(i)+0.15), tops[i], slot*0.7, *value
			} else {
				m.Point, m.X, m.Y = true, slot*(float64(i)+0.5), *value
				if m.FromX, m.FromY = m.X, m.Y; earlier >= 0 {
					m.FromX, m.FromY = c.Marks[earlier].X, c.Marks[earlier].Y
				}
				earlier = len(c.Marks)
			}
			highest, c.Marks = max(highest, m.Y), append(c.Marks, m)
		}
	}
	top := roundUp(highest)
	for i, m := range c.Marks {
		c.Marks[i].Y, c.Marks[i].FromY, c.Marks[i].Height = 100-100*m.Y/top, 100-100*m.FromY/top, 100*m.Height/top
	}
	c.Ticks = []string{fmt.Sprint(top, unit), fmt.Sprint(top/2, unit), "0"}
	c.Dates = []string{shortDate(t.Days[0].Date), shortDate(t.Days[len(t.Days)/2].Date), shortDate(t.Days[len(t.Days)-1].Date)}
	return c
}

// roundUp returns the top of an axis: a round number whose half is whole.
func roundUp(value float64) float64 {
	step := 2 * math.Pow(10, max(0, math.Ceil(math.Log10(max(value, 1)))-1))
	return max(1, math.Ceil(value/step)) * step
}

func shortDate(date string) string {
	parsed, _ := time.Parse(time.DateOnly, date) // getTrends wrote it
	return parsed.Format("2 Jan")
}

// share is a reason's count, and its bar's length in percent.
type share struct {
	Reason script.Reason
	Count  int
	Length float64
}

// shares lists the reasons, commonest first.
func shares(reasons map[script.Reason]int) (list []share) {
	order := slices.SortedFunc(maps.Keys(reasons), func(a, b script.Reason) int { return cmp.Or(reasons[b]-reasons[a], cmp.Compare(a, b)) })
	for _, reason := range order {
		list = append(list, share{reason, reasons[reason], 100 * float64(reasons[reason]) / float64(reasons[order[0]])})
	}
	return list
}
