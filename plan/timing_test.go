package plan_test

import (
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/repro-project/repro/intent"
	"github.com/repro-project/repro/script"
)

func TestASweepDelaysAnswers(t *testing.T) {
	t.Parallel()
	// Only an answer that is later than any load on the machine would make it counts.
	const html = `<button onclick="const sent = Date.now(); fetch('/').then(() => BUG && Date.now() - sent > 1150 && window.left && null.x)">Ferns</button>
		<button onclick="window.left = true">Mosses</button>`
	next := click("Mosses")
	next.Timing = intent.WhileBusy
	result := discover(t, runnerOn(t, html, true), reading(intent.Symptom{Property: script.Errors, Bad: intent.IsNot, Name: "null"}, click("Ferns"), next))
	want(t, result, script.Reproduced, "")
	if result.Script.Steps[0].DelayMS == 0 {
		t.Errorf("no delay is stored: %s", script.Marshal(result.Script))
	}
}

func TestAStepIsTimedFromItsToast(t *testing.T) {
	t.Parallel()
	const html = `<button onclick="setTimeout(() => { $('t').hidden = false; setTimeout(() => $('t').hidden = true, 3000) }, 1200)">Save</button>
		<button onclick="$('t').hidden || null.x">Sort</button><div id=t class=toast hidden style="position:fixed;bottom:0">Saved</div>`
	read := intent.Parse(`Click "Save". Click "Sort" while the toast shows. A TypeError is thrown.`)
	result := discover(t, runnerOn(t, html, true), read)
	want(t, result, script.Reproduced, "")
	if steps := result.Script.Steps; len(steps) != 3 || steps[1].Action != script.Wait {
		t.Errorf("got %s", script.Marshal(result.Script))
	}
}

func TestFreezes(t *testing.T) {
	t.Parallel()
	// A request that blocks the page and is never answered freezes it without using the processor.
	app := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPost {
			<-t.Context().Done()
		}
		_, _ = w.Write([]byte(`<!doctype html><button onclick="const x = new XMLHttpRequest(); x.open('POST', '/', false); x.send()">Export</button>`))
	}))
	t.Cleanup(app.Close)
	r := runnerAt(t, app.URL)
	r.Disposable = false
	freezes := intent.Symptom{Property: script.LongestStall, Bad: intent.MoreThan, Value: "2000"}
	result := discover(t, r, reading(freezes, click("Export")))
	want(t, result, script.Reproduced, "")
	want(t, replay(t, runnerOn(t, `<button>Export</button>`, false), result.Script), script.NotReproduced, "")
}

func TestAnotherEnginesScriptClearsNothing(t *testing.T) {
	t.Parallel()
	r := runnerOn(t, `<button>Add</button>`, true)
	result := discover(t, r, intent.Parse(`Click "Add" in Safari, and a TypeError is thrown. It works fine in Chrome.`))
	want(t, result, script.Inconclusive, script.UnsupportedEnvironment)
	want(t, replay(t, r, result.Script), script.Inconclusive, script.UnsupportedEnvironment)
}

func TestABurstDoesNotOvertakeQueuedWork(t *testing.T) {
	t.Parallel()
	// The guard stands in the queue behind 300 ms of work, as it does on a busy machine.
	const html = `<button onclick="if (window.busy) return; if (window.clicked) null.x; window.clicked = true;
		for (let n = 0; n < 30; n++) setTimeout(() => { for (const end = Date.now() + 10; Date.now() < end;); });
		setTimeout(() => window.busy = !BUG)">Send</button>`
	twice := click("Send")
	twice.Times, twice.Timing, twice.GapMS = 2, intent.Quick, 100
	read := reading(intent.Symptom{Property: script.Errors, Bad: intent.IsNot, Name: "null"}, twice)
	want(t, discover(t, runnerOn(t, html, true), read), script.Reproduced, "")
	if result := discover(t, runnerOn(t, html, false), read); result.Verdict == script.Reproduced {
		t.Errorf("got %s", result.Summary)
	}
}
