package browser

import (
	"maps"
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
	classes map[string][]*script.Event
	dropped int
	// lost has the latest event of each class for which there was no room.
	lost map[string]script.Event
	// thrown finds an exception again, for when a rejection turns out to be handled.
	thrown map[exceptionID]*script.Event
	frozen *script.Event
}

type exceptionID struct {
	host *host
	id   int64
}

func newTimeline() timeline {
	return timeline{
		started: time.Now(),
		classes: map[string][]*script.Event{}, lost: map[string]script.Event{}, thrown: map[exceptionID]*script.Event{},
	}
}

// add returns the stored event. A class that is full keeps its earliest and its latest, so that a flood
// hides neither how it began nor what a step does after it.
func (l *timeline) add(e script.Event) *script.Event {
	class := string(e.Kind) + e.Level
	if kept := l.classes[class]; len(kept) >= maxEvents || e.Kind == script.Dialog && len(kept) >= maxDialogs {
		middle := len(kept) / 2
		l.lost[class] = *kept[middle]
		l.dropped++
		l.remove(kept[middle])
		l.classes[class] = slices.Delete(kept, middle, middle+1)
	}
	if e.At.IsZero() {
		e.At = time.Now()
	}
	e.Text = clip(e.Text, maxText)
	l.events, l.classes[class] = append(l.events, &e), append(l.classes[class], &e)
	return &e
}

func (l *timeline) remove(e *script.Event) {
	if i := slices.Index(l.events, e); i >= 0 {
		l.events = slices.Delete(l.events, i, i+1)
	}
	if e != nil && e.Kind == script.Exception {
		maps.DeleteFunc(l.thrown, func(_ exceptionID, thrown *script.Event) bool { return thrown == e })
	}
}

// freeze records a stall that has not ended, or lengthens it.
func (l *timeline) freeze(since time.Time) {
	if l.frozen == nil || !l.frozen.At.Equal(since) {
		l.frozen = &script.Event{At: since, Kind: script.Stall, Text: "the page stopped answering"}
		l.events = append(l.events, l.frozen)
	}
	l.frozen.Duration = time.Since(since)
}

func (l *timeline) revoke(id exceptionID) { l.remove(l.thrown[id]) }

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
