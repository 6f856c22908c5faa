//go:build bench && linux

package speed_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/repro-project/repro/script"
)

func numbered(n int, format string) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, format, i+1)
	}
	return text.String()
}

// dimensions make a page and a report that are large in one way.
var dimensions = []struct {
	name  string
	usual int
	make  func(n int) (html, report string)
}{
	{"sentences in the report", 30, func(n int) (string, string) {
		return throwingButton, "Steps:\n1. Click \"Export\"\n\nActual: a TypeError is thrown.\n\nBackground:\n" +
			numbered(n, "Our team in office %d has been on this release since the spring.\n")
	}},
	{"rows on the page", 300, func(n int) (string, string) {
		return throwingButton + "<table>" + numbered(n, "<tr><td>Order %d<td><a href=#>Details</a><td><input type=checkbox>") + "</table>", throwsReport
	}},
	{"console lines", 500, func(n int) (string, string) {
		return throwingButton + fmt.Sprintf("<script>for (let i = 0; i < %d; i++) console.log('loaded item', i)</script>", n), throwsReport
	}},
	{"steps", 4, func(n int) (string, string) {
		return throwingButton + numbered(n, `<button onclick="this.disabled = true">Part %d</button>`),
			numbered(n-1, "1. Click \"Part %d\"\n") + "1. Click \"Export\"\n\nA TypeError is thrown."
	}},
	{"requests", 20, func(n int) (string, string) {
		return throwingButton + "<script>" + numbered(n, "fetch('/items/%d');") + "</script>", throwsReport
	}},
}

// Start-up is most of a small run and would hide a square law, so each size is also compared with a run on next to nothing.
func TestGrowth(t *testing.T) {
	run := func(t *testing.T, html, report string) cost {
		file := filepath.Join(t.TempDir(), "report.md")
		must(0, os.WriteFile(file, []byte(report), 0o600))
		return conclude(t, script.Reproduced, "--file", file, "--url", page(t, html), "--disposable", "--refine=0")
	}
	least := run(t, throwingButton, throwsReport)
	t.Logf("one button: %v, %d MB", least, least.memory)
	for _, d := range dimensions {
		t.Run(d.name, func(t *testing.T) {
			var costs []cost
			for _, n := range []int{d.usual, 10 * d.usual} {
				html, report := d.make(n)
				c := run(t, html, report)
				costs = append(costs, c)
				t.Logf("%d: %v, %v of CPU more than one button, %d MB", n, c, c.cpu-least.cpu, c.memory)
			}
			small, large := costs[0], costs[1]
			wall, cpu, memory := large.wall.Seconds()/small.wall.Seconds(), large.cpu.Seconds()/small.cpu.Seconds(), float64(large.memory)/float64(small.memory)
			if t.Logf("%.1fx in time, %.1fx in CPU, %.1fx in memory", wall, cpu, memory); max(cpu, memory) > 10 {
				t.Error("it grows faster than the input")
			}
		})
	}
}
