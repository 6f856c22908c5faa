package evidence

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/repro-project/repro/script"
)

// entry is one thing that the console log tells, with its text made safe for a terminal.
type entry struct {
	at      time.Time
	Seconds float64 `json:"seconds"`
	// Label is the console level, or else the kind of event.
	Label string `json:"label"`
	Text  string `json:"text"`
	// Cue is the second of the video that shows it.
	Cue float64 `json:"cue"`
}

// entries lists a timeline's events and its failed requests, in order.
func entries(timeline script.Timeline) []entry {
	var list []entry
	add := func(at time.Time, label, text string) {
		list = append(list, entry{at: at, Seconds: since(timeline.Started, at), Label: printable(label), Text: printable(text)})
	}
	for _, event := range timeline.Events {
		label := cmp.Or(event.Level, string(event.Kind))
		if event.Kind != script.Console {
			label = string(event.Kind)
		}
		lines := []string{event.Text}
		if event.Kind == script.Stall {
			lines[0] = fmt.Sprintf("the page did not respond for %d ms", event.Duration.Milliseconds())
		}
		if event.Kind == script.Exception || event.Level == "error" {
			for _, frame := range event.Stack {
				lines = append(lines, fmt.Sprintf("  at %s (%s:%d:%d)", cmp.Or(frame.Function, "<anonymous>"), frame.URL, frame.Line, frame.Column))
			}
		}
		add(event.At, label, strings.Join(lines, "\n"))
	}
	for _, exchange := range timeline.Exchanges {
		if failed(exchange) {
			add(exchange.At.Add(exchange.Duration), "request", exchange.Method+" "+exchange.URL+": "+answer(exchange))
		}
	}
	slices.SortStableFunc(list, func(a, b entry) int { return cmp.Compare(a.Seconds, b.Seconds) })
	return list
}

func since(start, at time.Time) float64 { return max(0, at.Sub(start).Seconds()) }

func failed(exchange script.Exchange) bool { return exchange.Failure != "" || exchange.Status >= 400 }

// answer is how a request ended: "500 Internal Server Error", or the network's error.
func answer(exchange script.Exchange) string {
	if exchange.Status < 400 && exchange.Failure != "" {
		return exchange.Failure
	}
	return strings.TrimSpace(fmt.Sprint(exchange.Status, " ", exchange.StatusText))
}

// consoleLog has one entry a line. Further lines of a message are indented, so a page cannot forge an entry.
func consoleLog(timeline script.Timeline) []byte {
	log := []byte{}
	for _, e := range entries(timeline) {
		head := fmt.Sprintf("%8.3fs %-10s ", e.Seconds, e.Label)
		log = fmt.Appendln(log, head+strings.ReplaceAll(e.Text, "\n", "\n"+strings.Repeat(" ", len(head))))
	}
	if timeline.Dropped > 0 {
		log = fmt.Appendf(log, "%d more events and requests were not recorded.\n", timeline.Dropped)
	}
	return log
}

// printable spells out the characters with which text could drive a terminal or reorder what is shown.
func printable(text string) string {
	var out strings.Builder
	for _, r := range strings.ReplaceAll(text, "\r\n", "\n") {
		if r != '\n' && r != '\t' && unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp) {
			fmt.Fprintf(&out, `\u%04x`, r)
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}
