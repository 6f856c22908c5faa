package verify

import (
	"testing"
	"time"

	"github.com/repro-project/repro/script"
)

func TestAFloodMakesAnAbsenceUnknown(t *testing.T) {
	trigger := time.Now()
	for property, kind := range readsKind {
		probe := script.Probe{Property: property}
		if got := FromTimeline(probe, script.Timeline{Lost: []script.Event{{At: trigger, Kind: kind}}}, trigger); got != nil {
			t.Errorf("%s after a loss is %q", property, got)
		}
		earlier := script.Timeline{Lost: []script.Event{{At: trigger.Add(-time.Second), Kind: kind}, {At: trigger, Kind: script.Console, Level: "log"}}}
		if got, want := FromTimeline(probe, earlier, trigger), FromTimeline(probe, script.Timeline{}, trigger); got != want {
			t.Errorf("%s after losses that do not concern it is %q, want %q", property, got, want)
		}
	}
}
