package browser

import (
	"slices"
	"strings"
	"time"

	"github.com/repro-project/repro/script"
)

const (
	// maxEvents holds for each kind and level, so that a chatty console cannot crowd out an error.
	maxEvents  = 1000
	maxDialogs = 100
	maxText    = 8 << 10
)

// timeline is a tab's events.
type timeline struct {
	started time.Time
	events  []*script.Event
	counts  map[string]int
	dropped int
	// thrown finds an exception again, for when a rejection turns out to be handled.
	thrown map[exceptionID]*script.Event
	frozen *script.Event
}

type exceptionID struct {
	host *host
	id   int64
}

func newTimeline() timeline {
	return timeline{started: time.Now(), counts: map[string]int{}, thrown: map[exceptionID]*script.Event{}}
}

// add returns the stored event, or nil if there was no room for it.
func (l *timeline) add(e script.Event) *script.Event {
	class := string(e.Kind) + e.Level
	if l.counts[class] >= maxEvents || e.Kind == script.Dialog && l.counts[class] >= maxDialogs {
		l.dropped++
		return nil
	}
	l.counts[class]++
	if e.At.IsZero() {
		e.At = time.Now()
	}
	e.Text = clip(e.Text, maxText)
	l.events = append(l.events, &e)
	return &e
}

// freeze records a stall that has not ended, or lengthens it.
func (l *timeline) freeze(since time.Time) {
	if l.frozen == nil || !l.frozen.At.Equal(since) {
		l.frozen = &script.Event{At: since, Kind: script.Stall, Text: "the page stopped answering"}
		l.events = append(l.events, l.frozen)
	}
	l.frozen.Duration = time.Since(since)
}

func (l *timeline) revoke(id exceptionID) {
	l.events = slices.DeleteFunc(l.events, func(e *script.Event) bool { return e == l.thrown[id] })
}

func (l *timeline) list() []script.Event {
	list := make([]script.Event, len(l.events))
	for i, e := range l.events {
		list[i] = *e
	}
	slices.SortStableFunc(list, func(a, b script.Event) int { return a.At.Compare(b.At) })
	return list
}

// clip returns valid text of at most limit bytes, which does not keep the rest in memory.
func clip(text string, limit int) string {
	return strings.Clone(strings.ToValidUTF8(text[:min(len(text), limit)], ""))
}
