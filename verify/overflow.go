package verify

import (
	"slices"
	"time"

	"github.com/repro-project/repro/script"
)

// readsKind says which events each property of the timeline is read from.
var readsKind = map[script.Property]script.EventKind{
	script.Errors: script.Exception, script.Dialogs: script.Dialog,
	script.Requests: script.Request, script.RequestText: script.Request, script.Status: script.Request,
}

// overflowed reports whether a flood has cost the timeline something that the probe would have read.
// Finding nothing then proves nothing.
func overflowed(probe script.Probe, timeline script.Timeline, since time.Time) bool {
	return slices.ContainsFunc(timeline.Lost, func(e script.Event) bool {
		logged := probe.Property == script.Errors && e.Level == "error" && probe.Name != ""
		return !e.At.Before(since) && (e.Kind == readsKind[probe.Property] || logged)
	})
}
